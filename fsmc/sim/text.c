/* Values, calls and states as text. Nothing here depends on the locale, since fsmc never sets
 * LC_NUMERIC. */
#include "sim/text.h"

#include "syntax/number.h"
#include "syntax/print.h"

#include <inttypes.h>
#include <math.h>

static void add_float(Buffer *out, float real, Notation notation)
{
    const bool script = notation == NOTATION_SCRIPT;
    if (isnan(real)) {
        buffer_add(out, script ? "0.0 / 0.0" : "nan");
    } else if (isinf(real)) {
        buffer_printf(out, "%s%s", real < 0 ? "-" : "", script ? "1.0 / 0.0" : "inf");
    } else if (script) {
        buffer_add(out, number_spell_float(real).text);
    } else {
        buffer_printf(out, "%.9g", (double)real);
    }
}

void text_duration(Buffer *out, const Machine *machine, int64_t units)
{
    const int64_t clock = machine->clock_us;
    if (units > INT64_MAX / clock || units < -(INT64_MAX / clock)) {
        buffer_printf(out, "%" PRId64 " * %" PRId64 "us", units, clock);
        return;
    }
    /* Zero goes in the clock's own unit. */
    int64_t count = 0;
    const char *unit = number_largest_unit(units == 0 ? clock : units * clock, &count);
    buffer_printf(out, "%" PRId64 "%s", units == 0 ? 0 : count, unit);
}

void text_value(Buffer *out, const Machine *machine, const Type *type, Value value,
                Notation notation)
{
    switch (type->kind) {
    case TYPE_FLOAT:
        add_float(out, value.real, notation);
        return;
    case TYPE_BOOL:
        buffer_add(out, value.integer ? "true" : "false");
        return;
    case TYPE_ENUM:
        if (notation == NOTATION_SCRIPT) {
            buffer_printf(out, "%s.", type->name);
        }
        buffer_add(out, type->members.items[value.integer].text);
        return;
    case TYPE_TIME:
        if (notation == NOTATION_SCRIPT) {
            text_duration(out, machine, value.integer);
            return;
        }
        break;
    case TYPE_INTEGER:
    case TYPE_OPAQUE:
    case TYPE_ERROR:
        break;
    }
    buffer_printf(out, "%" PRId64, value.integer);
}

static void add_arguments(Buffer *out, const Machine *machine, SlotList parameters,
                          const Value *arguments, Notation notation)
{
    buffer_add_char(out, '(');
    for (size_t i = 0; i < parameters.count; i++) {
        buffer_add(out, i > 0 ? ", " : "");
        text_value(out, machine, parameters.items[i].type, arguments[i], notation);
    }
    buffer_add_char(out, ')');
}

void text_call(Buffer *out, const Machine *machine, const Function *function,
               const Value *arguments, Notation notation)
{
    buffer_add(out, function->name);
    add_arguments(out, machine, function->parameters, arguments, notation);
}

void text_event(Buffer *out, const Machine *machine, const Event *event, const Value *arguments)
{
    buffer_add(out, event->name);
    if (event->parameters.count > 0) {
        add_arguments(out, machine, event->parameters, arguments, NOTATION_SCRIPT);
    }
}

void text_active(Buffer *out, const Instance *instance)
{
    const size_t start = out->length;
    for (size_t region = 0; region < instance_regions(instance); region++) {
        const State *leaf = instance_leaf(instance, region);
        if (leaf) {
            buffer_printf(out, "%s%s", out->length > start ? ", " : "", leaf->short_name);
        }
    }
    buffer_add(out, out->length > start ? "" : "nothing");
}

void text_transition(Buffer *out, Arena *arena, const Machine *machine,
                     const Transition *transition)
{
    const State *source = transition->source;
    const Reaction *reaction = transition->reaction;
    buffer_printf(out, "%s:", source->parent ? source->short_name : machine->name);
    if (source->kind != STATE_CHOICE) {
        buffer_printf(out, " %s", print_excerpt(arena, reaction->span));
    }
    if (transition != reaction->branches.items[0]) {
        buffer_add(out, " else");
    }
    if (transition->guard && reaction->kind != TRIGGER_WHEN) {
        buffer_printf(out, " if %s", print_excerpt(arena, transition->guard->span));
    }
    for (size_t i = 0; i < transition->targets.count; i++) {
        buffer_printf(out, "%s%s", i > 0 ? ", " : " -> ", transition->targets.items[i]->short_name);
    }
}

void text_place(Buffer *out, Span span)
{
    buffer_printf(out, "%s:%u", span.source->path, span_position(span).line);
}
