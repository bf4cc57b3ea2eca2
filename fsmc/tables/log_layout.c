/* The hashes are part of the log's format: they must come out the same in every later release. */
#include "tables/log_layout.h"

#include "fsmrt_log.h"
#include "model/model.h"
#include "syntax/token.h"

static void hash_bytes(uint32_t *hash, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        *hash = fsmrt_log_mix(*hash, (unsigned char)bytes[i]);
    }
    *hash = fsmrt_log_mix(*hash, *hash >> 16);
}

static void hash_name(uint32_t *hash, const char *name)
{
    hash_bytes(hash, name, strlen(name));
}

static void hash_number(uint32_t *hash, uint64_t number)
{
    *hash = fsmrt_log_mix(fsmrt_log_mix(*hash, (uint32_t)number), (uint32_t)(number >> 32));
}

static void hash_type(uint32_t *hash, const Type *type)
{
    hash_name(hash, type->name);
    for (size_t i = 0; i < type->members.count; i++) {
        hash_name(hash, type->members.items[i].text);
        hash_number(hash, (uint64_t)type->values[i]);
    }
}

static void hash_parameters(uint32_t *hash, const char *name, SlotList parameters)
{
    hash_name(hash, name);
    for (size_t i = 0; i < parameters.count; i++) {
        hash_type(hash, parameters.items[i].type);
    }
}

static uint32_t hash_shape(const Machine *machine, const LogLayout *layout)
{
    uint32_t hash = machine->uses_random ? 1 : 0;
    hash_number(&hash, (uint64_t)machine->clock_us);
    for (size_t i = 1; i < machine->states.count; i++) {
        hash_name(&hash, machine->states.items[i]->name);
        hash_number(&hash, machine->states.items[i]->parent->index);
    }
    for (size_t i = 0; i < layout->fields.count; i++) {
        hash_name(&hash, layout->fields.items[i]->slot.name);
        hash_type(&hash, layout->fields.items[i]->slot.type);
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        hash_parameters(&hash, machine->events.items[i]->name,
                        machine->events.items[i]->parameters);
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        hash_parameters(&hash, function->name, function->parameters);
        if (has_answer(function)) {
            hash_type(&hash, answer_slot(function).type);
        }
    }
    for (size_t i = 0; i < layout->timers.count; i++) {
        hash_number(&hash, layout->timers.items[i].state->index);
    }
    for (size_t i = 0; i < layout->stopwatches.count; i++) {
        hash_number(&hash, layout->stopwatches.items[i]->index);
    }
    return hash;
}

/* Layout and comments do not count. The consts do, because -D changes them. */
static uint32_t hash_text(const Machine *machine)
{
    uint32_t hash = 0;
    Arena scratch = {0};
    Diagnostics unheard = {.arena = &scratch};
    for (size_t i = 0; i < machine->sources.count; i++) {
        const Source *source = machine->sources.items[i];
        TokenList tokens = tokens_scan(&unheard, (Span){source, 0, (uint32_t)source->length});
        for (size_t j = 0; j + 1 < tokens.count; j++) {
            const Token *token = &tokens.items[j];
            hash_bytes(&hash, source->text + token->start, token->end - token->start);
        }
        tokens_free(&tokens);
    }
    arena_free(&scratch);
    for (size_t i = 0; i < machine->constants.count; i++) {
        const Constant *constant = machine->constants.items[i];
        hash_number(&hash, constant->type->kind == TYPE_FLOAT ? fsmrt_log_f32(constant->value.real)
                                                              : (uint64_t)constant->value.integer);
    }
    return hash;
}

static void list_clocks(Arena *arena, const Tables *tables, LogLayout *layout)
{
    const Machine *machine = tables->machine;
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        for (size_t j = 0; j < tables->state_timers[i].count; j++) {
            PUSH(arena, layout->timers,
                 ((LoggedTimer){state, tables->state_timers[i].items[j].timer}));
        }
        if (state->stopwatch == STOPWATCH_FOR_CODE) {
            PUSH(arena, layout->stopwatches, state);
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        if (machine->events.items[i]->delayed) {
            PUSH(arena, layout->timers,
                 ((LoggedTimer){machine->states.items[0], tables->event_timers[i]}));
        }
    }
}

LogLayout log_layout(Arena *arena, const Tables *tables)
{
    const Machine *machine = tables->machine;
    LogLayout layout = {0};
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (is_logged(field->slot.type) && !field->is_internal) {
            PUSH(arena, layout.fields, field);
        }
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function) && is_logged(answer_slot(function).type)) {
            PUSH(arena, layout.answering, function);
        }
    }
    list_clocks(arena, tables, &layout);
    hash_name(&layout.name, machine->name);
    /* Whole bytes of a number: two, four and four. */
    layout.name >>= 20;
    layout.shape = hash_shape(machine, &layout) >> 8;
    layout.text = hash_text(machine) >> 8;
    return layout;
}
