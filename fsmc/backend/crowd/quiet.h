/* The quiet tick of one configuration, as routines. */
#ifndef FSMC_BACKEND_CROWD_QUIET_H
#define FSMC_BACKEND_CROWD_QUIET_H

#include "backend/crowd/plan.h"

typedef struct QuietTick {
    VECTOR(Routine) phases[PHASES];
    Obstacle obstacle;       /* if it is `always` met, the routines are incomplete */
    const State *obstructed; /* the state whose source holds the obstacle */
    size_t weight;
} QuietTick;

QuietTick quiet_tick(Arena *arena, const Tables *tables, StateList leaves);

#endif
