#include "tables/reflection.h"

#include "base/map.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static void add_starts(Arena *arena, StateList *starts, const Transition *arrow)
{
    for (size_t i = 0; i < arrow->targets.count; i++) {
        const State *target = arrow->targets.items[i];
        if (!state_is_history(target)) {
            PUSH(arena, *starts, target);
        } else if (target->initial != NULL) {
            add_starts(arena, starts, target->initial);
        } else {
            PUSH(arena, *starts, target->parent);
        }
    }
}

static void add_state(Arena *arena, const Tables *tables, const State *state, Reflection *out)
{
    const fsmrt_place32 place = tables->places.items[state->index];
    fsmrt_reflected_state row = {.name = state->parent ? state->name : "",
                                 .kind = place.kind,
                                 .parent = state->parent ? (unsigned)state->parent->index : 0,
                                 .last = (unsigned)state->last,
                                 .region = place.region,
                                 .first = (unsigned)out->starts.count};
    if (state_is_history(state)) {
        row.first = tables->histories.items[place.link].first;
        row.count = tables->histories.items[place.link].count;
    } else if (state->initial != NULL) {
        add_starts(arena, &out->starts, state->initial);
        row.count = (unsigned)out->starts.count - row.first;
    }
    PUSH(arena, out->states, row);
}

/* FNV-1a of the trigger without its blanks, plus one for each like it earlier in the state. Saves
 * hold this, so it must not change. */
static uint32_t fingerprint(Arena *arena, Map *taken, Span trigger)
{
    uint32_t hash = 2166136261U;
    for (size_t i = trigger.start; i < trigger.end; i++) {
        const unsigned char byte = (unsigned char)trigger.source->text[i];
        hash = byte > ' ' ? (hash ^ byte) * 16777619U : hash;
    }
    const char *key = arena_printf(arena, "%" PRIu32, hash);
    uint32_t *earlier = map_get(taken, key);
    if (earlier == NULL) {
        earlier = NEW(arena, uint32_t);
        map_put(taken, arena, key, earlier);
    }
    return hash + (*earlier)++;
}

static unsigned timer_kind(const Reaction *reaction)
{
    if (reaction->kind == TRIGGER_WHEN) {
        return FSMRT_TIMER_FOR;
    }
    return reaction->kind == TRIGGER_AFTER ? FSMRT_TIMER_AFTER : FSMRT_TIMER_EVERY;
}

/* An after or an every of zero runs for one unit. */
static fsmrt_time longest_duration(const Reaction *reaction)
{
    const int64_t most = reaction->duration->high;
    return most < 1 ? reaction->kind != TRIGGER_WHEN : (fsmrt_time)most;
}

static void add_timers(Arena *arena, const Tables *tables, const State *state, Reflection *out)
{
    const StateTimerList timers = tables->state_timers[state->index];
    unsigned places[FSMRT_TIMER_FOR + 1] = {0};
    Map taken = {0};
    for (size_t i = 0; i < timers.count; i++) {
        const Reaction *reaction = timers.items[i].reaction;
        const unsigned kind = timer_kind(reaction);
        const fsmrt_reflected_timer row = {(unsigned)state->index,
                                           kind,
                                           places[kind]++,
                                           fingerprint(arena, &taken, reaction->span),
                                           (unsigned)timers.items[i].timer,
                                           longest_duration(reaction)};
        PUSH(arena, out->timers, row);
        PUSH(arena, out->timer_sources, timers.items[i]);
    }
}

static void add_events(Arena *arena, const Tables *tables, Reflection *out)
{
    unsigned first = (unsigned)out->fields.count;
    for (size_t i = 0; i < tables->machine->events.count; i++) {
        const Event *event = tables->machine->events.items[i];
        const fsmrt_reflected_event row = {
            (unsigned)event->owner->index, first, (unsigned)event->parameters.count,
            event->delayed ? (unsigned)tables->event_timers[i] : FSMRT_NONE, event->is_timer};
        PUSH(arena, out->events, row);
        first += row.parameter_count;
    }
}

/* A machine writes the oldest version that can hold it, so that older releases read its saves. */
static unsigned save_version(const Machine *machine, const Reflection *reflection)
{
    bool is_newer = reflection->stopwatches.count > 0;
    for (size_t i = 0; i < machine->events.count; i++) {
        is_newer = is_newer || machine->events.items[i]->is_timer;
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        is_newer = is_newer || machine->states.items[i]->unfinished != NULL;
    }
    return is_newer ? 2 : 1;
}

Reflection reflect_machine(Arena *arena, const Tables *tables)
{
    const Machine *machine = tables->machine;
    Reflection out = {0};
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        add_state(arena, tables, state, &out);
        add_timers(arena, tables, state, &out);
        if (state->stopwatch == STOPWATCH_FOR_CODE) {
            PUSH(arena, out.stopwatches, state);
        }
    }
    for (size_t i = 0; i < machine->fields.count; i++) {
        if (!machine->fields.items[i]->is_internal) {
            PUSH(arena, out.fields, machine->fields.items[i]);
        }
    }
    add_events(arena, tables, &out);
    out.save_version = save_version(machine, &out);
    out.queue_size =
        tables->extras.deferred_queue != FSMRT_NO_QUEUE ? tables->runtime.queue_size : 0U;
    return out;
}

static float finite_bound(Value bound)
{
    return fmaxf(-FLT_MAX, fminf(bound.real, FLT_MAX));
}

fsmrt_field reflect_slot(const Slot *slot)
{
    static const fsmrt_type codes[] = {
        [TYPE_BOOL] = FSMRT_TYPE_BOOL,   [TYPE_INTEGER] = FSMRT_TYPE_UNSIGNED,
        [TYPE_FLOAT] = FSMRT_TYPE_FLOAT, [TYPE_TIME] = FSMRT_TYPE_TIME,
        [TYPE_ENUM] = FSMRT_TYPE_ENUM,   [TYPE_OPAQUE] = FSMRT_TYPE_OPAQUE};
    const Type *type = slot->type;
    fsmrt_field field = {.name = slot->name,
                         .type = type->kind == TYPE_INTEGER && type->is_signed ? FSMRT_TYPE_SIGNED
                                                                               : codes[type->kind],
                         .is_bounded = type->kind != TYPE_OPAQUE &&
                                       (type->kind != TYPE_FLOAT || slot->ranged)};
    if (type->kind == TYPE_ENUM) {
        field.high.integer = (int64_t)type->members.count - 1;
    } else if (field.is_bounded && type->kind == TYPE_FLOAT) {
        field.low.real = finite_bound(slot->low);
        field.high.real = finite_bound(slot->high);
    } else if (field.is_bounded) {
        field.low.integer = slot->low.integer;
        field.high.integer = slot->high.integer;
    }
    return field;
}
