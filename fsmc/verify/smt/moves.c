/* Runs one move on the real runtime, and gives it symbolic guards, effects and time.
 *
 * A stretch is one call of the runtime's tick, with an elapsed time of one unit. That call settles,
 * fires the timers that are due, and polls. A real tick settles only before its first stretch and
 * polls only after its last, so the runtime idles through the settling or the poll where a stretch
 * has none.
 *
 * An `eventually` is encoded as a stronger claim, which a finite run can break: if no event comes,
 * it is met before the longest time that there is has passed. */
#include "verify/smt/symbolic.h"

#include "analysis/walk.h"

static Mover *mover_of(const fsmrt_call *call)
{
    return call->self;
}

static bool is_about(const Mover *mover, AssertionKind kind)
{
    return mover->assertion && mover->assertion->kind == kind;
}

static void break_if(Executor *executor, Term *condition)
{
    executor->broken = term_or(executor->terms, executor->broken, condition);
}

static Term *is_clock_running(Mover *mover)
{
    Terms *terms = mover->executor.terms;
    return term_at_most(terms, term_integer(terms, 0), mover->clock);
}

static void start_or_stop_clock(Mover *mover)
{
    Executor *executor = &mover->executor;
    Terms *terms = executor->terms;
    Term *clock = executor_in(executor, mover->assertion->state)
                      ? term_max(terms, mover->clock, term_integer(terms, 0))
                      : mover->clock;
    mover->clock = term_if(terms, executor_evaluate(executor, mover->assertion->claim),
                           term_integer(terms, -1), clock);
}

static void advance_clock(Mover *mover, Term *time)
{
    Terms *terms = mover->executor.terms;
    Term *deadline = term_integer(terms, mover->deadline);
    Term *later = term_if(terms, is_clock_running(mover), term_sum(terms, mover->clock, time),
                          term_integer(terms, -1));
    if (is_about(mover, ASSERT_WITHIN)) {
        break_if(&mover->executor, term_less(terms, deadline, later));
    }
    mover->clock = term_min(terms, later, deadline);
}

/* Returns whether any timer falls due. */
static bool count_timers_down(Executor *executor, Term *time)
{
    Terms *terms = executor->terms;
    bool any_due = false;
    for (size_t i = 0; i < executor->runtime.timers; i++) {
        if (!executor->call.running[i]) {
            continue;
        }
        Term *left = executor->left[i];
        executor->left[i] = term_difference(terms, left, time);
        if (i >= executor->runtime.firing_timers) { /* the count of a `for` waits at zero */
            executor->left[i] = term_max(terms, executor->left[i], term_integer(terms, 0));
            continue;
        }
        path_require(&executor->path, term_at_most(terms, time, left));
        const bool is_due = path_decide(&executor->path, term_at_most(terms, left, time));
        executor->call.left[i] = is_due ? STRETCH_DUE : STRETCH_NOT_DUE;
        any_due = any_due || is_due;
    }
    return any_due;
}

static void add_to_tick(Mover *mover, Term *time)
{
    Executor *executor = &mover->executor;
    Terms *terms = executor->terms;
    const int64_t longest = host_tick_from(mover->host, UINT32_MAX);
    Term *length = term_sum(terms, mover->tick_so_far, time);
    Term *is_allowed = term_at_most(terms, length, term_integer(terms, longest));
    if (!mover->in_tick && mover->host.count > 0) {
        is_allowed = term_truth(terms, false);
        for (size_t i = 0; i < mover->host.count; i++) {
            is_allowed =
                term_or(terms, is_allowed, term_within(terms, length, mover->host.items[i]));
        }
    }
    path_require(&executor->path, is_allowed);
    mover->tick_so_far = length;
    if (executor->slice->reads_dt) {
        const bool is_fixed = host_tick_from(mover->host, 0) == longest;
        Term *limit = term_integer(terms, longest);
        executor->dt = float_seconds(terms, is_fixed ? limit : term_min(terms, length, limit),
                                     executor->machine->clock_us);
    }
}

