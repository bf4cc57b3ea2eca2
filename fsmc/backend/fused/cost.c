/* Facts about guards, effects and leaves. */
#include "backend/fused/cost.h"

#include "backend/fused/configurations.h"

static void add_expr(CodeCost *cost, const Expr *expr)
{
    if (expr == NULL) {
        return;
    }
    cost->weight++;
    cost->reads_active = cost->reads_active || expr->kind == EXPR_ACTIVE;
    for (size_t i = 0; i < expr->operands.count; i++) {
        add_expr(cost, expr->operands.items[i]);
    }
}

static void add_block(CodeCost *cost, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        cost->weight++;
        cost->calls_action = cost->calls_action || statement->kind == STATEMENT_ACTION;
        add_expr(cost, statement->value);
        for (size_t a = 0; a < statement->arguments.count; a++) {
            add_expr(cost, statement->arguments.items[a]);
        }
        add_block(cost, &statement->then);
        add_block(cost, &statement->otherwise);
    }
}

CodeCost guard_cost(const Guard *guard)
{
    CodeCost cost = {.weight = 1};
    add_expr(&cost, guard->condition);
    return cost;
}

CodeCost effect_cost(const Effect *effect)
{
    CodeCost cost = {0};
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        if (op->kind == OP_BLOCK) {
            add_block(&cost, op->block);
            continue;
        }
        cost.weight++;
        if (op->kind == OP_HOLD) {
            add_expr(&cost, op->reaction->branches.items[0]->guard);
        }
        if (op->kind == OP_HOLD || op->kind == OP_START_TIMER) {
            add_expr(&cost, op->reaction->duration);
        }
    }
    return cost;
}

bool is_held(const Guard *guard, StateList leaves)
{
    for (size_t i = 0; i < guard->held_by.count; i++) {
        if (!is_active_in(guard->held_by.items[i], leaves)) {
            return false;
        }
    }
    return guard->held_by.count > 0;
}

size_t rows_around(const Tables *tables, StateList leaves)
{
    size_t rows = 0;
    for (size_t i = 0; i < leaves.count; i++) {
        for (const State *state = leaves.items[i]; state != NULL; state = state->parent) {
            const fsmrt_state32 *owner = &tables->states.items[state->index];
            rows += 1 + owner[1].first_row - owner[0].first_row;
        }
    }
    return rows;
}
