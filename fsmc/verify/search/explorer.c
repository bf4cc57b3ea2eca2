/* Runs a slice through the real runtime, playing the host.
 *
 * An abstract slice has no lengths of time. There, a tick of any length is some MOVE_TIMERS, one
 * for each instant at which timers fall due, and then a tick of no length, which polls. Each of
 * those calls begins by settling where the real tick would not; but the machine has just settled,
 * so with the same unknowns nothing happens. Claims are not checked after MOVE_TIMERS, since the
 * real machine does not rest there.
 *
 * Those moves do all that the machine can, but it may be unable to make a given one. The way out
 * for a `possible` must be real, so for that there is also MOVE_ONE_TIMER, which a host can make
 * whatever the timer has left. */
#include "verify/search/explorer.h"

static const Machine *machine_of(const Explorer *explorer)
{
    return explorer->slice->tables->machine;
}

static bool is_of_poll(uint32_t trigger)
{
    return trigger == FSMRT_ON_WHEN || trigger == FSMRT_ON_HOLD || trigger == FSMRT_ON_DURING;
}

static fsmrt_row32 *rows_without_polls(Arena *arena, const Tables *tables)
{
    fsmrt_row32 *rows = NEW_ARRAY(arena, fsmrt_row32, tables->rows.count);
    for (size_t i = 0; i < tables->rows.count; i++) {
        rows[i] = tables->rows.items[i];
        rows[i].trigger = is_of_poll(rows[i].trigger) ? UINT32_MAX : rows[i].trigger;
    }
    return rows;
}

Explorer *explorer_new(Arena *arena, const Slice *slice, TickList ticks, uint64_t listed_values)
{
    const Machine *machine = slice->tables->machine;
    const VectorLayout *layout = layout_new(arena, slice);
    Explorer *explorer = NEW(arena, Explorer);
    *explorer = (Explorer){
        .slice = slice,
        .layout = layout,
        .chooser = chooser_new(arena, slice, listed_values),
        .ticks = ticks,
        .coverage = coverage_new(arena, slice->cone->machine),
        .shortcuts = shortcuts_new(arena, slice->tables),
        .awaited = NEW_ARRAY(arena, uint64_t, machine->events.count),
        .arguments = NEW_ARRAY(arena, Value, PARAMETER_LIMIT),
        .from = NEW_ARRAY(arena, Word, layout->words),
        .reached = NEW_ARRAY(arena, Word, layout->words),
        .call_labels = NEW_ARRAY(arena, Word, layout->words),
    };
    const Tables *tables = &explorer->shortcuts->tables;
    explorer->footprints = footprints_new(arena, tables, layout);
    explorer->memo = memo_new(arena, explorer->footprints);
    explorer->timer_rows =
        explorer_is_abstract(explorer) ? rows_without_polls(arena, tables) : NULL;
    instance_init(&explorer->instance, arena, tables);
    hooks_install(explorer);
    return explorer;
}

static fsmrt_result send_event(Explorer *explorer, const Event *event)
{
    const Slice *slice = explorer->slice;
    for (size_t i = 0; slice->cone->deferrable[event->index] && i < slice->unknowns.count; i++) {
        const Unknown *unknown = slice->unknowns.items[i];
        if (unknown->event == event) {
            explorer->arguments[unknown->parameter] = chooser_read(explorer->chooser, unknown);
        }
    }
    return instance_send(&explorer->instance, event, explorer->arguments);
}

static fsmrt_result let_timers_fall(Explorer *explorer)
{
    Instance *instance = &explorer->instance;
    for (size_t timer = 0; timer < instance->runtime.timers; timer++) {
        if (instance->call.left[timer] != 0) {
            instance->call.left[timer] =
                chooser_pick(explorer->chooser, 2) == 0 ? ABSTRACT_DUE : ABSTRACT_NOT_DUE;
        }
    }
    instance->runtime.rows = explorer->timer_rows;
    const fsmrt_result result = instance_tick(instance, ABSTRACT_DUE);
    instance->runtime.rows = instance->tables->runtime.rows;
    return result;
}

/* The length is sure only if no other timer is started by the settling that comes first. */
static fsmrt_result await_one_timer(Explorer *explorer)
{
    Instance *instance = &explorer->instance;
    for (size_t timer = 0; timer < instance->runtime.timers; timer++) {
        instance->call.left[timer] = instance->call.left[timer] != 0 ? ABSTRACT_DUE : 0;
    }
    explorer->awaits_one_timer = true;
    const fsmrt_result result = instance_tick(instance, ABSTRACT_DUE);
    explorer->awaits_one_timer = false;
    return result;
}

static fsmrt_result make_call(Explorer *explorer, const HostMove *move)
{
    switch (move->kind) {
    case MOVE_START:
        return instance_start(&explorer->instance);
    case MOVE_SEND:
        return send_event(explorer, move->event);
    case MOVE_TICK:
    case MOVE_POLL:
        return instance_tick(&explorer->instance, move->length);
    case MOVE_ONE_TIMER:
        return await_one_timer(explorer);
    case MOVE_TIMERS:
        break;
    }
    return let_timers_fall(explorer);
}

