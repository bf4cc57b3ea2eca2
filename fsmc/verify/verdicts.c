/* Turns exact searches into verdicts. Counterexamples are looked for in a scripted slice, whose
 * runs can be replayed. If it asks queries, a proof also needs a volatile slice, since real
 * answers can do more than a script's. */
#include "verify/model_checker.h"

#include "verify/report/witness.h"

/* The search of an over-approximation from a trap is only a shortcut, so it is kept short. */
enum { ESCAPE_STATES = 200000 };

typedef struct Judgement {
    Verifier *verifier;
    ClaimList claims; /* the assertions come first, so each has its place in the plan */
    SearchPlan plan;
    bool *is_in_doubt; /* by claim: some search has not borne it out */
} Judgement;

static size_t label_of(const Claim *claim, size_t place)
{
    if (claim->kind == CLAIM_ASSERTION) {
        return label_unmet(place);
    }
    return claim->kind == CLAIM_NO_OVERFLOW ? LABEL_OVERFLOW : LABEL_RUNAWAY;
}

static bool all_are_broken(const Search *search, const void *goal)
{
    const ClaimList claims = ((const Judgement *)goal)->claims;
    for (size_t i = 0; i < claims.count; i++) {
        const Claim *claim = claims.items[i];
        if (!claim_is_safety(claim) ||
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
    "the verdict depends on two answers of one query or action in one call, and no script was "
    "found for that";

static bool has_met(const Search *search, const void *goal)
{
    return search->first_labelled[*(const size_t *)goal] != NO_GLOBAL_STATE;
}

typedef enum Escape { ESCAPE_NONE, ESCAPE_FOUND, ESCAPE_UNKNOWN } Escape;

/* Searches from a trap for a global state that meets the claim. */
static Escape seek_escape(const Judgement *self, const Instance *trap, size_t place,
                          Precision precision, TickList grid, const char **reason)
{
    const size_t met = label_met(place);
    const uint32_t states = precision == PRECISION_ABSTRACT && self->plan.states > ESCAPE_STATES
                                ? ESCAPE_STATES
                                : self->plan.states;
    const SearchPlan plan = {
        self->plan.cone, self->plan.claims, precision, grid, states, trap, has_met, &met};
    ModelCheck check;
    model_check_run(&check, self->verifier, &plan);
    Escape escape = has_met(&check.search, &met) ? ESCAPE_FOUND : ESCAPE_NONE;
    if (escape == ESCAPE_NONE && !model_check_is_conclusive(&check, self->verifier)) {
        escape = ESCAPE_UNKNOWN;
        if (reason) {
            *reason = reason_undecided(&check, self->verifier);
        }
    }
    model_check_free(&check);
    return escape;
}

/* To call a state a trap is to claim that nothing leads out of it, which needs every move to have
 * been tried. Returns NULL if that is so, though perhaps only with the witness's `trap_ticks`. */
static const char *reason_trap_is_unsure(const Judgement *self, const ModelCheck *check,
                                         size_t place, const Counterexample *counterexample,
                                         Witness *witness)
{
    Verifier *verifier = self->verifier;
    const bool tried_all = model_check_tried_all_moves(check, verifier);
    const bool covers_ticks = model_check_covers_ticks(check, verifier);
    const char *reason = tried_all ? NULL : reason_undecided(check, verifier);
    Instance *trap = &check->search.explorer->instance;
    state_vector_unpack(check->search.explorer->layout, trap,
                        store_state(&check->search.store, counterexample_end(counterexample)));
    if ((tried_all && covers_ticks && !check->slice->asks) ||
        seek_escape(self, trap, place, PRECISION_ABSTRACT, (TickList){0}, NULL) == ESCAPE_NONE) {
        return NULL;
    }
    if (!reason && check->slice->asks &&
        seek_escape(self, trap, place, PRECISION_VOLATILE, self->plan.grid, &reason) ==
            ESCAPE_FOUND) {
        return two_answers_reason;
    }
    if (reason || covers_ticks) {
        return reason;
    }
    witness->trap_ticks = self->plan.grid;
    const TickList second = verifier->second_grid;
    if (self->plan.grid.items != second.items &&
        seek_escape(self, trap, place, PRECISION_SCRIPTED, second, NULL) == ESCAPE_FOUND) {
        self->claims.items[place]->needs_second_grid = true;
        return "the way out needs other lengths of tick, and with those the search did not finish";
    }
    return NULL;
}

/* Returns NULL if the claim is now broken, and otherwise why it is not. */
static const char *judge_counterexample(const Judgement *self, ModelCheck *check, size_t place,
                                        const Counterexample *counterexample)
{
    Verifier *verifier = self->verifier;
    Claim *claim = self->claims.items[place];
    const char *script = NULL;
    if (claim->script && claim->calls < counterexample->path.count) {
        return NULL;
    }
    if (!claim->is_vacuity_check) {
        if (check->slice->precision != PRECISION_SCRIPTED) {
            return two_answers_reason;
        }
        Witness witness = witness_find(&check->arena, &check->search, counterexample);
        const char *reason =
            claim_is(claim, ASSERT_POSSIBLE)
                ? reason_trap_is_unsure(self, check, place, counterexample, &witness)
                : NULL;
        script =
            reason ? NULL
                   : replay_witness(verifier->arena, verifier->findings->machine, claim, &witness);
        if (!script) {
            return reason ? reason : "the search found a break, but its script does not show it";
        }
        /* Time does make the claim true here, and no host has been said to have such ticks. */
        if (witness.steps_over && claim->verdict == VERDICT_PROVED &&
            verifier->options->ticks.count == 0) {
            claim->reason = "longer ticks can step over it for ever, so that no call ends with it "
                            "true; give your host's with --tick";
            return claim->reason;
        }
    }
    claim->verdict = VERDICT_BROKEN;
    claim->engine = ENGINE_SEARCH;
    claim->script = script;
    claim->is_shortest = !check->search.explorer->chooser->sampled;
    claim->is_final = true;
    return NULL;
}

static void judge_search(const Judgement *self, ModelCheck *check)
{
    const bool conclusive = model_check_is_conclusive(check, self->verifier);
    const bool ran_away = check->search.first_labelled[LABEL_RUNAWAY] != NO_GLOBAL_STATE;
    const char *unfinished = NULL;
    for (size_t i = 0; i < self->claims.count; i++) {
        Claim *claim = self->claims.items[i];
        if (self->is_in_doubt[i]) {
            continue;
        }
        const Counterexample counterexample = find_counterexample(self, check, i);
        const char *reason = NULL;
        if (counterexample.path.count > 0) {
            reason = judge_counterexample(self, check, i, &counterexample);
        } else if (!conclusive || (ran_away && claim->kind == CLAIM_NO_OVERFLOW)) {
            reason = unfinished = unfinished ? unfinished : reason_undecided(check, self->verifier);
        }
        self->is_in_doubt[i] = reason || claim->verdict == VERDICT_BROKEN;
        if (reason && claim->verdict == VERDICT_UNDECIDED) {
            claim->reason = reason;
        }
    }
}

bool decide_by_search(Verifier *verifier, const Cone *cone, ClaimList claims, TickList grid,
                      uint32_t states)
{
    Judgement self = {verifier,
                      claims,
                      {cone, {0}, PRECISION_SCRIPTED, grid, states, NULL, all_are_broken, &self},
                      NEW_ARRAY(verifier->arena, bool, claims.count)};
    for (size_t i = 0; i < claims.count; i++) {
        if (claims.items[i]->kind == CLAIM_ASSERTION) {
            assert(self.plan.claims.count == i);
            PUSH(verifier->arena, self.plan.claims, claims.items[i]->assertion);
        }
    }
    ModelCheck check;
    model_check_run(&check, verifier, &self.plan);
    judge_search(&self, &check);
    const bool covers_ticks = model_check_covers_ticks(&check, verifier);
    if (check.slice->asks && model_check_is_conclusive(&check, verifier)) {
        model_check_free(&check);
        self.plan.precision = PRECISION_VOLATILE;
        model_check_run(&check, verifier, &self.plan);
        judge_search(&self, &check);
    }
    const bool is_done =
        states >= verifier->options->states ||
        (model_check_is_conclusive(&check, verifier) && check.search.store.count < states / 4);
    model_check_free(&check);
    for (size_t i = 0; i < claims.count; i++) {
        if (!self.is_in_doubt[i]) {
            conclude_proved(verifier, claims.items[i], cone, ENGINE_SEARCH,
                            covers_ticks ? (TickList){0} : grid);
        }
    }
    return is_done;
}
