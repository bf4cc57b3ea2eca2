/* Runs a slice through the real runtime, playing the host.
 *
 * A rough slice has no lengths of time. There, a tick of any length is some MOVE_TIMERS, one for
 * each instant at which timers fall due, and then a tick of no length, which polls. Each of those
 * calls begins by settling where the real tick would not; but the machine has just settled, so with
 * the same unknowns nothing happens. Claims are not checked after MOVE_TIMERS, since the real
 * machine does not rest there. */
#include "verify/explorer.h"

#include "verify/walk.h"

/* Stands in for the effect that announces an event, to learn of dones too. */
#define ANNOUNCEMENT UINT32_MAX

static const Machine *machine_of(const Explorer *explorer)
{
    return explorer->slice->tables->machine;
}

static void raise_to(size_t *most, size_t value)
{
    *most = value > *most ? value : *most;
}

/* An argument is left open only while its event cannot end up in a queue. */
static bool is_open(const Explorer *explorer, const Unknown *unknown)
{
    return unknown->kind != UNKNOWN_PARAMETER ||
           (explorer->instance.call.event == explorer->instance.incoming &&
            !explorer->slice->cone->deferrable[unknown->event->index]);
}

static Value decide(Explorer *explorer, const Probe *probe, const Value *operands)
{
    const World *world = &explorer->instance.world;
    Chooser *chooser = explorer->chooser;
    const Unknown *unknown = probe->unknown;
    if (unknown->kind == UNKNOWN_DRAW) {
        return chooser_draw(chooser, unknown, operands[0], operands[1]);
    }
    const bool open = is_open(explorer, unknown);
    if (probe->op == OPERATOR_NONE) {
        return open ? chooser_read(chooser, unknown) : world->arguments[unknown->parameter];
    }
    Interval given = {0};
    if (!open) {
        given.low = given.high =
            ordinal_of(unknown->is_float, world->arguments[unknown->parameter]);
    }
    Interval *interval = open ? chooser_interval(chooser, unknown) : &given;
    return (Value){.integer = chooser_compare(chooser, unknown, interval, probe->op, operands[0])};
}

static Value answer_probe(World *world, const Function *function, const Value *operands)
{
    Explorer *explorer = (Explorer *)world;
    const Probe *probe = (const Probe *)function;
    const Value value = decide(explorer, probe, operands);
    if (probe->unknown->kind == UNKNOWN_ANSWER) {
        chooser_note_answer(explorer->chooser, probe->unknown);
    }
    return value;
}

static void cover(Explorer *explorer, bool *flag)
{
    explorer->covered += *flag ? 0 : 1;
    *flag = true;
}

/* A runaway's result hides an overflow in the same call, so the status is watched as well. */
static void take_notice(Instance *instance, const Notice *notice)
{
    Explorer *explorer = (Explorer *)instance;
    const Slice *slice = explorer->slice;
    explorer->overflowed = (instance->status & FSMRT_STATUS_OVERFLOW) != 0;
    if (notice->kind == NOTICE_TRANSITION) {
        const Transition *original = slice->original_transitions.items[notice->transition->index];
        cover(explorer, &explorer->coverage->taken[original->index]);
        explorer->call_load.transitions++;
        explorer->call_load.repetitions += original->reaction->kind == TRIGGER_ALWAYS ? 1 : 0;
    } else if (notice->kind == NOTICE_ENTER && slice->original_states.items[notice->state->index]) {
        const State *original = slice->original_states.items[notice->state->index];
        cover(explorer, &explorer->coverage->entered[original->index]);
    } else if (notice->kind == NOTICE_CALL) {
        chooser_disturb(explorer->chooser);
    }
}

static void measure_queues(Explorer *explorer, size_t just_taken)
{
    const Instance *instance = &explorer->instance;
    const uint8_t sent = instance->runtime.sent_queue;
    if (sent != 0 && instance->tables->extras.deferred_queue != 0) {
        raise_to(&explorer->load.raised, instance->waiting[0] + just_taken);
    }
    if (sent != FSMRT_NO_QUEUE) {
        raise_to(&explorer->load.sent, instance->waiting[sent]);
    }
}

/* A queue is at its longest after the effect that adds to it. A done is added outside any effect,
 * so it is seen after the next one, or else as the head of its queue is announced: that is the done
 * itself, or has the done still waiting behind it. */
static void run_measured_effect(fsmrt_call *call, unsigned id)
{
    Explorer *explorer = call->self;
    if (id == ANNOUNCEMENT) {
        const bool is_done = ((const Message *)call->event)->id >= call->tables->events;
        explorer->call_load.repetitions++;
        measure_queues(explorer, is_done || call->waiting[0] > 0 ? 1 : 0);
        return;
    }
    explorer->run_effect(call, id);
    measure_queues(explorer, 0);
}

static void study_rows(Explorer *explorer, Arena *arena)
{
    const Tables *tables = explorer->slice->tables;
    explorer->timer_rows = NEW_ARRAY(arena, fsmrt_row32, tables->rows.count);
    for (size_t i = 0; i < tables->origins.count; i++) {
        fsmrt_row32 row = tables->rows.items[i];
        if (row.trigger == FSMRT_ON_WHEN || row.trigger == FSMRT_ON_HOLD ||
            row.trigger == FSMRT_ON_DURING) {
            explorer->polls = true;
            row.trigger = UINT32_MAX;
        }
        explorer->stirs_at_rest = explorer->stirs_at_rest || row.trigger == FSMRT_ON_ALWAYS;
        explorer->timer_rows[i] = row;
    }
}

