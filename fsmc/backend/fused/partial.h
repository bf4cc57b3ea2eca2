/* Partial evaluation of the hierarchy walker: the states are known, and the data is not.
 *
 * Each function runs one piece of the real walker, once for each way that the unknown values can
 * turn out, and returns what it did as a graph that goes on to `next`. */
#ifndef FSMC_BACKEND_FUSED_PARTIAL_H
#define FSMC_BACKEND_FUSED_PARTIAL_H

#include "backend/fused/graph.h"

typedef struct PartialRun PartialRun;

typedef struct PartialEvaluator {
    const Tables *tables;
    StepGraph *graph;   /* where nodes are added; may be changed between calls */
    bool expects_saves; /* a history may remember what only a save of an edited machine gives it */
    bool gave_up;       /* set when there is too much to do: the graph is then useless */
    size_t effort;      /* in rows, regions and moves so far; it bounds both time and memory */
    size_t effort_limit;
    size_t *regions_end; /* by State.index: one past the last region inside it */
    PartialRun *run;
} PartialEvaluator;

PartialEvaluator *new_partial_evaluator(StepGraph *graph, const Tables *tables);
/* Adds to the effort, and returns false if the evaluator has given up. */
bool spend_effort(PartialEvaluator *evaluator, size_t effort);

/* The guards that a leaf asks for a trigger. A path that selects a row ends in a STEP_RETURN of
 * FSMRT_HANDLED or FSMRT_DEFERRED, whose `place` is that row's index. */
const StepNode *evaluate_search(PartialEvaluator *evaluator, const State *leaf, uint32_t trigger);
/* Adds a row to the `count` that are selected, by the rules for conflicts. Returns the new count.
 */
size_t evaluate_admit(PartialEvaluator *evaluator, fsmrt_plan *plan, size_t count, size_t row);

typedef enum ExitPart {
    EXIT_WHOLE,   /* for a leaf that is the only one inside the domain */
    EXIT_HISTORY, /* what its region's histories remember, which comes before all exits */
    EXIT_STATES,  /* its region's exits */
} ExitPart;

/* Stores the active states only as far as `next` observes them. */
const StepNode *evaluate_exit(PartialEvaluator *evaluator, const State *domain, const State *leaf,
                              ExitPart part, const StepNode *next);
/* All that follows an arrow's effect; or the start, if `row` is NULL. Since the exits may have
 * stored nothing, each region that is `stale` is stored even if it is not entered. */
const StepNode *evaluate_entry(PartialEvaluator *evaluator, const fsmrt_row32 *row,
                               const bool *stale, const StepNode *next);
/* The effects for a trigger of the states in a leaf's region. */
const StepNode *evaluate_region(PartialEvaluator *evaluator, const State *leaf, uint32_t trigger,
                                const StepNode *next);
const StepNode *evaluate_effect(PartialEvaluator *evaluator, uint32_t effect, const StepNode *next);

/* The innermost state that contains both. */
const State *common_ancestor(const State *a, const State *b);
/* Whether both can be active at once. */
bool can_coincide(const State *a, const State *b);

#endif
