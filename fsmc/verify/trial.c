/* Runs searches, and keeps the books on them. */
#include "verify/trial.h"

enum {
    /* An unknown that is used in a calculation has all its values tried if there are few. If there
     * are many, samples come first, since they may find a break far sooner. */
    FEW_VALUES = 1 << 10,
    MANY_VALUES = 1 << 16,
    /* A rough search that needs more than this is no longer the cheap way. */
    ROUGH_SITUATIONS = 200000,
    /* So that a low limit of the user's on situations is not also one on their moves. */
    SPARE_STEPS = 1 << 21,
};

Cone *least_cone(const Verifier *verifier, Arena *arena)
{
    Cone *cone = cone_new(arena, verifier->findings->machine);
    if (!verifier->settles) {
        cone_add_all_regions(cone);
    }
    return cone;
}

bool search_found_fault(const Search *search)
{
    return search->first_marked[MARK_OVERFLOW] != NO_SITUATION ||
           search->first_marked[MARK_RUNAWAY] != NO_SITUATION;
}

/* Unless the user names the lengths of tick, the one that is tried is only a sample of `dt`. */
bool trial_is_faithful(const Trial *trial, const Verifier *verifier)
{
    const Chooser *chooser = trial->search.explorer->chooser;
    const bool samples_dt = trial->slice->reads_dt && trial->slice->fidelity != FIDELITY_ROUGH &&
                            verifier->options->ticks.count == 0;
    return !chooser->sampled && !chooser->too_deep && !samples_dt;
}

/* The arguments for a rough slice, and for leaving regions out, hold only up to the first fault. */
bool trial_is_conclusive(const Trial *trial, const Verifier *verifier)
{
    const bool reduced =
        trial->slice->fidelity == FIDELITY_ROUGH || !cone_has_all_regions(trial->slice->cone);
    return trial->search.ending == ENDING_COMPLETE && trial_is_faithful(trial, verifier) &&
           !(reduced && search_found_fault(&trial->search));
}

/* Whether the whole machine can do all that the slice does. */
static bool does_no_more(const Plan *plan, const Verifier *verifier)
{
    return cone_has_all_regions(plan->cone)
               ? plan->fidelity != FIDELITY_ROUGH
               : plan->fidelity == FIDELITY_SCRIPTED && verifier->settles;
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

static void rule_out(Coverage *possible, const Cone *cone, const Coverage *found)
{
    const Machine *machine = cone->machine;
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

static void search_slice(Trial *trial, Verifier *verifier, const Plan *plan, uint64_t listed_values)
{
    const VerifyOptions *given = verifier->options;
    const SearchOptions options = {
        plan->situations < given->situations ? plan->situations : given->situations,
        plan->situations < given->situations ? 0 : SPARE_STEPS,
        given->memory,
        plan->from,
        plan->is_enough,
        plan->goal,
        given->progress,
        given->listener,
    };
    search_run(&trial->search, &trial->arena,
               explorer_new(&trial->arena, trial->slice, verifier->findings->ticks, listed_values),
               &options);
    verifier->findings->situations += trial->search.store.count;
}

void trial_run(Trial *trial, Verifier *verifier, const Plan *plan)
{
    *trial = (Trial){0};
    trial->slice = slice_build(&trial->arena, plan->cone, plan->claims, plan->fidelity);
    search_slice(trial, verifier, plan, FEW_VALUES);
    const Chooser *chooser = trial->search.explorer->chooser;
    if (chooser->sampled && chooser->sampled_span < MANY_VALUES &&
        trial->search.ending == ENDING_COMPLETE && plan->fidelity != FIDELITY_ROUGH) {
        Search sampled = trial->search;
        search_slice(trial, verifier, plan, MANY_VALUES);
        if (trial->search.ending == ENDING_COMPLETE || trial->search.ending == ENDING_SATISFIED) {
            search_free(&sampled);
        } else {
            search_free(&trial->search);
            trial->search = sampled;
        }
    }
    if (plan->from) {
        return;
    }
    const Coverage *found = trial->search.explorer->coverage;
    if (does_no_more(plan, verifier)) {
        note_seen(verifier->findings->seen, found);
    }
    if (trial_is_conclusive(trial, verifier) &&
        (plan->fidelity != FIDELITY_SCRIPTED || !trial->slice->asks)) {
        rule_out(cone_has_all_regions(plan->cone) ? verifier->findings->possible
                                                  : verifier->possible_if_settling,
                 plan->cone, found);
    }
}

void trial_free(Trial *trial)
{
    search_free(&trial->search);
    arena_free(&trial->arena);
}

static bool has_failed(const Search *search, const void *goal)
{
    const Plan *plan = goal;
    bool failed = search_found_fault(search);
    for (size_t i = 0; i < plan->claims.count; i++) {
        failed = failed || search->first_marked[mark_unmet(i)] != NO_SITUATION;
    }
    return failed || (plan->is_enough && plan->is_enough(search, plan->goal));
}

bool trial_roughly(Verifier *verifier, Cone *cone, Plan plan, Load *load)
{
    const Plan rough = {.cone = cone,
                        .claims = plan.claims,
                        .fidelity = FIDELITY_ROUGH,
                        .situations =
                            plan.situations < ROUGH_SITUATIONS ? plan.situations : ROUGH_SITUATIONS,
                        .is_enough = has_failed,
                        .goal = &plan};
    for (;;) {
        Trial trial;
        trial_run(&trial, verifier, &rough);
        const Ending ending = trial.search.ending;
        const bool clean =
            trial_is_conclusive(&trial, verifier) && !has_failed(&trial.search, &plan);
        const bool too_large =
            ending == ENDING_SITUATIONS || ending == ENDING_STEPS || ending == ENDING_MEMORY;
        *load = trial.search.explorer->gauge.most;
        const bool widened = !clean && !too_large && cone_widen(cone, &trial.arena);
        trial_free(&trial);
        if (!widened) {
            return clean;
        }
    }
}
