/* The nodes of fused steps as C, for direct code and for the opcodes of a step table alike. */
#include "backend/c/effect.h"
#include "backend/c/expression.h"
#include "backend/c/steps.h"

const char *state_comment(CWriter *writer, size_t index)
{
    return index == 0 ? "none"
                      : comment_text(writer, writer->machine->states.items[index]->short_name);
}

const char *c_array(CWriter *writer, StepArray array)
{
    writer->needs.self = writer->needs.self || array != ARRAY_CHOICE;
    switch (array) {
    case ARRAY_ACTIVE:
        return "self->fsm.active";
    case ARRAY_MEMORY:
        return "self->fsm.memory";
    case ARRAY_CHOICE:
        writer->needs.choices = true;
        return local_name(writer, "choice");
    }
    UNREACHABLE();
}

void declare_choices(CWriter *writer)
{
    if (writer->needs.choices) {
        line(writer, "uint%u_t $choice[%u] = {0U}; /* the transition that each region selects */",
             row_index_width(writer->tables), writer->tables->extras.regions);
    }
}

const char *c_result(const StepNode *node)
{
    assert(node->kind == STEP_RETURN);
    if (node->value == (uint32_t)FSMRT_DEFERRED) {
        return "FSMRT_DEFERRED";
    }
    return node->value == (uint32_t)FSMRT_HANDLED ? "FSMRT_HANDLED" : "FSMRT_IGNORED";
}

const char *c_test(CWriter *writer, const StepNode *node)
{
    assert(node->kind == STEP_GUARD || node->kind == STEP_IN);
    return node->kind == STEP_GUARD ? c_guard(writer, &writer->tables->guards.items[node->value])
                                    : c_active(writer, writer->machine->states.items[node->value]);
}

static const char *done_comment(CWriter *writer, size_t event)
{
    size_t state = 0;
    while (writer->tables->places.items[state].link != FSMRT_ON(event) ||
           state_is_history(writer->machine->states.items[state])) {
        state++;
    }
    return format(writer, "done %s", state_comment(writer, state));
}

void write_move(CWriter *writer, const StepNode *node)
{
    switch (node->kind) {
    case STEP_EFFECT:
        write_effect(writer, &writer->tables->effects.items[node->value]);
        return;
    case STEP_STORE:
        line(writer, "%s[%u] = %uU;%s", c_array(writer, node->array), node->place, node->value,
             node->array == ARRAY_CHOICE
                 ? ""
                 : format(writer, " /* %s */", state_comment(writer, node->value)));
        return;
    case STEP_COPY:
        line(writer, "%s[%u] = %s[%u];", c_array(writer, ARRAY_MEMORY), node->place,
             c_array(writer, ARRAY_ACTIVE), node->value);
        return;
    case STEP_DONE:
        writer->needs.self = true;
        line(writer, "@_fsm_raise_done(self, %uU); /* %s */", node->value,
             done_comment(writer, node->value));
        return;
    case STEP_FINISH:
        writer->needs.self = true;
        line(writer, "@_fsm_finish(self);");
        return;
    case STEP_RETURN:
    case STEP_UNKNOWN:
    case STEP_GUARD:
    case STEP_IN:
    case STEP_SWITCH:
        break;
    }
    UNREACHABLE();
}

const char *step_name(StepKind kind)
{
    static const char *const names[STEP_KINDS] = {
        [STEPS_EVENT] = "event",   [STEPS_WHEN] = "when",     [STEPS_HOLD] = "hold",
        [STEPS_DURING] = "during", [STEPS_ALWAYS] = "always", [STEPS_LOOK] = "look",
        [STEPS_TIMER] = "timer",   [STEPS_REPEAT] = "repeat", [STEPS_START] = "start",
        [STEPS_STOP] = "stop",
    };
    return names[kind];
}

const char *c_column(CWriter *writer, StepKind kind)
{
    if (kind == STEPS_EVENT) {
        writer->needs.event = true;
        return format(writer, "$event->id");
    }
    if (kind == STEPS_TIMER || kind == STEPS_REPEAT) {
        writer->needs.timer = true;
        return local_name(writer, "timer");
    }
    return NULL;
}

const char *column_comment(CWriter *writer, StepKind kind, size_t column)
{
    const EventList events = writer->machine->events;
    if (kind == STEPS_EVENT) {
        return column < events.count ? comment_text(writer, events.items[column]->name)
                                     : done_comment(writer, column);
    }
    return kind == STEPS_TIMER || kind == STEPS_REPEAT
               ? format(writer, "%s %zu", step_name(kind), column)
               : step_name(kind);
}
