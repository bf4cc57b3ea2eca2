/* Places in an instance. States that exclude each other share theirs, so an instance is only as
 * large as the most that can be active at once. */
#include "tables/builder.h"

#include "analysis/walk.h"

typedef size_t (*PlacesNeeded)(const State *state);

typedef struct Shares {
    size_t *first; /* by State.index: where its own places begin, with its children's after them */
    size_t *count; /* its own and its children's */
} Shares;

static Shares share_out(const TableBuilder *builder, PlacesNeeded needed)
{
    const StateList states = builder->machine->states;
    const Shares shares = {NEW_ARRAY(builder->arena, size_t, states.count),
                           NEW_ARRAY(builder->arena, size_t, states.count)};
    for (size_t i = states.count; i-- > 0;) {
        const State *state = states.items[i];
        shares.count[i] += needed(state);
        if (state->parent != NULL) {
            size_t *inside = &shares.count[state->parent->index];
            if (state->parent->kind == STATE_PARALLEL) {
                *inside += shares.count[i];
            } else if (shares.count[i] > *inside) {
                *inside = shares.count[i];
            }
        }
    }
    for (size_t i = 0; i < states.count; i++) {
        const State *state = states.items[i];
        const size_t first = shares.first[i] + needed(state);
        size_t next = first;
        for (size_t c = 0; c < state->children.count; c++) {
            const State *child = state->children.items[c];
            shares.first[child->index] = state_is_history(child) ? first : next;
            next += state->kind == STATE_PARALLEL ? shares.count[child->index] : 0;
        }
    }
    return shares;
}

static size_t leaves(const State *state)
{
    return is_leaf(state);
}

static bool fires(const Reaction *reaction)
{
    return reaction->kind == TRIGGER_AFTER || reaction->kind == TRIGGER_EVERY;
}

static bool holds(const Reaction *reaction)
{
    return reaction->kind == TRIGGER_WHEN && reaction->duration != NULL;
}

static size_t count_reactions(const State *state, bool (*wanted)(const Reaction *))
{
    size_t count = 0;
    for (size_t i = 0; i < state->reactions.count; i++) {
        count += wanted(state->reactions.items[i]);
    }
    return count;
}

static size_t firing_timers(const State *state)
{
    return count_reactions(state, fires);
}

static size_t holding_timers(const State *state)
{
    return count_reactions(state, holds);
}

/* The order of the timers is the order in which ties fire. */
static void place_timers(TableBuilder *builder)
{
    const Machine *machine = builder->machine;
    Tables *tables = builder->tables;
    const Shares firing = share_out(builder, firing_timers);
    const Shares holding = share_out(builder, holding_timers);

    tables->extras.first_delayed = (unsigned)firing.count[0];
    tables->event_timers = NEW_ARRAY(builder->arena, size_t, machine->events.count);
    for (size_t i = 0; i < machine->events.count; i++) {
        if (machine->events.items[i]->delayed) {
            tables->event_timers[i] = firing.count[0] + tables->delayed.count;
            PUSH(builder->arena, tables->delayed, (uint32_t)i);
        }
    }
    tables->runtime.firing_timers = (unsigned)(firing.count[0] + tables->delayed.count);
    tables->runtime.timers = tables->runtime.firing_timers + (unsigned)holding.count[0];

    tables->state_timers = NEW_ARRAY(builder->arena, StateTimerList, machine->states.count);
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        size_t next_firing = firing.first[i];
        size_t next_holding = tables->runtime.firing_timers + holding.first[i];
        for (size_t r = 0; r < state->reactions.count; r++) {
            const Reaction *reaction = state->reactions.items[r];
            if (fires(reaction) || holds(reaction)) {
                const StateTimer timer = {reaction,
                                          fires(reaction) ? next_firing++ : next_holding++};
                PUSH(builder->arena, tables->state_timers[i], timer);
            }
        }
    }
}

typedef struct DurationWalker {
    Walker walker;
    int64_t longest;
} DurationWalker;

static void note_duration(Walker *walker, const Expr *duration)
{
    int64_t *longest = &((DurationWalker *)walker)->longest;
    *longest = duration->high > *longest ? duration->high : *longest;
}

static void note_delay(Walker *walker, const Statement *statement)
{
    if (statement->kind == STATEMENT_SEND_AFTER) {
        note_duration(walker, statement->value);
    }
}

