#include "view/describe.h"

#include "analysis/access.h"
#include "base/map.h"
#include "model/model.h"
#include "sim/text.h"

static json_t *describe_slot(const Machine *machine, const Slot *slot, Value initial)
{
    const Type *type = slot->type;
    json_t *members = type->kind == TYPE_ENUM ? json_array() : NULL;
    for (size_t i = 0; members && i < type->members.count; i++) {
        (void)json_array_append_new(members,
                                    json_sprintf("%s.%s", type->name, type->members.items[i].text));
    }
    Buffer range = {0};
    if (slot->ranged) {
        text_value(&range, machine, type, slot->low, NOTATION_SCRIPT);
        buffer_add(&range, "..");
        text_value(&range, machine, type, slot->high, NOTATION_SCRIPT);
    }
    return json_pack("{s:s, s:s, s:o*, s:o*, s:o}", "name", slot->name, "type", type->name,
                     "members", members, "range", slot->ranged ? take_json_text(&range) : NULL,
                     "initial", json_value_text(machine, type, initial));
}

static json_t *describe_field(const Machine *machine, const Field *field)
{
    json_t *slot = describe_slot(machine, &field->slot, field->initial);
    (void)json_object_set_new(slot, "input", json_boolean(field->is_input));
    (void)json_object_set_new(slot, "doc", json_string(field->doc ? field->doc : ""));
    if (field->is_internal) {
        (void)json_object_set_new(slot, "type", json_string("internal"));
    }
    return slot;
}

static json_t *describe_event(const Machine *machine, const Event *event)
{
    json_t *parameters = json_array();
    for (size_t i = 0; i < event->parameters.count; i++) {
        const Slot *slot = &event->parameters.items[i];
        (void)json_array_append_new(parameters, describe_slot(machine, slot, default_value(slot)));
    }
    return json_pack("{s:s, s:o, s:b, s:b, s:s*}", "name", event->name, "parameters", parameters,
                     "private", event->is_private, "timer", event->is_timer, "doc", event->doc);
}

static json_t *describe_state(const Machine *machine, const State *state)
{
    static const char *const kinds[] = {
        [STATE_PARALLEL] = "parallel", [STATE_FINAL] = "final",          [STATE_CHOICE] = "choice",
        [STATE_HISTORY] = "history",   [STATE_DEEP_HISTORY] = "history",
    };
    return json_pack("{s:s, s:I, s:s*, s:b, s:s*, s:o*}", "name",
                     state->parent ? state->short_name : machine->name, "parent",
                     state->parent ? (json_int_t)state->parent->index : -1, "kind",
                     kinds[state->kind], "part", state->is_part, "doc",
                     state->parent ? state->doc : machine->doc, "place", json_place(state->span));
}

/* The indices of the fields, timers or states that a guard and a rank read, each once. */
static json_t *describe_reads(Arena *arena, const Transition *transition, ExprKind kind)
{
    Access access = {0};
    access_add_expr(arena, &access, transition->condition);
    access_add_expr(arena, &access, transition->rank_value);
    Map listed = {0};
    json_t *reads = json_array();
    for (size_t i = 0; i < access.reads.count; i++) {
        const Expr *read = access.reads.items[i];
        if (read->kind != kind || (kind == EXPR_FIELD && read->field->is_internal)) {
            continue;
        }
        const size_t index = kind == EXPR_FIELD   ? read->field->index
                             : kind == EXPR_TIMER ? read->event->index
                                                  : read->state->index;
        char *key = arena_printf(arena, "%zu", index);
        if (!map_get(&listed, key)) {
            map_put(&listed, arena, key, key);
            (void)json_array_append_new(reads, json_integer((json_int_t)index));
        }
    }
    return reads;
}

static json_t *describe_transition(const Machine *machine, const Transition *transition)
{
    static const char *const triggers[] = {
        [TRIGGER_EVENT] = "on",  [TRIGGER_AFTER] = "after",   [TRIGGER_EVERY] = "every",
        [TRIGGER_DONE] = "done", [TRIGGER_ALWAYS] = "always", [TRIGGER_WHEN] = "when",
    };
    const Reaction *reaction = transition->reaction;
    json_t *events = json_array();
    for (size_t i = 0; i < reaction->events.count; i++) {
        (void)json_array_append_new(events,
                                    json_integer((json_int_t)reaction->events.items[i]->index));
    }
    Arena arena = {0};
    Buffer text = {0};
    text_transition(&text, &arena, machine, transition);
    json_t *result = json_pack("{s:I, s:I, s:o, s:s, s:o, s:o, s:o, s:o, s:s*, s:o*}", "reaction",
                               (json_int_t)reaction->branches.items[0]->index, "source",
                               (json_int_t)transition->source->index, "text", take_json_text(&text),
                               "trigger", triggers[reaction->kind], "events", events, "reads",
                               describe_reads(&arena, transition, EXPR_FIELD), "timers",
                               describe_reads(&arena, transition, EXPR_TIMER), "states",
                               describe_reads(&arena, transition, EXPR_ACTIVE), "doc",
                               transition->doc, "place", json_place(transition->span));
    arena_free(&arena);
    return result;
}

json_t *describe_machine(const Machine *machine)
{
    json_t *states = json_array();
    json_t *transitions = json_array();
    json_t *events = json_array();
    json_t *fields = json_array();
    json_t *answers = json_array();
    for (size_t i = 0; i < machine->states.count; i++) {
        (void)json_array_append_new(states, describe_state(machine, machine->states.items[i]));
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        (void)json_array_append_new(transitions,
                                    describe_transition(machine, machine->transitions.items[i]));
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        (void)json_array_append_new(events, describe_event(machine, machine->events.items[i]));
    }
    for (size_t i = 0; i < machine->fields.count; i++) {
        (void)json_array_append_new(fields, describe_field(machine, machine->fields.items[i]));
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function)) {
            Slot slot = answer_slot(function);
            slot.name = function->name;
            (void)json_array_append_new(answers,
                                        describe_slot(machine, &slot, default_value(&slot)));
        }
    }
    return json_pack("{s:s, s:I, s:o, s:o, s:o, s:o, s:o}", "name", machine->name, "clock",
                     (json_int_t)machine->clock_us, "states", states, "transitions", transitions,
                     "events", events, "fields", fields, "answers", answers);
}

void export_machine(Buffer *out, const Machine *machine)
{
    write_json(out, json_pack("{s:s, s:o}", "comment", "Generated by fsmc.", "machine",
                              describe_machine(machine)));
    buffer_add_char(out, '\n');
}
