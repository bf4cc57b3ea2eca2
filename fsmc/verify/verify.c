/* The order of the work, which goes from cheap to costly so that most verdicts come at once.
 *
 * Random walks break what is easy to break, and one search of the whole machine decides a small
 * one. Any other machine is first proved to settle, because leaving regions out depends on that.
 * Then each claim goes through the engines in its own cone of influence, until its verdict is
 * final. A proof on a grid of ticks is not final: the later engines may extend it to every length,
 * or break it. Last comes what can never happen. */
#include "verify/verifier.h"

enum {
    /* The first search is given up early, since each claim's own will usually be much smaller. */
    WHOLE_STATES = 20000,
    SHORT_SEARCH_STATES = 100000,
    LONGER_SEARCH_STATES = 1000000,
    /* For a shorter script, and off the first grid: the verdict does not wait on these. */
    SIDE_SEARCH_STATES = 1000000,
    FIRST_WALK_WORK = 100000,
    LONG_WALK_WORK = 8000000,
};

static ClaimList open_claims(const Verifier *verifier, ClaimList claims)
{
    ClaimList open = {0};
    for (size_t i = 0; i < claims.count; i++) {
        if (!claims.items[i]->is_final && claims.items[i]->verdict != VERDICT_BROKEN) {
            PUSH(verifier->arena, open, claims.items[i]);
        }
    }
    return open;
}

static ClaimList all_claims(const Verifier *verifier)
{
    ClaimList all = {0};
    for (size_t i = 0; i < verifier->assertions.count; i++) {
        PUSH(verifier->arena, all, verifier->assertions.items[i]);
    }
    PUSH(verifier->arena, all, verifier->overflow);
    PUSH(verifier->arena, all, verifier->runaway);
    return all;
}

static void search_whole_machine(Verifier *verifier)
{
    const ClaimList open = open_claims(verifier, all_claims(verifier));
    Cone *cone = cone_new(verifier->arena, verifier->findings->machine);
    cone_add_all_regions(cone);
    for (size_t i = 0; i < open.count && open.items[i]->assertion; i++) {
        cone_add_claim(cone, open.items[i]->assertion);
    }
    cone_complete(cone);
    (void)decide_by_search(verifier, cone, open, verifier->grid, WHOLE_STATES);
}

static bool search(Verifier *verifier, Claim *claim, TickList grid, uint32_t states)
{
    Arena arena = {0};
    Cone *cone = cone_of_claim(verifier, &arena, claim);
    /* With regions left out, answers are freer than they can be, and would hide a way out. */
    if (claim_is(claim, ASSERT_POSSIBLE) &&
        slice_build(&arena, cone, (AssertionList){&claim->assertion, 1}, PRECISION_SCRIPTED)
            ->asks) {
        cone_add_all_regions(cone);
        cone_complete(cone);
    }
    const bool is_done = decide_by_search(verifier, cone, (ClaimList){&claim, 1}, grid, states);
    arena_free(&arena);
    return is_done;
}

static void search_briefly(Verifier *verifier, Claim *claim)
{
    if (claim->verdict == VERDICT_UNDECIDED) {
        claim->is_searched = search(verifier, claim, verifier->grid, SHORT_SEARCH_STATES);
    }
}

/* Z3 is slow to find a break that takes many calls, and a search is not. */
static void search_for_long_break(Verifier *verifier, Claim *claim)
{
    if (claim->verdict == VERDICT_UNDECIDED && claim->needs_more_effort && !claim->is_searched &&
        !claim->is_vacuity_check) {
        claim->is_searched = search(verifier, claim, verifier->grid, LONGER_SEARCH_STATES);
    }
}

static void search_fully(Verifier *verifier, Claim *claim)
{
    if (claim->verdict == VERDICT_UNDECIDED && !claim->is_searched) {
        (void)search(verifier, claim, verifier->grid,
                     claim->is_vacuity_check ? SIDE_SEARCH_STATES : UINT32_MAX);
    }
}

static void search_off_the_grid(Verifier *verifier, Claim *claim)
{
    /* A cycle that only steps over an `eventually` must not hide one of shorter ticks. */
    const TickList finer = {verifier->second_grid.items, verifier->grid.count + 1};
    if (claim->verdict == VERDICT_PROVED && claim_is(claim, ASSERT_EVENTUALLY) &&
        finer.count < verifier->second_grid.count) {
        (void)search(verifier, claim, finer, SIDE_SEARCH_STATES);
    }
    if (!claim->is_final && (claim->verdict == VERDICT_PROVED || claim->needs_second_grid)) {
        (void)search(verifier, claim, verifier->second_grid, SIDE_SEARCH_STATES);
    }
}

