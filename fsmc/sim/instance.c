/* Gives the runtime what generated C would: an instance's memory, its guards and its effects. */
#include "sim/instance.h"

#include "fsmrt_math.h"

#include <string.h>

static const Machine *machine_of(const Instance *instance)
{
    return instance->tables->machine;
}

bool instance_in(const Instance *instance, const State *state)
{
    const uint32_t leaf = instance->active[instance->tables->places.items[state->index].region];
    return leaf != 0 && state->index <= leaf && leaf <= state->last;
}

static bool world_active(World *world, const State *state)
{
    return instance_in((const Instance *)world, state);
}

fsmrt_time instance_time_left(const Instance *instance, const Event *event)
{
    return instance->call.left[instance->tables->event_timers[event->index]];
}

static Value world_time(World *world, const Expr *read)
{
    const Instance *instance = (const Instance *)world;
    if (read->kind == EXPR_TIMER) {
        return (Value){.integer = instance_time_left(instance, read->event)};
    }
    const size_t stopwatch = instance->tables->state_stopwatches[read->state->index];
    assert(stopwatch != NO_STOPWATCH);
    return (Value){.integer = instance->stopwatches[stopwatch]};
}

bool instance_breaks(Instance *instance, const Assertion *assumption)
{
    return (!assumption->state->parent || instance_in(instance, assumption->state)) &&
           !evaluate(&instance->world, assumption->claim).integer;
}

static void notify(Instance *instance, const Notice *notice)
{
    if (instance->notify) {
        instance->notify(instance, notice);
    }
}

static const Message *compose(const Instance *instance, Message *message, const Event *event,
                              const Value *arguments)
{
    memset(message, 0, instance->runtime.event_size);
    message->id = (uint32_t)event->index;
    for (size_t i = 0; i < event->parameters.count; i++) {
        message->arguments[i] = arguments[i];
    }
    return message;
}

static void start_timer(Instance *instance, size_t timer, Value duration)
{
    interpret_start_timer(&instance->call, timer, (fsmrt_time)duration.integer);
}

static void world_perform(World *world, const Statement *statement, const Value *values)
{
    Instance *instance = (Instance *)world;
    const Event *event = statement->event;
    if (instance->performed) {
        instance->performed(instance, statement, values);
    }
    switch (statement->kind) {
    case STATEMENT_ACTION:
        notify(instance,
               &(Notice){NOTICE_CALL, .action = statement->function, .arguments = values});
        break;
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
        interpret_enqueue(&instance->call,
                          statement->kind == STATEMENT_RAISE ? 0 : instance->runtime.sent_queue,
                          compose(instance, instance->outgoing, event, values));
        break;
    case STATEMENT_SEND_AFTER:
        start_timer(instance, instance->tables->event_timers[event->index], values[0]);
        break;
    case STATEMENT_CANCEL:
        if (event->delayed) {
            interpret_stop_timer(&instance->call, instance->tables->event_timers[event->index]);
        }
        break;
    case STATEMENT_ASSERT:
        notify(instance, &(Notice){NOTICE_BROKEN, .assertion = statement->assertion});
        break;
    case STATEMENT_ASSIGN:
    case STATEMENT_IF:
    case STATEMENT_LET:
        break; /* the evaluator's own */
    }
}

/* The instance of a call, ready to evaluate with the event in hand. */
static Instance *instance_of(const fsmrt_call *call)
{
    Instance *instance = call->self;
    instance->world.arguments = ((const Message *)call->event)->arguments;
    return instance;
}

static unsigned run_guard(const fsmrt_call *call, unsigned id)
{
    Instance *instance = instance_of(call);
    const Guard *guard = &instance->tables->guards.items[id];
    const bool condition = guard->condition
                               ? evaluate(&instance->world, guard->condition).integer != 0
                               : interpret_is_due(call, guard->timer);
    bool held = guard->held_by.count > 0;
    for (size_t i = 0; held && i < guard->held_by.count; i++) {
        held = instance_in(instance, guard->held_by.items[i]);
    }
    const unsigned answer = fsmrt_unless_held(condition, held);
    if (instance->tried) {
        instance->tried(instance, guard, answer);
    }
    return answer;
}

static fsmrt_result begin_step(fsmrt_call *call, unsigned trigger)
{
    Instance *instance = call->self;
    const EventList *events = &machine_of(instance)->events;
    const size_t id = (size_t)trigger - FSMRT_ON_FIRST_EVENT;
    instance->selecting(instance, id < events->count ? events->items[id] : NULL);
    return FSMRT_UNFUSED;
}

void instance_report_steps(Instance *instance)
{
    instance->runtime.fused = begin_step;
}

