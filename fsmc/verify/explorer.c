/* Runs a slice through the real runtime, playing the host.
 *
 * A rough slice has no lengths of time. There, a tick of any length is some MOVE_TIMERS, one for
 * each instant at which timers fall due, and then a tick of no length, which polls. Each of those
 * calls begins by settling where the real tick would not; but the machine has just settled, so with
 * the same unknowns nothing happens. Claims are not checked after MOVE_TIMERS, since the real
 * machine does not rest there. */
#include "verify/explorer.h"

#include "verify/hooks.h"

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
    const Layout *layout = layout_new(arena, slice);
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
    };
    const Tables *tables = &explorer->shortcuts->tables;
    explorer->footprints = footprints_new(arena, tables, layout);
    explorer->memo = memo_new(arena, explorer->footprints);
    explorer->timer_rows = explorer_is_rough(explorer) ? rows_without_polls(arena, tables) : NULL;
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
                chooser_pick(explorer->chooser, 2) == 0 ? ROUGH_DUE : ROUGH_NOT_DUE;
        }
    }
    instance->runtime.rows = explorer->timer_rows;
    const fsmrt_result result = instance_tick(instance, ROUGH_DUE);
    instance->runtime.rows = instance->tables->runtime.rows;
    return result;
}

static fsmrt_result make_call(Explorer *explorer, const Move *move)
{
    switch (move->kind) {
    case MOVE_START:
        return instance_start(&explorer->instance);
    case MOVE_SEND:
        return send_event(explorer, move->event);
    case MOVE_TICK:
        return instance_tick(&explorer->instance, move->length);
    case MOVE_TIMERS:
        break;
    }
    return let_timers_fall(explorer);
}

static void mark_claims(Explorer *explorer, Word *situation)
{
    const Machine *machine = machine_of(explorer);
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *claim = machine->assertions.items[i];
        const bool applies = instance_in(&explorer->instance, claim->state);
        const bool is_goal = claim->kind != ASSERT_ALWAYS;
        if (!applies && !is_goal) {
            continue;
        }
        const bool holds = evaluate(&explorer->instance.world, claim->claim).integer != 0;
        if (holds ? is_goal : applies) {
            set_mark(situation, holds ? mark_met(i) : mark_unmet(i));
        }
    }
}

void explorer_mark(Explorer *explorer, Word *situation)
{
    if (explorer->layout->marks_late) {
        situation_unpack(explorer->layout, &explorer->instance, situation);
        explorer->moved = true;
        mark_claims(explorer, situation);
    }
}

/* A send that is refused as FULL is no overflow: the host keeps its event. That result would hide
 * a fault in the settling before it, but a tick makes the same settling and shows it. */
static void mark_faults(Explorer *explorer, fsmrt_result result)
{
    if (result == FSMRT_OVERFLOW || (result == FSMRT_RUNAWAY && explorer->overflowed)) {
        set_mark(explorer->reached, MARK_OVERFLOW);
    }
    if (result == FSMRT_RUNAWAY) {
        set_mark(explorer->reached, MARK_RUNAWAY);
    }
}

/* Makes the call with the chooser's current decisions. Returns false if it led nowhere. */
static bool run_move(Explorer *explorer, const Move *move)
{
    if (explorer->moved) {
        situation_unpack(explorer->layout, &explorer->instance, explorer->from);
    }
    chooser_begin(explorer->chooser);
    explorer->steps++;
    const fsmrt_result result = make_call(explorer, move);
    if (explorer_is_rough(explorer)) {
        gauge_call_ended(&explorer->gauge);
    }
    explorer->moved = move->kind != MOVE_SEND || result != FSMRT_IGNORED || explorer->stirs;
    if (!explorer->moved) {
        return false;
    }
    /* The runtime itself counts the timers down, and stops them as the machine finishes. */
    if (move->kind != MOVE_SEND || !instance_running(&explorer->instance)) {
        explorer->touched |= explorer->footprints->timers;
    }
    situation_pack(explorer->layout, &explorer->instance, explorer->reached);
    mark_faults(explorer, result);
    if (!explorer->layout->marks_late && move->kind != MOVE_TIMERS) {
        explorer->touched |= explorer->footprints->claims;
        mark_claims(explorer, explorer->reached);
    }
    return true;
}

static bool run_every_way(Explorer *explorer, Move move)
{
    const Visitor *visitor = &explorer->visitor;
    explorer->touched = 0;
    do {
        if (!run_move(explorer, &move)) {
            continue;
        }
        move.wavers = explorer->chooser->wavered;
        if (!visitor->needs_decisions) {
            memo_note(explorer->memo, explorer->reached, move.wavers);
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
static bool try_move(Explorer *explorer, Move move, size_t number)
{
    const Visitor *visitor = &explorer->visitor;
    Recollection known;
    if (visitor->needs_decisions || !memo_recall(explorer->memo, (uint32_t)number, &known)) {
        return run_every_way(explorer, move);
    }
    while (known.left > 0) {
        explorer->steps++;
        move.wavers = recollect(&known, explorer->from, explorer->reached, explorer->layout->words);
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
    const bool stirs = explorer->stirs;
    if (!stirs) {
        find_awaited(explorer);
    }
    bool needs_unheard = stirs;
    for (size_t i = 0; i < events.count; i++) {
        const bool heard =
            stirs ? explorer->slice->cone->heard[i] : explorer->awaited[i] == explorer->expansion;
        if ((heard || needs_unheard) &&
            !try_move(explorer, (Move){MOVE_SEND, .event = events.items[i]}, i)) {
            return false;
        }
        needs_unheard = needs_unheard && heard;
    }
    return true;
}

bool explorer_expand(Explorer *explorer, const Word *situation, Visitor visitor)
{
    Instance *instance = &explorer->instance;
    const Layout *layout = explorer->layout;
    explorer->visitor = visitor;
    for (size_t i = 0; i < layout->words; i++) {
        explorer->from[i] = situation[i] & layout->unmarked[i];
    }
    memo_move_to(explorer->memo, explorer->from);
    situation_unpack(layout, instance, situation);
    explorer->moved = false;
    if (instance->active[0] == 0) {
        return try_move(explorer, (Move){.kind = MOVE_START}, 0);
    }
    const uint8_t queue = instance->tables->extras.deferred_queue;
    const uint64_t triggers = shortcuts_triggers(explorer->shortcuts, instance->active);
    const bool polls =
        (triggers & (trigger_bit(FSMRT_ON_WHEN) | trigger_bit(FSMRT_ON_DURING))) != 0;
    explorer->stirs = layout->claims_probe || (triggers & trigger_bit(FSMRT_ON_ALWAYS)) != 0 ||
                      (queue != FSMRT_NO_QUEUE && instance->waiting[queue] > 0);
    bool going = try_events(explorer);
    const size_t events = machine_of(explorer)->events.count;
    if (explorer_is_rough(explorer)) {
        return going && try_move(explorer, (Move){.kind = MOVE_TIMERS}, events) &&
               try_move(explorer, (Move){.kind = MOVE_TICK}, events + 1);
    }
    for (size_t i = 0; going && i < explorer->ticks.count; i++) {
        const fsmrt_time length = explorer->ticks.items[i];
        if (length > 0 || explorer->stirs || polls) {
            going = try_move(explorer, (Move){MOVE_TICK, .length = length}, events + i);
        }
    }
    return going;
}
