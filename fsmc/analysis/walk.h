/* Visits the code of a machine in the order written: states, blocks and expressions. */
#ifndef FSMC_ANALYSIS_WALK_H
#define FSMC_ANALYSIS_WALK_H

#include "model/machine.h"

typedef struct Walker Walker;

/* Its owner embeds it first, and leaves NULL what it does not need. */
struct Walker {
    void (*condition)(Walker *walker, const Expr *guard);
    void (*duration)(Walker *walker, const Expr *duration); /* of after, every or for */
    /* An `if` comes before the statements inside it. */
    void (*statement)(Walker *walker, const Statement *statement);
    /* Every node of every expression, each before its operands. */
    void (*node)(Walker *walker, const Expr *node);
};

/* The state's own code, and not that of the states inside it. */
void walk_state(Walker *walker, const State *state);
void walk_block(Walker *walker, const Block *block);
/* `expr` may be NULL. */
void walk_expr(Walker *walker, const Expr *expr);

/* The first node, in the walker's order, that passes the test; or NULL. */
const Expr *expr_find(const Expr *expr, bool (*test)(const Expr *node, const void *context),
                      const void *context);
/* Whether it, or any part of it, is of this kind. */
bool expr_holds(const Expr *expr, ExprKind kind);
bool is_comparison(const Expr *expr);
/* Whether it is a raise or a send, now or later. */
bool posts_event(const Statement *statement);

#endif
