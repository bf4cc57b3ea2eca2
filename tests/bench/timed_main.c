/* Plays the stream on standard input. Prints the nanoseconds that a byte of it took, and a hash of
 * the actions called. */
#include "play.h"
#include "timing.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_STREAM = 1 << 20 };

bool hashing;
uint32_t action_hash;

int main(void)
{
    static uint8_t stream[LONGEST_STREAM];
    const size_t count = fread(stream, 1, sizeof stream, stdin);
    hashing = true;
    prepare(stream, count);
    play(stream, count);
    hashing = false;
    prepare(stream, count);
    const double before = thread_time();
    play(stream, count);
    printf("%f %" PRIu32 "\n", (thread_time() - before) / (double)count, action_hash);
    return 0;
}
