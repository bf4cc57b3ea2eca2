/* What the vector path does in a tick of one configuration. */
#ifndef FSMC_BACKEND_CROWD_TICK_H
#define FSMC_BACKEND_CROWD_TICK_H

#include "backend/crowd/steps.h"

typedef struct LaneTick {
    RowCode code;
    Obstacle obstacle;       /* if it is `always` met, the code is incomplete */
    const State *obstructed; /* the state whose source holds the obstacle */
    size_t weight;
} LaneTick;

LaneTick lower_tick(Arena *arena, const Tables *tables, LaneSteps *steps, StateList leaves);

#endif
