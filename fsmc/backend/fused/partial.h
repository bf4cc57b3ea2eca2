/* Partial evaluation of one step: the states and the trigger are known, and the data is not. */
#ifndef FSMC_BACKEND_FUSED_PARTIAL_H
#define FSMC_BACKEND_FUSED_PARTIAL_H

#include "backend/fused/fuse.h"

typedef struct PartialEvaluator PartialEvaluator;

PartialEvaluator *new_partial_evaluator(Arena *arena, const Tables *tables);

/* What the runtime does for `trigger` while these leaves are active, or NULL if that weighs more
 * than FUSE_STEP_WEIGHT_LIMIT. *runs counts how often the runtime had to be run. */
const StepPlan *evaluate_step(PartialEvaluator *evaluator, StateList leaves, uint32_t trigger,
                              size_t *weight, size_t *runs);

#endif
