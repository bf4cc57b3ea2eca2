/* A cone as a machine of its own, which the runtime can run. A region outside the cone becomes an
 * empty state, statements that the cone does not need are gone, and unknowns are read through
 * probes. Its fields and events are the original's. */
#ifndef FSMC_VERIFY_SLICE_H
#define FSMC_VERIFY_SLICE_H

#include "tables/tables.h"
#include "verify/cone.h"
#include "verify/unknown.h"

typedef enum Fidelity {
    /* A query has one answer for a whole call, as in a script, so every run can be replayed. */
    FIDELITY_SCRIPTED,
    /* An answer also depends on the arguments, and may change after any action or assignment. */
    FIDELITY_RESTLESS,
    /* Restless, for a cone that need not be complete: what lies outside it, and any comparison that
     * would need a wide calculation, may be anything at each read. Timers have no lengths. It does
     * all that the machine does under ticks of any length, and more. */
    FIDELITY_ROUGH,
    /* The whole machine as it is, except that the draws of a scripted slice are probes. */
    FIDELITY_WITNESS,
} Fidelity;

/* What a timer has left in a rough slice, where time passes a unit at a time. One that has just
 * been started is never due, so that each timer falls due only by a choice of its own. */
enum { ROUGH_DUE = 1, ROUGH_NOT_DUE };

typedef VECTOR(const Assertion *) AssertionList;

typedef struct Slice {
    const Cone *cone;
    Fidelity fidelity;
    const Tables *tables; /* traced; its machine's assertions are the claims, in order */

    StateList original_states; /* by the slice's index; NULL for an empty stand-in */
    VECTOR(const Transition *) original_transitions;

    VECTOR(Unknown *) unknowns;
    fsmrt_time *longest_delay; /* by Event.index; 0 if it is never sent with one */
    bool asks;                 /* it reads a query */
    bool reads_dt;
    const Field *dt_var; /* the first that is calculated from dt, or NULL */
} Slice;

const Slice *slice_build(Arena *arena, const Cone *cone, AssertionList claims, Fidelity fidelity);

/* The most that a timer started for this duration can have left. */
fsmrt_time longest_time(const Expr *duration);

#endif
