/* The rows of each state, and the features that they use. The runtime takes a state's first row
 * that fits a trigger, so the order of the rows is the order of priority. */
#include "tables/builder.h"

#include "model/model.h"

#include "analysis/strip.h"

static void add_block(TableBuilder *builder, Effect *effect, const Block *block)
{
    block = builder->drops_claims ? block_without_assertions(builder->arena, block) : block;
    if (block->count > 0) {
        PUSH(builder->arena, *effect, ((Op){.kind = OP_BLOCK, .block = block}));
    }
}

static void add_trace(TableBuilder *builder, Effect *effect, fsmrt_trace trace, size_t subject)
{
    if (builder->tables->traced) {
        PUSH(builder->arena, *effect, ((Op){.kind = OP_TRACE, .trace = trace, .subject = subject}));
    }
}

static void add_timer_op(TableBuilder *builder, Effect *effect, OpKind kind, StateTimer timer)
{
    const Op op = {.kind = kind, .reaction = timer.reaction, .timer = timer.timer};
    PUSH(builder->arena, *effect, op);
}

/* The timers that the braces of its use add are the outer machine's, and run on. */
static void stop_own_timers(TableBuilder *builder, Effect *effect, const State *part)
{
    const StateTimerList timers = builder->tables->state_timers[part->index];
    for (size_t i = 0; i < timers.count; i++) {
        if (!timers.items[i].reaction->overrides) {
            add_timer_op(builder, effect, OP_STOP_TIMER, timers.items[i]);
        }
    }
}

static uint32_t entry_effect(TableBuilder *builder, const State *state)
{
    const StateTimerList timers = builder->tables->state_timers[state->index];
    Effect effect = {0};
    if (state->parent != NULL && !state_is_history(state)) {
        add_trace(builder, &effect, FSMRT_TRACE_ENTER, state->index - 1);
    }
    const size_t stopwatch = builder->tables->state_stopwatches[state->index];
    if (stopwatch != NO_STOPWATCH) {
        PUSH(builder->arena, effect, ((Op){.kind = OP_RESET_STOPWATCH, .timer = stopwatch}));
    }
    add_block(builder, &effect, &state->entry);
    for (size_t i = 0; i < timers.count; i++) {
        if (timers.items[i].reaction->kind != TRIGGER_WHEN) {
            add_timer_op(builder, &effect, OP_START_TIMER, timers.items[i]);
        }
    }
    if (state->parent != NULL && state->parent->is_part && state->kind == STATE_FINAL) {
        stop_own_timers(builder, &effect, state->parent);
    }
    return effect_id(builder, effect);
}

static uint32_t exit_effect(TableBuilder *builder, const State *state)
{
    const StateTimerList timers = builder->tables->state_timers[state->index];
    Effect effect = {0};
    if (state->parent != NULL && !state_is_history(state)) {
        add_trace(builder, &effect, FSMRT_TRACE_EXIT, state->index - 1);
    }
    add_block(builder, &effect, &state->exit);
    for (size_t i = 0; i < timers.count; i++) {
        add_timer_op(builder, &effect, OP_STOP_TIMER, timers.items[i]);
    }
    return effect_id(builder, effect);
}

static void add_row(TableBuilder *builder, fsmrt_row32 row, RowOrigin origin)
{
    PUSH(builder->arena, builder->tables->rows, row);
    PUSH(builder->arena, builder->tables->origins, origin);
}

static void add_effect_row(TableBuilder *builder, uint32_t trigger, Effect effect, RowOrigin origin)
{
    if (effect.count > 0) {
        add_row(builder, (fsmrt_row32){.trigger = trigger, .effect = effect_id(builder, effect)},
                origin);
    }
}

/* Adds `row` with the transition's first target, and a further row for each other one. */
static void add_arrow(TableBuilder *builder, fsmrt_row32 row, RowOrigin origin)
{
    const StateList targets = origin.transition->targets;
    row.target = targets.count > 0 ? (uint32_t)targets.items[0]->index : 0;
    add_row(builder, row, origin);
    for (size_t i = 1; i < targets.count; i++) {
        const fsmrt_row32 further = {.trigger = FSMRT_ON_ALSO,
                                     .target = (uint32_t)targets.items[i]->index,
                                     .domain = row.domain};
        add_row(builder, further, origin);
    }
}

