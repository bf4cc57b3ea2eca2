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
    bool *locals;            /* by Local.index */
    bool *asserted;          /* by Assertion.index: it is a statement that is claimed */
    bool watches_instants;   /* a `within` may see its condition change when any timer falls due */
    bool **parameters;       /* by Event.index, then by place */
    bool *heard;          /* by Event.index: a state inside has a transition for it, or defers it */
    bool *deferrable;     /* by Event.index: any state defers it */
    bool guards_deferred; /* some guard decides whether a deferrable event is taken */
    bool always_stays;    /* some `always` has no target */
} Cone;

/* The least cone: the machine's own level, and all that an `assume` reads. */
Cone *cone_new(Arena *arena, const Machine *machine);

void cone_add_state(Cone *cone, const State *state);
void cone_add_claim(Cone *cone, const Assertion *assertion);
void cone_add_all_regions(Cone *cone);
/* Adds each region that takes part in settling. No other can cause or prevent the first fault. */
void cone_add_settling(Cone *cone);
/* Adds the states and vars that its code reads now, but no var that has too many values to list.
 * Returns false if there were none. */
bool cone_widen(Cone *cone, Arena *arena);
void cone_complete(Cone *cone);

static inline bool cone_has_state(const Cone *cone, const State *state)
{
    return cone->regions[cone->region_of[state->index]->index];
}

bool cone_has_all_regions(const Cone *cone);
/* For a statement of a state in the cone: whether it is claimed, or can change the cone's vars,
 * locals, timers or queues.
 */
bool cone_needs(const Cone *cone, const Statement *statement);

/* settling.c: what some states' own code adds to the settling of a call. */
typedef struct SettlingRole {
    bool repeats; /* it has an `always` */
    bool queues;  /* it raises, sends or awaits a done */
    bool delays;
    bool defers;
} SettlingRole;

void role_add_state(SettlingRole *role, const State *state);
SettlingRole role_of_machine(const Machine *machine);

/* Where events are deferred, any transition has them offered anew, so every region takes part. */
static inline bool role_takes_part(SettlingRole role, bool machine_defers)
{
    return role.repeats || role.queues || machine_defers;
}

#endif