static void hold(Instance *instance, const Op *op)
{
    World *world = &instance->world;
    const bool condition = evaluate(world, op->reaction->branches.items[0]->guard).integer != 0;
    const bool starts = condition && !instance->call.running[op->timer];
    interpret_hold(&instance->call, op->timer, condition,
                   starts ? (fsmrt_time)evaluate(world, op->reaction->duration).integer : 0);
}

static void trace(Instance *instance, const Op *op)
{
    const Machine *machine = machine_of(instance);
    const Message *message = instance->call.event;
    switch (op->trace) {
    case FSMRT_TRACE_EVENT:
        if (message->id < machine->events.count) {
            notify(instance, &(Notice){NOTICE_EVENT, .event = machine->events.items[message->id],
                                       .arguments = message->arguments});
        }
        break;
    case FSMRT_TRACE_TRANSITION:
        notify(instance,
               &(Notice){NOTICE_TRANSITION, .transition = machine->transitions.items[op->subject]});
        break;
    case FSMRT_TRACE_ENTER:
    case FSMRT_TRACE_EXIT:
        notify(instance, &(Notice){op->trace == FSMRT_TRACE_ENTER ? NOTICE_ENTER : NOTICE_EXIT,
                                   .state = machine->states.items[op->subject + 1]});
        break;
    }
}

/* Time passes only between steps, so the active leaves and their ancestors are all that count. */
static void advance_stopwatches(Instance *instance, fsmrt_time stride)
{
    const Tables *tables = instance->tables;
    for (size_t region = 0; region < tables->extras.regions; region++) {
        for (uint32_t state = instance->active[region];
             state != 0 && tables->places.items[state].region == region;
             state = tables->states.items[state].parent) {
            const size_t place = tables->state_stopwatches[state];
            if (place != NO_STOPWATCH) {
                instance->stopwatches[place] = fsmrt_count_up(instance->stopwatches[place], stride);
            }
        }
    }
}

static void advance_deadlines(Instance *instance, fsmrt_time stride)
{
    for (size_t i = 0; i < instance->deadlines.count; i++) {
        const Assertion *claim = instance->deadlines.items[i];
        int64_t *waited = &instance->waited[claim->index];
        if (*waited == NOT_WAITING || *waited > claim->deadline) {
            continue;
        }
        *waited = fsmrt_min_i64(*waited + stride, claim->deadline + 1);
        if (*waited > claim->deadline) {
            notify(instance, &(Notice){NOTICE_BROKEN, .assertion = claim});
        }
    }
}

static void pass_time(fsmrt_call *call, fsmrt_time stride)
{
    Instance *instance = call->self;
    instance->passed += stride;
    instance->now += stride;
    if (instance->tables->stopwatches.count > 0) {
        advance_stopwatches(instance, stride);
    }
    advance_deadlines(instance, stride);
}

static void note_settled(fsmrt_call *call)
{
    Instance *instance = call->self;
    instance->is_peeking = true;
    for (size_t i = 0; i < instance->deadlines.count; i++) {
        const Assertion *claim = instance->deadlines.items[i];
        int64_t *waited = &instance->waited[claim->index];
        if (evaluate(&instance->world, claim->claim).integer) {
            *waited = NOT_WAITING;
        } else if (*waited == NOT_WAITING && instance_in(instance, claim->state)) {
            *waited = 0;
        }
    }
    instance->is_peeking = false;
    if (instance->settled) {
        instance->settled(instance);
    }
}

double instance_tick_share(const Instance *instance)
{
    return instance->passed > 0 ? (double)instance->passed / instance->call.elapsed : 0;
}

static void run_effect(fsmrt_call *call, unsigned id)
{
    Instance *instance = instance_of(call);
    const Effect *effect = &instance->tables->effects.items[id];
    if (instance->pulse) {
        instance->pulse(instance);
    }
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        switch (op->kind) {
        case OP_BLOCK:
            execute(&instance->world, op->block);
            break;
        case OP_START_TIMER:
            start_timer(instance, op->timer, evaluate(&instance->world, op->reaction->duration));
            break;
        case OP_STOP_TIMER:
            interpret_stop_timer(&instance->call, op->timer);
            break;
        case OP_HOLD:
            hold(instance, op);
            break;
        case OP_RESET_STOPWATCH:
            instance->stopwatches[op->timer] = 0;
            break;
        case OP_TRACE:
            trace(instance, op);
            break;
        }
    }
}

static size_t message_size(const Machine *machine)
{
    size_t most = 0;
    for (size_t i = 0; i < machine->events.count; i++) {
        const size_t count = machine->events.items[i]->parameters.count;
        most = count > most ? count : most;
    }
    return sizeof(Message) + most * sizeof(Value);
}