static void let_time_pass(Mover *mover)
{
    Executor *executor = &mover->executor;
    Terms *terms = executor->terms;
    Term *time = executor->system->stretch;
    mover->time_is_owed = false;
    mover->in_tick = count_timers_down(executor, time) && !mover->rests_anywhere;
    const StateList timed = executor->slice->tables->stopwatches;
    for (size_t i = 0; i < timed.count && (executor->status & FSMRT_STATUS_RUNNING) != 0; i++) {
        if (executor_in(executor, timed.items[i])) {
            executor->stopwatches[i] =
                term_min(terms, term_sum(terms, executor->stopwatches[i], time),
                         term_integer(terms, UINT32_MAX));
        }
    }
    if (mover->clock) {
        advance_clock(mover, time);
    }
    if (mover->tick_so_far) {
        add_to_tick(mover, time);
    }
}

static bool has_ended(const Executor *executor)
{
    return executor->path.is_cut || term_is(executor->path.condition, false);
}

static void note_settled(fsmrt_call *call)
{
    Mover *mover = mover_of(call);
    if (has_ended(&mover->executor)) {
        return;
    }
    if (is_about(mover, ASSERT_WITHIN) && !mover->is_idling) {
        start_or_stop_clock(mover);
    }
    if (mover->time_is_owed) {
        mover->is_idling = false;
        let_time_pass(mover);
    }
}

/* The runtime offers each step here first, as it would to a machine's fused code. */
static fsmrt_result watch_step(fsmrt_call *call, unsigned trigger)
{
    Mover *mover = mover_of(call);
    SymbolicPath *path = &mover->executor.path;
    mover->is_idling = mover->is_idling || (trigger == FSMRT_ON_WHEN && mover->in_tick);
    path->is_cut = path->is_cut || (!mover->is_idling && ++mover->steps > HORN_STEP_LIMIT);
    if (has_ended(&mover->executor)) {
        return FSMRT_IGNORED;
    }
    if (!mover->is_idling) {
        return FSMRT_UNFUSED;
    }
    /* The machine has settled, so only deferred events wait, and they go on waiting. */
    return trigger >= FSMRT_ON_FIRST_EVENT ? FSMRT_DEFERRED : FSMRT_IGNORED;
}

static unsigned ask_guard(const fsmrt_call *call, unsigned id)
{
    Executor *executor = &mover_of(call)->executor;
    const Guard *guard = &executor->slice->tables->guards.items[id];
    Term *condition = term_truth(executor->terms, false);
    if (guard->condition) {
        condition = executor_evaluate(executor, guard->condition);
    } else if (call->running[guard->timer]) {
        condition = term_at_most(executor->terms, executor->left[guard->timer],
                                 term_integer(executor->terms, 0));
    }
    bool held = guard->held_by.count > 0;
    for (size_t i = 0; held && i < guard->held_by.count; i++) {
        held = executor_in(executor, guard->held_by.items[i]);
    }
    return fsmrt_unless_held(path_decide(&executor->path, condition), held);
}

static void hold(Executor *executor, const Op *op)
{
    const bool was_running = executor->call.running[op->timer];
    Term *condition = executor_evaluate(executor, op->reaction->branches.items[0]->guard);
    interpret_hold(&executor->call, op->timer, path_decide(&executor->path, condition), 0);
    if (executor->call.running[op->timer] && !was_running) {
        executor->left[op->timer] = executor_evaluate(executor, op->reaction->duration);
    }
}

static void trace(Mover *mover, const Op *op)
{
    Executor *executor = &mover->executor;
    const Slice *slice = executor->slice;
    const Coverage *allowed = mover->goal.allowed;
    if (op->trace == FSMRT_TRACE_ENTER) {
        const State *original = slice->original_states.items[op->subject + 1];
        break_if(executor, term_truth(executor->terms,
                                      allowed && original && !allowed->entered[original->index]));
    } else if (op->trace == FSMRT_TRACE_TRANSITION && allowed) {
        const Transition *original = slice->original_transitions.items[op->subject];
        break_if(executor, term_truth(executor->terms, !allowed->taken[original->index]));
    }
}

