/* Looks, a region at a time, for what the searches of the claims neither saw nor ruled out. An
 * exact search may do either; a rough one can only rule out. */
#include "verify/impossible.h"

/* The list is a courtesy, so its searches are short: these many situations for a machine that is
 * searched whole, and these many shared among the regions of any other. */
enum { WHOLE_SITUATIONS = 200000, SHARED_SITUATIONS = 30000 };

/* One region's states and transitions, of which some are neither seen nor ruled out. */
typedef struct Quest {
    const Verifier *verifier;
    const State *region;
    const State **region_of;
} Quest;

static bool is_answered(const Quest *quest, const Coverage *found)
{
    const Findings *findings = quest->verifier->findings;
    const Coverage *reduced = quest->verifier->possible_if_settling;
    const Machine *machine = findings->machine;
    for (size_t i = quest->region->index; i <= quest->region->last; i++) {
        const State *state = machine->states.items[i];
        if (quest->region_of[i] != quest->region) {
            continue;
        }
        if (coverage_counts(state) && !found->entered[i] && !findings->seen->entered[i] &&
            findings->possible->entered[i] && reduced->entered[i]) {
            return false;
        }
        for (size_t r = 0; r < state->reactions.count; r++) {
            const Reaction *reaction = state->reactions.items[r];
            for (size_t b = 0; b < reaction->branches.count; b++) {
                const size_t t = reaction->branches.items[b]->index;
                if (!found->taken[t] && !findings->seen->taken[t] && findings->possible->taken[t] &&
                    reduced->taken[t]) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool has_answered(const Search *search, const void *goal)
{
    return is_answered(goal, search->explorer->coverage);
}

static void seek_unseen(Verifier *verifier, const Quest *quest, uint32_t situations)
{
    Arena arena = {0};
    Cone *cone = least_cone(verifier, &arena);
    cone_add_state(cone, quest->region);
    cone_complete(cone);
    Plan plan = {cone, {0}, FIDELITY_RESTLESS, situations, NULL, has_answered, quest};
    if (!cone_has_all_regions(cone)) {
        plan.fidelity = FIDELITY_SCRIPTED;
    }
    Trial trial;
    trial_run(&trial, verifier, &plan);
    trial_free(&trial);
    if (!is_answered(quest, verifier->findings->seen)) {
        cone = least_cone(verifier, &arena);
        cone_add_state(cone, quest->region);
        (void)trial_roughly(verifier, cone, plan, &(Load){0});
    }
    arena_free(&arena);
}

void find_impossible(Verifier *verifier)
{
    Findings *findings = verifier->findings;
    const Machine *machine = findings->machine;
    const Cone *least = least_cone(verifier, verifier->arena);
    const bool whole = cone_has_all_regions(least);
    uint32_t regions = 1;
    for (size_t i = 1; i < machine->states.count; i++) {
        regions += least->region_of[i] == machine->states.items[i] ? 1 : 0;
    }
    if (!verifier->settles) {
        verifier->possible_if_settling = coverage_full(verifier->arena, machine);
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        const Quest quest = {verifier, machine->states.items[i], least->region_of};
        if (least->region_of[i] == quest.region && !is_answered(&quest, findings->seen)) {
            seek_unseen(verifier, &quest,
                        (whole ? WHOLE_SITUATIONS : SHARED_SITUATIONS) / regions + 1);
        }
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        findings->possible->entered[i] &= verifier->possible_if_settling->entered[i];
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        findings->possible->taken[i] &= verifier->possible_if_settling->taken[i];
    }
}
