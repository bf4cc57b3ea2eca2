/* The vector path of a crowd: one SIMD program that ticks every state that it covers.
 *
 * It counts time, runs `during` blocks, and takes the steps of those `when`s whose effects only
 * assign. For anything else it wakes the member, which then gets the ordinary tick. */
#ifndef FSMC_BACKEND_CROWD_PLAN_H
#define FSMC_BACKEND_CROWD_PLAN_H

#include "backend/crowd/program.h"
#include "backend/fused/configurations.h"

/* In instructions. Every member pays for the whole of a tick's program, and for all the effects if
 * one member of its vector takes a step, so past these the ordinary tick is as fast. */
enum { CROWD_INSTRUCTION_BUDGET = 1000, CROWD_EFFECT_BUDGET = 250 };

/* An outcome is a word that says what a `when` does. From the lowest byte up it holds the row that
 * it leads to, the row of its effects, a flag, and its priority, which is never 0. So among the
 * `when`s that hold, the greatest outcome wins. The flag marks a step that another region's `when`
 * would join, so that it is right only if no other holds. */
enum { OUTCOME_EFFECTS_SHIFT = 8, OUTCOME_ALONE_BIT = 16, OUTCOME_PRIORITY_SHIFT = 24 };

typedef struct Crowd {
    LaneProgram ticks;   /* its number of rows is also the row of a member that is off the path */
    LaneProgram effects; /* row 0 does nothing */
    const Configurations *configurations;
    size_t *row_of; /* by configuration */
    /* A step changes only a member's row, so a row that a step leads to has one configuration.
     * This has it by row, or else 0. It is NULL if the path takes no step. */
    size_t *configuration_of;
    bool steps_leave_path; /* some outcome leads off it, which wakes the member */
    /* By State.index, for a leaf. One is `always` met just where the leaf is never on the path. */
    Obstacle *obstacles;
    size_t leaves_on_path;
} Crowd;

const Crowd *plan_crowd(Arena *arena, const Tables *tables);

#endif
