/* Each walk has weights of its own for the actions, and leaves some out altogether. This is swarm
 * testing: a counter that one event raises and another resets never gets far if both are common. */
#include "verify/walk/random_host.h"

#include "analysis/walk.h"
#include "fsmrt_math.h"

enum { LONGEST_WALK = 4096, LONGEST_BURST = 300, MOST_REPEATS = 100000, LATEST_ASK = 7 };
/* Now and then it waits so many times the longest duration, for what counts periods. */
enum { FAR_AHEAD = 4096 };
enum { LONGEST_CYCLE = 4, MOST_CYCLES = 40, TRIES_TO_FIT = 3 };

static int64_t between(RandomHost *host, int64_t low, int64_t high)
{
    return fsmrt_random_i64(&host->generator, low, high);
}

static bool one_in(RandomHost *host, int64_t count)
{
    return between(host, 1, count) == 1;
}

/* From 0 to `most`, with each number of binary digits equally likely. */
static int64_t log_uniform(RandomHost *host, int64_t most)
{
    int64_t digits = 0;
    while (digits < 62 && most >> digits != 0) {
        digits++;
    }
    const int64_t top = ((int64_t)1 << between(host, 0, digits)) - 1;
    return between(host, fsmrt_min_i64((top + 1) / 2, most), fsmrt_min_i64(top, most));
}

static int64_t any_of(RandomHost *host, OrdinalList list)
{
    return list.count > 0 ? list.items[between(host, 0, (int64_t)list.count - 1)] : 0;
}

/* What some var of the same kind holds now, as a sequence number or a checksum would need. */
static int64_t held_value(RandomHost *host, bool is_float)
{
    const Machine *machine = host->machine;
    if (machine->fields.count == 0) {
        return 0;
    }
    const Field *field =
        machine->fields.items[between(host, 0, (int64_t)machine->fields.count - 1)];
    return (field->slot.type->kind == TYPE_FLOAT) == is_float
               ? ordinal_of(is_float, host->runner.instance.world.fields[field->index])
               : 0;
}

static int64_t any_number(RandomHost *host, bool is_float, Interval range)
{
    const int64_t choice = between(host, 0, 9);
    if (choice == 0) {
        return one_in(host, 2) ? range.low : range.high;
    }
    if (choice <= 2 && is_float && range.high < ORDINAL_INFINITY) {
        const float real = fsmrt_random_f32(&host->generator, ordinal_value(true, range.low).real,
                                            ordinal_value(true, range.high).real);
        return ordinal_of(true, (Value){.real = real});
    }
    if (choice <= 2) {
        return between(host, range.low, range.high);
    }
    const int64_t centre = choice <= 4 ? held_value(host, is_float)
                                       : any_of(host, is_float ? host->floats : host->integers);
    /* A step of 2^23 ordinals doubles a float. */
    const int64_t reach = is_float ? (int64_t)1 << 25 : fsmrt_add_i64(fsmrt_abs_i64(centre), 16);
    const int64_t offset = one_in(host, 2) ? between(host, 0, 1) : log_uniform(host, reach);
    return fsmrt_add_i64(centre, one_in(host, 2) ? offset : -offset);
}

static Value any_value(RandomHost *host, const Type *type, Interval range)
{
    if (type->kind == TYPE_ENUM) {
        return (Value){.integer = type->values[between(host, 0, (int64_t)type->members.count - 1)]};
    }
    const bool is_float = type->kind == TYPE_FLOAT;
    /* Many of a machine's constants are meant for other values, and lie outside this range. */
    for (int tries = 0; tries < TRIES_TO_FIT && interval_span(range) > 1; tries++) {
        const int64_t ordinal = any_number(host, is_float, range);
        if (ordinal >= range.low && ordinal <= range.high) {
            return ordinal_value(is_float, ordinal);
        }
    }
    return ordinal_value(is_float, between(host, range.low, range.high));
}

static Value value_for(RandomHost *host, const Slot *slot)
{
    return any_value(host, slot->type, interval_of_slot(slot));
}

static Value invent_draw(TraceRunner *runner, const Type *type, Interval ordinals)
{
    return any_value((RandomHost *)runner, type, ordinals);
}

