/* Writes a run as JSON, one object to a line. */
#include "sim/json.h"

#include "sim/text.h"

#include <jansson.h>
#include <math.h>

typedef struct JsonObserver {
    Observer observer;
    FILE *stream;
    json_t *trace; /* of the command under way */
} JsonObserver;

static void begin_trace(Observer *observer, const Instance *instance, const ScriptCommand *command)
{
    (void)instance;
    (void)command;
    ((JsonObserver *)observer)->trace = json_array();
}

static void record(Observer *observer, const Instance *instance, const Notice *notice)
{
    Buffer text = {0};
    switch (notice->kind) {
    case NOTICE_EVENT:
    case NOTICE_TRANSITION:
        return;
    case NOTICE_CALL:
        buffer_add(&text, "call ");
        text_call(&text, instance->tables->machine, notice->action, notice->arguments,
                  NOTATION_TRACE);
        break;
    case NOTICE_ENTER:
    case NOTICE_EXIT:
        buffer_printf(&text, "%s %s", notice->kind == NOTICE_ENTER ? "enter" : "exit",
                      notice->state->short_name);
        break;
    }
    if (json_array_append_new(((JsonObserver *)observer)->trace, json_string(text.bytes)) != 0) {
        out_of_memory();
    }
    buffer_free(&text);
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
    json_t *members = json_pack("{s:s, s:s, s:o, s:o}", "command", command->text, "result",
                                fsmrt_result_name(result), "trace", json->trace, "active",
                                active_leaves(instance));
    char *head = json_dumps(members, JSON_EMBED);
    if (!head) {
        out_of_memory();
    }
    Buffer values = {0};
    add_values(&values, instance);
    (void)fprintf(json->stream, "{%s, \"values\": {%s}}\n", head, buffer_text(&values));
    (void)fflush(json->stream);
    buffer_free(&values);
    free(head);
    json_decref(members);
}

Observer *json_observer(Arena *arena, FILE *stream)
{
    JsonObserver *json = NEW(arena, JsonObserver);
    *json = (JsonObserver){{begin_trace, record, write_object}, stream, NULL};
    return &json->observer;
}
