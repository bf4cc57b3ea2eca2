/* Says why a condition has the value that it has. */
#ifndef FSMC_SIM_EXPLAIN_H
#define FSMC_SIM_EXPLAIN_H

#include "sim/instance.h"

/* What the condition reads, as it is now: "credit is 10, Paying is not active". NULL if it reads
 * nothing. */
const char *explain(Arena *arena, Instance *instance, const Expr *condition);
/* Only what decided it. A replay knows nothing of a query that the target did not need to ask. */
const char *explain_outcome(Arena *arena, Instance *instance, const Expr *condition);

#endif
