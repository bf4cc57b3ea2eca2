/* A call becomes the commands of a script, so that replaying it and running that script cannot
 * differ. */
#include "replay/decode.h"

#include "analysis/interval.h"
#include "sim/state.h"
#include "sim/text.h"

#include <inttypes.h>

static void refuse_record(LogDecoder *decoder)
{
    decoder->fault = decoder->fault ? decoder->fault : "a record does not fit the machine";
}

static uint32_t take_number(LogDecoder *decoder, Operands *operands, uint64_t beyond)
{
    const uint32_t number = take_operand(operands);
    if (operands->ran_out || number >= beyond) {
        refuse_record(decoder);
        return 0;
    }
    return number;
}

static uint32_t take_any(LogDecoder *decoder, Operands *operands)
{
    return take_number(decoder, operands, UINT64_MAX);
}

uint32_t logged_bits(const Type *type, Value value)
{
    if (type->kind == TYPE_FLOAT) {
        return fsmrt_log_f32(value.real);
    }
    return (uint32_t)((uint64_t)value.integer & ((UINT64_C(1) << type->bits) - 1));
}

static Value take_value(LogDecoder *decoder, Operands *operands, const Slot *slot)
{
    const Type *type = slot->type;
    Value value = {0};
    if (!is_logged(type)) {
        return value;
    }
    const uint64_t beyond = type->kind == TYPE_BOOL ? 2 : UINT64_C(1) << type->bits;
    const uint32_t bits = take_number(decoder, operands, beyond);
    if (type->kind == TYPE_FLOAT) {
        value.real = fsmrt_f32_from_bits(bits);
        return value;
    }
    value.integer = type->is_signed && bits >= beyond / 2 ? bits - (int64_t)beyond : bits;
    if (type->kind == TYPE_ENUM && !enum_member_name(type, value)) {
        decoder->fault =
            arena_printf(decoder->arena, "C gave %" PRId64 " for '%s', which is no member of '%s'",
                         value.integer, slot->name, type->name);
        return default_value(slot);
    }
    return value;
}

static const Expr *constant(Arena *arena, const Type *type, Value value)
{
    Expr *expr = NEW(arena, Expr);
    *expr = (Expr){.kind = EXPR_CONSTANT, .type = type, .value = value};
    return expr;
}

static Buffer begin_text(const Cue *cue)
{
    Buffer text = {0};
    if (cue) {
        text_cue(&text, *cue);
    }
    return text;
}

static ScriptCommand finish_command(Arena *arena, ScriptCommand command, Buffer *text,
                                    const Cue *cue)
{
    command.text = buffer_finish(text, arena);
    command.is_cued = cue != NULL;
    command.cue = cue ? *cue : (Cue){0};
    return command;
}

ScriptCommand field_command(Arena *arena, const Machine *machine, const Field *field, Value value,
                            const Cue *cue)
{
    const Slot *slot = &field->slot;
    const bool fits = same_value(slot->type, clamp_to_slot(slot, value), value);
    Buffer text = begin_text(cue);
    buffer_printf(&text, "%s %s = ", fits ? "set" : "force", slot->name);
    text_value(&text, machine, slot->type, value, NOTATION_SCRIPT);
    const ScriptCommand command = {
        .kind = SCRIPT_SET_FIELD, .field = field, .value = constant(arena, slot->type, value)};
    return finish_command(arena, command, &text, cue);
}

ScriptCommand answer_command(Arena *arena, const Machine *machine, const Function *function,
                             Value value, const Cue *cue)
{
    const Slot slot = answer_slot(function);
    const bool fits = same_value(slot.type, clamp_to_slot(&slot, value), value);
    Buffer text = begin_text(cue);
    buffer_printf(&text, "%s %s() = ", fits ? "set" : "force", function->name);
    text_value(&text, machine, slot.type, value, NOTATION_SCRIPT);
    const ScriptCommand command = {
        .kind = SCRIPT_SET_ANSWER, .query = function, .value = constant(arena, slot.type, value)};
    return finish_command(arena, command, &text, cue);
}

static ScriptCommand decode_field(LogDecoder *decoder, Operands *operands, const Cue *cue)
{
    const size_t fields = decoder->layout->fields.count;
    const uint32_t place = take_number(decoder, operands, fields + decoder->machine->uses_random);
    if (place < fields) {
        const Field *field = decoder->layout->fields.items[place];
        const Value value = take_value(decoder, operands, &field->slot);
        if (decoder->omits_text && !cue) {
            return (ScriptCommand){SCRIPT_SET_FIELD, .text = "", .field = field,
                                   .value = constant(decoder->arena, field->slot.type, value)};
        }
        return field_command(decoder->arena, decoder->machine, field, value, cue);
    }
    const Value seed = {.integer = take_any(decoder, operands)};
    Buffer text = begin_text(cue);
    buffer_printf(&text, "seed %" PRId64, seed.integer);
    const ScriptCommand command = {.kind = SCRIPT_SEED,
                                   .value = constant(decoder->arena, builtin_type("u32"), seed)};
    return finish_command(decoder->arena, command, &text, cue);
}

