/* Shrinks a trace that breaks a claim, by trying smaller ones and keeping each that still does. It
 * deletes runs of steps, joins ticks, and moves lengths and values toward the plainest. */
#include "verify/walk/trace.h"

#include "fsmrt_math.h"
#include "sim/text.h"
#include "verify/report/replay.h"

#include <math.h>

/* The work is in the units of TraceRunner.work, and takes about a second. */
enum { SHRINKING_WORK = 5000000, SHRINKING_ROUNDS = 3 };

typedef struct Shrinker {
    TraceRunner runner;
    Arena *arena;
    HostTicks host;
    Trace best;
    Trace candidate; /* with room for as many steps as the first trace */
    bool has_improved;
} Shrinker;

static bool has_work_left(const Shrinker *shrinker)
{
    return shrinker->runner.work < SHRINKING_WORK;
}

/* Makes the candidate the best trace without `count` steps from `first`. */
static TraceStep *propose(Shrinker *shrinker, size_t first, size_t count)
{
    const Trace best = shrinker->best;
    memcpy(shrinker->candidate.items, best.items, first * sizeof(TraceStep));
    memcpy(&shrinker->candidate.items[first], &best.items[first + count],
           (best.count - first - count) * sizeof(TraceStep));
    shrinker->candidate.count = best.count - count;
    shrinker->runner.work += best.count / 8;
    return shrinker->candidate.items;
}

/* If the candidate breaks the claim, it becomes the best, cut off where it does. */
static bool try_candidate(Shrinker *shrinker)
{
    TraceRunner *runner = &shrinker->runner;
    runner_reset(runner);
    Trace run = {shrinker->candidate.items, 0};
    for (size_t i = 0; i < shrinker->candidate.count && !runner->has_broken; i++) {
        TraceStep step = shrinker->candidate.items[i];
        runner_step(runner, &step);
        if (step.times > 0) {
            run.items[run.count++] = step;
        }
    }
    if (!runner->has_broken) {
        return false;
    }
    for (size_t i = 0; i < run.count; i++) {
        const TraceDrawList draws = run.items[i].draws; /* the next reset frees them */
        run.items[i].draws = (TraceDrawList){0};
        for (size_t d = 0; d < draws.count; d++) {
            PUSH(shrinker->arena, run.items[i].draws, draws.items[d]);
        }
    }
    shrinker->candidate = shrinker->best;
    shrinker->best = run;
    shrinker->has_improved = true;
    return true;
}

static void delete_steps(Shrinker *shrinker)
{
    for (size_t size = (shrinker->best.count + 1) / 2; size > 0; size -= size > 4 ? size / 2 : 1) {
        for (size_t first = 0; first + size <= shrinker->best.count && has_work_left(shrinker);) {
            (void)propose(shrinker, first, size);
            first += try_candidate(shrinker) ? 0 : (size > 4 ? size : 1);
        }
    }
}

static bool is_tick(const Shrinker *shrinker, size_t place)
{
    return place < shrinker->best.count && shrinker->best.items[place].kind == TRACE_TICK;
}

/* Tries one tick in place of the `count` steps from `place`, which are ticks. */
static bool join_ticks(Shrinker *shrinker, size_t place, size_t count)
{
    const TraceStep *ticks = &shrinker->best.items[place];
    int64_t length = 0;
    uint32_t times = 0;
    for (size_t i = 0; i < count; i++) {
        length += ticks[i].value.integer * ticks[i].times;
        times += ticks[i].times;
    }
    const bool as_one = host_has_tick(shrinker->host, length);
    if (times == 1 ||
        (!as_one && (count == 1 || ticks[0].value.integer != ticks[1].value.integer))) {
        return false;
    }
    TraceStep *joined = &propose(shrinker, place + 1, count - 1)[place];
    joined->value.integer = as_one ? length : joined->value.integer;
    joined->times = as_one ? 1 : times;
    return try_candidate(shrinker);
}

/* Which number of a step is being made smaller: an argument's place, or one of these. */
enum { STEP_VALUE = PARAMETER_LIMIT, STEP_TIMES };