/* Without a row, a state starts in the one that follows it. */
static void add_initial(TableBuilder *builder, const State *state)
{
    const Transition *arrow = state->initial;
    fsmrt_row32 row = {.trigger = FSMRT_ON_INITIAL};
    row.domain = state_is_history(state) ? builder->tables->states.items[state->index].parent
                                         : (uint32_t)state->index;
    if (arrow != NULL) {
        Effect effect = {0};
        add_block(builder, &effect, &arrow->effect);
        row.effect = effect_id(builder, effect);
        if (state_is_history(state) || row.effect != 0 || arrow->targets.count > 1 ||
            arrow->targets.items[0]->index != state->index + 1) {
            add_arrow(builder, row, (RowOrigin){.state = state, .transition = arrow});
        }
    } else if (state->kind == STATE_PARALLEL && state_is_history(state->children.items[0])) {
        size_t region = state->index + 1;
        while (state_is_history(builder->machine->states.items[region])) {
            region++;
        }
        row.target = (uint32_t)region;
        add_row(builder, row, (RowOrigin){.state = state});
    }
}

static uint32_t timer_trigger(const Tables *tables, size_t timer)
{
    return tables->runtime.timer_trigger + (2 * (uint32_t)timer);
}

/* For any trigger but an event. */
static uint32_t trigger_of(const Tables *tables, const Reaction *reaction, size_t timer)
{
    switch (reaction->kind) {
    case TRIGGER_WHEN:
        return FSMRT_ON_WHEN;
    case TRIGGER_ALWAYS:
        return FSMRT_ON_ALWAYS;
    case TRIGGER_DONE:
        return tables->places.items[reaction->done->index].link;
    case TRIGGER_AFTER:
    case TRIGGER_EVERY:
        return timer_trigger(tables, timer);
    case TRIGGER_EVENT:
        break;
    }
    UNREACHABLE();
}

static const Expr *truth(Arena *arena)
{
    Expr *constant = NEW(arena, Expr);
    *constant = (Expr){.kind = EXPR_CONSTANT, .type = builtin_type("bool"), .value.integer = 1};
    return constant;
}

static uint32_t guard_of(TableBuilder *builder, const Transition *branch, size_t timer)
{
    const Reaction *reaction = branch->reaction;
    Guard guard = {.held_by = branch->held_by, .transition = builder->names_guards ? branch : NULL};
    if (reaction->kind == TRIGGER_WHEN && reaction->duration != NULL) {
        guard.timer = timer;
        guard.span = reaction->span;
    } else if (branch->guard != NULL) {
        guard.condition = branch->guard;
        guard.span = branch->guard->span;
    } else if (builder->names_guards && builder->tables->extras.regions > 1) {
        /* It may lose to another region's transition, and only a guard shows that it was tried. */
        guard.condition = truth(builder->arena);
    } else {
        return 0;
    }
    return guard_id(builder, guard);
}

/* Without code of its own on this line, a debugger would move a breakpoint to a later one. */
static void add_stopping_place(TableBuilder *builder, Effect *effect, Span span)
{
    Arena *arena = builder->arena;
    Statement *scope = NEW(arena, Statement);
    *scope = (Statement){.kind = STATEMENT_IF, .span = span, .value = truth(arena)};
    Block *block = NEW(arena, Block);
    PUSH(arena, *block, scope);
    add_block(builder, effect, block);
}

static void add_branch(TableBuilder *builder, const Transition *branch, size_t timer)
{
    const Reaction *reaction = branch->reaction;
    RowOrigin origin = {.state = branch->source, .reaction = reaction, .transition = branch};
    fsmrt_row32 row = {.domain = branch->domain != NULL ? (uint32_t)branch->domain->index : 0};

    row.guard = guard_of(builder, branch, timer);
    Effect effect = {0};
    add_trace(builder, &effect, FSMRT_TRACE_TRANSITION, branch->index);
    const size_t before = effect.count;
    add_block(builder, &effect, &branch->effect);
    if (builder->tables->keeps_lines && effect.count == before) {
        add_stopping_place(builder, &effect, branch->span);
    }
    row.effect = effect_id(builder, effect);

    if (reaction->kind != TRIGGER_EVENT) {
        row.trigger = trigger_of(builder->tables, reaction, timer);
        add_arrow(builder, row, origin);
    }
    for (size_t i = 0; i < reaction->events.count; i++) {
        origin.event = reaction->events.items[i];
        row.trigger = FSMRT_ON(origin.event->index);
        add_arrow(builder, row, origin);
    }
}

