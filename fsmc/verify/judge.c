/* Breaks are looked for in a scripted slice, whose runs can be replayed. If it asks queries, a
 * proof also needs a restless slice, since real answers can do more than a script's. */
#include "verify/judge.h"

#include "verify/doubt.h"
#include "verify/replay.h"

typedef struct Case {
    Verifier *verifier;
    ClaimList claims; /* the assertions come first, so each has its place in the plan */
    Plan plan;
} Case;

static size_t mark_of(const Claim *claim, size_t place)
{
    if (claim->kind == CLAIM_ASSERTION) {
        return mark_unmet(place);
    }
    return claim->kind == CLAIM_NO_OVERFLOW ? MARK_OVERFLOW : MARK_RUNAWAY;
}

static bool is_assertion(const Claim *claim, AssertionKind kind)
{
    return claim->kind == CLAIM_ASSERTION && claim->assertion->kind == kind;
}

static bool all_are_broken(const Search *search, const void *goal)
{
    const ClaimList claims = ((const Case *)goal)->claims;
    for (size_t i = 0; i < claims.count; i++) {
        const Claim *claim = claims.items[i];
        if (is_assertion(claim, ASSERT_EVENTUALLY) || is_assertion(claim, ASSERT_POSSIBLE) ||
            search->first_marked[mark_of(claim, i)] == NO_SITUATION) {
            return false;
        }
    }
    return claims.count > 0;
}

static Breach find_breach(const Case *self, Trial *trial, size_t place)
{
    const Claim *claim = self->claims.items[place];
    return claim->kind == CLAIM_ASSERTION
               ? breach_of_claim(&trial->arena, &trial->search, place)
               : breach_of_mark(&trial->arena, &trial->search, mark_of(claim, place));
}

static const char *const restless_doubt =
    "the verdict depends on a query giving two answers in one call, which no script can show";

static bool has_met(const Search *search, const void *goal)
{
    return search->first_marked[*(const size_t *)goal] != NO_SITUATION;
}

/* That nothing leads out of a situation is itself a proof, and needs every move to have been tried.
 * Returns NULL if it stands. */
static const char *doubt_about_trap(const Case *self, const Trial *trial, size_t place,
                                    const Breach *breach)
{
    if (!trial_is_faithful(trial, self->verifier)) {
        return doubt_about(trial, self->verifier);
    }
    if (!trial->slice->asks) {
        return NULL;
    }
    const size_t met = mark_met(place);
    Plan plan = self->plan;
    plan.fidelity = FIDELITY_RESTLESS;
    plan.from = store_situation(&trial->search.store, breach_end(breach));
    plan.is_enough = has_met;
    plan.goal = &met;
    Trial escape;
    trial_run(&escape, self->verifier, &plan);
    const char *doubt = NULL;
    if (has_met(&escape.search, &met)) {
        doubt = restless_doubt;
    } else if (!trial_is_conclusive(&escape, self->verifier)) {
        doubt = doubt_about(&escape, self->verifier);
    }
    trial_free(&escape);
    return doubt;
}

static void judge_breach(const Case *self, const Trial *trial, size_t place, const Breach *breach)
{
    Claim *claim = self->claims.items[place];
    claim->doubt =
        is_assertion(claim, ASSERT_POSSIBLE) ? doubt_about_trap(self, trial, place, breach) : NULL;
    if (claim->doubt) {
        return;
    }
    claim->script = replay_breach(self->verifier->arena, &trial->search, breach, claim);
    if (claim->script) {
        claim->verdict = VERDICT_BROKEN;
    } else {
        claim->doubt = "the search found a break, but its script does not show it";
    }
}

/* Leaves a claim with no doubt if this trial finds nothing against it. */
static void hold_trial(const Case *self, Trial *trial)
{
    const bool scripted = trial->slice->fidelity == FIDELITY_SCRIPTED;
    const bool conclusive = trial_is_conclusive(trial, self->verifier);
    const bool ran_away = trial->search.first_marked[MARK_RUNAWAY] != NO_SITUATION;
    const char *doubt = NULL;
    for (size_t i = 0; i < self->claims.count; i++) {
        Claim *claim = self->claims.items[i];
        if (claim->doubt || claim->script) {
            continue;
        }
        const Breach breach = find_breach(self, trial, i);
        if (breach.path.count > 0 && scripted) {
            judge_breach(self, trial, i, &breach);
        } else if (breach.path.count > 0) {
            claim->doubt = restless_doubt;
        } else if (!conclusive || (ran_away && claim->kind == CLAIM_NO_OVERFLOW)) {
            doubt = doubt ? doubt : doubt_about(trial, self->verifier);
            claim->doubt = doubt;
        }
    }
}

void judge_claims(Verifier *verifier, const Cone *cone, ClaimList claims, uint32_t situations)
{
    Case self = {
        verifier, claims, {cone, {0}, FIDELITY_SCRIPTED, situations, NULL, all_are_broken, &self}};
    for (size_t i = 0; i < claims.count; i++) {
        claims.items[i]->doubt = NULL;
        if (claims.items[i]->kind == CLAIM_ASSERTION) {
            PUSH(verifier->arena, self.plan.claims, claims.items[i]->assertion);
        }
    }
    Trial trial;
    trial_run(&trial, verifier, &self.plan);
    hold_trial(&self, &trial);
    const bool asks_more = trial.slice->asks && trial_is_conclusive(&trial, verifier);
    trial_free(&trial);
    if (asks_more) {
        self.plan.fidelity = FIDELITY_RESTLESS;
        trial_run(&trial, verifier, &self.plan);
        hold_trial(&self, &trial);
        trial_free(&trial);
    }
    for (size_t i = 0; i < claims.count; i++) {
        if (!claims.items[i]->doubt && !claims.items[i]->script) {
            claims.items[i]->verdict = VERDICT_PROVED;
        }
    }
}