static void label_claims(Explorer *explorer, Word *state)
{
    const Machine *machine = machine_of(explorer);
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *claim = machine->assertions.items[i];
        const bool applies = instance_in(&explorer->instance, claim->state);
        const bool is_goal = claim->kind == ASSERT_EVENTUALLY || claim->kind == ASSERT_POSSIBLE;
        if (!is_goal && !(applies && claim->kind == ASSERT_ALWAYS)) {
            continue;
        }
        const bool holds = evaluate(&explorer->instance.world, claim->claim).integer != 0;
        if (holds ? is_goal : applies) {
            set_label(state, holds ? label_met(i) : label_unmet(i));
        }
    }
}

void explorer_label(Explorer *explorer, Word *state)
{
    if (explorer->layout->labels_late) {
        state_vector_unpack(explorer->layout, &explorer->instance, state);
        explorer->moved = true;
        label_claims(explorer, state);
    }
}

/* A send that is refused as FULL would hide a fault in the settling before it, but a tick makes the
 * same settling and shows it. */
static void label_call(Explorer *explorer, const HostMove *move, fsmrt_result result)
{
    if (result_breaks(CLAIM_NO_OVERFLOW, result, explorer->overflowed)) {
        set_label(explorer->reached, LABEL_OVERFLOW);
    }
    if (result_breaks(CLAIM_NO_RUNAWAY, result, explorer->overflowed)) {
        set_label(explorer->reached, LABEL_RUNAWAY);
    }
    if (move->kind == MOVE_TIMERS && explorer->layout->labels_ticks) {
        set_label(explorer->reached, LABEL_IN_TICK);
    }
    for (size_t i = 0; i <= (explorer->layout->labels - 1) / WORD_BITS; i++) {
        explorer->reached[i] |= explorer->call_labels[i];
        explorer->call_labels[i] = 0;
    }
}

/* Whether the assumptions allow the move. In the middle of a tick, only a steady one still holds.
 */
static bool begin_move(Explorer *explorer)
{
    const Machine *machine = machine_of(explorer);
    explorer->touched |= explorer->footprints->each_call;
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        if ((!explorer->in_tick || explorer->slice->is_steady[i]) &&
            instance_breaks(&explorer->instance, machine->assumptions.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; machine->assumptions.count > 0 && i < machine->assertions.count; i++) {
        if (!explorer->in_tick &&
            is_assumption_in_force(&explorer->instance, machine->assertions.items[i])) {
            set_label(explorer->call_labels, label_unmet(i));
        }
    }
    return true;
}

/* Makes the call with the chooser's current decisions. Returns false if it led nowhere. */
static bool run_move(Explorer *explorer, const HostMove *move)
{
    if (explorer->moved) {
        state_vector_unpack(explorer->layout, &explorer->instance, explorer->from);
    }
    chooser_begin(explorer->chooser);
    explorer->steps++;
    explorer->is_unsure = move->kind == MOVE_TIMERS || move->kind == MOVE_POLL;
    if (!begin_move(explorer)) {
        explorer->moved = false;
        return false;
    }
    const fsmrt_result result = make_call(explorer, move);
    if (explorer_is_abstract(explorer)) {
        meter_call_ended(&explorer->meter);
    }
    explorer->moved =
        move->kind != MOVE_SEND || result != FSMRT_IGNORED || explorer->any_call_matters;
    if (!explorer->moved) {
        return false;
    }
    /* The runtime itself counts the timers down, and stops them as the machine finishes. */
    if (move->kind != MOVE_SEND || !instance_running(&explorer->instance)) {
        explorer->touched |= explorer->footprints->timers;
    }
    state_vector_pack(explorer->layout, &explorer->instance, explorer->reached);
    label_call(explorer, move, result);
    if (!explorer->layout->labels_late && move->kind != MOVE_TIMERS) {
        explorer->touched |= explorer->footprints->claims;
        label_claims(explorer, explorer->reached);
    }
    return true;
}

static bool run_every_way(Explorer *explorer, HostMove move)
{
    const SuccessorVisitor *visitor = &explorer->visitor;
    explorer->touched = 0;
    do {
        if (!run_move(explorer, &move)) {
            continue;
        }
        move.inconsistent = explorer->chooser->inconsistent || explorer->is_unsure;
        if (!visitor->needs_decisions) {
            memo_add_outcome(explorer->memo, explorer->reached, move.inconsistent);
        }
        if (!visitor->visit(visitor->context, &move, explorer->reached)) {
            explorer->chooser->length = 0;
            return false;
        }
    } while (chooser_next(explorer->chooser));
    if (!visitor->needs_decisions) {
        memo_finish(explorer->memo, explorer->touched);
    }
    return true;
}

/* `number` tells it from the other moves that can be made in the same states. */
static bool try_move(Explorer *explorer, HostMove move, size_t number)
{
    const SuccessorVisitor *visitor = &explorer->visitor;
    MemoHit known;
    if (visitor->needs_decisions || !memo_look_up(explorer->memo, (uint32_t)number, &known)) {
        return run_every_way(explorer, move);
    }
    while (known.left > 0) {
        explorer->steps++;
        move.inconsistent =
            memo_next_outcome(&known, explorer->from, explorer->reached, explorer->layout->words);
        if (!visitor->visit(visitor->context, &move, explorer->reached)) {
            return false;
        }
    }
    return true;
}

static void find_awaited(Explorer *explorer)
{
    const Instance *instance = &explorer->instance;
    const Tables *tables = instance->tables;
    explorer->expansion++;
    for (size_t region = 0; region < tables->extras.regions; region++) {
        for (uint32_t state = instance->active[region];;
             state = tables->states.items[state].parent) {
            const fsmrt_state32 *rows = &tables->states.items[state];
            for (size_t row = rows[0].first_row; row < rows[1].first_row; row++) {
                const uint32_t event = tables->rows.items[row].trigger - FSMRT_ON_FIRST_EVENT;
                if (event < tables->runtime.events) {
                    explorer->awaited[event] = explorer->expansion;
                }
            }
            if (state == 0) {
                break;
            }
        }
    }
}

/* All events that cannot be heard do the same, which is to let the machine settle; so one of them
 * is sent, and none where settling can do nothing. */
static bool try_events(Explorer *explorer)
{
    const EventList events = machine_of(explorer)->events;
    const bool any_call_matters = explorer->any_call_matters;
    if (!any_call_matters) {
        find_awaited(explorer);
    }
    bool needs_unheard = any_call_matters;
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i]->is_private) {
            continue;
        }
        const bool heard = any_call_matters ? explorer->slice->cone->heard[i]
                                            : explorer->awaited[i] == explorer->expansion;
        if ((heard || needs_unheard) &&
            !try_move(explorer, (HostMove){MOVE_SEND, .event = events.items[i]}, i)) {
            return false;
        }
        needs_unheard = needs_unheard && heard;
    }
    return true;
}

