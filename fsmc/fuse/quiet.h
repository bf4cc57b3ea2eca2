/* The quiet tick of one configuration, as routines. */
#ifndef FSMC_FUSE_QUIET_H
#define FSMC_FUSE_QUIET_H

#include "fuse/crowd.h"

typedef struct QuietTick {
    VECTOR(Routine) phases[PHASES];
    Obstacle obstacle;       /* if it is `always` met, the routines are incomplete */
    const State *obstructed; /* the state whose source holds the obstacle */
    size_t weight;
} QuietTick;

QuietTick quiet_tick(Arena *arena, const Tables *tables, StateList leaves);

#endif
