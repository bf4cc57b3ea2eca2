/* The second half of a fused step: taking the transitions that were selected. As in the walker, all
 * exits come first, in reverse, then all effects, and then all entries. */
#ifndef FSMC_BACKEND_FUSED_TAKE_H
#define FSMC_BACKEND_FUSED_TAKE_H

#include "backend/fused/partial.h"

typedef struct Selected {
    size_t row;
    size_t region;     /* whose leaf selected it */
    const State *leaf; /* that leaf, if the transition is local to it; or NULL */
} Selected;

typedef VECTOR(Selected) SelectedList;
typedef VECTOR(size_t) RowList;

/* For transitions that are known at compile time. */
const StepNode *take_selected(PartialEvaluator *evaluator, SelectedList selected);
/* For those that a step has left in its choices: n in a region means the nth of its `rows`. */
const StepNode *take_choices(PartialEvaluator *evaluator, const RowList *rows);
const StepNode *take_stop(PartialEvaluator *evaluator);

#endif
