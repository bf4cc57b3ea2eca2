/* Measures how much of the queues and of a settling the calls into an instance need. */
#ifndef FSMC_VERIFY_LOAD_H
#define FSMC_VERIFY_LOAD_H

#include "sim/instance.h"

typedef struct Load {
    size_t raised; /* events waiting at once */
    size_t sent;
    size_t repetitions; /* `always` transitions taken and events handled */
    size_t transitions;
} Load;

typedef struct Gauge {
    Load call; /* of the call that is under way */
    Load most; /* that any one call has needed */
} Gauge;

/* Each is for what its name says, and the gauge must be told of them all. */
void gauge_transition(Gauge *gauge, const Transition *transition);
void gauge_effect_ended(Gauge *gauge, const Instance *instance);
void gauge_event_announced(Gauge *gauge, const Instance *instance);
void gauge_call_ended(Gauge *gauge);

#endif
