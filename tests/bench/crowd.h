/* The rivals of a crowd. */
#ifndef TESTS_BENCH_CROWD_H
#define TESTS_BENCH_CROWD_H

#include <stddef.h>
#include <stdint.h>

typedef struct Agent {
    float hunger, fatigue, calm;
    uint8_t state;
} Agent;

/* The machine as a switch, which crowd.py writes. */
void tick_agents(Agent *agents, size_t count, float dt);

/* The least that any tick must do: read each state, and update each column. */
void plain_pass(float *restrict hunger, float *restrict fatigue, float *restrict calm,
                const uint8_t *restrict states, size_t count);

#endif
