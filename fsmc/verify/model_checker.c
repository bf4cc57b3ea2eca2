/* Runs one search, and records which states and transitions it saw or ruled out. */
#include "verify/model_checker.h"

enum {
    /* An unknown that is used in a calculation has all its values tried if there are few. If there
     * are many, samples come first, since they may find a break far sooner. */
    FEW_VALUES = 1 << 10,
    MANY_VALUES = 1 << 16,
    /* An abstract search that needs more than this is no longer the cheap way. */
    ABSTRACT_STATES = 200000,
    /* Added to the limit on steps, so that a low --max-states does not also limit the moves that
     * are tried in each state. */
    SPARE_STEPS = 1 << 21,
};

static bool search_found_fault(const Search *search)
{
    return search->first_labelled[LABEL_OVERFLOW] != NO_GLOBAL_STATE ||
           search->first_labelled[LABEL_RUNAWAY] != NO_GLOBAL_STATE;
}

/* Unless the user names the lengths of tick, the one that is tried is only a sample of `dt`. */
bool model_check_tried_all_moves(const ModelCheck *check, const Verifier *verifier)
{
    const Chooser *chooser = check->search.explorer->chooser;
    const bool samples_dt = check->slice->reads_dt &&
                            check->slice->precision != PRECISION_ABSTRACT &&
                            verifier->options->ticks.count == 0;
    return !chooser->sampled && !chooser->too_deep && !samples_dt;
}

/* The arguments for an abstract slice, and for leaving regions out, hold only up to the first
 * fault. */
bool model_check_is_conclusive(const ModelCheck *check, const Verifier *verifier)
{
    const bool reduced =
        check->slice->precision == PRECISION_ABSTRACT || !cone_has_all_regions(check->slice->cone);
    return check->search.ending == ENDING_COMPLETE &&
           model_check_tried_all_moves(check, verifier) &&
           !(reduced && search_found_fault(&check->search));
}

bool model_check_covers_ticks(const ModelCheck *check, const Verifier *verifier)
{
    return check->slice->precision == PRECISION_ABSTRACT || !slice_is_timed(check->slice) ||
           grid_is_complete(check->search.explorer->ticks, verifier->options->ticks);
}

/* Whether the slice is an under-approximation: the whole machine can do all that it does. */
static bool does_no_more(const SearchPlan *plan, const Verifier *verifier)
{
    return cone_has_all_regions(plan->cone)
               ? plan->precision != PRECISION_ABSTRACT
               : plan->precision == PRECISION_SCRIPTED && verifier->settling != SETTLES_UNPROVED;
}

static void note_seen(Coverage *seen, const Coverage *found)
{
    for (size_t i = 0; i < seen->machine->states.count; i++) {
        seen->entered[i] = seen->entered[i] || found->entered[i];
    }
    for (size_t i = 0; i < seen->machine->transitions.count; i++) {
        seen->taken[i] = seen->taken[i] || found->taken[i];
    }
}

static bool keep_going(void *listener, const Search *search)
{
    return verifier_keeps_going(
        listener, explorer_is_abstract(search->explorer) ? ENGINE_ABSTRACTION : ENGINE_SEARCH,
        search->store.count);
}

static void search_slice(ModelCheck *check, Verifier *verifier, const SearchPlan *plan,
                         uint64_t listed_values)
{
    const VerifyOptions *given = verifier->options;
    const SearchOptions options = {
        plan->states < given->states ? plan->states : given->states,
        plan->states < given->states ? 0 : SPARE_STEPS,
        given->memory,
        plan->from,
        plan->is_enough,
        plan->goal,
        keep_going,
        verifier,
    };
    search_run(&check->search, &check->arena,
               explorer_new(&check->arena, check->slice, plan->grid, listed_values), &options);
    verifier->findings->states += check->search.store.count;
}

void model_check_run(ModelCheck *check, Verifier *verifier, const SearchPlan *plan)
{
    *check = (ModelCheck){0};
    check->slice = slice_build(&check->arena, plan->cone, plan->claims, plan->precision);
    search_slice(check, verifier, plan, FEW_VALUES);
    const Chooser *chooser = check->search.explorer->chooser;
    if (chooser->sampled && chooser->sampled_span < MANY_VALUES &&
        check->search.ending == ENDING_COMPLETE && plan->precision != PRECISION_ABSTRACT) {
        Search sampled = check->search;
        search_slice(check, verifier, plan, MANY_VALUES);
        if (check->search.ending == ENDING_COMPLETE || check->search.ending == ENDING_SATISFIED) {
            search_free(&sampled);
        } else {
            search_free(&check->search);
            check->search = sampled;
        }
    }
    if (plan->from) {
        return;
    }
    const Coverage *found = check->search.explorer->coverage;
    if (does_no_more(plan, verifier)) {
        note_seen(verifier->findings->seen, found);
    }
    if (model_check_is_conclusive(check, verifier) && model_check_covers_ticks(check, verifier) &&
        (plan->precision != PRECISION_SCRIPTED || !check->slice->asks)) {
        rule_out_unseen(verifier, plan->cone, found);
    }
}

void model_check_free(ModelCheck *check)
{
    search_free(&check->search);
    arena_free(&check->arena);
}

static bool has_failed(const Search *search, const void *goal)
{
    const SearchPlan *plan = goal;
    bool failed = search_found_fault(search);
    for (size_t i = 0; i < plan->claims.count; i++) {
        const AssertionKind kind = plan->claims.items[i]->kind;
        failed = failed || (kind != ASSERT_EVENTUALLY && kind != ASSERT_POSSIBLE &&
                            search->first_labelled[label_unmet(i)] != NO_GLOBAL_STATE);
    }
    return failed || (plan->is_enough && plan->is_enough(search, plan->goal));
}

bool check_over_approximation(Verifier *verifier, Cone *cone, SearchPlan plan, Usage *usage)
{
    const SearchPlan abstract = {.cone = cone,
                                 .claims = plan.claims,
                                 .precision = PRECISION_ABSTRACT,
                                 .states =
                                     plan.states < ABSTRACT_STATES ? plan.states : ABSTRACT_STATES,
                                 .is_enough = has_failed,
                                 .goal = &plan};
    for (;;) {
        ModelCheck check;
        model_check_run(&check, verifier, &abstract);
        const SearchEnding ending = check.search.ending;
        bool clean =
            model_check_is_conclusive(&check, verifier) && !has_failed(&check.search, &plan);
        for (size_t i = 0; clean && i < plan.claims.count; i++) {
            clean = counterexample_of_claim(&check.arena, &check.search, i).path.count == 0;
        }
        const bool too_large = ending == ENDING_STATES || ending == ENDING_STEPS ||
                               ending == ENDING_MEMORY || ending == ENDING_STOPPED;
        *usage = check.search.explorer->meter.most;
        const bool widened = !clean && !too_large && cone_widen(cone, &check.arena);
        model_check_free(&check);
        if (!widened) {
            return clean;
        }
    }
}