static void run_op(Mover *mover, const Op *op)
{
    Executor *executor = &mover->executor;
    switch (op->kind) {
    case OP_BLOCK:
        executor_execute(executor, op->block);
        break;
    case OP_START_TIMER:
        executor_start_timer(executor, op->timer,
                             executor_evaluate(executor, op->reaction->duration));
        break;
    case OP_STOP_TIMER:
        interpret_stop_timer(&executor->call, op->timer);
        break;
    case OP_HOLD:
        if (!mover->in_tick) {
            hold(executor, op);
        }
        break;
    case OP_RESET_STOPWATCH:
        executor->stopwatches[op->timer] = term_integer(executor->terms, 0);
        break;
    case OP_TRACE:
        trace(mover, op);
        break;
    }
}

static void run_effect(fsmrt_call *call, unsigned id)
{
    Mover *mover = mover_of(call);
    const Effect *effect = &mover->executor.slice->tables->effects.items[id];
    for (size_t i = 0; i < effect->count && !mover->is_idling && !has_ended(&mover->executor);
         i++) {
        run_op(mover, &effect->items[i]);
    }
}

static bool polls(const Tables *tables)
{
    bool found = false;
    for (size_t i = 0; i < tables->origins.count; i++) {
        const uint32_t trigger = tables->rows.items[i].trigger;
        found = found || trigger == FSMRT_ON_WHEN || trigger == FSMRT_ON_DURING;
    }
    return found;
}

void mover_init(Mover *mover, HornSystem *system, const Slice *slice, HornGoal goal, HostTicks host)
{
    Arena *arena = system->terms->arena;
    const Machine *machine = slice->tables->machine;
    assert(machine->assertions.count <= 1);
    *mover = (Mover){
        .executor = {.system = system,
                     .terms = system->terms,
                     .slice = slice,
                     .machine = machine,
                     .path = {.terms = system->terms},
                     .runtime = slice->tables->runtime,
                     .vars = NEW_ARRAY(arena, Term *, machine->fields.count),
                     .locals = NEW_ARRAY(arena, Term *, machine->locals.count),
                     .left = NEW_ARRAY(arena, Term *, slice->tables->runtime.timers),
                     .stopwatches = NEW_ARRAY(arena, Term *, slice->tables->stopwatches.count)},
        .goal = goal,
        .assertion = machine->assertions.count > 0 ? machine->assertions.items[0] : NULL,
        .host = host,
        /* Where nothing polls, a tick that stops at a timer's instant and another that goes on from
         * there do the same as one long tick. A host that has every length can make both. */
        .rests_anywhere = host.count == 0 && machine->assumptions.count == 0 &&
                          !polls(slice->tables) && !slice->reads_time,
    };
    Executor *executor = &mover->executor;
    executor->runtime.guard = ask_guard;
    executor->runtime.effect = run_effect;
    executor->runtime.fused = watch_step;
    executor->runtime.event_size = sizeof(SymbolicEvent);
    executor->call =
        interpret_new_call(arena, &executor->runtime, mover, &executor->status, executor->waiting);
    executor->call.on_settled = note_settled;
    executor_find_landmarks(executor);

    Term *zero = term_integer(executor->terms, 0);
    if (is_about(mover, ASSERT_WITHIN)) {
        mover->clock = zero;
        mover->deadline = mover->assertion->deadline;
    } else if (is_about(mover, ASSERT_EVENTUALLY)) {
        mover->clock = zero;
        mover->deadline = UINT32_MAX;
        mover->rests_anywhere = false; /* only the end of a call can meet it */
    }
    mover->tick_so_far = host.count > 0 || slice->reads_dt ? zero : NULL;
    mover->looks =
        is_about(mover, ASSERT_ALWAYS) && !expr_holds(mover->assertion->claim, EXPR_QUERY);
    system->stretch = term_variable(executor->terms, false,
                                    (Interval){0, host_tick_from(host, UINT32_MAX)}, "stretch");
}