/* NULL for a number that is no event. */
static const Event *take_event(LogDecoder *decoder, Operands *operands, Value *arguments)
{
    const uint32_t id = take_any(decoder, operands);
    const EventList *events = &decoder->machine->events;
    const Event *event = id < events->count ? events->items[id] : NULL;
    for (size_t i = 0; event && i < event->parameters.count; i++) {
        arguments[i] = take_value(decoder, operands, &event->parameters.items[i]);
    }
    return event;
}

/* Returns false for an event that the machine refuses from the host, which changes nothing. */
static bool decode_send(LogDecoder *decoder, Operands *operands, const Cue *cue,
                        ScriptCommand *command)
{
    Value arguments[PARAMETER_LIMIT];
    const Event *event = take_event(decoder, operands, arguments);
    if (!event || event->is_private) {
        return false;
    }
    *command = (ScriptCommand){.kind = SCRIPT_SEND, .event = event};
    for (size_t i = 0; i < event->parameters.count; i++) {
        PUSH(decoder->arena, command->arguments,
             constant(decoder->arena, event->parameters.items[i].type, arguments[i]));
    }
    Buffer text = begin_text(cue);
    buffer_add(&text, "send ");
    text_event(&text, decoder->machine, event, arguments);
    *command = finish_command(decoder->arena, *command, &text, cue);
    return true;
}

static ScriptCommand decode_tick(LogDecoder *decoder, LogRecord *record, fsmrt_time *last_tick)
{
    if (record->tag == FSMRT_LOG_TICK) {
        *last_tick = take_any(decoder, &record->operands);
    }
    const Value length = {
        .integer = record->tag < FSMRT_LOG_TICK ? record->tag - FSMRT_LOG_SHORT_TICK : *last_tick};
    Buffer text = {0};
    buffer_add(&text, "tick ");
    text_duration(&text, decoder->machine, length.integer);
    const ScriptCommand command = {.kind = SCRIPT_TICK,
                                   .repeat = 1,
                                   .value = constant(decoder->arena, builtin_type("time"), length)};
    return finish_command(decoder->arena, command, &text, NULL);
}

static void decode_head(LogDecoder *decoder, LogRecord *record, fsmrt_time *last_tick,
                        LoggedCall *call)
{
    call->has_command = true;
    call->result = fsmrt_log_usual_result(is_tick_tag(record->tag));
    if (is_tick_tag(record->tag)) {
        call->command = decode_tick(decoder, record, last_tick);
    } else if (record->tag == FSMRT_LOG_EVENT) {
        call->has_command = decode_send(decoder, &record->operands, NULL, &call->command);
    } else if (record->tag == FSMRT_LOG_START) {
        call->command = (ScriptCommand){.kind = SCRIPT_START, .text = "start"};
    } else if (record->tag == FSMRT_LOG_STOP) {
        call->command = (ScriptCommand){.kind = SCRIPT_STOP, .text = "stop"};
    } else {
        refuse_record(decoder);
    }
}

static void decode_answer(LogDecoder *decoder, Operands *operands, uint32_t actions,
                          LoggedCall *call)
{
    const uint32_t place = take_number(decoder, operands, decoder->layout->answering.count);
    if (decoder->fault) {
        return;
    }
    LoggedAnswer answer = {decoder->layout->answering.items[place], .actions = actions};
    const Slot slot = answer_slot(answer.function);
    answer.asks = take_any(decoder, operands);
    answer.key = take_any(decoder, operands);
    answer.value = take_value(decoder, operands, &slot);
    PUSH(decoder->arena, call->answers, answer);
}

static void decode_inside(LogDecoder *decoder, LogRecord *record, LoggedCall *call)
{
    Operands *operands = &record->operands;
    const StateList *states = &decoder->machine->states;
    if (is_end_tag(record->tag)) {
        call->has_end = true;
        call->state_check = record->tag - FSMRT_LOG_END;
    } else if (record->tag == FSMRT_LOG_LEAF) {
        PUSH(decoder->arena, call->new_leaves,
             states->items[take_number(decoder, operands, states->count)]);
    } else if (record->tag == FSMRT_LOG_RESULT) {
        const int code = (int)take_number(decoder, operands, FSMRT_QUEUED - FSMRT_INVALID + 1);
        call->result = (fsmrt_result)(code + FSMRT_INVALID);
    } else {
        const Cue cue = {.actions = take_any(decoder, operands)};
        ScriptCommand command;
        if (record->tag == FSMRT_LOG_ANSWER) {
            decode_answer(decoder, operands, cue.actions, call);
        } else if (record->tag == FSMRT_LOG_FIELD) {
            command = decode_field(decoder, operands, &cue);
            PUSH(decoder->arena, call->cues, command);
        } else if (record->tag != FSMRT_LOG_EVENT) {
            refuse_record(decoder);
        } else if (decode_send(decoder, operands, &cue, &command)) {
            PUSH(decoder->arena, call->cues, command);
        }
    }
}

