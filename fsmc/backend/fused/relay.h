/* Raised events that skip the queue in direct code.
 *
 * Where a step ends by raising an event, and nothing else is left to settle, that event is certain
 * to be handled next. So the step can relay it: go straight on to a copy of the event's own step.
 * The runtime says whether nothing else is left. The copy relays no further. */
#ifndef FSMC_BACKEND_FUSED_RELAY_H
#define FSMC_BACKEND_FUSED_RELAY_H

#include "backend/fused/graph.h"

/* An effect, cut at the last raise of its step. Only moves follow it, with no test among them. */
typedef struct Relay {
    Effect before;
    const Statement *raise; /* NULL where there is no relay */
    Effect after;
} Relay;

typedef struct Relays {
    Relay *by_node;   /* by StepNode.id; NULL if there are none */
    EventList events; /* those that are relayed */
} Relays;

/* `roots` has the step of each event and done. */
Relays plan_relays(Arena *arena, const Tables *tables, const StepGraph *graph, StepNodeList roots);

#endif
