/* Sends a stream of events, a byte each on standard input, to generated code or to a baseline.
 * Prints the nanoseconds that an event took, and a hash of the actions called. */
#include "timing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef GENERATED
#include GENERATED
typedef bench_event Event;
#define MAKE(number) ((Event){.id = (number)})
#define START(self) (bench_init(self), bench_start(self))
#define SEND(self, event) bench_dispatch(self, &(event))
#define ROOM sizeof(bench)
#else
#include "machines/baseline.h"
typedef uint8_t Event;
#define MAKE(number) (number)
#define START(self) baseline_start(self)
#define SEND(self, event) baseline_dispatch(self, event)
#define ROOM BASELINE_ROOM
#endif

enum { MAX_EVENTS = 1 << 20 };

/* The actions do nothing while they are timed, or the hash's latency would hide the dispatch. */
extern bool hashing;
extern uint64_t action_hash;

static void send_all(struct bench *self, const Event *events, size_t count)
{
    START(self);
    for (size_t i = 0; i < count; i++) {
        SEND(self, events[i]);
    }
}

int main(void)
{
    static Event events[MAX_EVENTS];
    size_t count = 0;
    for (int byte = 0; count < MAX_EVENTS && (byte = getchar_unlocked()) != EOF; count++) {
        events[count] = MAKE((uint8_t)byte);
    }
    struct bench *self = malloc(ROOM);
    if (self == NULL) {
        return EXIT_FAILURE;
    }
    hashing = true;
    send_all(self, events, count);
    hashing = false;
    const double before = thread_time();
    send_all(self, events, count);
    printf("%f %" PRIu64 "\n", (thread_time() - before) / (double)count, action_hash);
    free(self);
    return EXIT_SUCCESS;
}
