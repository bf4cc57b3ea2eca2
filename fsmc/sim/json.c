/* Writes a run as JSON. Names are C identifiers, so only a command's own text needs escapes. */
#include "sim/json.h"

#include "sim/text.h"

#include <math.h>

typedef struct JsonObserver {
    Observer observer;
    FILE *stream;
    Buffer trace; /* it is written after the result, which is known last */
} JsonObserver;

static void add_string(Buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        } else {
            buffer_printf(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    buffer_add_char(out, '"');
}

static void record(Observer *observer, const Instance *instance, const Notice *notice)
{
    Buffer *trace = &((JsonObserver *)observer)->trace;
    if (notice->kind == NOTICE_EVENT || notice->kind == NOTICE_TRANSITION) {
        return;
    }
    buffer_add(trace, trace->length > 0 ? ", \"" : "\"");
    if (notice->kind == NOTICE_CALL) {
        buffer_add(trace, "call ");
        text_call(trace, instance->tables->machine, notice->action, notice->arguments,
                  NOTATION_TRACE);
    } else {
        buffer_add(trace, notice->kind == NOTICE_ENTER ? "enter " : "exit ");
        buffer_add(trace, notice->state->short_name);
    }
    buffer_add_char(trace, '"');
}

static void add_active(Buffer *out, const Instance *instance)
{
    const char *separator = "";
    for (size_t region = 0; region < instance_regions(instance); region++) {
        const State *leaf = instance_leaf(instance, region);
        if (leaf) {
            buffer_printf(out, "%s\"%s\"", separator, leaf->short_name);
            separator = ", ";
        }
    }
}

static void add_values(Buffer *out, const Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Slot *slot = &machine->fields.items[i]->slot;
        const Value value = instance->world.fields[i];
        const TypeKind kind = slot->type->kind;
        const char *quote =
            kind == TYPE_ENUM || (kind == TYPE_FLOAT && !isfinite(value.real)) ? "\"" : "";
        buffer_printf(out, "%s\"%s\": %s", i > 0 ? ", " : "", slot->name, quote);
        text_value(out, machine, slot->type, value, NOTATION_TRACE);
        buffer_add(out, quote);
    }
}

static void write_object(Observer *observer, const Instance *instance, const ScriptCommand *command,
                         fsmrt_result result)
{
    JsonObserver *json = (JsonObserver *)observer;
    Buffer line = {0};
    buffer_add(&line, "{\"command\": ");
    add_string(&line, command->text);
    buffer_printf(&line, ", \"result\": \"%s\", \"trace\": [", fsmrt_result_name(result));
    buffer_add(&line, buffer_text(&json->trace));
    buffer_add(&line, "], \"active\": [");
    add_active(&line, instance);
    buffer_add(&line, "], \"values\": {");
    add_values(&line, instance);
    buffer_add(&line, "}}\n");
    (void)fputs(buffer_text(&line), json->stream);
    (void)fflush(json->stream);
    buffer_free(&line);
    buffer_free(&json->trace);
}

Observer *json_observer(Arena *arena, FILE *stream)
{
    JsonObserver *json = NEW(arena, JsonObserver);
    *json = (JsonObserver){{.notice = record, .end = write_object}, stream, {0}};
    return &json->observer;
}
