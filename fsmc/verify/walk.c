/* The one list of where code can stand in a state. */
#include "verify/walk.h"

void walk_block(Walker *walker, const Block *block)
{
    for (size_t i = 0; walker->statement && i < block->count; i++) {
        walker->statement(walker, block->items[i]);
        walk_block(walker, &block->items[i]->then);
        walk_block(walker, &block->items[i]->otherwise);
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
        for (size_t b = 0; b < reaction->branches.count; b++) {
            const Transition *branch = reaction->branches.items[b];
            if (branch->guard && walker->condition) {
                walker->condition(walker, branch->guard);
            }
            walk_block(walker, &branch->effect);
        }
    }
}

bool expr_holds(const Expr *expr, ExprKind kind)
{
    bool found = expr->kind == kind;
    for (size_t i = 0; !found && i < expr->operands.count; i++) {
        found = expr_holds(expr->operands.items[i], kind);
    }
    return found;
}

bool is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op >= OPERATOR_LESS && expr->op <= OPERATOR_NOT_EQUAL;
}

bool posts_event(const Statement *statement)
{
    return statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_SEND ||
           statement->kind == STATEMENT_SEND_AFTER;
}
