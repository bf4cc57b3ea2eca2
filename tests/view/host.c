/* Records the lift to standard output. With a number, it makes so many calls, and a second is its
 * id. Otherwise it makes a call for each character that it reads: 'c' calls the lift, and 't' is a
 * tick of a second. */
#include "lift.h"

#include <stdio.h>
#include <stdlib.h>

bool lift_query_blocked(const lift *self)
{
    return self->load > 300U;
}

void lift_action_chime(lift *self, uint8_t floor)
{
    (void)self;
    (void)floor;
}

static void drain(fsmrt_recorder *recorder)
{
    uint8_t bytes[256];
    for (size_t count; (count = fsmrt_recorder_read(recorder, bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, count, stdout);
    }
}

int main(int argc, char **argv)
{
    static uint8_t ring[4096];
    fsmrt_recorder recorder;
    lift cabin;
    fsmrt_recorder_init(&recorder, ring, sizeof ring);
    lift_init(&cabin);
    lift_record(&cabin, &recorder, argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 7);
    lift_start(&cabin);
    const long calls = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    for (long call = 1; call < calls; call++) {
        if (call % 20 == 0) {
            cabin.load = (uint16_t)(call % 480);
            cabin.trips = 0;
            lift_send_call(&cabin, (uint8_t)(call % 7), LIFT_WAY_UP);
        } else {
            lift_tick(&cabin, 200);
        }
        drain(&recorder);
    }
    for (int order = 0; argc == 1 && order != EOF; order = getchar()) {
        if (order == 'c') {
            lift_send_call(&cabin, 2, LIFT_WAY_UP);
        } else if (order == 't') {
            lift_tick(&cabin, 1000);
        }
        drain(&recorder);
        fflush(stdout);
    }
    return 0;
}