static void add_reactions(TableBuilder *builder, const State *state)
{
    const StateTimerList timers = builder->tables->state_timers[state->index];
    size_t timed = 0;
    Effect holds = {0};
    for (size_t r = 0; r < state->reactions.count; r++) {
        const Reaction *reaction = state->reactions.items[r];
        const StateTimer timer =
            reaction->duration != NULL ? timers.items[timed++] : (StateTimer){0};
        for (size_t b = 0; b < reaction->branches.count; b++) {
            add_branch(builder, reaction->branches.items[b], timer.timer);
        }
        if (reaction->kind == TRIGGER_EVERY) {
            Effect restart = {0};
            add_timer_op(builder, &restart, OP_START_TIMER, timer);
            add_effect_row(builder, timer_trigger(builder->tables, timer.timer) + 1, restart,
                           (RowOrigin){.state = state, .reaction = reaction});
        } else if (reaction->kind == TRIGGER_WHEN && reaction->duration != NULL) {
            add_timer_op(builder, &holds, OP_HOLD, timer);
        }
    }
    add_effect_row(builder, FSMRT_ON_HOLD, holds, (RowOrigin){.state = state});
}

static void add_state(TableBuilder *builder, const State *state)
{
    Tables *tables = builder->tables;
    fsmrt_state32 row = {.parent = state->parent != NULL ? (uint32_t)state->parent->index : 0,
                         .last = (uint32_t)state->last,
                         .first_row = (uint32_t)tables->rows.count};
    row.entry = entry_effect(builder, state);
    row.exit = exit_effect(builder, state);
    PUSH(builder->arena, tables->states, row);

    add_initial(builder, state);
    add_reactions(builder, state);
    for (size_t i = 0; i < state->deferred.count; i++) {
        const Event *event = state->deferred.items[i];
        fsmrt_row32 deferral = {.trigger = FSMRT_ON(event->index), .domain = FSMRT_DEFER};
        if (state->unfinished != NULL && i >= state->first_own_deferred) {
            deferral.guard =
                guard_id(builder, (Guard){.condition = state->unfinished, .span = state->span});
        }
        add_row(builder, deferral, (RowOrigin){.state = state, .event = event});
    }
    Effect during = {0};
    add_block(builder, &during, &state->during);
    add_effect_row(builder, FSMRT_ON_DURING, during, (RowOrigin){.state = state});
}

static unsigned long state_features(const State *state)
{
    unsigned long features = state->done_awaited ? FSMRT_HAS_DONE : 0;
    switch (state->kind) {
    case STATE_PARALLEL:
        return features | FSMRT_HAS_REGIONS;
    case STATE_FINAL:
        return features | (state->parent->parent == NULL ? FSMRT_HAS_FINISH : 0);
    case STATE_HISTORY:
    case STATE_DEEP_HISTORY:
        return features | FSMRT_HAS_HISTORY;
    case STATE_PLAIN:
    case STATE_CHOICE:
        return features;
    }
    UNREACHABLE();
}

static unsigned long row_features(const Tables *tables, size_t row)
{
    static const unsigned long fixed[FSMRT_ON_FIRST_EVENT] = {
        [FSMRT_ON_WHEN] = FSMRT_HAS_WHEN,        [FSMRT_ON_DURING] = FSMRT_HAS_DURING,
        [FSMRT_ON_ALWAYS] = FSMRT_HAS_ALWAYS,    [FSMRT_ON_HOLD] = FSMRT_HAS_FOR,
        [FSMRT_ON_INITIAL] = FSMRT_HAS_INITIALS,
    };
    const uint32_t trigger = tables->rows.items[row].trigger;
    if (trigger < tables->runtime.timer_trigger) {
        return trigger < FSMRT_ON_FIRST_EVENT ? fixed[trigger] : 0;
    }
    return tables->origins.items[row].reaction->kind == TRIGGER_EVERY ? FSMRT_HAS_EVERY
                                                                      : FSMRT_HAS_AFTER;
}

