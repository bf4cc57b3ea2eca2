/* Visits the code that a state itself holds. */
#ifndef FSMC_VERIFY_WALK_H
#define FSMC_VERIFY_WALK_H

#include "model/machine.h"

typedef struct Walker Walker;

/* Its owner embeds it first, and leaves NULL what it does not need. */
struct Walker {
    void (*condition)(Walker *walker, const Expr *guard);
    void (*duration)(Walker *walker, const Expr *duration); /* of after, every or for */
    /* An `if` comes before the statements inside it. */
    void (*statement)(Walker *walker, const Statement *statement);
};

void walk_state(Walker *walker, const State *state);
void walk_block(Walker *walker, const Block *block);

/* Whether it, or any part of it, is of this kind. */
bool expr_holds(const Expr *expr, ExprKind kind);
bool is_comparison(const Expr *expr);
/* Whether it is a raise or a send, now or later. */
bool posts_event(const Statement *statement);

#endif
