/* Turns exact searches into verdicts. Counterexamples are looked for in a scripted slice, whose
 * runs can be replayed. If it asks queries, a proof also needs a volatile slice, since real
 * answers can do more than a script's. */
#include "verify/model_checker.h"

#include "verify/report/witness.h"

typedef struct Judgement {
    Verifier *verifier;
    ClaimList claims; /* the assertions come first, so each has its place in the plan */
    SearchPlan plan;
} Judgement;

static size_t label_of(const Claim *claim, size_t place)
{
    if (claim->kind == CLAIM_ASSERTION) {
        return label_unmet(place);
    }
    return claim->kind == CLAIM_NO_OVERFLOW ? LABEL_OVERFLOW : LABEL_RUNAWAY;
}

static bool is_assertion(const Claim *claim, AssertionKind kind)
{
    return claim->kind == CLAIM_ASSERTION && claim->assertion->kind == kind;
}

static bool all_are_broken(const Search *search, const void *goal)
{
    const ClaimList claims = ((const Judgement *)goal)->claims;
    for (size_t i = 0; i < claims.count; i++) {
        const Claim *claim = claims.items[i];
        if (is_assertion(claim, ASSERT_EVENTUALLY) || is_assertion(claim, ASSERT_POSSIBLE) ||
            search->first_labelled[label_of(claim, i)] == NO_GLOBAL_STATE) {
            return false;
        }
    }
    return claims.count > 0;
}

static Counterexample find_counterexample(const Judgement *self, ModelCheck *check, size_t place)
{
    const Claim *claim = self->claims.items[place];
    return claim->kind == CLAIM_ASSERTION
               ? counterexample_of_claim(&check->arena, &check->search, place)
               : counterexample_of_label(&check->arena, &check->search, label_of(claim, place));
}

static const char *const two_answers_reason =
    "the verdict depends on a query giving two answers in one call, which no script can show";

static bool has_met(const Search *search, const void *goal)
{
    return search->first_labelled[*(const size_t *)goal] != NO_GLOBAL_STATE;
}

/* To call a state a trap is to claim that nothing leads out of it, which needs every move to
 * have been tried. Returns NULL if that is so. */
static const char *reason_trap_is_unsure(const Judgement *self, const ModelCheck *check,
                                         size_t place, const Counterexample *counterexample)
{
    if (!model_check_tried_all_moves(check, self->verifier)) {
        return reason_undecided(check, self->verifier);
    }
    if (!check->slice->asks) {
        return NULL;
    }
    const size_t met = label_met(place);
    SearchPlan plan = self->plan;
    plan.precision = PRECISION_VOLATILE;
    plan.from = store_state(&check->search.store, counterexample_end(counterexample));
    plan.is_enough = has_met;
    plan.goal = &met;
    ModelCheck escape;
    model_check_run(&escape, self->verifier, &plan);
    const char *reason = NULL;
    if (has_met(&escape.search, &met)) {
        reason = two_answers_reason;
    } else if (!model_check_is_conclusive(&escape, self->verifier)) {
        reason = reason_undecided(&escape, self->verifier);
    }
    model_check_free(&escape);
    return reason;
}

static void judge_counterexample(const Judgement *self, const ModelCheck *check, size_t place,
                                 const Counterexample *counterexample)
{
    Claim *claim = self->claims.items[place];
    claim->reason = is_assertion(claim, ASSERT_POSSIBLE)
                        ? reason_trap_is_unsure(self, check, place, counterexample)
                        : NULL;
    if (claim->reason) {
        return;
    }
    claim->script =
        replay_counterexample(self->verifier->arena, &check->search, counterexample, claim);
    if (claim->script) {
        claim->verdict = VERDICT_BROKEN;
    } else {
        claim->reason = "the search found a break, but its script does not show it";
    }
}

/* Leaves a claim with no reason if this model check finds nothing against it. */
static void judge_search(const Judgement *self, ModelCheck *check)
{
    const bool scripted = check->slice->precision == PRECISION_SCRIPTED;
    const bool conclusive = model_check_is_conclusive(check, self->verifier);
    const bool ran_away = check->search.first_labelled[LABEL_RUNAWAY] != NO_GLOBAL_STATE;
    const char *reason = NULL;
    for (size_t i = 0; i < self->claims.count; i++) {
        Claim *claim = self->claims.items[i];
        if (claim->reason || claim->script) {
            continue;
        }
        const Counterexample counterexample = find_counterexample(self, check, i);
        if (counterexample.path.count > 0 && scripted) {
            judge_counterexample(self, check, i, &counterexample);
        } else if (counterexample.path.count > 0) {
            claim->reason = two_answers_reason;
        } else if (!conclusive || (ran_away && claim->kind == CLAIM_NO_OVERFLOW)) {
            reason = reason ? reason : reason_undecided(check, self->verifier);
            claim->reason = reason;
        }
    }
}

void judge_claims(Verifier *verifier, const Cone *cone, ClaimList claims, uint32_t states)
{
    Judgement self = {
        verifier, claims, {cone, {0}, PRECISION_SCRIPTED, states, NULL, all_are_broken, &self}};
    for (size_t i = 0; i < claims.count; i++) {
        claims.items[i]->reason = NULL;
        if (claims.items[i]->kind == CLAIM_ASSERTION) {
            assert(self.plan.claims.count == i);
            PUSH(verifier->arena, self.plan.claims, claims.items[i]->assertion);
        }
    }
    ModelCheck check;
    model_check_run(&check, verifier, &self.plan);
    judge_search(&self, &check);
    const bool asks_more = check.slice->asks && model_check_is_conclusive(&check, verifier);
    model_check_free(&check);
    if (asks_more) {
        self.plan.precision = PRECISION_VOLATILE;
        model_check_run(&check, verifier, &self.plan);
        judge_search(&self, &check);
        model_check_free(&check);
    }
    for (size_t i = 0; i < claims.count; i++) {
        if (!claims.items[i]->reason && !claims.items[i]->script) {
            claims.items[i]->verdict = VERDICT_PROVED;
        }
    }
}
