/* Lists the fields, queries and states that a condition reads, each once, in the order written. */
#include "sim/explain.h"

#include "analysis/access.h"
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
    } else if (expr->kind == EXPR_PARAMETER) {
        add_argument_name(out, expr);
        buffer_add(out, " is ");
    } else {
        buffer_printf(out, "%s() is ", expr->function->name);
    }
    text_value(out, instance->tables->machine, expr->type, value, NOTATION_SCRIPT);
}

const char *explain(Arena *arena, Instance *instance, const Expr *condition)
{
    Access access = {0};
    Map said = {0};
    Buffer text = {0};
    access_add_expr(arena, &access, condition);
    for (size_t i = 0; i < access.reads.count; i++) {
        const Expr *read = access.reads.items[i];
        if (read->kind == EXPR_DT) {
            continue; /* the trace has just shown it */
        }
        Buffer buffer = {0};
        describe(&buffer, instance, read);
        char *fact = buffer_finish(&buffer, arena);
        if (!map_get(&said, fact)) {
            map_put(&said, arena, fact, fact);
            buffer_printf(&text, "%s%s", text.length > 0 ? ", " : "", fact);
        }
    }
    return text.length > 0 ? buffer_finish(&text, arena) : NULL;
}
