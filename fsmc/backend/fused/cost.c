/* Facts about guards, effects and leaves. */
#include "backend/fused/cost.h"

#include "analysis/walk.h"
#include "backend/fused/configurations.h"

typedef struct CostWalker {
    Walker walker;
    CodeCost cost;
} CostWalker;

static void count_node(Walker *walker, const Expr *node)
{
    CodeCost *cost = &((CostWalker *)walker)->cost;
    cost->weight++;
    cost->reads_active = cost->reads_active || node->kind == EXPR_ACTIVE;
}

static void count_statement(Walker *walker, const Statement *statement)
{
    CodeCost *cost = &((CostWalker *)walker)->cost;
    cost->weight++;
    cost->calls_action = cost->calls_action || statement->kind == STATEMENT_ACTION;
}

CodeCost guard_cost(const Guard *guard)
{
    CostWalker counter = {{.node = count_node}, {.weight = 1}};
    walk_expr(&counter.walker, guard->condition);
    return counter.cost;
}

CodeCost effect_cost(const Effect *effect)
{
    CostWalker counter = {.walker = {.node = count_node, .statement = count_statement}};
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        if (op->kind == OP_BLOCK) {
            walk_block(&counter.walker, op->block);
            continue;
        }
        counter.cost.weight++;
        if (op->kind == OP_HOLD) {
            walk_expr(&counter.walker, op->reaction->branches.items[0]->guard);
        }
        if (op->kind == OP_HOLD || op->kind == OP_START_TIMER) {
            walk_expr(&counter.walker, op->reaction->duration);
        }
    }
    return counter.cost;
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
