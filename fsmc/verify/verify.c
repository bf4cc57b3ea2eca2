/* The order of the work. A small machine is decided by one search of all of it. Any other is
 * first proved to settle, because leaving regions out depends on that. Then each assertion is
 * decided in its own cone of influence, by over-approximation if that will do and otherwise
 * exactly. Last comes what can never happen. */
#include "verify/verify.h"

#include "verify/model_checker.h"
#include "verify/reduce/slice.h"
#include "verify/ticks.h"

enum {
    /* The first search is given up early, since each claim's own will usually be much smaller. */
    FIRST_STATES = 20000,
};

static bool is_open(const Claim *claim)
{
    return claim->verdict == VERDICT_UNDECIDED;
}

static ClaimList open_claims(const Verifier *verifier, size_t first, size_t end)
{
    ClaimList open = {0};
    for (size_t i = first; i < end; i++) {
        if (is_open(&verifier->findings->claims.items[i])) {
            PUSH(verifier->arena, open, &verifier->findings->claims.items[i]);
        }
    }
    return open;
}

static Claim *claim_of_settling(const Verifier *verifier, ClaimKind kind)
{
    const size_t assertions = verifier->findings->machine->assertions.count;
    return &verifier->findings->claims.items[assertions + (kind == CLAIM_NO_RUNAWAY ? 1 : 0)];
}

static void try_everything(Verifier *verifier)
{
    const Machine *machine = verifier->findings->machine;
    Cone *cone = cone_new(verifier->arena, machine);
    cone_add_all_regions(cone);
    for (size_t i = 0; i < machine->assertions.count; i++) {
        cone_add_claim(cone, machine->assertions.items[i]);
    }
    cone_complete(cone);
    judge_claims(verifier, cone, open_claims(verifier, 0, verifier->findings->claims.count),
                 FIRST_STATES);
}

static void decide_settling(Verifier *verifier)
{
    const Findings *findings = verifier->findings;
    const ClaimList open =
        open_claims(verifier, findings->machine->assertions.count, findings->claims.count);
    if (open.count == 0) {
        return;
    }
    const bool broken = claim_of_settling(verifier, CLAIM_NO_OVERFLOW)->script ||
                        claim_of_settling(verifier, CLAIM_NO_RUNAWAY)->script;
    if (!broken && settles_by_regions(verifier)) {
        for (size_t i = 0; i < open.count; i++) {
            open.items[i]->verdict = VERDICT_PROVED;
        }
        return;
    }
    Cone *cone = cone_new(verifier->arena, findings->machine);
    cone_add_settling(cone);
    cone_complete(cone);
    judge_claims(verifier, cone, open, UINT32_MAX);
}

static bool asks_queries(const Cone *cone, AssertionList claims, Arena *arena)
{
    return slice_build(arena, cone, claims, PRECISION_SCRIPTED)->asks;
}

static bool holds_abstractly(Verifier *verifier, const Assertion *assertion)
{
    Arena arena = {0};
    Cone *cone = least_cone(verifier, &arena);
    cone_add_claim(cone, assertion);
    const SearchPlan plan = {.claims = {&assertion, 1}, .states = UINT32_MAX};
    const bool holds = check_over_approximation(verifier, cone, plan, &(Usage){0});
    arena_free(&arena);
    return holds;
}

/* Where a part fails, the whole is still tried: its cone has the wide vars of all the parts. */
static bool holds_abstractly_in_parts(Verifier *verifier, const Assertion *assertion)
{
    const AssertionList parts = conjuncts_of(verifier->arena, assertion);
    bool holds = parts.count > 1;
    for (size_t i = 0; holds && i < parts.count; i++) {
        holds = holds_abstractly(verifier, parts.items[i]);
    }
    return holds || holds_abstractly(verifier, assertion);
}

static void decide_assertion(Verifier *verifier, Claim *claim)
{
    const Assertion *assertion = claim->assertion;
    if (assertion->kind == ASSERT_ALWAYS && holds_abstractly_in_parts(verifier, assertion)) {
        claim->verdict = VERDICT_PROVED;
        return;
    }
    Arena arena = {0};
    Cone *cone = least_cone(verifier, &arena);
    cone_add_claim(cone, assertion);
    cone_complete(cone);
    /* With regions left out, answers are freer than they can be, and would raise false reasons. */
    if (assertion->kind == ASSERT_POSSIBLE &&
        asks_queries(cone, (AssertionList){&assertion, 1}, &arena)) {
        cone_add_all_regions(cone);
        cone_complete(cone);
    }
    judge_claims(verifier, cone, (ClaimList){&claim, 1}, UINT32_MAX);
    arena_free(&arena);
}

static void list_claims(Arena *arena, Findings *findings)
{
    const Machine *machine = findings->machine;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        PUSH(arena, findings->claims, ((Claim){.assertion = machine->assertions.items[i]}));
    }
    const Claim overflow = {.kind = CLAIM_NO_OVERFLOW,
                            .verdict =
                                might_overflow(machine) ? VERDICT_UNDECIDED : VERDICT_PROVED};
    const Claim runaway = {.kind = CLAIM_NO_RUNAWAY,
                           .verdict = might_run_away(machine) ? VERDICT_UNDECIDED : VERDICT_PROVED};
    PUSH(arena, findings->claims, overflow);
    PUSH(arena, findings->claims, runaway);
}

const Findings *verify(Arena *arena, const Machine *machine, const VerifyOptions *options)
{
    Findings *findings = NEW(arena, Findings);
    *findings = (Findings){
        .machine = machine,
        .ticks = options->ticks.count > 0 ? options->ticks : default_ticks(arena, machine),
        .possible = coverage_full(arena, machine),
        .seen = coverage_new(arena, machine),
    };
    Verifier verifier = {arena, options, findings, coverage_full(arena, machine), false};
    list_claims(arena, findings);

    if (!options->in_parts) {
        try_everything(&verifier);
    }
    decide_settling(&verifier);
    verifier.settles = claim_of_settling(&verifier, CLAIM_NO_OVERFLOW)->verdict == VERDICT_PROVED &&
                       claim_of_settling(&verifier, CLAIM_NO_RUNAWAY)->verdict == VERDICT_PROVED;
    const ClaimList assertions = open_claims(&verifier, 0, machine->assertions.count);
    for (size_t i = 0; i < assertions.count; i++) {
        decide_assertion(&verifier, assertions.items[i]);
    }
    find_unreachable(&verifier);
    return findings;
}
