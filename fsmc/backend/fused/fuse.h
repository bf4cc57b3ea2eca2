/* Steps worked out at compile time, for -O2 and crowds.
 *
 * No rule of a step is known here. For each configuration and trigger the real runtime is run, once
 * for each way that the guards can answer, and what it does is written down. */
#ifndef FSMC_BACKEND_FUSED_FUSE_H
#define FSMC_BACKEND_FUSED_FUSE_H

#include "backend/fused/configurations.h"

/* The budget, which keeps the C within what a compiler digests in seconds. Weight is counted in
 * statements and expression nodes. Whatever does not fit is left to the runtime. */
enum { FUSE_CELL_BUDGET = 32768, FUSE_WEIGHT_BUDGET = 40000, FUSE_STEP_WEIGHT_LIMIT = 1000 };

typedef enum PlanMoveKind {
    MOVE_EFFECT, /* run effect `value` */
    MOVE_ACTIVE, /* store `value` as the active state of region `place` */
    MOVE_MEMORY, /* store `value` at `place` in the histories' memory */
} PlanMoveKind;

typedef struct PlanMove {
    PlanMoveKind kind;
    uint32_t place;
    uint32_t value;
} PlanMove;

typedef struct StepPlan StepPlan;

typedef struct Fork {
    uint32_t guard;
    const StepPlan *then;
} Fork;

/* The first fork whose guard does not fail decides. If none does, the moves are made. */
struct StepPlan {
    VECTOR(Fork) forks;
    VECTOR(PlanMove) moves;
    bool calls_action;   /* one of the moves does, so C may send to the machine meanwhile */
    fsmrt_result result; /* FSMRT_HANDLED, FSMRT_IGNORED, or FSMRT_UNFUSED with no moves */
};

/* A plan, and the first of the steps that share it. */
typedef struct FusedCase {
    const StepPlan *plan;
    StateList leaves;
    uint32_t trigger;
} FusedCase;

enum { CELL_NOTHING, CELL_UNFUSED, CELL_FIRST_CASE };

/* The steps for a run of triggers. */
typedef struct StepTable {
    uint32_t first_trigger;
    bool is_empty; /* no row of the machine has one of these triggers */
    size_t columns;
    uint32_t *cells;         /* [configuration * columns + trigger - first_trigger] */
    VECTOR(FusedCase) cases; /* from CELL_FIRST_CASE */
} StepTable;

typedef enum StepKind {
    STEPS_EVENT,
    STEPS_TIMER, /* and done */
    STEPS_ALWAYS,
    STEPS_HOLD,
    STEPS_WHEN,
    STEPS_DURING,
    STEP_KINDS
} StepKind;

typedef struct Fused {
    const Configurations *configurations;
    size_t
        rows; /* the first so many have a row of cells; row 0, all unfused, stands for the rest */
    StepTable steps[STEP_KINDS];
} Fused;

/* NULL if no step can be fused. */
const Fused *fuse_steps(Arena *arena, const Tables *tables);

#endif
