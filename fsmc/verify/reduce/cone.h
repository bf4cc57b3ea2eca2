/* A claim's cone of influence: the regions, vars and event parameters that can affect it. Here
 * the machine itself counts as a region, and a state belongs to the innermost region around it.
 *
 * A cone is always *closed*: a region outside it cannot change which transitions are taken
 * inside it, except through the states and vars that code inside reads. It is *complete* when it
 * holds all of those too. Then, for as long as no queue overflows and nothing runs away, the
 * cone alone takes the same steps as it does in the whole machine. cone.c has the argument. */
#ifndef FSMC_VERIFY_REDUCE_CONE_H
#define FSMC_VERIFY_REDUCE_CONE_H

#include "model/machine.h"

typedef struct Cone {
    const Machine *machine;
    const State **region_of; /* by State.index */
    bool *regions;           /* by the State.index of a region */
    bool *vars;              /* by Field.index */
    bool **parameters;       /* by Event.index, then by place */
    bool *heard;          /* by Event.index: a state inside has a transition for it, or defers it */
    bool *deferrable;     /* by Event.index: any state defers it */
    bool guards_deferred; /* some guard decides whether a deferrable event is taken */
    bool always_stays;    /* some `always` has no target */
} Cone;

/* The least cone, around the machine's own level. */
Cone *cone_new(Arena *arena, const Machine *machine);

void cone_add_state(Cone *cone, const State *state);
void cone_add_claim(Cone *cone, const Assertion *assertion);
void cone_add_all_regions(Cone *cone);
/* Adds the states and vars that its code reads now, but no var that has too many values to list.
 * Returns false if there were none. */
bool cone_widen(Cone *cone, Arena *arena);
void cone_complete(Cone *cone);

static inline bool cone_has_state(const Cone *cone, const State *state)
{
    return cone->regions[cone->region_of[state->index]->index];
}

bool cone_has_all_regions(const Cone *cone);
/* For a statement of a state in the cone: whether it can change the cone's vars, timers or queues.
 */
bool cone_needs(const Cone *cone, const Statement *statement);

#endif