static int64_t any_wait(RandomHost *host)
{
    const Instance *instance = &host->runner.instance;
    const fsmrt_time next = interpret_next_tick(&instance->call);
    const int64_t soonest = next == FSMRT_NEVER ? host->longest_time : next;
    switch (between(host, 0, 7)) {
    case 0:
        return 0;
    case 1:
    case 2:
        return soonest;
    case 3:
        return one_in(host, 2) ? soonest - 1 : between(host, 0, soonest);
    case 4:
        return any_of(host, host->times) + between(host, -1, 1);
    case 5:
        return host->period;
    default:
        return log_uniform(host, (one_in(host, 16) ? FAR_AHEAD : 4) * host->longest_time);
    }
}

/* A wait that is longer than the host's ticks, or that is taken at its usual rate, takes several.
 */
static void choose_tick(RandomHost *host, TraceStep *step)
{
    const int64_t wait = fsmrt_clamp_i64(any_wait(host), 0, UINT32_MAX);
    const int64_t length = host_tick_from(host->ticks, one_in(host, 8) ? host->period : wait);
    step->value.integer = length;
    step->times = length > 0 ? (uint32_t)fsmrt_clamp_i64(wait / length, 1, MOST_REPEATS) : 1;
    if (length == host->period && host->ticks.count == 0) {
        step->times = (uint32_t)fsmrt_min_i64(step->times, LONGEST_BURST);
    }
}

static TraceStep with_values(RandomHost *host, TraceStep step)
{
    switch (step.kind) {
    case TRACE_SET_INPUT:
        assert(step.field);
        step.value = value_for(host, &step.field->slot);
        break;
    case TRACE_SET_ANSWER: {
        const Slot slot = answer_slot(step.function);
        step.value = value_for(host, &slot);
        step.ask = one_in(host, 4) ? 2 + (uint32_t)log_uniform(host, LATEST_ASK) : 0;
        break;
    }
    case TRACE_SEND:
        step.arguments = NEW_ARRAY(&host->runner.memory, Value, step.event->parameters.count);
        for (size_t i = 0; i < step.event->parameters.count; i++) {
            step.arguments[i] = value_for(host, &step.event->parameters.items[i]);
        }
        break;
    case TRACE_TICK:
        choose_tick(host, &step);
        break;
    case TRACE_START:
        break;
    }
    return step;
}

/* The last action is the tick, which is never left out. */
static void choose_weights(RandomHost *host)
{
    const bool is_even = one_in(host, 3);
    const size_t last = host->actions.count - 1;
    uint32_t sum = 0;
    for (size_t i = 0; i < last; i++) {
        sum += is_even ? 4 : (uint32_t)log_uniform(host, 15);
        host->weights[i] = sum;
    }
    host->weights[last] = sum + 1 + (uint32_t)between(host, 0, sum);
    host->period = host_tick_from(host->ticks, 1 + log_uniform(host, host->longest_time));
}

static TraceStep any_action(RandomHost *host)
{
    const uint32_t drawn = (uint32_t)between(host, 1, host->weights[host->actions.count - 1]);
    size_t low = 0;
    for (size_t high = host->actions.count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        *(host->weights[middle] < drawn ? &low : &high) = middle + (host->weights[middle] < drawn);
    }
    return host->actions.items[low];
}

static void take_step(RandomHost *host, Trace *trace, TraceStep step)
{
    runner_step(&host->runner, &step);
    if (step.times > 0) {
        PUSH(&host->runner.memory, *trace, step);
    }
}

static void act(RandomHost *host, Trace *trace, TraceStep action)
{
    take_step(host, trace, with_values(host, action));
}

/* Does the last few steps again and again, with the same values. Chance alone would seldom keep up
 * a rhythm, such as a blow just before each stun wears off. */
static void repeat_cycle(RandomHost *host, Trace *trace, size_t first, uint64_t end)
{
    TraceRunner *runner = &host->runner;
    const size_t period = (size_t)between(host, 2, LONGEST_CYCLE);
    if (trace->count < first + period) {
        return;
    }
    const size_t start = trace->count - period;
    const size_t steps = period * (size_t)(1 + log_uniform(host, MOST_CYCLES));
    for (size_t i = 0; i < steps && !runner->has_broken && runner->work < end &&
                       !instance_finished(&runner->instance);
         i++) {
        TraceStep step = trace->items[start + i % period];
        step.action = 0;
        take_step(host, trace, step);
    }
}

static void set_everything(RandomHost *host, Trace *trace)
{
    for (size_t i = 0; host->actions.items[i].field || host->actions.items[i].function; i++) {
        act(host, trace, host->actions.items[i]);
    }
}

