/* Measures how many places in the queues, and how many repetitions of a settling, the calls into
 * an instance need. */
#ifndef FSMC_VERIFY_SEARCH_USAGE_H
#define FSMC_VERIFY_SEARCH_USAGE_H

#include "sim/instance.h"

typedef struct Usage {
    size_t raised; /* events waiting at once */
    size_t sent;
    size_t repetitions; /* `always` transitions taken and events handled */
    size_t transitions;
} Usage;

typedef struct UsageMeter {
    Usage call; /* of the call that is under way */
    Usage most; /* that any one call has needed */
} UsageMeter;

/* The meter must be told of every one of these happenings. */
void meter_transition(UsageMeter *meter, const Transition *transition);
void meter_effect_ended(UsageMeter *meter, const Instance *instance);
void meter_event_announced(UsageMeter *meter, const Instance *instance);
void meter_call_ended(UsageMeter *meter);

#endif
