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
    cost->bytes += node->type->kind == TYPE_FLOAT || node->kind == EXPR_CLAMP ? 6 : 2;
    cost->reads_active = cost->reads_active || node->kind == EXPR_ACTIVE;
}

static void count_statement(Walker *walker, const Statement *statement)
{
    CodeCost *cost = &((CostWalker *)walker)->cost;
    cost->weight++;
    cost->bytes += posts_event(statement) ? 12 : statement->kind == STATEMENT_ACTION ? 6 : 2;
    cost->calls_action = cost->calls_action || statement->kind == STATEMENT_ACTION;
}

CodeCost guard_cost(const Guard *guard)
{
    CostWalker counter = {{.node = count_node},
                          {.weight = 1, .bytes = guard->condition != NULL ? 4 : 12}};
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
        counter.cost.bytes += op->kind == OP_HOLD ? 16 : 8;
        if (op->kind == OP_HOLD) {
            walk_expr(&counter.walker, op->reaction->branches.items[0]->guard);
        }
        if (op->kind == OP_HOLD || op->kind == OP_START_TIMER) {
            walk_expr(&counter.walker, op->reaction->duration);
        }
    }
    return counter.cost;
}

size_t node_weight(const Tables *tables, const StepNode *node)
{
    if (node->kind == STEP_GUARD) {
        return guard_cost(&tables->guards.items[node->value]).weight;
    }
    return node->kind == STEP_EFFECT ? effect_cost(&tables->effects.items[node->value]).weight
                                     : 1 + (node->cases.count / 4);
}

size_t node_bytes(const Tables *tables, const StepNode *node)
{
    switch (node->kind) {
    case STEP_GUARD:
        return guard_cost(&tables->guards.items[node->value]).bytes + 2;
    case STEP_EFFECT:
        return effect_cost(&tables->effects.items[node->value]).bytes;
    case STEP_SWITCH:
        return 4 + (CASE_BYTES * node->cases.count);
    case STEP_RETURN:
    case STEP_COPY:
        return 4;
    case STEP_STORE:
        return 6;
    case STEP_UNKNOWN:
    case STEP_IN:
    case STEP_DONE:
    case STEP_FINISH:
        return 8;
    }
    UNREACHABLE();
}

bool block_can_be_split(const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        switch (block->items[i]->kind) {
        case STATEMENT_LET:
        case STATEMENT_ACTION:
            if (block->items[i]->local != NULL) {
                return false;
            }
            break;
        case STATEMENT_ASSIGN:
        case STATEMENT_ASSERT:
        case STATEMENT_RAISE:
        case STATEMENT_SEND:
        case STATEMENT_SEND_AFTER:
        case STATEMENT_CANCEL:
        case STATEMENT_IF:
            break;
        }
    }
    return true;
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