/* The search is given the script's own lengths of tick, so what it finds is no longer. */
static void shorten_script(Verifier *verifier, Claim *claim)
{
    verifier->in_hand = claim;
    if (verifier_uses(verifier, ENGINE_SEARCH)) {
        (void)search(verifier, claim, grid_with(verifier->arena, verifier->grid, claim->ticks_used),
                     SIDE_SEARCH_STATES);
    }
    claim->is_final = true;
}

static void shorten_scripts(Verifier *verifier, ClaimList claims)
{
    for (size_t i = 0; i < claims.count; i++) {
        Claim *claim = claims.items[i];
        if (claim->verdict == VERDICT_BROKEN && !claim->is_final && claim->is_wanted) {
            shorten_script(verifier, claim);
        }
        /* It no longer matters whether a broken claim is checked. */
        if (claim->verdict == VERDICT_BROKEN && claim->vacuity_check) {
            claim->vacuity_check->is_final = true;
        }
    }
    verifier->in_hand = NULL;
}

static void run_stage(Verifier *verifier, ClaimList claims, Engine engine,
                      void (*stage)(Verifier *, Claim *))
{
    for (size_t i = 0; i < claims.count && verifier_uses(verifier, engine); i++) {
        Claim *claim = claims.items[i];
        if (!claim->is_final && claim->verdict != VERDICT_BROKEN) {
            verifier->in_hand = claim;
            stage(verifier, claim);
            shorten_scripts(verifier, (ClaimList){&claim, 1});
        }
    }
}

static void run_quick_stages(Verifier *verifier, ClaimList claims)
{
    run_stage(verifier, claims, ENGINE_ABSTRACTION, prove_by_abstraction);
    run_stage(verifier, claims, ENGINE_SEARCH, search_briefly);
    run_stage(verifier, claims, ENGINE_Z3, decide_by_z3);
}

static void run_slow_stages(Verifier *verifier, ClaimList claims)
{
    run_stage(verifier, claims, ENGINE_SEARCH, search_for_long_break);
    run_stage(verifier, claims, ENGINE_Z3, decide_by_z3_at_length);
    run_stage(verifier, claims, ENGINE_SEARCH, search_fully);
}

static Settling settling_of(const Claim *claim)
{
    if (claim->verdict != VERDICT_PROVED) {
        return SETTLES_UNPROVED;
    }
    return claim->only_for.count > 0 ? SETTLES_ON_GRID : SETTLES_ALWAYS;
}

/* Returns whether it has changed. */
static bool update_settling(Verifier *verifier)
{
    const Settling before = verifier->settling;
    const Settling overflow = settling_of(verifier->overflow);
    const Settling runaway = settling_of(verifier->runaway);
    verifier->settling = overflow < runaway ? overflow : runaway;
    return verifier->settling != before;
}

static void prove_settling_by_regions(Verifier *verifier, ClaimList faults)
{
    const ClaimList open = open_claims(verifier, faults);
    if (open.count > 0 && !verifier->overflow->script && !verifier->runaway->script &&
        verifier_uses(verifier, ENGINE_ABSTRACTION) && settles_by_regions(verifier)) {
        for (size_t i = 0; i < open.count; i++) {
            conclude_proved(verifier, open.items[i], NULL, ENGINE_ABSTRACTION, (TickList){0});
        }
    }
}

static void decide_claims(Verifier *verifier)
{
    const ClaimList all = all_claims(verifier);
    const ClaimList assertions = verifier->assertions;
    const uint64_t brevity = verifier->options->walks_briefly ? 50 : 1;
    const ClaimList faults = {&all.items[assertions.count], 2};
    break_by_walks(verifier, open_claims(verifier, all), FIRST_WALK_WORK / brevity, 0);
    if (!verifier->options->in_parts && verifier_uses(verifier, ENGINE_SEARCH)) {
        search_whole_machine(verifier);
    }
    prove_settling_by_regions(verifier, faults);
    run_quick_stages(verifier, faults);
    (void)update_settling(verifier);
    shorten_scripts(verifier, all);
    run_quick_stages(verifier, assertions);

    /* A fault that is not wanted is worth no more work, since the rest can do without it. */
    for (size_t i = 0; i < faults.count; i++) {
        faults.items[i]->is_final = faults.items[i]->is_final || !faults.items[i]->is_wanted;
    }
    break_by_walks(verifier, open_claims(verifier, all), LONG_WALK_WORK / brevity / brevity, 1);
    shorten_scripts(verifier, all);
    run_slow_stages(verifier, faults);
    if (update_settling(verifier) && verifier->settling != SETTLES_UNPROVED) {
        run_quick_stages(verifier, assertions);
    }
    run_slow_stages(verifier, assertions);
    run_stage(verifier, all, ENGINE_SEARCH, search_off_the_grid);
    run_stage(verifier, assertions, ENGINE_Z3, extend_by_z3);
}

