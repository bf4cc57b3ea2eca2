/* Writes a run as JSON, one object to a line. */
#include "sim/json.h"

#include "sim/reasons.h"
#include "sim/text.h"

#include <jansson.h>
#include <math.h>

typedef struct JsonObserver {
    Observer observer;
    FILE *stream;
    Buffer trace; /* as text, since one long tick can take millions of steps */
    JsonOptions options;
    uint64_t began;
    Reasons reasons;
    json_t *why;
} JsonObserver;

static void begin(Observer *observer, const Instance *instance, const ScriptCommand *command)
{
    JsonObserver *json = (JsonObserver *)observer;
    (void)command;
    json->began = instance->now;
    json->reasons.machine = instance->tables->machine;
    json->why = json->options.why ? json_array() : NULL;
}

static void considered(Observer *observer, const Instance *instance, const Consideration *thought)
{
    JsonObserver *json = (JsonObserver *)observer;
    (void)instance;
    const char *line = reasons_add(&json->reasons, thought);
    if (line) {
        (void)json_array_append_new(json->why, json_string(line));
    }
}

static void record(Observer *observer, const Instance *instance, const Notice *notice)
{
    Buffer *trace = &((JsonObserver *)observer)->trace;
    reasons_clear(&((JsonObserver *)observer)->reasons);
    const char *opening = trace->length > 0 ? ", \"" : "\"";
    switch (notice->kind) {
    case NOTICE_EVENT:
    case NOTICE_TRANSITION:
    case NOTICE_BROKEN:
        return;
    case NOTICE_CALL:
        buffer_printf(trace, "%scall ", opening);
        text_call(trace, instance->tables->machine, notice->action, notice->arguments,
                  NOTATION_TRACE);
        break;
    case NOTICE_ENTER:
    case NOTICE_EXIT:
        buffer_printf(trace, "%s%s %s", opening, notice->kind == NOTICE_ENTER ? "enter" : "exit",
                      notice->state->short_name);
        break;
    }
    buffer_add_char(trace, '"');
}

/* Frees the object. */
static void add_members(Buffer *out, json_t *object)
{
    char *text = json_dumps(object, JSON_EMBED);
    if (!text) {
        out_of_memory();
    }
    buffer_add(out, text);
    free(text);
    json_decref(object);
}

static json_t *active_leaves(const Instance *instance)
{
    json_t *leaves = json_array();
    for (size_t region = 0; region < instance_regions(instance); region++) {
        const State *leaf = instance_leaf(instance, region);
        if (leaf && json_array_append_new(leaves, json_string(leaf->short_name)) != 0) {
            out_of_memory();
        }
    }
    return leaves;
}

/* A value reads here as it does in the trace, and jansson would respell a float: 1 as 1.0, and
 * 1e-07 as 1e-7. Names and numbers need no escapes. */
static void add_values(Buffer *out, const Instance *instance)
{
    const Machine *machine = instance->tables->machine;
    const char *separator = "";
    for (size_t i = 0; i < machine->fields.count; i++) {
        if (machine->fields.items[i]->is_internal) {
            continue;
        }
        const Slot *slot = &machine->fields.items[i]->slot;
        const Value value = instance->world.fields[i];
        const TypeKind kind = slot->type->kind;
        const char *quote =
            kind == TYPE_ENUM || (kind == TYPE_FLOAT && !isfinite(value.real)) ? "\"" : "";
        buffer_printf(out, "%s\"%s\": %s", separator, slot->name, quote);
        separator = ", ";
        text_value(out, machine, slot->type, value, NOTATION_TRACE);
        buffer_add(out, quote);
    }
}

static void write_object(Observer *observer, const Instance *instance, const ScriptCommand *command,
                         fsmrt_result result)
{
    JsonObserver *json = (JsonObserver *)observer;
    Buffer line = {0};
    buffer_add_char(&line, '{');
    add_members(&line, json_pack("{s:s, s:s}", "command", command->text, "result",
                                 fsmrt_result_name(result)));
    buffer_add(&line, ", \"trace\": [");
    buffer_add(&line, buffer_text(&json->trace));
    buffer_add(&line, "], ");
    add_members(&line, json_pack("{s:o}", "active", active_leaves(instance)));
    buffer_add(&line, ", \"values\": {");
    add_values(&line, instance);
    buffer_add_char(&line, '}');
    if (json->options.timed) {
        buffer_printf(&line, ", \"time\": %llu", (unsigned long long)json->began);
    }
    if (json->why) {
        buffer_add(&line, ", ");
        add_members(&line, json_pack("{s:o}", "why", json->why));
        reasons_clear(&json->reasons);
    }
    buffer_add(&line, "}\n");
    (void)fputs(buffer_text(&line), json->stream);
    (void)fflush(json->stream);
    buffer_free(&line);
    buffer_free(&json->trace);
}

static void printed(Observer *observer, const ScriptCommand *command, const char *value)
{
    Buffer members = {0};
    add_members(&members, json_pack("{s:s, s:s}", "command", command->text, "value", value));
    (void)fprintf(((JsonObserver *)observer)->stream, "{%s}\n", buffer_text(&members));
    buffer_free(&members);
}

Observer *json_observer(Arena *arena, FILE *stream, JsonOptions options)
{
    JsonObserver *json = NEW(arena, JsonObserver);
    *json = (JsonObserver){.observer = {.begin = begin,
                                        .notice = record,
                                        .end = write_object,
                                        .considered = options.why ? considered : NULL,
                                        .printed = printed},
                           .stream = stream,
                           .options = options};
    return &json->observer;
}
