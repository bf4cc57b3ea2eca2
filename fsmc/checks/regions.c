/* Transitions that affect the other regions of a parallel, where a reader would not expect it. */
#include "checks/checker.h"

static bool lists_event(const EventList *events, const Event *event)
{
    for (size_t i = 0; i < events->count; i++) {
        if (events->items[i] == event) {
            return true;
        }
    }
    return false;
}

/* False too once the check has run out of work. */
static bool may_look_at(Checker *checker, const State *state)
{
    size_t work = 1 + state->deferred.count;
    for (size_t i = 0; i < state->reactions.count; i++) {
        work += 1 + state->reactions.items[i]->events.count;
    }
    return spend_work(&checker->logic, work);
}

/* Whether the search for a transition never gets past this state. */
static bool stops_event(Checker *checker, const State *state, const Event *event)
{
    if (!may_look_at(checker, state) || lists_event(&state->deferred, event)) {
        return true;
    }
    for (size_t i = 0; i < state->reactions.count; i++) {
        const Reaction *reaction = state->reactions.items[i];
        if (lists_event(&reaction->events, event) &&
            !reaction->branches.items[reaction->branches.count - 1]->guard) {
            return true;
        }
    }
    return false;
}

/* Whether some leaf of the state, other than in its child `skipped`, lets the event out of it. */
static bool leaks_event(Checker *checker, const State *state, const Event *event,
                        const State *skipped)
{
    if (state->kind == STATE_CHOICE || state_is_history(state) ||
        (!skipped && stops_event(checker, state, event))) {
        return false;
    }
    for (size_t i = 0; i < state->children.count; i++) {
        const State *child = state->children.items[i];
        if (child != skipped && leaks_event(checker, child, event, NULL)) {
            return true;
        }
    }
    return state->children.count == 0;
}

/* A state's own answer to an event. `transition` is NULL for a `defer`. */
typedef struct Override {
    const State *state;
    const Event *event;
    const Transition *transition;
} Override;

/* If both have arrows they conflict, and the inner one wins as it would without regions. */
static bool may_join(Checker *checker, const Override *inner, const Transition *outer)
{
    if (inner->transition && inner->transition->targets.count > 0 && outer->targets.count > 0) {
        return false;
    }
    Premises premises;
    premises_begin(&premises, (KnownActive){{inner->state}});
    add_premise(&premises, guard_of(checker, outer), true);
    for (size_t i = 0; outer->reaction->branches.items[i] != outer && !premises.overflowed; i++) {
        add_premise(&premises, guard_of(checker, outer->reaction->branches.items[i]), false);
    }
    if (inner->transition) {
        add_premise(&premises, guard_of(checker, inner->transition), true);
    }
    return surely_possible(&checker->logic, &premises);
}

/* A transition of `state` that does something, and can be taken along with the override. */
static const Transition *find_joiner(Checker *checker, const Override *inner, const State *state)
{
    for (size_t i = 0; may_look_at(checker, state) && i < state->reactions.count; i++) {
        const Reaction *reaction = state->reactions.items[i];
        for (size_t j = 0; lists_event(&reaction->events, inner->event) &&
                           j < reaction->branches.count && j < MOST_RIVALS;
             j++) {
            const Transition *outer = reaction->branches.items[j];
            if ((outer->targets.count > 0 || outer->effect.count > 0) &&
                may_join(checker, inner, outer)) {
                return outer;
            }
        }
    }
    return NULL;
}

/* The outer transition that another region reaches in spite of the override, or NULL. */
static const Transition *find_bypass(Checker *checker, const Override *inner)
{
    bool leaks = false;
    for (const State *child = inner->state; child->parent; child = child->parent) {
        const State *state = child->parent;
        leaks = leaks ||
                (state->kind == STATE_PARALLEL && leaks_event(checker, state, inner->event, child));
        const Transition *outer = leaks ? find_joiner(checker, inner, state) : NULL;
        if (outer || stops_event(checker, state, inner->event)) {
            return outer;
        }
    }
    return NULL;
}

static bool report_bypass(Checker *checker, Override inner)
{
    const Transition *outer = find_bypass(checker, &inner);
    const Span place = inner.transition ? transition_place(inner.transition) : inner.state->span;
    if (!outer ||
        !is_faulty_in_every_use(checker, inner.transition ? inner.transition->span : place)) {
        return outer != NULL;
    }
    const char *name = inner.state->short_name;
    warn(checker, place, "'%s' %s '%s' in its own region only: another region passes it outward",
         name, inner.transition ? "takes" : "defers", inner.event->name);
    note(checker, transition_place(outer), "so this one is taken all the same");
    suggest(checker,
            arena_printf(checker->arena,
                         "guard the outer one with 'if !active(%s)', or move it into this region",
                         name));
    return true;
}

static void check_overrides_of(Checker *checker, const State *state)
{
    bool reported = false;
    for (size_t i = 0; !reported && i < state->deferred.count; i++) {
        reported = report_bypass(checker, (Override){state, state->deferred.items[i], NULL});
    }
    for (size_t i = 0; i < state->reactions.count; i++) {
        const Reaction *reaction = state->reactions.items[i];
        reported = false;
        for (size_t j = 0; j < reaction->events.count * reaction->branches.count && !reported;
             j++) {
            reported = report_bypass(
                checker, (Override){state, reaction->events.items[j % reaction->events.count],
                                    reaction->branches.items[j / reaction->events.count]});
        }
    }
}

void check_partial_overrides(Checker *checker)
{
    size_t parallel_ends = 0;
    for (size_t i = 1; i < checker->machine->states.count; i++) {
        const State *state = checker->machine->states.items[i];
        if (i <= parallel_ends) {
            check_overrides_of(checker, state);
        } else if (state->kind == STATE_PARALLEL) {
            parallel_ends = state->last;
        }
    }
}

static bool has_several_regions(const State *parallel)
{
    size_t regions = 0;
    for (size_t i = 0; i < parallel->children.count && regions < 2; i++) {
        regions += !state_is_history(parallel->children.items[i]);
    }
    return regions > 1;
}

/* A parallel around the source that the arrow leaves only to lead back into one of its regions. */
static const State *find_restarted(const Transition *transition)
{
    const State *target = transition->targets.items[0];
    const State *widest = widest_exit(transition);
    for (const State *state = transition->source->parent; state && state != widest->parent;
         state = state->parent) {
        if (state->kind == STATE_PARALLEL && state != target && state_contains(state, target) &&
            !(state_is_history(target) && target->parent == state) && has_several_regions(state)) {
            return state;
        }
    }
    return NULL;
}

void check_region_restarts(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *transition = checker->machine->transitions.items[i];
        const State *parallel = transition->targets.count > 0 && !transition->reenter
                                    ? find_restarted(transition)
                                    : NULL;
        if (parallel && is_faulty_in_every_use(checker, transition->span)) {
            warn(checker, transition->span,
                 "this arrow leaves its region, so every region of '%s' restarts",
                 parallel->short_name);
            suggest(checker, "to move one region alone, put the transition inside that region and "
                             "keep its target there; write 'reenter' if all should restart");
        }
    }
}