/* A proof on a grid stands only once the search off the grid has had its turn. */
static void wind_up(Verifier *verifier)
{
    const ClaimList all = all_claims(verifier);
    for (size_t i = 0; i < all.count; i++) {
        Claim *claim = all.items[i];
        if (!claim->is_final && claim->verdict != VERDICT_BROKEN &&
            verifier->findings->was_stopped) {
            claim->verdict = VERDICT_UNDECIDED;
            claim->only_for = (TickList){0};
            claim->reason = "the work was stopped before this was decided";
        }
        claim->is_final = true;
    }
    verifier->in_hand = NULL;
    verifier_report(verifier);
}

static Claim *new_claim(const Verifier *verifier, ClaimKind kind, const Assertion *assertion)
{
    const VerifyOptions *options = verifier->options;
    Claim *claim = NEW(verifier->arena, Claim);
    *claim = (Claim){.kind = kind, .assertion = assertion};
    claim->is_wanted = !options->is_wanted || options->is_wanted(options->listener, claim);
    if (claim->is_wanted) {
        PUSH(verifier->arena, verifier->findings->claims, claim);
    }
    return claim;
}

/* The assertion with `false` as its condition, which holds only if it is never checked. */
static Claim *add_vacuity_check(Verifier *verifier, const Assertion *original, AssertionKind kind)
{
    Expr *never = NEW(verifier->arena, Expr);
    *never = (Expr){.kind = EXPR_CONSTANT, .type = original->claim->type, .span = original->span};
    Assertion *assertion = NEW(verifier->arena, Assertion);
    *assertion = *original;
    assertion->kind = kind;
    assertion->claim = never;
    assertion->deadline = 0;
    Claim *check = NEW(verifier->arena, Claim);
    *check = (Claim){.assertion = assertion, .is_vacuity_check = true};
    PUSH(verifier->arena, verifier->assertions, check);
    return check;
}

static void add_vacuity_checks(Verifier *verifier)
{
    const Machine *machine = verifier->findings->machine;
    const size_t wanted = verifier->assertions.count;
    for (size_t i = 0; i < wanted; i++) {
        Claim *claim = verifier->assertions.items[i];
        const Assertion *assertion = claim->assertion;
        if (assertion->state->parent || assertion->kind == ASSERT_STATEMENT) {
            claim->vacuity_check = add_vacuity_check(
                verifier, assertion, claim_is_safety(claim) ? assertion->kind : ASSERT_ALWAYS);
        }
    }
    for (size_t i = 0; wanted > 0 && i < machine->assumptions.count; i++) {
        const Assertion *assumption = machine->assumptions.items[i];
        Claim *check = add_vacuity_check(verifier, assumption, ASSERT_ASSUME);
        PUSH(verifier->arena, verifier->assumptions, check);
        if (assumption->state->parent) {
            check->vacuity_check = add_vacuity_check(verifier, assumption, ASSERT_ALWAYS);
        }
    }
}

static void list_claims(Verifier *verifier)
{
    const Machine *machine = verifier->findings->machine;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        Claim *claim = new_claim(verifier, CLAIM_ASSERTION, machine->assertions.items[i]);
        if (claim->is_wanted) {
            PUSH(verifier->arena, verifier->assertions, claim);
        }
    }
    add_vacuity_checks(verifier);
    verifier->overflow = new_claim(verifier, CLAIM_NO_OVERFLOW, NULL);
    verifier->runaway = new_claim(verifier, CLAIM_NO_RUNAWAY, NULL);
    if (!might_overflow(machine)) {
        conclude_proved(verifier, verifier->overflow, NULL, ENGINE_SOURCE, (TickList){0});
    }
    if (!might_run_away(machine)) {
        conclude_proved(verifier, verifier->runaway, NULL, ENGINE_SOURCE, (TickList){0});
    }
}

const Findings *verify(Arena *arena, const Machine *machine, const VerifyOptions *options)
{
    Findings *findings = NEW(arena, Findings);
    *findings = (Findings){.machine = machine,
                           .ticks = options->ticks,
                           .possible = coverage_full(arena, machine),
                           .seen = coverage_new(arena, machine)};
    Verifier verifier = {.arena = arena,
                         .options = options,
                         .findings = findings,
                         .grid = first_grid(arena, machine, options->ticks),
                         .second_grid = second_grid(arena, machine, options->ticks),
                         .possible_if_settling = coverage_full(arena, machine)};
    list_claims(&verifier);
    if (findings->claims.count > 0) {
        decide_claims(&verifier);
    }
    wind_up(&verifier);
    if (options->is_wanted) {
        findings->possible = NULL;
    } else {
        (void)update_settling(&verifier);
        find_unreachable(&verifier);
    }
    return findings;
}
