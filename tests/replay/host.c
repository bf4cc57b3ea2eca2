/* Usage: host SCENARIO [RING-BYTES] > LOG */
#include "valve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_RING = 1 << 16, FRAME_MS = 16, JAMMING = -300, CRASHING = 999 };

static fsmrt_recorder recorder;

static void drain(void)
{
    uint8_t bytes[5];
    for (size_t count; (count = fsmrt_recorder_read(&recorder, bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, count, stdout);
    }
}

bool valve_query_clear(const valve *self, uint8_t side)
{
    (void)self;
    return side == 1;
}

int8_t valve_action_drive(valve *self, int16_t power)
{
    if (power == JAMMING) {
        self->luck = 42;
        valve_send_jam(self);
    } else if (power == CRASHING) {
        drain();
        exit(EXIT_SUCCESS);
    }
    return -3;
}

static void tick(valve *self, unsigned frames)
{
    for (unsigned i = 0; i < frames; i++) {
        valve_tick(self, FRAME_MS);
    }
}

/* It comes to be paused with a history, a deferred event and a timer, for long enough that a
 * snapshot holds them. */
static void work(valve *self)
{
    valve_send_open(self, JAMMING);
    self->mode = VALVE_MODE_AUTO;
    self->trim = 100;
    valve_send_open(self, 10);
    self->flow = 3.25F;
    tick(self, 25);
    valve_send_pause(self);
    valve_send_open(self, -7);
    tick(self, 260);
    valve_send_resume(self);
    valve_tick(self, 1000);
    valve_tick(self, 1000);
    valve_send_shut(self);
}

int main(int argc, char **argv)
{
    static uint8_t ring[LARGEST_RING];
    const char *scenario = argc > 1 ? argv[1] : "";
    valve first;
    valve second;
    fsmrt_recorder_init(&recorder, ring, argc > 2 ? strtoul(argv[2], NULL, 0) : sizeof ring);
    valve_init(&first);
    valve_init(&second);
    valve_seed(&first, 7);
    valve_record(&first, &recorder, 1);
    valve_start(&first);
    if (strcmp(scenario, "two") == 0) {
        valve_start(&second);
        valve_send_pause(&second);
        valve_record(&second, &recorder, 4000000000U);
        valve_send_resume(&second);
        valve_record(&second, NULL, 0);
        valve_send_pause(&second);
    } else if (strcmp(scenario, "gap") == 0) {
        drain();
    } else if (strcmp(scenario, "crash") == 0) {
        valve_send_open(&first, CRASHING);
    } else if (strcmp(scenario, "copy") == 0) {
        const valve before = first;
        valve_send_open(&first, 1);
        memcpy(first.fsm.active, before.fsm.active, sizeof first.fsm.active);
    } else if (strcmp(scenario, "quiet") == 0) {
        tick(&first, 10000);
    }
    work(&first);
    drain();
    return EXIT_SUCCESS;
}