static uint32_t longest_duration(const Machine *machine)
{
    DurationWalker finder = {{.duration = note_duration, .statement = note_delay}, 1};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&finder.walker, machine->states.items[i]);
    }
    return finder.longest < UINT32_MAX ? (uint32_t)finder.longest : UINT32_MAX;
}

/* These are not shared: a stopwatch keeps its value when its state is left. */
static void place_stopwatches(TableBuilder *builder)
{
    const StateList states = builder->machine->states;
    Tables *tables = builder->tables;
    tables->state_stopwatches = NEW_ARRAY(builder->arena, size_t, states.count);
    for (size_t i = 0; i < states.count; i++) {
        const bool is_timed = states.items[i]->stopwatch >= builder->least_stopwatch;
        tables->state_stopwatches[i] = is_timed ? tables->stopwatches.count : NO_STOPWATCH;
        if (is_timed) {
            PUSH(builder->arena, tables->stopwatches, states.items[i]);
        }
    }
}

static uint32_t runtime_kind(StateKind kind)
{
    switch (kind) {
    case STATE_PARALLEL:
        return FSMRT_KIND_PARALLEL;
    case STATE_FINAL:
        return FSMRT_KIND_FINAL;
    case STATE_HISTORY:
        return FSMRT_KIND_HISTORY;
    case STATE_DEEP_HISTORY:
        return FSMRT_KIND_DEEP_HISTORY;
    case STATE_PLAIN:
    case STATE_CHOICE:
        return FSMRT_KIND_STATE;
    }
    UNREACHABLE();
}

/* Returns whether any `done` is queued. */
static bool place_states(TableBuilder *builder)
{
    const Machine *machine = builder->machine;
    Tables *tables = builder->tables;
    const Shares regions = share_out(builder, leaves);
    uint32_t trigger = FSMRT_ON(machine->events.count);

    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        fsmrt_place32 place = {runtime_kind(state->kind), (uint32_t)regions.first[i], 0};
        if (state_is_history(state)) {
            const size_t count =
                state->kind == STATE_DEEP_HISTORY ? regions.count[state->parent->index] : 1;
            const fsmrt_history32 history = {(uint32_t)i, tables->extras.memory_count,
                                             (uint32_t)count};
            place.link = (uint32_t)tables->histories.count;
            tables->extras.memory_count += history.count;
            PUSH(builder->arena, tables->histories, history);
        } else if (state->done_awaited) {
            place.link = trigger++;
        }
        PUSH(builder->arena, tables->places, place);
    }
    tables->extras.regions = (unsigned)regions.count[0];
    tables->extras.history_count = (unsigned)tables->histories.count;
    tables->runtime.events = (unsigned)machine->events.count;
    tables->runtime.timer_trigger = trigger;
    return trigger != FSMRT_ON(machine->events.count);
}

static bool defers(const Machine *machine)
{
    for (size_t i = 0; i < machine->states.count; i++) {
        if (machine->states.items[i]->deferred.count > 0) {
            return true;
        }
    }
    return false;
}

/* Any action may send its own machine an event. */
static bool c_may_send(const Machine *machine)
{
    for (size_t i = 0; i < machine->functions.count; i++) {
        if (machine->functions.items[i]->result == NULL) {
            return machine->events.count > 0;
        }
    }
    return false;
}

static uint8_t add_queue(fsmrt_tables *runtime, bool can_fill)
{
    return can_fill && runtime->queue_size > 0 ? runtime->queues++ : FSMRT_NO_QUEUE;
}

const State *next_region(const Tables *tables, const State *leaf)
{
    for (const State *state = leaf; state->parent != NULL; state = state->parent) {
        for (size_t i = state->last + 1;
             state->parent->kind == STATE_PARALLEL && i <= state->parent->last; i++) {
            if (!state_is_history(tables->machine->states.items[i])) {
                return tables->machine->states.items[i];
            }
        }
    }
    return NULL;
}

void lay_out(TableBuilder *builder)
{
    const Machine *machine = builder->machine;
    fsmrt_tables *runtime = &builder->tables->runtime;
    const bool queues_done = place_states(builder);
    place_timers(builder);
    builder->tables->longest_duration = longest_duration(machine);
    place_stopwatches(builder);

    runtime->queue_size = (uint8_t)machine->queue_size;
    add_queue(runtime, machine->uses_raise || queues_done);
    builder->tables->extras.deferred_queue = add_queue(runtime, defers(machine));
    runtime->sent_queue = add_queue(runtime, machine->uses_send || c_may_send(machine));
}
