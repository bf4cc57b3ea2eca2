/* The steps that the vector path can take. They come from partial evaluation of the runtime, so no
 * rule of a step is known here. */
#ifndef FSMC_BACKEND_CROWD_STEPS_H
#define FSMC_BACKEND_CROWD_STEPS_H

#include "backend/crowd/plan.h"
#include "backend/fused/fuse.h"

typedef struct LaneStep {
    RowCode effects;
    size_t target;     /* a configuration */
    unsigned priority; /* from 1 to 254; among a configuration's `when`s, the highest wins */
    bool only_alone;   /* if another `when` holds too, the step may be a larger one */
} LaneStep;

typedef struct LaneSteps {
    Arena *arena;
    const Tables *tables;
    const Configurations *configurations;
    const StepNode *poll;           /* the step for `when` */
    VECTOR(const LaneStep *) found; /* by number, so the first is NULL */
    Map numbers;
} LaneSteps;

LaneSteps *new_lane_steps(Arena *arena, const Tables *tables, const Configurations *configurations);

/* The number of the step that a poll takes from these leaves if only `guard` passes, or 0 if that
 * takes the ordinary tick. Equal steps have one number. */
uint32_t find_when_step(LaneSteps *steps, StateList leaves, uint32_t guard);

/* An instance's `active` array while these leaves are active. */
uint32_t *active_by_region(Arena *arena, const Tables *tables, StateList leaves);

#endif
