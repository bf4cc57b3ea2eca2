/* Watching the runtime take one step. */
#ifndef FSMC_BACKEND_FUSED_PARTIAL_H
#define FSMC_BACKEND_FUSED_PARTIAL_H

#include "backend/fused/fuse.h"

typedef struct Rehearsal Rehearsal;

Rehearsal *new_rehearsal(Arena *arena, const Tables *tables);

/* What the runtime does for `trigger` while these leaves are active, or NULL if that weighs more
 * than FUSE_STEP_WEIGHT_LIMIT. *runs counts how often the runtime had to be run. */
const Plan *rehearse(Rehearsal *rehearsal, StateList leaves, uint32_t trigger, size_t *weight,
                     size_t *runs);

#endif
