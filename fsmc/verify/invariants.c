/* Turns Z3's answers into verdicts. */
#include "verify/verifier.h"

#include "fsmrt_math.h"
#include "sim/text.h"
#include "syntax/print.h"
#include "verify/smt/solver.h"

/* Z3 does about two million units of work a second, and most answers need a small part of that. In
 * its second attempt a claim gets some for each global state that a search may keep, so that one
 * option says how hard to try. */
enum { BRIEF_EFFORT = 2000000, EFFORT_PER_STATE = 2, PROJECTION_SHARE = 4 };
/* What can never happen affects no verdict, and gets little. */
enum { COVERAGE_EFFORT = 1000000, COVERAGE_PATHS = 1000, COVERAGE_QUESTIONS = 4 };
/* Fewer clauses need no projection. With more, Spacer needs gigabytes and does not get far. */
enum { FEW_CLAUSES = 60, MOST_CLAUSES = 4000, MOST_PATHS = 40000 };
/* Most attempts at an `eventually` fail, since long ticks step over it, so only small ones are
 * made. */
enum { EVENTUALLY_PATHS = 200 };

static bool keep_waiting(void *listener, double seconds_so_far)
{
    (void)seconds_so_far;
    return verifier_keeps_going(listener, ENGINE_Z3, 0);
}

/* Tries the projections that are much smaller than the whole, from the smallest. */
static bool proves_projection(const Solver *whole, const Slice *slice)
{
    static const Projection projections[] = {{.all_data = false},
                                             {.all_data = true},
                                             {.all_regions = true},
                                             {.all_regions = true, .all_data = true},
                                             {.all_regions = true, .all_timers = true}};
    const size_t clauses = whole->system->clauses.count;
    for (size_t i = 0;
         i < COUNT_OF(projections) && clauses > FEW_CLAUSES && keep_waiting(whole->listener, 0);
         i++) {
        Solver solver = *whole;
        solver.effort = (uint32_t)fsmrt_max_i64(whole->effort / PROJECTION_SHARE, BRIEF_EFFORT);
        solver.tries_variants = false;
        solver.system = horn_project(solver.arena, whole->system, slice, projections[i]);
        const size_t fewer = solver.system->clauses.count;
        if (fewer <= clauses / 2 && fewer <= MOST_CLAUSES &&
            solver_decide(&solver) == SOLVER_PROVED) {
            return true;
        }
    }
    return false;
}

/* Leaves the solver's system NULL if the slice is too large to encode. */
static SolverOutcome solve(Verifier *verifier, Solver *solver, const Slice *slice, HornGoal goal)
{
    solver->host = verifier->options->ticks;
    solver->memory = verifier->options->memory;
    solver->keep_waiting = keep_waiting;
    solver->listener = verifier;
    solver->trace = (Trace){0};
    if (verifier->lacks_z3) {
        return SOLVER_MISSING;
    }
    solver->system = horn_encode(solver->arena, slice, goal, solver->host);
    if (!solver->system || !verifier_keeps_going(verifier, ENGINE_Z3, 0)) {
        return SOLVER_GAVE_UP;
    }
    if (slice->tables->machine->assertions.count > 0 && proves_projection(solver, slice)) {
        return SOLVER_PROVED;
    }
    if (solver->system->clauses.count > MOST_CLAUSES) {
        solver->system = NULL;
        return SOLVER_GAVE_UP;
    }
    const SolverOutcome outcome = solver_decide(solver);
    verifier->lacks_z3 = outcome == SOLVER_MISSING;
    return outcome;
}

static const char *explain_false_alarm(Arena *arena, const HornSystem *system, const Slice *slice)
{
    Buffer text = {0};
    buffer_add(&text, "Z3 found a break that the simulator does not show");
    if (system->approximated) {
        buffer_printf(&text, ": '%s' (", print_excerpt(arena, system->approximated->span));
        text_place(&text, system->approximated->span);
        buffer_add(&text, ") is only over-approximated");
    } else if (slice->asks) {
        buffer_add(&text, ": it needs two answers of one query or action in one call");
    }
    return buffer_finish(&text, arena);
}

static const char *explain_failure(Arena *arena, SolverOutcome outcome, const Solver *solver,
                                   const Slice *slice)
{
    switch (outcome) {
    case SOLVER_PROVED:
        break;
    case SOLVER_COUNTEREXAMPLE:
        return explain_false_alarm(arena, solver->system, slice);
    case SOLVER_UNCOVERED:
        return arena_printf(arena,
                            "the encoding for Z3 does not cover a call that takes more than %d "
                            "steps or %d decisions",
                            (int)HORN_STEP_LIMIT, (int)HORN_DECISION_LIMIT);
    case SOLVER_GAVE_UP:
        return solver->system ? "Z3 gave up (--max-states, --max-memory)"
                              : "the claim depends on too many states and guards to encode for Z3";
    case SOLVER_UNCONFIRMED:
        return "Z3 gave an answer that could not be confirmed";
    case SOLVER_MISSING:
        return "z3 is not installed, and might decide it: install the package 'z3'";
    }
    UNREACHABLE();
}

/* One attempt at a claim. */
typedef struct Attempt {
    Verifier *verifier;
    Claim *claim;
    const Cone *cone;
    Solver solver;
    HornGoal goal;
    const Slice *slice;
} Attempt;

