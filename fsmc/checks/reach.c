/* States that nothing leads to, and states that nothing leads out of. Guards are taken to hold. */
#include "checks/checker.h"

typedef struct Reachability {
    Arena *arena;
    bool *entered;     /* by State.index */
    bool *started;     /* entered with no target inside it */
    StateList pending; /* entered; those from some point on have not been followed yet */
} Reachability;

static void follow(Reachability *reach, const Transition *arrow, const State *outside);

static void mark_entered(Reachability *reach, const State *state)
{
    if (!reach->entered[state->index]) {
        PUSH(reach->arena, reach->pending, state);
    }
    reach->entered[state->index] = true;
}

static void start(Reachability *reach, const State *state)
{
    if (reach->started[state->index]) {
        return;
    }
    reach->started[state->index] = true;
    mark_entered(reach, state);
    if (state->initial) {
        follow(reach, state->initial, state_is_history(state) ? state->parent : state);
    } else if (state_is_history(state)) {
        start(reach, state->parent);
    }
    for (size_t i = 0; state->kind == STATE_PARALLEL && i < state->children.count; i++) {
        if (!state_is_history(state->children.items[i])) {
            start(reach, state->children.items[i]);
        }
    }
}

/* Entering a parallel at all counts as starting each of its regions. */
static void follow(Reachability *reach, const Transition *arrow, const State *outside)
{
    for (size_t i = 0; i < arrow->targets.count; i++) {
        start(reach, arrow->targets.items[i]);
        for (const State *s = arrow->targets.items[i]->parent; s != outside; s = s->parent) {
            mark_entered(reach, s);
            if (s->kind == STATE_PARALLEL) {
                start(reach, s);
            }
        }
    }
}

static const bool *find_reachable(const Checker *checker)
{
    const StateList *states = &checker->machine->states;
    Reachability reach = {.arena = checker->arena,
                          .entered = NEW_ARRAY(checker->arena, bool, states->count),
                          .started = NEW_ARRAY(checker->arena, bool, states->count)};
    start(&reach, states->items[0]);
    for (size_t next = 0; next < reach.pending.count; next++) {
        const State *state = reach.pending.items[next];
        for (size_t i = 0; i < state->reactions.count; i++) {
            const Reaction *reaction = state->reactions.items[i];
            for (size_t j = 0; j < reaction->branches.count; j++) {
                follow(&reach, reaction->branches.items[j], reaction->branches.items[j]->domain);
            }
        }
    }
    return reach.entered;
}

void check_unreachable(Checker *checker)
{
    const bool *reachable = find_reachable(checker);
    for (size_t i = 1; i < checker->machine->states.count; i++) {
        const State *state = checker->machine->states.items[i];
        if (reachable[i] || !reachable[state->parent->index] ||
            !is_faulty_in_every_use(checker, state->span)) {
            continue;
        }
        if (state_is_history(state)) {
            warn(checker, state->span, "history '%s' is never the target of an arrow", state->name);
            suggest(checker, "to resume where its parent was left, lead to the history instead");
        } else {
            warn(checker, state->span, "state '%s' cannot be reached", state->name);
            suggest(checker, "lead to it from a state that can be reached, or remove it");
        }
    }
}

static bool leads_only_to(const Transition *transition, const State *leaf)
{
    return transition->targets.count == 1 && default_leaf(transition->targets.items[0]) == leaf;
}

/* By State.index: how many more ways out the state has than the one before it. */
static const long *count_ways_out(const Checker *checker)
{
    const Machine *machine = checker->machine;
    long *steps = NEW_ARRAY(checker->arena, long, machine->states.count + 1);
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        if (transition->targets.count == 0) {
            continue;
        }
        const State *left = widest_exit(transition);
        const State *leaf = default_leaf(transition->targets.items[0]);
        steps[left->index]++;
        steps[left->last + 1]--;
        if (state_contains(left, leaf) && leads_only_to(transition, leaf)) {
            steps[leaf->index]--;
            steps[leaf->index + 1]++;
        }
    }
    return steps;
}

/* A leaf that is all there is of its region, or of the machine, is meant to stay. */
static bool has_alternative(const State *leaf)
{
    for (const State *s = leaf; s->parent && s->parent->kind != STATE_PARALLEL; s = s->parent) {
        if (s->parent->children.count > 1) {
            return true;
        }
    }
    return false;
}

void check_dead_ends(Checker *checker)
{
    const bool *reachable = find_reachable(checker);
    const long *steps = count_ways_out(checker);
    long ways_out = 0;
    for (size_t i = 0; i < checker->machine->states.count; i++) {
        const State *state = checker->machine->states.items[i];
        ways_out += steps[i];
        if (ways_out == 0 && reachable[i] && state->kind == STATE_PLAIN &&
            state->children.count == 0 && has_alternative(state) &&
            is_faulty_in_every_use(checker, state->span)) {
            warn(checker, state->span, "there is no way out of state '%s'", state->name);
            suggest(checker, "add a transition from it or from a state around it, or declare it "
                             "'final' if it is meant as the end");
        }
    }
}