LoggedCall decode_call(LogDecoder *decoder, LogRecordList records, fsmrt_time *last_tick)
{
    LoggedCall call = {0};
    bool is_inside = false;
    for (size_t i = 0; i < records.count && !decoder->fault; i++) {
        LogRecord record = records.items[i];
        if (is_inside) {
            decode_inside(decoder, &record, &call);
        } else if (record.tag == FSMRT_LOG_FIELD) {
            const ScriptCommand command = decode_field(decoder, &record.operands, NULL);
            PUSH(decoder->arena, call.settings, command);
        } else {
            decode_head(decoder, &record, last_tick, &call);
            is_inside = true;
        }
    }
    return call;
}

/* Reads states up to a zero into `leaves`, each at the place of its region within `top`. */
static void take_states(LogDecoder *decoder, Operands *operands, const Tables *tables,
                        const State *top, uint32_t *leaves, size_t count)
{
    const StateList *states = &decoder->machine->states;
    memset(leaves, 0, count * sizeof *leaves);
    for (uint32_t index; (index = take_number(decoder, operands, states->count)) != 0;) {
        const size_t place = region_of(tables, states->items[index]) - region_of(tables, top);
        if (!state_contains(top, states->items[index]) || place >= count || leaves[place] != 0) {
            refuse_record(decoder);
            return;
        }
        leaves[place] = index;
    }
}

static void take_configuration(LogDecoder *decoder, Operands *operands, Instance *instance)
{
    const Tables *tables = instance->tables;
    const StateList *states = &decoder->machine->states;
    take_states(decoder, operands, tables, states->items[0], instance->active,
                tables->extras.regions);
    for (size_t i = 0; i < tables->histories.count; i++) {
        const fsmrt_history32 *history = &tables->histories.items[i];
        take_states(decoder, operands, tables, states->items[history->state]->parent,
                    &instance->memory[history->first], history->count);
    }
    if (!decoder->fault && !instance_adopt_configuration(instance)) {
        refuse_record(decoder);
    }
}

static void take_clocks(LogDecoder *decoder, Operands *operands, Instance *instance)
{
    const LogLayout *layout = decoder->layout;
    memset(instance->call.left, 0, instance->runtime.timers * sizeof(fsmrt_time));
    memset(instance->call.running, 0, instance->runtime.timers * sizeof(bool));
    for (size_t i = 0; i < layout->timers.count; i++) {
        const LoggedTimer *timer = &layout->timers.items[i];
        if (!timer->state->parent || instance_in(instance, timer->state)) {
            const bool running = take_number(decoder, operands, 2) != 0;
            instance->call.running[timer->timer] = running;
            instance->call.left[timer->timer] =
                take_number(decoder, operands, running ? UINT64_MAX : 1);
        }
    }
    for (size_t i = 0; i < layout->stopwatches.count; i++) {
        const size_t index = layout->stopwatches.items[i]->index;
        instance->stopwatches[instance->tables->state_stopwatches[index]] =
            take_any(decoder, operands);
    }
}

void decode_snapshot(LogDecoder *decoder, LogRecord record, Player *player, LoggedAnswer *answers)
{
    const LogLayout *layout = decoder->layout;
    Instance *instance = &player->instance;
    Operands *operands = &record.operands;
    for (size_t i = 0; i < layout->fields.count; i++) {
        const Field *field = layout->fields.items[i];
        instance->world.fields[field->index] = take_value(decoder, operands, &field->slot);
    }
    player->generator = decoder->machine->uses_random ? take_any(decoder, operands) : 0;
    for (size_t i = 0; i < layout->answering.count; i++) {
        const Function *function = layout->answering.items[i];
        const Slot slot = answer_slot(function);
        LoggedAnswer *answer = &answers[function->index];
        *answer = (LoggedAnswer){function, .key = take_any(decoder, operands)};
        /* One that has not been asked yet is zero, which an enum need not have. */
        LogDecoder lenient = *decoder;
        answer->value =
            take_value(slot.type->kind == TYPE_ENUM ? &lenient : decoder, operands, &slot);
        player->answers[function->index] = answer->value;
    }
    take_configuration(decoder, operands, instance);
    if (decoder->fault) {
        return;
    }
    take_clocks(decoder, operands, instance);
    memset(instance->waiting, 0, sizeof instance->waiting);
    while (has_operand(operands) && !decoder->fault) {
        Value arguments[PARAMETER_LIMIT];
        const Event *event = take_event(decoder, operands, arguments);
        if (!event || !instance_defer(instance, event, arguments)) {
            refuse_record(decoder);
        }
    }
    instance->now = record.head.now;
}
