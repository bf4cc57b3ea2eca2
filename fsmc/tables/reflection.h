/* A machine as the rows of fsmrt_reflection.h, but for the places of things in an instance.
 * Generated C has them as text, and the simulator uses them as they are, so the two save alike. */
#ifndef FSMC_TABLES_REFLECTION_H
#define FSMC_TABLES_REFLECTION_H

#include "tables/tables.h"

#include "fsmrt_reflection.h"

typedef struct Reflection {
    VECTOR(fsmrt_reflected_state) states;
    StateList starts;
    VECTOR(const Field *) fields; /* without the internal ones */
    VECTOR(fsmrt_reflected_event) events;
    VECTOR(fsmrt_reflected_timer) timers;
    StateTimerList timer_sources; /* one for each of those */
    StateList stopwatches;        /* those that the C has */
    unsigned save_version;
    unsigned queue_size; /* of the deferred queue, or 0 */
} Reflection;

Reflection reflect_machine(Arena *arena, const Tables *tables);
/* Only the name, the type and the bounds, which are finite. */
fsmrt_field reflect_slot(const Slot *slot);

#endif