Trace random_host_walk(RandomHost *host, uint64_t work)
{
    TraceRunner *runner = &host->runner;
    const uint64_t end = runner->work + work;
    runner_reset(runner);
    choose_weights(host);
    Trace trace = {0};
    if (one_in(host, 2)) {
        set_everything(host, &trace);
    }
    act(host, &trace, (TraceStep){TRACE_START, .times = 1});
    const size_t after_start = trace.count;
    const bool cycles = one_in(host, 2);
    const int64_t length = 8 + log_uniform(host, LONGEST_WALK);
    for (int64_t i = 0; i < length && runner->has_started && !runner->has_broken &&
                        !runner->is_spoilt && runner->work < end;
         i++) {
        const TraceStep action = any_action(host);
        const bool bursts = action.kind == TRACE_SEND && one_in(host, 16);
        for (int64_t left = bursts ? log_uniform(host, LONGEST_BURST) : 0;
             left >= 0 && !runner->has_broken && runner->work < end; left--) {
            act(host, &trace, action);
        }
        if (cycles && one_in(host, 4)) {
            repeat_cycle(host, &trace, after_start, end);
        }
        /* A finished machine has nothing more to show but what its next few calls do. */
        i += instance_finished(&runner->instance) ? length / 4 : 0;
    }
    return trace;
}

typedef struct ConstantFinder {
    Walker walker;
    Arena *arena;
    RandomHost *host;
} ConstantFinder;

static void note_time(ConstantFinder *finder, int64_t time)
{
    RandomHost *host = finder->host;
    time = fsmrt_clamp_i64(time, 0, UINT32_MAX);
    PUSH(finder->arena, host->times, time);
    host->longest_time = fsmrt_max_i64(host->longest_time, time);
}

static void note_constant(Walker *walker, const Expr *node)
{
    ConstantFinder *finder = (ConstantFinder *)walker;
    RandomHost *host = finder->host;
    const TypeKind kind = node->type->kind;
    if (node->kind == EXPR_DT) { /* it is in seconds, whatever the clock */
        note_time(finder, 1000000 / host->machine->clock_us);
    } else if (node->kind == EXPR_CONSTANT && kind == TYPE_FLOAT) {
        PUSH(finder->arena, host->floats, ordinal_of(true, node->value));
    } else if (node->kind == EXPR_CONSTANT && kind != TYPE_BOOL) {
        PUSH(finder->arena, host->integers, node->value.integer);
        if (kind == TYPE_TIME) {
            note_time(finder, node->value.integer);
        }
    }
}

static void find_constants(RandomHost *host, Arena *arena)
{
    const Machine *machine = host->machine;
    ConstantFinder finder = {{.node = note_constant}, arena, host};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&finder.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        walk_expr(&finder.walker, machine->assertions.items[i]->claim);
        if (machine->assertions.items[i]->kind == ASSERT_WITHIN) {
            note_time(&finder, machine->assertions.items[i]->deadline);
        }
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        walk_expr(&finder.walker, machine->assumptions.items[i]->claim);
    }
}

static void list_actions(RandomHost *host, Arena *arena)
{
    const Machine *machine = host->machine;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (field->is_input && field->slot.type->kind != TYPE_OPAQUE) {
            PUSH(arena, host->actions, ((TraceStep){TRACE_SET_INPUT, .field = field, .times = 1}));
        }
    }
    for (size_t i = 0; i < machine->functions.count; i++) {
        const Function *function = machine->functions.items[i];
        if (has_answer(function)) {
            PUSH(arena, host->actions,
                 ((TraceStep){TRACE_SET_ANSWER, .function = function, .times = 1}));
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (!event->is_private) {
            PUSH(arena, host->actions, ((TraceStep){TRACE_SEND, .event = event, .times = 1}));
        }
    }
    PUSH(arena, host->actions, ((TraceStep){TRACE_TICK, .times = 1}));
    host->weights = NEW_ARRAY(arena, uint32_t, host->actions.count);
}

void random_host_init(RandomHost *host, Arena *arena, const Machine *machine, ClaimList claims,
                      HostTicks ticks, uint32_t seed)
{
    *host = (RandomHost){.machine = machine, .ticks = ticks, .generator = seed, .longest_time = 1};
    runner_init(&host->runner, arena, machine, claims);
    host->runner.invent_draw = invent_draw;
    find_constants(host, arena);
    list_actions(host, arena);
}
