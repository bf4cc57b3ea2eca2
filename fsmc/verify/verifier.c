/* What the engines conclude: when a verdict is final, and what the vacuity checks make of it. */
#include "verify/verifier.h"

#include "sim/text.h"

Cone *least_cone(const Verifier *verifier, Arena *arena)
{
    Cone *cone = cone_new(arena, verifier->findings->machine);
    if (verifier->settling == SETTLES_UNPROVED) {
        cone_add_all_regions(cone);
    }
    return cone;
}

Cone *cone_of_claim(const Verifier *verifier, Arena *arena, const Claim *claim)
{
    Cone *cone = NULL;
    if (claim->assertion) {
        cone = least_cone(verifier, arena);
        cone_add_claim(cone, claim->assertion);
    } else {
        cone = cone_new(arena, verifier->findings->machine);
        cone_add_settling(cone);
    }
    cone_complete(cone);
    return cone;
}

void conclude_proved(const Verifier *verifier, Claim *claim, const Cone *cone, Engine engine,
                     TickList grid)
{
    assert(claim->verdict != VERDICT_BROKEN);
    /* Leaving regions out is justified only for the ticks under which the machine settles. */
    if (claim->assertion && !cone_has_all_regions(cone) && verifier->settling != SETTLES_ALWAYS) {
        if (grid.count > 0 && grid.items != verifier->grid.items) {
            return;
        }
        grid = verifier->grid;
    }
    if (claim->verdict != VERDICT_PROVED || grid.count == 0) {
        claim->verdict = VERDICT_PROVED;
        claim->engine = engine;
        claim->only_for = grid;
        claim->is_final = grid.count == 0;
        claim->reason = NULL;
        claim->solver_note = claim->is_final ? NULL : claim->solver_note;
    }
}

static const char *never_checked(Arena *arena, const Assertion *assertion)
{
    if (assertion->kind == ASSERT_STATEMENT) {
        return "no run reaches this line, so the claim is never checked";
    }
    return arena_printf(arena,
                        "the machine never rests in %s, so the claim is never checked; to check a "
                        "state that is only passed through, write it as a statement: "
                        "entry { assert always ...; }",
                        assertion->state->short_name);
}

static const char *never_met(Arena *arena, const Assertion *assumption)
{
    Buffer text = {0};
    buffer_add(&text, "no run meets the 'assume' at ");
    text_place(&text, assumption->span);
    buffer_add(&text, ", so all that follows it goes unchecked; to check a condition rather than "
                      "assume it, write it as a statement: assert always ...;");
    return buffer_finish(&text, arena);
}

/* Whether the check holds wherever the claim is proved. */
static bool holds(const Claim *check, const Claim *claim)
{
    return check->verdict == VERDICT_PROVED &&
           (check->only_for.count == 0 || claim->only_for.count > 0);
}

/* Turns a proof into a vacuous verdict if it should be one. Returns false if it is too soon to say.
 * An `assume` whose state is never rested in is never met either, but it cuts no run short. */
static bool apply_vacuity_checks(const Verifier *verifier, Claim *claim)
{
    for (size_t i = 0; i < verifier->assumptions.count; i++) {
        const Claim *check = verifier->assumptions.items[i];
        const Claim *rests = check->vacuity_check;
        if (!check->is_final || (rests && !rests->is_final)) {
            return false;
        }
        if (holds(check, claim) && (!rests || rests->verdict == VERDICT_BROKEN)) {
            claim->verdict = VERDICT_VACUOUS;
            claim->reason = never_met(verifier->arena, check->assertion);
            return true;
        }
    }
    const Claim *check = claim->vacuity_check;
    if (check && check->is_final && holds(check, claim)) {
        claim->verdict = VERDICT_VACUOUS;
        claim->reason = never_checked(verifier->arena, claim->assertion);
    } else if (check && check->is_final && check->verdict != VERDICT_BROKEN) {
        claim->reason = "no run was found that checks it, so it may be vacuous";
    }
    return !check || check->is_final;
}

void verifier_report(Verifier *verifier)
{
    const VerifyOptions *options = verifier->options;
    const ClaimList claims = verifier->findings->claims;
    for (size_t i = 0; i < claims.count; i++) {
        Claim *claim = claims.items[i];
        const bool may_be_vacuous = claim->verdict == VERDICT_PROVED && claim->assertion;
        if (claim->is_final && !claim->is_reported &&
            (!may_be_vacuous || apply_vacuity_checks(verifier, claim))) {
            claim->is_reported = true;
            if (options->report) {
                options->report(options->listener, claim);
            }
        }
    }
}

bool verifier_keeps_going(Verifier *verifier, Engine engine, uint64_t count)
{
    const VerifyOptions *options = verifier->options;
    const VerifyProgress progress = {engine, verifier->in_hand, count};
    verifier_report(verifier);
    if (options->keep_going && !options->keep_going(options->listener, &progress)) {
        verifier->findings->was_stopped = true;
    }
    return !verifier->findings->was_stopped;
}

void rule_out_unseen(const Verifier *verifier, const Cone *cone, const Coverage *found)
{
    const Machine *machine = cone->machine;
    Coverage *possible =
        cone_has_all_regions(cone) ? verifier->findings->possible : verifier->possible_if_settling;
    for (size_t i = 0; i < machine->states.count; i++) {
        if (cone_has_state(cone, machine->states.items[i]) && !found->entered[i]) {
            possible->entered[i] = false;
        }
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        if (cone_has_state(cone, machine->transitions.items[i]->source) && !found->taken[i]) {
            possible->taken[i] = false;
        }
    }
}