static bool try_value(Shrinker *shrinker, size_t place, size_t which, Value value)
{
    if (place >= shrinker->best.count || !has_work_left(shrinker)) {
        return false;
    }
    TraceStep *step = &propose(shrinker, 0, 0)[place];
    if (which == STEP_TIMES) {
        step->times = (uint32_t)value.integer;
    } else if (which == STEP_VALUE) {
        step->value = value;
    } else {
        const size_t count = step->event->parameters.count;
        step->arguments = memcpy(NEW_ARRAY(shrinker->arena, Value, count), step->arguments,
                                 count * sizeof(Value));
        step->arguments[which] = value;
    }
    return (step->kind != TRACE_TICK || host_has_tick(shrinker->host, step->value.integer)) &&
           try_candidate(shrinker);
}

/* It stops once the trace has lost a step, since `place` may then be another's. */
static void bisect(Shrinker *shrinker, size_t place, size_t which, int64_t now, int64_t plainest)
{
    const size_t count = shrinker->best.count;
    if (now == plainest || try_value(shrinker, place, which, (Value){.integer = plainest})) {
        return;
    }
    for (int64_t fails = plainest;
         fsmrt_magnitude(now - fails) > 1 && shrinker->best.count == count;) {
        const int64_t middle = fails + (now - fails) / 2;
        *(try_value(shrinker, place, which, (Value){.integer = middle}) ? &now : &fails) = middle;
    }
}

/* Tries the float with one significant digit, then two, and so on. */
static void round_off(Shrinker *shrinker, size_t place, size_t which, float now, Interval range)
{
    for (int digits = 0; digits < 7 && isfinite(now); digits++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.*e", digits, (double)now);
        const Value rounded = {.real = strtof(text, NULL)};
        const int64_t ordinal = ordinal_of(true, rounded);
        if (fsmrt_equal_f32(rounded.real, now) || (ordinal >= range.low && ordinal <= range.high &&
                                                   try_value(shrinker, place, which, rounded))) {
            return;
        }
    }
}

static void simplify_value(Shrinker *shrinker, size_t place, size_t which, Value now,
                           const Slot *slot)
{
    const Interval range = interval_of_slot(slot);
    const Value plainest = plainest_value(slot->type, range);
    if (slot->type->kind == TYPE_INTEGER || slot->type->kind == TYPE_TIME) {
        bisect(shrinker, place, which, now.integer, plainest.integer);
    } else if (!same_value(slot->type, now, plainest) &&
               !try_value(shrinker, place, which, plainest) && slot->type->kind == TYPE_FLOAT) {
        round_off(shrinker, place, which, now.real, range);
    }
}

static void simplify_step(Shrinker *shrinker, size_t place)
{
    const size_t count = shrinker->best.count;
    const TraceStep step = shrinker->best.items[place];
    switch (step.kind) {
    case TRACE_SET_INPUT:
    case TRACE_SET_ANSWER: {
        const Slot slot = step.field ? step.field->slot : answer_slot(step.function);
        simplify_value(shrinker, place, STEP_VALUE, step.value, &slot);
        break;
    }
    case TRACE_SEND:
        for (size_t i = 0; i < step.event->parameters.count && shrinker->best.count == count; i++) {
            simplify_value(shrinker, place, i, step.arguments[i], &step.event->parameters.items[i]);
        }
        break;
    case TRACE_TICK:
        bisect(shrinker, place, STEP_TIMES, step.times, 1);
        if (shrinker->best.count == count) {
            bisect(shrinker, place, STEP_VALUE, step.value.integer,
                   host_tick_from(shrinker->host, 0));
        }
        break;
    case TRACE_START:
        break;
    }
}

static void join_all_ticks(Shrinker *shrinker)
{
    for (size_t i = 0; i < shrinker->best.count && has_work_left(shrinker);) {
        const bool joined =
            is_tick(shrinker, i) && ((is_tick(shrinker, i + 1) && join_ticks(shrinker, i, 2)) ||
                                     join_ticks(shrinker, i, 1));
        i += joined ? 0 : 1;
    }
}

