/* A slice is a cone of influence made into a machine of its own, which the runtime can run. A
 * region outside the cone becomes an empty state, statements that the cone does not need are
 * gone, and unknowns are read through probes. Its fields and events are the original's. */
#ifndef FSMC_VERIFY_REDUCE_SLICE_H
#define FSMC_VERIFY_REDUCE_SLICE_H

#include "tables/tables.h"
#include "verify/reduce/cone.h"
#include "verify/reduce/unknown.h"

typedef enum Precision {
    /* A query has one answer for a whole call, as in a script, so every run can be replayed. */
    PRECISION_SCRIPTED,
    /* An answer also depends on the arguments, and may change after any action or assignment. */
    PRECISION_VOLATILE,
    /* An over-approximation: it does all that the machine does under ticks of any length, and
     * more. Answers are volatile, and timers have no lengths. The cone need not be complete:
     * what lies outside it, and any comparison that needs a wide calculation, may be anything at
     * each read. */
    PRECISION_ABSTRACT,
    /* The whole machine as it is, except that the draws of a scripted slice are probes. */
    PRECISION_WITNESS,
    /* The whole machine as it is, with the claims as its only assertions. */
    PRECISION_WHOLE,
} Precision;

/* What a timer has left in an abstract slice, where time passes a unit at a time. One that has
 * just been started is never due, so that each timer falls due only by a choice of its own.
 * After that unit, a timer that was started meanwhile is fresh, and one that merely went on
 * counting is aged. */
enum {
    ABSTRACT_DUE = 1,
    ABSTRACT_NOT_DUE = 2,
    ABSTRACT_STARTED = 4,
    ABSTRACT_AGED = ABSTRACT_NOT_DUE - 1,
    ABSTRACT_FRESH = ABSTRACT_STARTED - 1
};

typedef VECTOR(const Assertion *) AssertionList;

typedef struct Slice {
    const Cone *cone;
    Precision precision;
    const Tables *tables; /* traced; its machine's assertions are the claims, in order */

    StateList original_states; /* by the slice's index; NULL for an empty stand-in */
    VECTOR(const Transition *) original_transitions;

    VECTOR(Unknown *) unknowns;
    fsmrt_time *longest_delay; /* by Event.index; 0 if it is never sent with one */
    fsmrt_time *longest;       /* by timer: the most that it can have left */
    bool *is_steady; /* by assumption: it holds all through a call, as it reads only inputs */
    bool asks;       /* it reads a query */
    bool reads_time; /* what a timer has left, or how long a state has lasted */
    bool reads_dt;
    const Field *dt_var; /* the first that is calculated from dt, or NULL */
} Slice;

const Slice *slice_build(Arena *arena, const Cone *cone, AssertionList claims, Precision precision);

/* The most that a timer started for this duration can have left. */
static inline fsmrt_time longest_time(const Expr *duration)
{
    if (duration->kind != EXPR_CONSTANT) {
        return UINT32_MAX;
    }
    return duration->value.integer == 0 ? 1 : (fsmrt_time)duration->value.integer;
}

/* Sets each unknown's `partition`. */
void partition_unknowns(Arena *arena, const Slice *slice);

/* Whether the lengths of ticks can make any difference to it. */
bool slice_is_timed(const Slice *slice);

#endif