static bool has_one_timer(const Instance *instance)
{
    size_t counting = 0;
    for (size_t timer = 0; timer < instance->runtime.timers; timer++) {
        counting += instance->call.left[timer] != 0 ? 1 : 0;
    }
    return counting == 1;
}

/* The memo's key lacks the labels, so a move in the middle of a tick has a number of its own. */
static bool try_abstract_moves(Explorer *explorer)
{
    const size_t first = machine_of(explorer)->events.count;
    if (explorer->in_tick) {
        return try_move(explorer, (HostMove){.kind = MOVE_TIMERS}, first) &&
               try_move(explorer, (HostMove){.kind = MOVE_POLL}, first + 1);
    }
    const bool awaits_one = explorer->layout->labels_ticks && has_one_timer(&explorer->instance);
    return try_events(explorer) && try_move(explorer, (HostMove){.kind = MOVE_TIMERS}, first + 2) &&
           try_move(explorer, (HostMove){.kind = MOVE_TICK}, first + 3) &&
           (!awaits_one || try_move(explorer, (HostMove){.kind = MOVE_ONE_TIMER}, first + 4));
}

bool explorer_expand(Explorer *explorer, const Word *state, SuccessorVisitor visitor)
{
    Instance *instance = &explorer->instance;
    const VectorLayout *layout = explorer->layout;
    explorer->visitor = visitor;
    for (size_t i = 0; i < layout->words; i++) {
        explorer->from[i] = state[i] & layout->unlabelled[i];
    }
    memo_move_to(explorer->memo, explorer->from);
    state_vector_unpack(layout, instance, state);
    explorer->moved = false;
    explorer->in_tick = has_label(state, LABEL_IN_TICK);
    if (instance->active[0] == 0) {
        return try_move(explorer, (HostMove){.kind = MOVE_START}, 0);
    }
    const uint8_t queue = instance->tables->extras.deferred_queue;
    const uint64_t triggers = shortcuts_triggers(explorer->shortcuts, instance->active);
    const bool polls =
        (triggers & (trigger_bit(FSMRT_ON_WHEN) | trigger_bit(FSMRT_ON_DURING))) != 0;
    explorer->any_call_matters = layout->claims_probe ||
                                 machine_of(explorer)->assumptions.count > 0 ||
                                 (triggers & trigger_bit(FSMRT_ON_ALWAYS)) != 0 ||
                                 (queue != FSMRT_NO_QUEUE && instance->waiting[queue] > 0);
    if (explorer_is_abstract(explorer)) {
        return try_abstract_moves(explorer);
    }
    bool going = try_events(explorer);
    const size_t events = machine_of(explorer)->events.count;
    for (size_t i = 0; going && i < explorer->ticks.count; i++) {
        const fsmrt_time length = explorer->ticks.items[i];
        if (length > 0 || explorer->any_call_matters || polls) {
            going = try_move(explorer, (HostMove){MOVE_TICK, .length = length}, events + i);
        }
    }
    return going;
}
