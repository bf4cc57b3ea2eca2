/* Which cells of a global state, its timers and vars, a piece of a slice's code may read or write.
 */
#ifndef FSMC_VERIFY_SEARCH_FOOTPRINT_H
#define FSMC_VERIFY_SEARCH_FOOTPRINT_H

#include "verify/search/state_vector.h"

/* A bit for each cell. Beyond 64 they share bits, so a footprint may hold more than it needs. */
typedef uint64_t Footprint;

typedef struct Footprints {
    Footprint *guards; /* by id */
    Footprint *effects;
    Footprint claims;
    Footprint each_call; /* of every `assume` and `within` */
    Footprint timers;
    size_t words;
    Word *masks; /* by bit of a footprint: the bits of a global state that it stands for */
} Footprints;

const Footprints *footprints_new(Arena *arena, const Tables *tables, const VectorLayout *layout);

/* Sets `mask` to the bits of a global state that the footprint's cells take. */
void footprint_mask(const Footprints *footprints, Footprint footprint, Word *mask);

#endif
