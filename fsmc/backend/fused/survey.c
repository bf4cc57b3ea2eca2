/* Facts about guards, effects and leaves. */
#include "backend/fused/survey.h"

#include "backend/fused/configurations.h"

static void add_expr(Survey *survey, const Expr *expr)
{
    if (expr == NULL) {
        return;
    }
    survey->weight++;
    survey->reads_active = survey->reads_active || expr->kind == EXPR_ACTIVE;
    for (size_t i = 0; i < expr->operands.count; i++) {
        add_expr(survey, expr->operands.items[i]);
    }
}

static void add_block(Survey *survey, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        survey->weight++;
        survey->calls_action = survey->calls_action || statement->kind == STATEMENT_ACTION;
        add_expr(survey, statement->value);
        for (size_t a = 0; a < statement->arguments.count; a++) {
            add_expr(survey, statement->arguments.items[a]);
        }
        add_block(survey, &statement->then);
        add_block(survey, &statement->otherwise);
    }
}

Survey survey_guard(const Guard *guard)
{
    Survey survey = {.weight = 1};
    add_expr(&survey, guard->condition);
    return survey;
}

Survey survey_effect(const Effect *effect)
{
    Survey survey = {0};
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        if (op->kind == OP_BLOCK) {
            add_block(&survey, op->block);
            continue;
        }
        survey.weight++;
        if (op->kind == OP_HOLD) {
            add_expr(&survey, op->reaction->branches.items[0]->guard);
        }
        if (op->kind == OP_HOLD || op->kind == OP_START_TIMER) {
            add_expr(&survey, op->reaction->duration);
        }
    }
    return survey;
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