void instance_init(Instance *instance, Arena *arena, const Tables *tables)
{
    const Machine *machine = tables->machine;
    const size_t size = message_size(machine);
    *instance = (Instance){
        .world = {.fields = NEW_ARRAY(arena, Value, machine->fields.count),
                  .locals = NEW_ARRAY(arena, Value, machine->locals.count),
                  .active = world_active,
                  .time = world_time,
                  .perform = world_perform},
        .tables = tables,
        .runtime = tables->runtime,
        .stopwatches = NEW_ARRAY(arena, fsmrt_time, tables->stopwatches.count),
        .waited = NEW_ARRAY(arena, int64_t, machine->assertions.count),
        .incoming = arena_allocate(arena, 1, size),
        .outgoing = arena_allocate(arena, 1, size),
    };
    fsmrt_tables *runtime = &instance->runtime;
    runtime->guard = run_guard;
    runtime->effect = run_effect;
    runtime->event_size = (unsigned)size;
    instance->call =
        interpret_new_call(arena, runtime, instance, &instance->status, instance->waiting);
    instance->call.event = instance->incoming;
    instance->call.on_time = pass_time;
    instance->call.on_settled = note_settled;
    instance->active = instance->call.active;
    instance->memory = instance->call.memory;
    for (size_t i = 0; i < machine->fields.count; i++) {
        instance->world.fields[i] = machine->fields.items[i]->initial;
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        instance->waited[i] = NOT_WAITING;
        if (machine->assertions.items[i]->kind == ASSERT_WITHIN) {
            PUSH(arena, instance->deadlines, machine->assertions.items[i]);
        }
    }
}

fsmrt_result instance_start(Instance *instance)
{
    return interpret_start(&instance->call);
}

fsmrt_result instance_stop(Instance *instance)
{
    for (size_t i = 0; i < instance->deadlines.count; i++) {
        instance->waited[instance->deadlines.items[i]->index] = NOT_WAITING;
    }
    return interpret_stop(&instance->call);
}

fsmrt_result instance_send(Instance *instance, const Event *event, const Value *arguments)
{
    return interpret_dispatch(&instance->call,
                              compose(instance, instance->incoming, event, arguments));
}

void instance_send_inside(Instance *instance, const Event *event, const Value *arguments)
{
    const void *in_hand = instance->call.event;
    (void)interpret_dispatch(&instance->call,
                             compose(instance, instance->outgoing, event, arguments));
    instance->call.event = in_hand;
}

size_t instance_deferred_count(const Instance *instance)
{
    const unsigned queue = instance->tables->extras.deferred_queue;
    return queue != FSMRT_NO_QUEUE ? instance->waiting[queue] : 0;
}

static Message *deferred_at(const Instance *instance, size_t place)
{
    return (void *)fsmrt_queued(&instance->call, instance->tables->extras.deferred_queue,
                                (unsigned)place);
}

const Message *instance_deferred(const Instance *instance, size_t place)
{
    return deferred_at(instance, place);
}

bool instance_defer(Instance *instance, const Event *event, const Value *arguments)
{
    const unsigned queue = instance->tables->extras.deferred_queue;
    if (queue == FSMRT_NO_QUEUE || instance->waiting[queue] == instance->runtime.queue_size) {
        return false;
    }
    (void)compose(instance, deferred_at(instance, instance->waiting[queue]++), event, arguments);
    return true;
}

fsmrt_result instance_tick(Instance *instance, fsmrt_time elapsed)
{
    instance->passed = 0;
    if (elapsed != instance->call.elapsed) {
        instance->call.elapsed = elapsed;
        instance->world.dt = fsmrt_seconds(elapsed, (uint64_t)machine_of(instance)->clock_us);
    }
    const fsmrt_result result = interpret_tick(&instance->call, elapsed);
    /* Time stops for a machine that has finished, but not for those who wait on it. */
    instance->now += elapsed - instance->passed;
    advance_deadlines(instance, elapsed - instance->passed);
    return result;
}

bool instance_running(const Instance *instance)
{
    return (instance->status & FSMRT_STATUS_RUNNING) != 0;
}

bool instance_finished(const Instance *instance)
{
    return fsmrt_has_finished(instance->status, instance->active[0]);
}

size_t instance_regions(const Instance *instance)
{
    return instance->tables->extras.regions;
}

const State *instance_leaf(const Instance *instance, size_t region)
{
    const uint32_t leaf = instance->active[region];
    return leaf == 0 ? NULL : machine_of(instance)->states.items[leaf];
}
