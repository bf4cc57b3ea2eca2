/* Lists the values and states that a condition reads, each once, in the order written. */
#include "sim/explain.h"

#include "analysis/access.h"
#include "analysis/walk.h"
#include "base/map.h"
#include "sim/text.h"

#include <ctype.h>

/* A transition may call an argument by another name than the event's declaration does. */
static void add_argument_name(Buffer *out, const Expr *argument)
{
    const Span span = argument->span;
    const char *text = span.source ? span.source->text + span.start : "";
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    if (length > 0 && length == span.end - span.start && !isdigit((unsigned char)text[0])) {
        buffer_add_bytes(out, text, length);
    } else {
        buffer_add(out, argument->event->parameters.items[argument->parameter].name);
    }
}

static void describe(Buffer *out, Instance *instance, const Expr *expr)
{
    const Value value = evaluate(&instance->world, expr);
    if (expr->kind == EXPR_ACTIVE) {
        buffer_printf(out, "%s is %sactive", expr->state->short_name, value.integer ? "" : "not ");
        return;
    }
    if (expr->kind == EXPR_FIELD) {
        buffer_printf(out, "%s is ", expr->field->slot.name);
    } else if (expr->kind == EXPR_LOCAL) {
        buffer_printf(out, "%s is ", expr->local->name);
    } else if (expr->kind == EXPR_TIMER) {
        buffer_printf(out, "%s is ", expr->event->name);
    } else if (expr->kind == EXPR_ELAPSED) {
        buffer_printf(out, "elapsed(%s) is ", expr->state->short_name);
    } else if (expr->kind == EXPR_PARAMETER) {
        add_argument_name(out, expr);
        buffer_add(out, " is ");
    } else {
        buffer_printf(out, "%s() is ", expr->function->name);
    }
    text_value(out, instance->tables->machine, expr->type, value, NOTATION_SCRIPT);
}

typedef struct Explainer {
    Walker walker;
    Arena *arena;
    Instance *instance;
    Map said;
    Buffer text;
} Explainer;

static bool is_worth_saying(const Expr *node)
{
    if (node->kind == EXPR_DT) {
        return false; /* the trace has just shown it */
    }
    if (node->kind == EXPR_FIELD) {
        return !node->field->is_internal;
    }
    return node->kind == EXPR_LOCAL || is_read(node);
}

static void add_fact(Walker *walker, const Expr *node)
{
    Explainer *explainer = (Explainer *)walker;
    if (!is_worth_saying(node)) {
        return;
    }
    Buffer buffer = {0};
    describe(&buffer, explainer->instance, node);
    char *fact = buffer_finish(&buffer, explainer->arena);
    if (!map_get(&explainer->said, fact)) {
        map_put(&explainer->said, explainer->arena, fact, fact);
        buffer_printf(&explainer->text, "%s%s", explainer->text.length > 0 ? ", " : "", fact);
    }
}

/* Where one side of `&&` or `||` settles it, the other did not matter. */
static void add_deciding_facts(Walker *walker, const Expr *expr)
{
    World *world = &((Explainer *)walker)->instance->world;
    const Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_UNARY && expr->op == OPERATOR_NOT) {
        add_deciding_facts(walker, operands[0]);
    } else if (expr->kind == EXPR_BINARY && (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR)) {
        const bool settling = expr->op == OPERATOR_OR;
        const bool first = (evaluate(world, operands[0]).integer != 0) == settling;
        const bool second = !first && (evaluate(world, operands[1]).integer != 0) == settling;
        if (!second) {
            add_deciding_facts(walker, operands[0]);
        }
        if (!first) {
            add_deciding_facts(walker, operands[1]);
        }
    } else {
        walk_expr(walker, expr);
    }
}

static const char *list_facts(Arena *arena, Instance *instance, const Expr *expr,
                              void (*walk)(Walker *walker, const Expr *expr))
{
    Explainer explainer = {.walker.node = add_fact, .arena = arena, .instance = instance};
    const bool was_peeking = instance->is_peeking;
    instance->is_peeking = true;
    walk(&explainer.walker, expr);
    instance->is_peeking = was_peeking;
    return explainer.text.length > 0 ? buffer_finish(&explainer.text, arena) : NULL;
}

const char *explain(Arena *arena, Instance *instance, const Expr *condition)
{
    return list_facts(arena, instance, condition, walk_expr);
}

const char *explain_outcome(Arena *arena, Instance *instance, const Expr *condition)
{
    return list_facts(arena, instance, condition, add_deciding_facts);
}
