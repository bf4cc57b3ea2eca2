/* Takes an `always` apart, so that each part can be proved in a smaller cone of its own. */
#ifndef FSMC_VERIFY_CONJUNCTS_H
#define FSMC_VERIFY_CONJUNCTS_H

#include "verify/slice.h"

/* Assertions that all hold just where this one does; at least one. */
AssertionList conjuncts_of(Arena *arena, const Assertion *assertion);

#endif
