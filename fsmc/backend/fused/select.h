/* The first half of a fused step: going through the active regions, and selecting transitions. */
#ifndef FSMC_BACKEND_FUSED_SELECT_H
#define FSMC_BACKEND_FUSED_SELECT_H

#include "backend/fused/partial.h"

typedef struct StepRequest {
    fsmrt_job job; /* FSMRT_JOB_TAKE, FSMRT_JOB_LOOK or FSMRT_JOB_RUN */
    uint32_t trigger;
    StateList leaves; /* those at or inside a state with a row for it, in source order */
} StepRequest;

/* The whole step, in whatever configuration. */
const StepNode *select_everywhere(PartialEvaluator *evaluator, StepRequest request);
/* The whole step in one leaf, for a machine with one region. */
const StepNode *select_in_leaf(PartialEvaluator *evaluator, StepRequest request, const State *leaf);

#endif
