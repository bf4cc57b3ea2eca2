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
