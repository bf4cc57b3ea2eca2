/* Works out which values of each unknown a slice can tell apart. */
#ifndef FSMC_VERIFY_DEMAND_H
#define FSMC_VERIFY_DEMAND_H

#include "verify/slice.h"

/* Sets each unknown's `demand`. */
void demand_analyse(Arena *arena, const Slice *slice);

#endif
