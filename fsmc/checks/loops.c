/* Circles that a machine runs round without a guard to stop it. From each transition that has no
 * guard, this follows the steps that are certain, until one is not or the transition comes again.
 * A circle of one or two `always` counts even with guards, if going round cannot make them false.
 */
#include "checks/checker.h"

/* Where a settling machine stands. */
typedef struct SettlingRun {
    Logic *logic;
    const State *leaf;
    const Event *waiting;
    bool uncertain; /* more than one event waits, or one may or may not */
    unsigned if_depth;
} SettlingRun;

static void collect_events(void *context, const Block *block)
{
    SettlingRun *walk = context;
    walk->uncertain |= !spend_work(walk->logic, block->count + 1);
    for (size_t i = 0; i < block->count && !walk->uncertain; i++) {
        const Statement *statement = block->items[i];
        if (statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_SEND) {
            walk->uncertain =
                walk->if_depth > 0 || (walk->waiting && walk->waiting != statement->event);
            walk->waiting = statement->event;
        } else if (statement_is_scope(statement)) {
            collect_events(walk, &statement->then);
        } else if (statement->kind == STATEMENT_IF) {
            walk->if_depth++;
            collect_events(walk, &statement->then);
            collect_events(walk, &statement->otherwise);
            walk->if_depth--;
        }
    }
}

static const State *leaf_after(const Transition *transition, const State *leaf)
{
    return transition->targets.count > 0 ? default_leaf(transition->targets.items[0]) : leaf;
}

static void take(SettlingRun *walk, const Transition *transition)
{
    if (transition->reaction->kind == TRIGGER_EVENT) {
        walk->waiting = NULL;
        walk->uncertain = false;
    }
    visit_step(transition, walk->leaf, collect_events, walk);
    walk->leaf = leaf_after(transition, walk->leaf);
}

static bool lists(const EventList *events, const Event *event)
{
    for (size_t i = 0; i < events->count; i++) {
        if (events->items[i] == event) {
            return true;
        }
    }
    return false;
}

/* By State.index: the first branch of the first `always` that a search from there meets. */
static const Transition **find_first_always(const Checker *checker)
{
    const StateList *states = &checker->machine->states;
    const Transition **first = NEW_ARRAY(checker->arena, const Transition *, states->count);
    for (size_t i = 0; i < states->count; i++) {
        const State *state = states->items[i];
        first[i] = state->parent ? first[state->parent->index] : NULL;
        for (size_t j = state->reactions.count; j-- > 0;) {
            if (state->reactions.items[j]->kind == TRIGGER_ALWAYS) {
                first[i] = state->reactions.items[j]->branches.items[0];
            }
        }
    }
    return first;
}

static const Transition *first_handler(const SettlingRun *walk)
{
    for (const State *state = walk->leaf; state; state = state->parent) {
        for (size_t i = 0; i < state->reactions.count; i++) {
            const Reaction *reaction = state->reactions.items[i];
            if (!spend_work(walk->logic, reaction->events.count + 1)) {
                return NULL;
            }
            if (lists(&reaction->events, walk->waiting)) {
                return reaction->branches.items[0];
            }
        }
        if (!spend_work(walk->logic, state->deferred.count) ||
            lists(&state->deferred, walk->waiting)) {
            return NULL;
        }
    }
    return NULL;
}

static const Transition *certain_next(const SettlingRun *walk,
                                      const Transition *const *first_always)
{
    const State *leaf = walk->leaf;
    if (leaf->kind != STATE_PLAIN && leaf->kind != STATE_CHOICE) {
        return NULL;
    }
    const Transition *next = first_always[leaf->index];
    if (!next && walk->waiting && !walk->uncertain) {
        next = first_handler(walk);
    }
    return next && !next->guard ? next : NULL;
}

/* The walk that met a transition, and what came of taking it. */
typedef struct LoopVisit {
    const Transition *start;
    const State *leaf;
    const Transition *next;
} LoopVisit;

static void report_loop(Checker *checker, const Transition *transition, const Transition *next)
{
    if (!is_faulty_in_every_use(checker, transition->span)) {
        return;
    }
    warn(checker, transition_place(transition),
         "this transition leads round to itself with no guard, so the machine never settles");
    if (next != transition) {
        note(checker, transition_place(next), "this one follows it at once");
    }
    suggest(checker, "give one transition of the circle a guard, or let time pass with 'after'");
}

/* Inside a parallel, another region may end the circle. */
static bool is_lone_leaf(const State *leaf)
{
    for (const State *s = leaf; s; s = s->parent) {
        if (s->kind != STATE_PLAIN) {
            return false;
        }
    }
    return true;
}

/* The `always` that closes a circle with this guarded one, which may be itself; or NULL. */
static const Transition *find_guarded_circle(Checker *checker, const Transition *there,
                                             const Transition *const *first_always)
{
    const State *home = default_leaf(there->source);
    const State *away = leaf_after(there, home);
    const Transition *back = first_always[away->index];
    if (first_always[home->index] != there || !back || leaf_after(back, away) != home ||
        !is_lone_leaf(home) || !is_lone_leaf(away)) {
        return NULL;
    }
    /* Such a pair is met from both ends. */
    if (back->guard && default_leaf(back->source) == away && back->index < there->index) {
        return NULL;
    }

    Premises premises;
    premises_begin(&premises, (KnownActive){{home}});
    add_premise(&premises, guard_of(checker, there), true);
    premises.known = (KnownActive){{away}};
    add_premise(&premises, guard_of(checker, back), true);
    const bool goes_on = surely_possible(&checker->logic, &premises) &&
                         !round_trip_may_change_guards(checker, there, home, back, away);
    return goes_on ? back : NULL;
}

static void check_guarded_loop(Checker *checker, const Transition *there,
                               const Transition *const *first_always)
{
    const Transition *back = find_guarded_circle(checker, there, first_always);
    if (!back || !is_faulty_in_every_use(checker, there->span)) {
        return;
    }
    warn(checker, there->guard->span,
         "once this holds, the machine never settles: nothing on the way round makes it false");
    if (back == there) {
        suggest(checker, "'always' repeats at once; to act once a tick, put an 'if' in 'during'");
    } else {
        note(checker, transition_place(back), "this leads straight back");
        suggest(checker, "make the two conditions exclude each other, or use 'when' with 'for'");
    }
}

void check_loops(Checker *checker)
{
    const Machine *machine = checker->machine;
    const Transition **first_always = find_first_always(checker);
    LoopVisit *visits = NEW_ARRAY(checker->arena, LoopVisit, machine->transitions.count);
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *start = machine->transitions.items[i];
        if (start->guard) {
            check_guarded_loop(checker, start, first_always);
            continue;
        }
        SettlingRun walk = {.logic = &checker->logic, .leaf = default_leaf(start->source)};
        const Transition *step = start;
        /* What an earlier walk met has been followed already. */
        while (step && !visits[step->index].start) {
            take(&walk, step);
            visits[step->index] = (LoopVisit){start, walk.leaf, certain_next(&walk, first_always)};
            step = visits[step->index].next;
        }
        if (!step || visits[step->index].start != start) {
            continue;
        }
        /* It is a circle if the transition does again what it did before. */
        const LoopVisit *before = &visits[step->index];
        take(&walk, step);
        if (walk.leaf == before->leaf && certain_next(&walk, first_always) == before->next) {
            report_loop(checker, step, before->next);
        }
    }
}