static void set_initial_values(Mover *mover)
{
    Executor *executor = &mover->executor;
    const Machine *machine = executor->machine;
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        executor->vars[i] = executor_constant(executor, field->slot.type, field->initial);
    }
    for (size_t i = 0; i < executor->slice->tables->stopwatches.count; i++) {
        executor->stopwatches[i] = term_integer(executor->terms, 0);
    }
    mover->clock = mover->clock ? term_integer(executor->terms, -1) : NULL;
}

static bool applies_to_call(const Executor *executor, const Assertion *assumption)
{
    return !assumption->state->parent || executor_in(executor, assumption->state);
}

static void begin_call(Mover *mover)
{
    Executor *executor = &mover->executor;
    const Machine *machine = executor->machine;
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        const Assertion *assumption = machine->assumptions.items[i];
        if (applies_to_call(executor, assumption)) {
            path_require(&executor->path, executor_evaluate(executor, assumption->claim));
        }
    }
    if (is_about(mover, ASSERT_ASSUME)) {
        break_if(executor,
                 term_truth(executor->terms, applies_to_call(executor, mover->assertion)));
    }
    mover->tick_so_far = mover->tick_so_far ? term_integer(executor->terms, 0) : NULL;
}

static fsmrt_result send_event(Executor *executor, const Event *event)
{
    const SymbolicEvent sent = {(uint32_t)event->index,
                                NEW_ARRAY(executor->terms->arena, Term *, event->parameters.count)};
    for (size_t i = 0; i < executor->slice->unknowns.count; i++) {
        const Unknown *unknown = executor->slice->unknowns.items[i];
        if (unknown->event == event) {
            sent.arguments[unknown->parameter] = executor_unknown(executor, unknown);
        }
    }
    const fsmrt_result result = interpret_dispatch(&executor->call, &sent);
    executor->call.event = NULL;
    return result;
}

static fsmrt_result stretch(Mover *mover)
{
    mover->is_idling = mover->in_tick;
    mover->time_is_owed = true;
    return interpret_tick(&mover->executor.call, STRETCH_DUE);
}

static void check_always(Mover *mover)
{
    Executor *executor = &mover->executor;
    if (executor_in(executor, mover->assertion->state)) {
        break_if(executor,
                 term_not(executor->terms, executor_evaluate(executor, mover->assertion->claim)));
    }
}

static void end_move(Mover *mover, fsmrt_result result)
{
    Executor *executor = &mover->executor;
    if (mover->time_is_owed) { /* the machine had finished, so it did not settle */
        let_time_pass(mover);
    }
    if (mover->goal.kind == CLAIM_NO_OVERFLOW) {
        break_if(executor, term_truth(executor->terms, result == FSMRT_OVERFLOW));
    } else if (is_about(mover, ASSERT_ALWAYS) && !mover->looks && !mover->in_tick) {
        check_always(mover);
    } else if (is_about(mover, ASSERT_EVENTUALLY) && !mover->in_tick) {
        start_or_stop_clock(mover);
        break_if(executor,
                 term_at_most(executor->terms, term_integer(executor->terms, mover->deadline),
                              mover->clock));
    }
}

void mover_run(Mover *mover, HornMove move)
{
    Executor *executor = &mover->executor;
    path_begin(&executor->path);
    executor->broken = term_truth(executor->terms, false);
    executor->reads = executor->effects = mover->steps = 0;
    mover->is_idling = mover->time_is_owed = false;
    if (move.kind == HORN_START) {
        set_initial_values(mover);
    }
    if (move.kind != HORN_LOOK && !mover->in_tick) {
        begin_call(mover);
    }
    fsmrt_result result = FSMRT_IGNORED;
    switch (move.kind) {
    case HORN_LOOK:
        check_always(mover);
        return;
    case HORN_START:
        result = interpret_start(&executor->call);
        break;
    case HORN_SEND:
        if (is_about(mover, ASSERT_EVENTUALLY)) {
            mover->clock = term_integer(executor->terms, -1);
        }
        result = send_event(executor, move.event);
        break;
    case HORN_STRETCH:
        result = stretch(mover);
        break;
    }
    if (!has_ended(executor)) {
        assert(result != FSMRT_RUNAWAY);
        end_move(mover, result);
    }
}
