/* Suppose that the whole machine has a fault, and take the first. Until then, each region's rough
 * slice can match all that the region does. Every waiting event was put there by some region, and
 * waits in that region's slice too; every repetition of a settling takes an `always` of some
 * region, or handles one of those events, or offers a deferred one. So the sums of what the slices
 * ever need bound what the whole needs, and if those fit, there is no first fault.
 *
 * The deferred queue is not summed: a cone that has one state that defers has them all. */
#include "verify/settling.h"

#include "analysis/walk.h"

/* What a state's own code adds to settling. */
typedef struct Part {
    Walker walker;
    bool repeats; /* it has an `always` */
    bool queues;  /* it raises, sends or awaits a done */
    bool delays;
    bool defers;
} Part;

static void note_statement(Walker *walker, const Statement *statement)
{
    Part *part = (Part *)walker;
    part->delays = part->delays || statement->kind == STATEMENT_SEND_AFTER;
    part->queues =
        part->queues || (posts_event(statement) && statement->kind != STATEMENT_SEND_AFTER);
}

static void add_part(Part *part, const State *state)
{
    part->walker.statement = note_statement;
    walk_state(&part->walker, state);
    part->defers = part->defers || state->deferred.count > 0;
    for (size_t i = 0; i < state->reactions.count; i++) {
        part->repeats = part->repeats || state->reactions.items[i]->kind == TRIGGER_ALWAYS;
        part->queues = part->queues || state->reactions.items[i]->kind == TRIGGER_DONE;
    }
}

static Part whole_part(const Machine *machine)
{
    Part part = {0};
    for (size_t i = 0; i < machine->states.count; i++) {
        add_part(&part, machine->states.items[i]);
    }
    return part;
}

bool might_overflow(const Machine *machine)
{
    const Part part = whole_part(machine);
    return part.queues || (part.defers && part.delays);
}

bool might_run_away(const Machine *machine)
{
    const Part part = whole_part(machine);
    return part.repeats || part.queues || part.defers;
}

/* Where events are deferred, any transition has them offered anew, so every region takes part. */
static bool takes_part(Part part, bool machine_defers)
{
    return part.repeats || part.queues || machine_defers;
}

void cone_add_settling(Cone *cone)
{
    const Machine *machine = cone->machine;
    const bool defers = whole_part(machine).defers;
    for (size_t i = 0; i < machine->states.count; i++) {
        Part part = {0};
        add_part(&part, machine->states.items[i]);
        if (takes_part(part, defers)) {
            cone_add_state(cone, machine->states.items[i]);
        }
    }
}

/* Offers come in rounds, each begun by a transition, and each event is offered once in a round. */
static bool fits(const Machine *machine, Load sum, bool defers)
{
    const size_t offers =
        defers ? (sum.transitions + 1) * machine->queue_size + sum.repetitions : 0;
    return sum.raised <= machine->queue_size && sum.sent <= machine->queue_size &&
           sum.repetitions + offers < FSMRT_SETTLE_LIMIT;
}

typedef enum Survey { SURVEY_GOES_ON, SURVEY_PROVED, SURVEY_FAILED } Survey;

static Survey survey_region(Verifier *verifier, const State *region, Part part, Load *sum)
{
    Arena arena = {0};
    Cone *cone = cone_new(&arena, verifier->findings->machine);
    cone_add_state(cone, region);
    Load load = {0};
    const bool clean = trial_roughly(verifier, cone, (Plan){.situations = UINT32_MAX}, &load);
    const bool whole = cone_has_all_regions(cone);
    arena_free(&arena);
    sum->raised += part.queues ? load.raised : 0;
    sum->sent += part.queues ? load.sent : 0;
    sum->repetitions += part.queues || part.repeats ? load.repetitions : 0;
    sum->transitions += load.transitions;
    if (!clean) {
        return SURVEY_FAILED;
    }
    return whole ? SURVEY_PROVED : SURVEY_GOES_ON;
}

bool settles_by_regions(Verifier *verifier)
{
    const Machine *machine = verifier->findings->machine;
    const StateList states = machine->states;
    const bool defers = whole_part(machine).defers;
    Arena arena = {0};
    const State **region_of = cone_new(&arena, machine)->region_of;
    Part *parts = NEW_ARRAY(&arena, Part, states.count);
    for (size_t i = 0; i < states.count; i++) {
        add_part(&parts[region_of[i]->index], states.items[i]);
    }
    Load sum = {0};
    Survey survey = SURVEY_GOES_ON;
    for (size_t i = 0; i < states.count && survey == SURVEY_GOES_ON; i++) {
        if (region_of[i] == states.items[i] && takes_part(parts[i], defers)) {
            survey = survey_region(verifier, states.items[i], parts[i], &sum);
        }
    }
    arena_free(&arena);
    return survey == SURVEY_PROVED || (survey == SURVEY_GOES_ON && fits(machine, sum, defers));
}
