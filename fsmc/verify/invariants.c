/* Turns Z3's answers into verdicts. */
#include "verify/verifier.h"

#include "fsmrt_math.h"
#include "sim/text.h"
#include "syntax/print.h"
#include "verify/smt/solver.h"

/* Z3 does a few million units of work a second. A claim gets some for each global state that a
 * search may keep, so that one option says how hard to try. */
enum { EFFORT_PER_STATE = 3, LEAST_EFFORT = 3000000, PROJECTION_SHARE = 6 };
/* What can never happen affects no verdict, and gets little. */
enum { COVERAGE_EFFORT = 1000000, COVERAGE_PATHS = 1000, COVERAGE_QUESTIONS = 4 };
/* Fewer clauses need no projection. With more, Spacer needs gigabytes and does not get far. */
enum { FEW_CLAUSES = 60, MOST_CLAUSES = 4000, MOST_PATHS = 40000 };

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
        solver.effort = (uint32_t)fsmrt_max_i64(whole->effort / PROJECTION_SHARE, LEAST_EFFORT);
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
        buffer_add(&text, ": it needs a query to give two answers in one call");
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

static void decide_in_cone(Verifier *verifier, Arena *arena, Claim *claim, const Cone *cone)
{
    const AssertionList assertions = {&claim->assertion, claim->assertion ? 1 : 0};
    const HornGoal goal = {.kind = claim->kind, .most_paths = MOST_PATHS};
    const int64_t effort = (int64_t)verifier->options->states * EFFORT_PER_STATE;
    Solver solver = {.arena = arena, .effort = (uint32_t)fsmrt_max_i64(effort, LEAST_EFFORT)};
    const Slice *slice = slice_build(arena, cone, assertions, PRECISION_VOLATILE);
    SolverOutcome outcome = solve(verifier, &solver, slice, goal);
    if (outcome == SOLVER_PROVED) {
        conclude_proved(verifier, claim, cone, ENGINE_Z3, (TickList){0});
        return;
    }
    const Machine *machine = verifier->findings->machine;
    if (outcome == SOLVER_COUNTEREXAMPLE &&
        break_by_trace(verifier->arena, machine, solver.host, claim, ENGINE_Z3, solver.trace)) {
        return;
    }
    /* The runaway claim's goal is any call that is too long to follow. */
    const bool too_long = outcome == SOLVER_COUNTEREXAMPLE && claim->kind == CLAIM_NO_RUNAWAY &&
                          !solver.system->approximated;
    claim->solver_note =
        explain_failure(verifier->arena, too_long ? SOLVER_UNCOVERED : outcome, &solver, slice);
    /* Another break may need only the answers that a script can give. */
    if (outcome == SOLVER_COUNTEREXAMPLE && slice->asks) {
        slice = slice_build(arena, cone, assertions, PRECISION_SCRIPTED);
        if (solve(verifier, &solver, slice, goal) == SOLVER_COUNTEREXAMPLE) {
            (void)break_by_trace(verifier->arena, machine, solver.host, claim, ENGINE_Z3,
                                 solver.trace);
        }
    }
}

void decide_by_z3(Verifier *verifier, Claim *claim)
{
    if (!claim_is_safety(claim)) {
        return;
    }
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
    decide_in_cone(verifier, &arena, claim, cone);
    arena_free(&arena);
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