Explorer *explorer_new(Arena *arena, const Slice *slice, TickList ticks, uint64_t listed_values)
{
    const Machine *machine = slice->tables->machine;
    Explorer *explorer = NEW(arena, Explorer);
    Instance *instance = &explorer->instance;
    instance_init(instance, arena, slice->tables);
    instance->world.query = answer_probe;
    instance->notify = take_notice;
    instance->runtime.announce = 0;
    explorer->slice = slice;
    explorer->layout = layout_new(arena, slice);
    explorer->chooser = chooser_new(arena, slice, listed_values);
    explorer->ticks = ticks;
    explorer->coverage = coverage_new(arena, slice->cone->machine);
    explorer->awaited = NEW_ARRAY(arena, uint64_t, machine->events.count);
    explorer->arguments = NEW_ARRAY(arena, Value, PARAMETER_LIMIT);
    explorer->from = NEW_ARRAY(arena, Word, explorer->layout->words);
    explorer->reached = NEW_ARRAY(arena, Word, explorer->layout->words);
    study_rows(explorer, arena);
    for (size_t i = 0; i < machine->assertions.count; i++) {
        explorer->stirs_at_rest =
            explorer->stirs_at_rest || expr_holds(machine->assertions.items[i]->claim, EXPR_QUERY);
    }
    if (slice->fidelity == FIDELITY_ROUGH) {
        explorer->run_effect = instance->runtime.effect;
        instance->runtime.effect = run_measured_effect;
        instance->runtime.announce = ANNOUNCEMENT;
    }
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

static void mark_claims(Explorer *explorer)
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
            set_mark(explorer->reached, holds ? mark_met(i) : mark_unmet(i));
        }
    }
}

/* A send that is refused as FULL is no overflow: the host keeps its event. That result would hide
 * a fault in the settling before it, but a tick makes the same settling and shows it. */
static bool try_move(Explorer *explorer, Move move, Visit visit, void *context)
{
    do {
        situation_unpack(explorer->layout, &explorer->instance, explorer->from);
        chooser_begin(explorer->chooser);
        explorer->call_load = (Load){0};
        explorer->overflowed = false;
        const fsmrt_result result = make_call(explorer, &move);
        raise_to(&explorer->load.repetitions, explorer->call_load.repetitions);
        raise_to(&explorer->load.transitions, explorer->call_load.transitions);
        explorer->steps += 1 + explorer->call_load.transitions;

        situation_pack(explorer->layout, &explorer->instance, explorer->reached);
        if (result == FSMRT_OVERFLOW || (result == FSMRT_RUNAWAY && explorer->overflowed)) {
            set_mark(explorer->reached, MARK_OVERFLOW);
        }
        if (result == FSMRT_RUNAWAY) {
            set_mark(explorer->reached, MARK_RUNAWAY);
        }
        if (move.kind != MOVE_TIMERS) {
            mark_claims(explorer);
        }
        if (!visit(context, &move, explorer->reached)) {
            explorer->chooser->length = 0;
            return false;
        }
    } while (chooser_next(explorer->chooser));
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
static bool try_events(Explorer *explorer, bool stirs, Visit visit, void *context)
{
    const EventList events = machine_of(explorer)->events;
    find_awaited(explorer);
    bool needs_unheard = stirs;
    for (size_t i = 0; i < events.count; i++) {
        const bool heard =
            stirs ? explorer->slice->cone->heard[i] : explorer->awaited[i] == explorer->expansion;
        if ((heard || needs_unheard) &&
            !try_move(explorer, (Move){MOVE_SEND, events.items[i], 0}, visit, context)) {
            return false;
        }
        needs_unheard = needs_unheard && heard;
    }
    return true;
}

bool explorer_expand(Explorer *explorer, const Word *situation, Visit visit, void *context)
{
    Instance *instance = &explorer->instance;
    copy_situation(explorer->from, situation, explorer->layout->words);
    situation_unpack(explorer->layout, instance, situation);
    if (instance->active[0] == 0) {
        return try_move(explorer, (Move){.kind = MOVE_START}, visit, context);
    }
    const uint8_t queue = instance->tables->extras.deferred_queue;
    const bool stirs =
        explorer->stirs_at_rest || (queue != FSMRT_NO_QUEUE && instance->waiting[queue] > 0);
    bool going = try_events(explorer, stirs, visit, context);
    if (explorer->slice->fidelity == FIDELITY_ROUGH) {
        return going && try_move(explorer, (Move){.kind = MOVE_TIMERS}, visit, context) &&
               try_move(explorer, (Move){.kind = MOVE_TICK}, visit, context);
    }
    for (size_t i = 0; going && i < explorer->ticks.count; i++) {
        const fsmrt_time length = explorer->ticks.items[i];
        if (length > 0 || stirs || explorer->polls) {
            going = try_move(explorer, (Move){MOVE_TICK, NULL, length}, visit, context);
        }
    }
    return going;
}
