/* Finds the states and transitions that can never happen. It looks, a region at a time, for
 * those that the searches of the claims neither saw nor ruled out. An exact search may do
 * either; an over-approximation can only rule out. */
#include "verify/model_checker.h"

/* The list does not affect any verdict, so its searches are short: this many global states for a
 * machine that is searched whole, and this many shared among the regions of any other. */
enum { WHOLE_STATES = 200000, SHARED_STATES = 30000 };
/* Z3 is asked about so many regions at most. */
enum { Z3_REGIONS = 2 };

/* One region's states and transitions, of which some are neither seen nor ruled out. */
typedef struct RegionGoal {
    const Verifier *verifier;
    const State *region;
    const State **region_of;
} RegionGoal;

static bool is_answered(const RegionGoal *sought, const Coverage *found)
{
    const Findings *findings = sought->verifier->findings;
    const Coverage *reduced = sought->verifier->possible_if_settling;
    const Machine *machine = findings->machine;
    for (size_t i = sought->region->index; i <= sought->region->last; i++) {
        const State *state = machine->states.items[i];
        if (sought->region_of[i] != sought->region) {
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

static void seek_unseen(Verifier *verifier, const RegionGoal *sought, uint32_t states)
{
    Arena arena = {0};
    Cone *cone = least_cone(verifier, &arena);
    cone_add_state(cone, sought->region);
    cone_complete(cone);
    const Cone *complete = cone;
    SearchPlan plan = {cone,   {0},  PRECISION_VOLATILE, verifier->grid,
                       states, NULL, has_answered,       sought};
    if (!cone_has_all_regions(cone)) {
        plan.precision = PRECISION_SCRIPTED;
    }
    ModelCheck check;
    model_check_run(&check, verifier, &plan);
    model_check_free(&check);
    if (!is_answered(sought, verifier->findings->seen)) {
        cone = least_cone(verifier, &arena);
        cone_add_state(cone, sought->region);
        (void)check_over_approximation(verifier, cone, plan, &(Usage){0});
    }
    if (verifier->z3_regions < Z3_REGIONS && verifier_uses(verifier, ENGINE_Z3) &&
        !is_answered(sought, verifier->findings->seen)) {
        verifier->z3_regions++;
        cover_by_z3(verifier, complete);
    }
    arena_free(&arena);
}

void find_unreachable(Verifier *verifier)
{
    Findings *findings = verifier->findings;
    const Machine *machine = findings->machine;
    /* What is ruled out must be so for all the host's ticks. */
    if (verifier->settling == SETTLES_ON_GRID) {
        verifier->settling = SETTLES_UNPROVED;
    }
    const Cone *least = least_cone(verifier, verifier->arena);
    const bool whole = cone_has_all_regions(least);
    uint32_t regions = 1;
    for (size_t i = 1; i < machine->states.count; i++) {
        regions += least->region_of[i] == machine->states.items[i] ? 1 : 0;
    }
    if (verifier->settling != SETTLES_ALWAYS) {
        verifier->possible_if_settling = coverage_full(verifier->arena, machine);
    }
    for (size_t i = 0; i < machine->states.count && !findings->was_stopped; i++) {
        const RegionGoal sought = {verifier, machine->states.items[i], least->region_of};
        if (least->region_of[i] == sought.region && !is_answered(&sought, findings->seen)) {
            seek_unseen(verifier, &sought, (whole ? WHOLE_STATES : SHARED_STATES) / regions + 1);
        }
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        findings->possible->entered[i] &= verifier->possible_if_settling->entered[i];
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        findings->possible->taken[i] &= verifier->possible_if_settling->taken[i];
    }
}
