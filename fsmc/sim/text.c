#include "sim/text.h"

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

void text_fields(Buffer *out, const Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (!field->is_internal) {
            buffer_printf(out, "    %s = ", field->slot.name);
            text_value(out, machine, field->slot.type, instance->world.fields[i], NOTATION_SCRIPT);
            buffer_add_char(out, '\n');
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (event->is_timer) {
            buffer_printf(out, "    %s = ", event->name);
            text_duration(out, machine, instance_time_left(instance, event));
            buffer_add_char(out, '\n');
        }
    }
}

void text_time(Buffer *out, const Machine *machine, uint64_t now)
{
    const int decimals = machine->clock_us % 1000000 == 0 ? 0
                         : machine->clock_us % 1000 == 0  ? 3
                                                          : 6;
    buffer_printf(out, "%.*f s", decimals, (double)now * (double)machine->clock_us / 1e6);
}

void text_cue(Buffer *out, Cue cue)
{
    buffer_add(out, "at ");
    if (cue.actions > 0) {
        buffer_printf(out, "call %lu%s", (unsigned long)cue.actions, cue.asks > 0 ? ", " : "");
    }
    if (cue.asks > 0 || cue.actions == 0) {
        buffer_printf(out, "ask %llu", cue.asks + 1ULL);
    }
    buffer_add(out, ": ");
}
