/* Runs traces. This is the fast path for walking and shrinking; a script is confirmed elsewhere. */
#include "verify/walk/trace.h"

static Value answer(World *world, const Function *function, const Value *arguments)
{
    (void)arguments;
    TraceRunner *runner = (TraceRunner *)world;
    if (runner->tallies) {
        AskTally *tally = &runner->tallies[function->index];
        tally->asks++;
        for (size_t i = 0; i < runner->waiting.count && runner->actions > tally->actions; i++) {
            TraceStep *step = &runner->waiting.items[i];
            if (step->function->index == function->index && step->ask == tally->asks) {
                runner->answers[function->index] = step->value;
                step->action = runner->actions;
            }
        }
        tally->actions = runner->actions;
    }
    return runner->answers[function->index];
}

/* The tables share effects that look alike, so a draw may come from another site than expected. */
static const TraceDraw *take_offered(TraceRunner *runner, const Expr *call, Interval ordinals)
{
    for (int any_site = 0; any_site < 2; any_site++) {
        for (size_t i = runner->first_undrawn; i < runner->offered.count; i++) {
            const TraceDraw *draw = &runner->offered.items[i];
            const int64_t ordinal = ordinal_of(draw->type->kind == TYPE_FLOAT, draw->value);
            const bool fits = draw->type->kind == call->type->kind && ordinal >= ordinals.low &&
                              ordinal <= ordinals.high;
            if (!runner->is_drawn[i] && (any_site ? fits
                                                  : draw->site.source == call->span.source &&
                                                        draw->site.start == call->span.start)) {
                runner->is_drawn[i] = true;
                runner->first_undrawn += i == runner->first_undrawn ? 1 : 0;
                return draw;
            }
            runner->work += i % 16 == 15 ? 1 : 0;
        }
    }
    return NULL;
}

static Value draw(World *world, const Expr *call, Value a, Value b)
{
    TraceRunner *runner = (TraceRunner *)world;
    const bool is_float = call->type->kind == TYPE_FLOAT;
    const Interval ordinals = interval_of_draw(is_float, a, b);
    Value value = ordinal_value(is_float, ordinals.low);
    const TraceDraw *offered = take_offered(runner, call, ordinals);
    if (offered) {
        value = offered->value;
    } else if (runner->invent_draw) {
        value = runner->invent_draw(runner, call->type, ordinals);
    }
    value = clamp_draw(is_float, value, a, b);
    PUSH(&runner->memory, runner->drawn, ((TraceDraw){call->span, call->type, value}));
    return value;
}

static void note_broken(TraceRunner *runner, size_t claim)
{
    if (runner->is_spoilt) {
        return;
    }
    runner->is_broken[claim] = true;
    runner->has_broken = runner->has_broken || runner->is_watched[claim];
}

static void cover(TraceRunner *runner, bool *flag)
{
    runner->newly_covered += *flag ? 0 : 1;
    *flag = true;
}

static void take_notice(Instance *instance, const Notice *notice)
{
    TraceRunner *runner = (TraceRunner *)instance;
    runner->has_overflowed = (instance->status & FSMRT_STATUS_OVERFLOW) != 0;
    runner->work += notice->kind == NOTICE_TRANSITION || notice->kind == NOTICE_EVENT ? 1 : 0;
    if (runner->work > runner->work_limit) {
        runner->is_spoilt = true;
        for (size_t timer = 0; timer < instance->runtime.timers; timer++) {
            interpret_stop_timer(&instance->call, timer);
        }
    } else if (notice->kind == NOTICE_CALL) {
        runner->actions++;
    } else if (notice->kind == NOTICE_BROKEN) {
        note_broken(runner, notice->assertion->index);
    } else if (notice->kind == NOTICE_ENTER && runner->coverage) {
        cover(runner, &runner->coverage->entered[notice->state->index]);
    } else if (notice->kind == NOTICE_TRANSITION && runner->coverage) {
        const Transition *original =
            runner->slice->original_transitions.items[notice->transition->index];
        cover(runner, &runner->coverage->taken[original->index]);
    }
}