/* Plainer values may let more steps go, so there are a few rounds. Values are not simplified until
 * nothing changes, since two of them can creep down in turn for a very long time. */
static void shrink(Shrinker *shrinker)
{
    for (int round = 0; round < SHRINKING_ROUNDS && shrinker->has_improved; round++) {
        do {
            shrinker->has_improved = false;
            delete_steps(shrinker);
            join_all_ticks(shrinker);
        } while (shrinker->has_improved);
        for (size_t i = 0; i < shrinker->best.count && has_work_left(shrinker); i++) {
            simplify_step(shrinker, i);
        }
    }
    delete_steps(shrinker);
}

static void add_changed_answers(Buffer *out, const Machine *machine, Trace changed)
{
    for (size_t i = 0; i < changed.count; i++) {
        const TraceStep *step = &changed.items[i];
        if (step->action > 0) {
            text_cue(out, (Cue){.actions = step->action});
            text_setting(out, machine, NULL, step->function, step->value);
        }
    }
}

/* The trace is run once more, to learn at which actions its answers change. */
static Witness write_script(Arena *arena, TraceRunner *runner, Trace trace)
{
    const Machine *machine = runner->slice->cone->machine;
    runner_reset(runner);
    Witness witness = {0};
    Buffer setup = {0};
    for (const TraceStep *step = trace.items; step < trace.items + trace.count; step++) {
        TraceStep copy = *step;
        runner_step(runner, &copy);
        if (step->field || step->function) {
            if (step->ask == 0) {
                text_setting(&setup, machine, step->field, step->function, step->value);
            }
            continue;
        }
        add_changed_answers(&setup, machine, runner->changed);
        for (size_t i = 0; i < step->draws.count; i++) {
            text_choice(&setup, machine, step->draws.items[i].type, step->draws.items[i].value);
        }
        Buffer call = {0};
        text_host_call(&call, machine, step->event, step->arguments,
                       step->kind == TRACE_TICK ? step->value.integer : -1);
        const ScriptStep written = {buffer_finish(&setup, arena), buffer_finish(&call, arena),
                                    step->times};
        PUSH(arena, witness.path, written);
        witness.calls_to_break += step->times;
    }
    buffer_free(&setup);
    return witness;
}

static void conclude_broken(Arena *arena, Claim *claim, Engine engine, Trace trace,
                            const char *script)
{
    claim->verdict = VERDICT_BROKEN;
    claim->engine = engine;
    claim->script = script;
    claim->is_final = claim->is_vacuity_check;
    for (size_t i = 0; i < trace.count; i++) {
        const TraceStep *step = &trace.items[i];
        claim->calls += step->field || step->function ? 0 : step->times;
        if (step->kind == TRACE_TICK) {
            PUSH(arena, claim->ticks_used, (fsmrt_time)step->value.integer);
        }
    }
}

bool break_by_trace(Arena *arena, const Machine *machine, HostTicks host, Claim *claim,
                    Engine engine, Trace trace)
{
    Arena scratch = {0};
    Shrinker shrinker = {.arena = &scratch,
                         .host = host,
                         .best = {NEW_ARRAY(&scratch, TraceStep, trace.count), trace.count},
                         .candidate = {NEW_ARRAY(&scratch, TraceStep, trace.count), 0}};
    memcpy(shrinker.best.items, trace.items, trace.count * sizeof(TraceStep));
    runner_init(&shrinker.runner, &scratch, machine, (ClaimList){&claim, 1});
    (void)propose(&shrinker, 0, 0);
    bool breaks = try_candidate(&shrinker);
    const char *script = NULL;
    if (breaks && !claim->is_vacuity_check) {
        shrink(&shrinker);
        Witness witness = write_script(&scratch, &shrinker.runner, shrinker.best);
        script = replay_witness(arena, machine, claim, &witness);
        breaks = script != NULL;
    }
    if (breaks) {
        conclude_broken(arena, claim, engine, shrinker.best, script);
    }
    runner_free(&shrinker.runner);
    arena_free(&scratch);
    return breaks;
}