static unsigned long features_used(const Tables *tables)
{
    unsigned long features =
        (tables->machine->events.count > 0 ? FSMRT_HAS_EVENTS : 0) |
        (tables->runtime.queues > 0 ? FSMRT_HAS_QUEUES : 0) |
        (tables->extras.deferred_queue != FSMRT_NO_QUEUE ? FSMRT_HAS_DEFER : 0) |
        (tables->delayed.count > 0 ? FSMRT_HAS_DELAYS : 0) |
        (tables->stopwatches.count > 0 ? FSMRT_HAS_STOPWATCHES : 0) |
        (tables->runtime.announce != 0 ? FSMRT_HAS_TRACE : 0) |
        (tables->guards.count > 1 ? FSMRT_HAS_GUARDS : 0) |
        (tables->effects.count > 1 ? FSMRT_HAS_EFFECTS : 0);
    for (size_t i = 0; i < tables->machine->states.count; i++) {
        features |= state_features(tables->machine->states.items[i]);
    }
    for (size_t row = 0; row < tables->origins.count; row++) {
        features |= row_features(tables, row);
    }
    return features;
}

static unsigned width_needed(const Tables *tables)
{
    const size_t id_counts[] = {
        tables->machine->states.count,
        tables->guards.count,
        tables->effects.count,
        timer_trigger(tables, tables->extras.first_delayed),
        (size_t)tables->extras.memory_count + 1,
    };
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(id_counts); i++) {
        most = id_counts[i] > most ? id_counts[i] : most;
    }
    if (most > (size_t)UINT16_MAX + 1 || tables->rows.count > UINT16_MAX) {
        return 32;
    }
    return most > (size_t)UINT8_MAX + 1 ? 16 : 8;
}

static const Tables *build(Arena *arena, const Machine *machine, bool traced,
                           Stopwatch least_stopwatch, bool keeps_lines)
{
    Tables *tables = NEW(arena, Tables);
    TableBuilder builder = {.arena = arena,
                            .machine = machine,
                            .tables = tables,
                            .least_stopwatch = least_stopwatch,
                            .drops_claims = least_stopwatch == STOPWATCH_FOR_CODE,
                            .names_guards = least_stopwatch == STOPWATCH_NONE};
    tables->machine = machine;
    tables->traced = traced;
    tables->keeps_lines = keeps_lines;
    PUSH(arena, tables->guards, (Guard){0});
    PUSH(arena, tables->effects, (Effect){0});

    lay_out(&builder);
    for (size_t i = 0; i < machine->states.count; i++) {
        assert(machine->states.items[i]->index == i);
        add_state(&builder, machine->states.items[i]);
    }
    PUSH(arena, tables->states, (fsmrt_state32){.first_row = (uint32_t)tables->rows.count});
    if (machine->events.count > 0) {
        Effect announce = {0};
        add_trace(&builder, &announce, FSMRT_TRACE_EVENT, 0);
        tables->runtime.announce = effect_id(&builder, announce);
    }
    sort_effects(&builder);
    buffer_free(&builder.key);

    tables->width = width_needed(tables);
    tables->features = features_used(tables);
    PUSH(arena, tables->rows, (fsmrt_row32){0});
    tables->runtime.states = tables->states.items;
    tables->runtime.rows = tables->rows.items;
    tables->runtime.done = interpret_raise_done;
    tables->runtime.extras = &tables->extras;
    tables->extras.places = tables->places.items;
    tables->extras.histories = tables->histories.items;
    tables->extras.delayed = tables->delayed.items;
    return tables;
}

const Tables *tables_build(Arena *arena, const Machine *machine, bool traced)
{
    return build(arena, machine, traced, STOPWATCH_FOR_CLAIMS, false);
}

const Tables *tables_build_for_c(Arena *arena, const Machine *machine, bool traced)
{
    return build(arena, machine, traced, STOPWATCH_FOR_CODE, false);
}

const Tables *tables_build_for_debugger(Arena *arena, const Machine *machine, bool traced)
{
    return build(arena, machine, traced, STOPWATCH_FOR_CODE, true);
}

const Tables *tables_build_for_scripts(Arena *arena, const Machine *machine)
{
    return build(arena, machine, true, STOPWATCH_NONE, false);
}
