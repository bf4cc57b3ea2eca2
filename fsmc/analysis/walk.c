/* The one list of where code can stand in a state, and an expression in a statement. */
#include "analysis/walk.h"

void walk_expr(Walker *walker, const Expr *expr)
{
    if (!expr || !walker->node) {
        return;
    }
    walker->node(walker, expr);
    for (size_t i = 0; i < expr->operands.count; i++) {
        walk_expr(walker, expr->operands.items[i]);
    }
}

void walk_block(Walker *walker, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        if (walker->statement) {
            walker->statement(walker, statement);
        }
        walk_expr(walker, statement->value);
        for (size_t a = 0; a < statement->arguments.count; a++) {
            walk_expr(walker, statement->arguments.items[a]);
        }
        walk_block(walker, &statement->then);
        walk_block(walker, &statement->otherwise);
    }
}

void walk_state(Walker *walker, const State *state)
{
    walk_block(walker, &state->entry);
    walk_block(walker, &state->during);
    walk_block(walker, &state->exit);
    if (state->initial) {
        walk_block(walker, &state->initial->effect);
    }
    for (size_t r = 0; r < state->reactions.count; r++) {
        const Reaction *reaction = state->reactions.items[r];
        if (reaction->duration && walker->duration) {
            walker->duration(walker, reaction->duration);
        }
        walk_expr(walker, reaction->duration);
        for (size_t b = 0; b < reaction->branches.count; b++) {
            const Transition *branch = reaction->branches.items[b];
            if (branch->guard && walker->condition) {
                walker->condition(walker, branch->guard);
            }
            walk_expr(walker, branch->guard);
            walk_block(walker, &branch->effect);
        }
    }
}

const Expr *expr_find(const Expr *expr, bool (*test)(const Expr *node, const void *context),
                      const void *context)
{
    const Expr *found = test(expr, context) ? expr : NULL;
    for (size_t i = 0; !found && i < expr->operands.count; i++) {
        found = expr_find(expr->operands.items[i], test, context);
    }
    return found;
}

static bool is_of_kind(const Expr *node, const void *kind)
{
    return node->kind == *(const ExprKind *)kind;
}

bool expr_holds(const Expr *expr, ExprKind kind)
{
    return expr_find(expr, is_of_kind, &kind) != NULL;
}

bool is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op >= OPERATOR_LESS && expr->op <= OPERATOR_NOT_EQUAL;
}

bool posts_event(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
    case STATEMENT_SEND_AFTER:
        return true;
    case STATEMENT_ASSIGN:
    case STATEMENT_ACTION:
    case STATEMENT_CANCEL:
    case STATEMENT_IF:
    case STATEMENT_LET:
    case STATEMENT_ASSERT:
        return false;
    }
    UNREACHABLE();
}
