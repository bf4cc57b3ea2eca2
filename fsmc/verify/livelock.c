/* A compositional proof that no queue overflows and that no call livelocks (runs away): each
 * region is searched alone, and their needs are added up.
 *
 * Suppose that the whole machine has a fault, and take the first. Until then, each region's
 * abstract slice can match all that the region does. Every waiting event was put there by some
 * region, and waits in that region's slice too. Every repetition of a settling takes an `always`
 * of some region, or handles one of those events, or offers a deferred one. So the sums of what
 * the slices ever need bound what the whole needs, and if those fit, there is no first fault.
 *
 * The deferred queue is not summed: a cone that has one state that defers has them all. */
#include "verify/model_checker.h"

bool might_overflow(const Machine *machine)
{
    const SettlingRole role = role_of_machine(machine);
    return role.queues || (role.defers && role.delays);
}

bool might_run_away(const Machine *machine)
{
    const SettlingRole role = role_of_machine(machine);
    return role.repeats || role.queues || role.defers;
}

/* Offers come in rounds, each begun by a transition, and each event is offered once in a round. */
static bool fits(const Machine *machine, Usage sum, bool defers)
{
    const size_t offers =
        defers ? (sum.transitions + 1) * machine->queue_size + sum.repetitions : 0;
    return sum.raised <= machine->queue_size && sum.sent <= machine->queue_size &&
           sum.repetitions + offers < FSMRT_SETTLE_LIMIT;
}

typedef enum SumOutcome { SUM_GOES_ON, SUM_PROVED, SUM_FAILED } SumOutcome;

static SumOutcome add_region_usage(Verifier *verifier, const State *region, SettlingRole role,
                                   Usage *sum)
{
    Arena arena = {0};
    Cone *cone = cone_new(&arena, verifier->findings->machine);
    cone_add_state(cone, region);
    Usage usage = {0};
    const bool clean =
        check_over_approximation(verifier, cone, (SearchPlan){.states = UINT32_MAX}, &usage);
    const bool whole = cone_has_all_regions(cone);
    arena_free(&arena);
    sum->raised += role.queues ? usage.raised : 0;
    sum->sent += role.queues ? usage.sent : 0;
    sum->repetitions += role.queues || role.repeats ? usage.repetitions : 0;
    sum->transitions += usage.transitions;
    if (!clean) {
        return SUM_FAILED;
    }
    return whole ? SUM_PROVED : SUM_GOES_ON;
}

bool settles_by_regions(Verifier *verifier)
{
    const Machine *machine = verifier->findings->machine;
    const StateList states = machine->states;
    const bool defers = role_of_machine(machine).defers;
    Arena arena = {0};
    const State **region_of = cone_new(&arena, machine)->region_of;
    SettlingRole *roles = NEW_ARRAY(&arena, SettlingRole, states.count);
    for (size_t i = 0; i < states.count; i++) {
        role_add_state(&roles[region_of[i]->index], states.items[i]);
    }
    Usage sum = {0};
    SumOutcome outcome = SUM_GOES_ON;
    for (size_t i = 0; i < states.count && outcome == SUM_GOES_ON; i++) {
        if (region_of[i] == states.items[i] && role_takes_part(roles[i], defers)) {
            outcome = add_region_usage(verifier, states.items[i], roles[i], &sum);
        }
    }
    arena_free(&arena);
    return outcome == SUM_PROVED || (outcome == SUM_GOES_ON && fits(machine, sum, defers));
}
