/* How direct code finds the step for an event, in a machine with one region. Without any of these
 * ways, it switches on the event and then on the leaf. */
#ifndef FSMC_BACKEND_FUSED_LOOKUP_H
#define FSMC_BACKEND_FUSED_LOOKUP_H

#include "backend/fused/graph.h"

/* A step, and the first of the cells that share it. */
typedef struct EventCase {
    const StepNode *step;
    const State *leaf;
    size_t event;
} EventCase;

typedef struct EventLookup {
    StateList compared; /* the leaves, if comparing the leaf and then the event is quickest */

    size_t *cells; /* [state * events + event]: a case from 1, or 0 for none; may be NULL */
    VECTOR(EventCase) cases;
    bool switches_on_cells;

    /* These spend flash for speed, and only if the C compiler is not asked for small code. */
    bool has_handlers; /* a host's event jumps to a function for its cell, which ends the call */
    bool is_light;     /* the steps are few enough to copy into dispatch */
} EventLookup;

/* `roots` has the step of each event and done. */
EventLookup plan_lookup(Arena *arena, const Tables *tables, const StepGraph *graph,
                        StepNodeList roots);
/* Those that do anything in this leaf. */
StepCaseList events_in(Arena *arena, StepNodeList roots, const State *leaf);

#endif
