/* Times a button's calls with and without a recorder. Each line gives, for a quiet tick and then
 * for a tick in which the pin changes: nanoseconds unrecorded, nanoseconds recorded, and bytes. */
#include "recorded.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

enum { CALLS = 200000, RING_BYTES = 1024, FRAME_MS = 16 };

void recorded_action_report(recorded *self, bool pressed)
{
    (void)self;
    (void)pressed;
}

static double time_calls(fsmrt_recorder *recorder, bool bounces)
{
    recorded button;
    recorded_init(&button);
    recorded_record(&button, recorder, 1);
    recorded_start(&button);
    const double start = thread_time();
    for (unsigned i = 0; i < CALLS; i++) {
        button.pin = bounces && i % 2 == 0;
        recorded_tick(&button, FRAME_MS);
    }
    return (thread_time() - start) / CALLS;
}

int main(int argc, char **argv)
{
    static uint8_t ring[RING_BYTES];
    for (long round = argc > 1 ? strtol(argv[1], NULL, 0) : 1; round > 0; round--) {
        for (int bounces = 0; bounces < 2; bounces++) {
            fsmrt_recorder recorder;
            fsmrt_recorder_init(&recorder, ring, sizeof ring);
            const double without = time_calls(NULL, bounces);
            const double with = time_calls(&recorder, bounces);
            printf("%f %f %f ", without, with, (double)recorder.written / CALLS);
        }
        putchar('\n');
    }
    return 0;
}