static SolverOutcome try_slice(Attempt *attempt, Precision precision)
{
    Verifier *verifier = attempt->verifier;
    Claim *claim = attempt->claim;
    Solver *solver = &attempt->solver;
    const AssertionList assertions = {&claim->assertion, claim->assertion ? 1 : 0};
    attempt->slice = slice_build(solver->arena, attempt->cone, assertions, precision);
    const SolverOutcome outcome = solve(verifier, solver, attempt->slice, attempt->goal);
    if (outcome == SOLVER_PROVED && precision == PRECISION_VOLATILE) {
        conclude_proved(verifier, claim, attempt->cone, ENGINE_Z3, (TickList){0});
    } else if (outcome == SOLVER_COUNTEREXAMPLE && claim_is_safety(claim)) {
        (void)break_by_trace(verifier->arena, verifier->findings->machine, solver->host, claim,
                             ENGINE_Z3, solver->trace);
    }
    return outcome;
}

static bool is_false_alarm(const Attempt *attempt, SolverOutcome outcome)
{
    return outcome == SOLVER_COUNTEREXAMPLE && attempt->claim->verdict != VERDICT_BROKEN;
}

static void make_attempt(Attempt *attempt)
{
    Claim *claim = attempt->claim;
    const Solver *solver = &attempt->solver;
    SolverOutcome outcome = try_slice(attempt, PRECISION_VOLATILE);
    if (is_false_alarm(attempt, outcome) && solver->system->approximated) {
        attempt->goal.is_refining = true;
        outcome = try_slice(attempt, PRECISION_VOLATILE);
    }
    if (outcome == SOLVER_PROVED || claim->verdict == VERDICT_BROKEN || !claim_is_safety(claim)) {
        return;
    }
    claim->needs_more_effort = outcome == SOLVER_GAVE_UP;
    /* The runaway claim's goal is any call that is too long to follow. */
    const bool too_long = outcome == SOLVER_COUNTEREXAMPLE && claim->kind == CLAIM_NO_RUNAWAY &&
                          !solver->system->approximated;
    claim->solver_note = explain_failure(
        attempt->verifier->arena, too_long ? SOLVER_UNCOVERED : outcome, solver, attempt->slice);
    /* Another break may need only one answer in each call. */
    if (is_false_alarm(attempt, outcome) && attempt->slice->asks) {
        (void)try_slice(attempt, PRECISION_SCRIPTED);
    }
}

static void decide_with_effort(Verifier *verifier, Claim *claim, uint32_t effort)
{
    Arena arena = {0};
    Cone *cone = cone_of_claim(verifier, &arena, claim);
    /* The cone of the faults is right only up to the first of them. A proof of any claim includes
     * that nothing runs away, but not that no queue overflows. */
    const Claim *overflow = verifier->overflow;
    if (claim == verifier->runaway && (overflow->verdict != VERDICT_PROVED || !overflow->is_final ||
                                       overflow->only_for.count > 0)) {
        cone_add_all_regions(cone);
        cone_complete(cone);
    }
    const bool tries_variants = effort == BRIEF_EFFORT && claim_is_safety(claim);
    const size_t most_paths = claim_is_safety(claim) ? MOST_PATHS : EVENTUALLY_PATHS;
    make_attempt(&(Attempt){verifier, claim, cone,
                            .solver = {&arena, .effort = effort, .tries_variants = tries_variants},
                            .goal = {claim->kind, .most_paths = most_paths}});
    arena_free(&arena);
}

void decide_by_z3(Verifier *verifier, Claim *claim)
{
    if (claim_is_safety(claim) ||
        (claim_is(claim, ASSERT_EVENTUALLY) && claim->verdict == VERDICT_UNDECIDED)) {
        decide_with_effort(verifier, claim, BRIEF_EFFORT);
    }
}

void decide_by_z3_at_length(Verifier *verifier, Claim *claim)
{
    const int64_t effort = (int64_t)verifier->options->states * EFFORT_PER_STATE;
    if (claim->needs_more_effort && effort > BRIEF_EFFORT && !claim->is_vacuity_check) {
        decide_with_effort(verifier, claim, (uint32_t)fsmrt_min_i64(effort, UINT32_MAX));
    }
}

void extend_by_z3(Verifier *verifier, Claim *claim)
{
    /* If it has a caveat, long ticks step over it. */
    if (claim_is(claim, ASSERT_EVENTUALLY) && claim->verdict == VERDICT_PROVED && !claim->reason) {
        decide_with_effort(verifier, claim, BRIEF_EFFORT);
    }
}

/* Returns whether the trace did anything that had not been seen. */
static bool see_trace(Verifier *verifier, Arena *arena, Trace trace)
{
    TraceRunner runner;
    runner_init(&runner, arena, verifier->findings->machine, (ClaimList){0});
    runner.coverage = verifier->findings->seen;
    for (size_t i = 0; i < trace.count; i++) {
        runner_step(&runner, &trace.items[i]);
    }
    runner_free(&runner);
    return runner.newly_covered > 0;
}

void cover_by_z3(Verifier *verifier, const Cone *cone)
{
    Arena arena = {0};
    Findings *findings = verifier->findings;
    const Slice *slice = slice_build(&arena, cone, (AssertionList){0}, PRECISION_VOLATILE);
    const HornGoal goal = {.most_paths = COVERAGE_PATHS, .allowed = findings->seen};
    Solver solver = {.arena = &arena, .effort = COVERAGE_EFFORT};
    for (int i = 0; i < COVERAGE_QUESTIONS; i++) {
        const SolverOutcome outcome = solve(verifier, &solver, slice, goal);
        if (outcome == SOLVER_PROVED) {
            rule_out_unseen(verifier, cone, findings->seen);
        }
        if (outcome != SOLVER_COUNTEREXAMPLE || !see_trace(verifier, &arena, solver.trace)) {
            break;
        }
    }
    arena_free(&arena);
}
