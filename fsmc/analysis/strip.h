/* Takes `assert` statements out of code, since claims must add nothing to the C. */
#ifndef FSMC_ANALYSIS_STRIP_H
#define FSMC_ANALYSIS_STRIP_H

#include "model/machine.h"

/* Also drops each `let` and `if` that only they needed. A block with none is returned as it is. */
const Block *block_without_assertions(Arena *arena, const Block *block);

#endif