void runner_init(TraceRunner *runner, Arena *arena, const Machine *machine, ClaimList claims)
{
    Cone *cone = cone_new(arena, machine);
    cone_add_all_regions(cone);
    AssertionList assertions = {0};
    for (size_t i = 0; i < claims.count && claims.items[i]->assertion; i++) {
        PUSH(arena, assertions, claims.items[i]->assertion);
    }
    *runner = (TraceRunner){.slice = slice_build(arena, cone, assertions, PRECISION_WHOLE),
                            .claims = claims,
                            .step_work = MOST_STEP_WORK,
                            .is_watched = NEW_ARRAY(arena, bool, claims.count)};
    for (size_t i = 0; i < claims.count; i++) {
        assert(claim_is_safety(claims.items[i]));
        runner->is_watched[i] = true;
    }
    runner_reset(runner);
}

void runner_reset(TraceRunner *runner)
{
    const Machine *machine = runner->slice->cone->machine;
    arena_clear(&runner->memory);
    instance_init(&runner->instance, &runner->memory, runner->slice->tables);
    runner->instance.world.query = answer;
    runner->instance.world.random = draw;
    runner->instance.notify = take_notice;
    runner->answers = initial_answers(&runner->memory, machine);
    runner->is_broken = NEW_ARRAY(&runner->memory, bool, runner->claims.count);
    runner->waiting = runner->changed = (Trace){0};
    runner->has_broken = runner->has_started = runner->is_spoilt = false;
    runner->work += machine->fields.count / 8 + 1;
}

void runner_free(TraceRunner *runner)
{
    arena_free(&runner->memory);
}

/* Whether the assumptions allow a call now. */
static bool begin_call(TraceRunner *runner)
{
    const Machine *machine = runner->slice->tables->machine;
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        if (instance_breaks(&runner->instance, machine->assumptions.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        if (is_assumption_in_force(&runner->instance, machine->assertions.items[i])) {
            note_broken(runner, i);
        }
    }
    runner->has_overflowed = false;
    runner->actions = 0;
    if (runner->waiting.count > 0) {
        const size_t functions = runner->slice->cone->machine->functions.count;
        runner->tallies = NEW_ARRAY(&runner->memory, AskTally, functions);
    }
    return true;
}

static void end_call(TraceRunner *runner, fsmrt_result result)
{
    Instance *instance = &runner->instance;
    for (size_t i = 0; i < runner->claims.count; i++) {
        const Claim *claim = runner->claims.items[i];
        bool is_broken = result_breaks(claim->kind, result, runner->has_overflowed);
        if (runner->is_watched[i] && claim_is(claim, ASSERT_ALWAYS)) {
            const Assertion *assertion = instance->tables->machine->assertions.items[i];
            is_broken = instance_in(instance, assertion->state) &&
                        !evaluate(&instance->world, assertion->claim).integer;
        }
        if (is_broken) {
            note_broken(runner, i);
        }
    }
    if (runner->tallies) {
        runner->changed = runner->waiting;
        runner->waiting = (Trace){0};
        runner->tallies = NULL;
    }
}

static fsmrt_result make_call(TraceRunner *runner, const TraceStep *step)
{
    Instance *instance = &runner->instance;
    if (step->kind == TRACE_START) {
        runner->has_started = true;
        return instance_start(instance);
    }
    return step->kind == TRACE_SEND ? instance_send(instance, step->event, step->arguments)
                                    : instance_tick(instance, (fsmrt_time)step->value.integer);
}

void runner_step(TraceRunner *runner, TraceStep *step)
{
    runner->work++;
    runner->changed = (Trace){0};
    if (step->ask > 0) {
        PUSH(&runner->memory, runner->waiting, *step);
        return;
    }
    if (step->kind == TRACE_SET_INPUT || step->kind == TRACE_SET_ANSWER) {
        *(step->field ? &runner->instance.world.fields[step->field->index]
                      : &runner->answers[step->function->index]) = step->value;
        return;
    }
    runner->offered = step->draws;
    runner->first_undrawn = 0;
    runner->is_drawn = NEW_ARRAY(&runner->memory, bool, step->draws.count);
    runner->drawn = (TraceDrawList){0};
    runner->work_limit = runner->work + runner->step_work;
    const bool is_in_order = runner->has_started == (step->kind != TRACE_START);
    uint32_t made = 0;
    for (; is_in_order && made < step->times && !runner->has_broken && !runner->is_spoilt &&
           begin_call(runner);
         made++) {
        runner->work += instance_regions(&runner->instance);
        end_call(runner, make_call(runner, step));
    }
    step->times = made;
    step->draws = runner->drawn;
}
