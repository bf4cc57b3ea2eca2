/* Lists the fields, queries and states that a condition reads, each once, in the order written. */
#include "sim/explain.h"

#include "base/map.h"
#include "sim/text.h"

typedef struct Explainer {
    Arena *arena;
    Instance *instance;
    Map said;
    Buffer text;
} Explainer;

static void describe(Buffer *out, Instance *instance, const Expr *expr)
{
    const Value value = evaluate(&instance->world, expr);
    if (expr->kind == EXPR_ACTIVE) {
        buffer_printf(out, "%s is %sactive", expr->state->short_name, value.integer ? "" : "not ");
        return;
    }
    if (expr->kind == EXPR_FIELD) {
        buffer_printf(out, "%s is ", expr->field->slot.name);
    } else {
        buffer_printf(out, "%s() is ", expr->function->name);
    }
    text_value(out, instance->tables->machine, expr->type, value, NOTATION_SCRIPT);
}

static void visit(Explainer *explainer, const Expr *expr)
{
    if (expr->kind == EXPR_FIELD || expr->kind == EXPR_QUERY || expr->kind == EXPR_ACTIVE) {
        Buffer buffer = {0};
        describe(&buffer, explainer->instance, expr);
        char *fact = buffer_finish(&buffer, explainer->arena);
        if (!map_get(&explainer->said, fact)) {
            map_put(&explainer->said, explainer->arena, fact, fact);
            buffer_printf(&explainer->text, "%s%s", explainer->text.length > 0 ? ", " : "", fact);
        }
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        visit(explainer, expr->operands.items[i]);
    }
}

const char *explain(Arena *arena, Instance *instance, const Expr *condition)
{
    Explainer explainer = {.arena = arena, .instance = instance};
    visit(&explainer, condition);
    return explainer.text.length > 0 ? buffer_finish(&explainer.text, arena) : NULL;
}
