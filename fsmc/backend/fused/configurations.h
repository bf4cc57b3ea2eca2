/* Numbers the sets of leaves that can be active together, so that tables can be indexed by them.
 * Number 0 is no configuration: it stands for a stopped machine and for all that have no number. */
#ifndef FSMC_BACKEND_FUSED_CONFIGURATIONS_H
#define FSMC_BACKEND_FUSED_CONFIGURATIONS_H

#include "tables/tables.h"

/* Regions multiply. A parallel with more combinations than the first limit gets no numbers, and a
 * machine with regions no more than the second in all. */
enum { PARALLEL_COMBINATION_LIMIT = 256, CONFIGURATION_LIMIT = 4096 };

typedef struct Configurations {
    size_t count;
    StateList *leaves; /* by number, in source order; empty for a number that is not in use */
    /* The number is the sum of `weights` for the active states of the first `regions` regions, if
     * that is below `count`. With one region in all, `weights` is NULL and it is the state's index.
     */
    uint32_t *weights;
    size_t regions;
} Configurations;

const Configurations *number_configurations(Arena *arena, const Tables *tables);

/* Whether the state is active while these leaves are. */
bool is_active_in(const State *state, StateList leaves);
/* Every active state, in source order. */
StateList active_states(Arena *arena, StateList leaves);

#endif
