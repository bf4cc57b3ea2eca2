/* Saves the runtime two kinds of useless work: looking for rows that no active state has, and
 * tracing what the search has already seen happen. */
#ifndef FSMC_VERIFY_SEARCH_SHORTCUTS_H
#define FSMC_VERIFY_SEARCH_SHORTCUTS_H

#include "tables/tables.h"

typedef struct Shortcuts {
    Tables tables;      /* a copy to run, whose rows lose their tracing one by one */
    uint32_t *untraced; /* by effect: the same without its tracing, or 0 if that leaves nothing */
    uint64_t *triggers; /* by state: trigger_bit of each row that it or an ancestor has */
} Shortcuts;

/* Exits are not traced from the start. */
Shortcuts *shortcuts_new(Arena *arena, const Tables *traced);

/* Each may be called from the effect that it replaces. */
void shortcuts_mute_entry(Shortcuts *shortcuts, const State *state);
void shortcuts_mute_transition(Shortcuts *shortcuts, const Transition *transition);

static inline uint64_t trigger_bit(unsigned trigger)
{
    return (uint64_t)1 << trigger % 64U;
}

/* No active state has a row for a trigger whose bit this lacks. */
static inline uint64_t shortcuts_triggers(const Shortcuts *shortcuts, const uint32_t *active)
{
    uint64_t triggers = 0;
    for (size_t region = 0; region < shortcuts->tables.extras.regions; region++) {
        triggers |= shortcuts->triggers[active[region]];
    }
    return triggers;
}

#endif
