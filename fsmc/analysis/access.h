/* Read and write sets. Code counts as touching all that it names, whichever way its conditions go.
 */
#ifndef FSMC_ANALYSIS_ACCESS_H
#define FSMC_ANALYSIS_ACCESS_H

#include "model/machine.h"

/* A zeroed Access is empty. Its lists are in the order written, with repeats. */
typedef struct Access {
    ExprList reads; /* the nodes for which is_read holds */
    VECTOR(const Field *) assigned;
    EventList timers; /* delayed events whose timers are started or cancelled */
    EventList queued; /* raised, or sent without a delay */
    VECTOR(const Function *) actions;
} Access;

/* Whether the node itself takes a value from the instance, the event, the tick or the host. A
 * random() does not count: Expr.draws tells of that. Nor does a local, whose `let` has the reads.
 */
bool is_read(const Expr *node);

/* `expr` may be NULL. */
void access_add_expr(Arena *arena, Access *access, const Expr *expr);
void access_add_block(Arena *arena, Access *access, const Block *block);

#endif
