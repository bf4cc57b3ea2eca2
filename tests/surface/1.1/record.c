#include "gate.h"

#include <stdio.h>

void gate_action_beep(gate *self)
{
    (void)self;
}

int main(void)
{
    uint8_t ring[256];
    uint8_t log[sizeof ring];
    fsmrt_recorder recorder;
    gate g;
    fsmrt_recorder_init(&recorder, ring, sizeof ring);
    gate_init(&g);
    gate_record(&g, &recorder, 7);
    gate_start(&g);
    g.n = 2;
    gate_tick(&g, 250);
    gate_send_go(&g);
    gate_record(&g, NULL, 0);
    fwrite(log, 1, fsmrt_recorder_read(&recorder, log, sizeof log), stdout);
    return 0;
}
