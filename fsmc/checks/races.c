/* Two regions that each guard on the other's state. All guards of a step are read before anything
 * moves, so both can pass, and both regions then move: an interlock that does not lock. */
#include "analysis/access.h"
#include "checks/checker.h"

/* The states that a guard tests with active(). */
static StateList tested_states(Arena *arena, const Expr *guard)
{
    Access access = {0};
    StateList tested = {0};
    access_add_expr(arena, &access, guard);
    for (size_t i = 0; i < access.reads.count && tested.count < MOST_RIVALS; i++) {
        if (access.reads.items[i]->kind == EXPR_ACTIVE) {
            PUSH(arena, tested, access.reads.items[i]->state);
        }
    }
    return tested;
}

static bool share_trigger(Logic *logic, const Reaction *a, const Reaction *b)
{
    if (a->kind != b->kind || !spend_work(logic, a->events.count * b->events.count + 1)) {
        return false;
    }
    for (size_t i = 0; i < a->events.count; i++) {
        for (size_t j = 0; j < b->events.count; j++) {
            if (a->events.items[i] == b->events.items[j]) {
                return true;
            }
        }
    }
    return a->kind == TRIGGER_WHEN || a->kind == TRIGGER_ALWAYS ||
           (a->kind == TRIGGER_DONE && a->done == b->done);
}

static const State *arrival(const Transition *transition)
{
    return default_leaf(transition->targets.items[0]);
}

/* Adds what must hold for this branch to be the one that its reaction takes. */
static void assume_branch(Checker *checker, Premises *premises, const Transition *transition)
{
    add_premise(premises, guard_of(checker, transition), true);
    const Transition *const *branch = transition->reaction->branches.items;
    for (; *branch != transition && !premises->overflowed; branch++) {
        add_premise(premises, guard_of(checker, *branch), false);
    }
}

static void assume_both(Checker *checker, Premises *premises, const Transition *a,
                        const Transition *b)
{
    premises_begin(premises, (KnownActive){{a->source, b->source}});
    assume_branch(checker, premises, a);
    assume_branch(checker, premises, b);
}

/* True if, had `other` gone first, the guard would have failed. */
static bool would_be_stopped(Checker *checker, const Transition *transition,
                             const Transition *other)
{
    Premises premises;
    assume_both(checker, &premises, transition, other);
    premises.known.active[1] = arrival(other);
    add_premise(&premises, guard_of(checker, transition), false);
    return surely_possible(&checker->logic, &premises);
}

/* Adds that no `always` leads on at once from where the transition arrives. */
static void assume_staying(Checker *checker, Premises *premises, const Transition *transition)
{
    for (const State *s = arrival(transition); s != transition->domain; s = s->parent) {
        premises->overflowed |= !spend_work(&checker->logic, s->reactions.count);
        for (size_t i = 0; i < s->reactions.count && !premises->overflowed; i++) {
            const Transition *first = s->reactions.items[i]->branches.items[0];
            if (first->reaction->kind == TRIGGER_ALWAYS && first->domain) {
                add_premise(premises, guard_of(checker, first), false);
            }
        }
    }
}

static bool can_both_stay(Checker *checker, const Transition *a, const Transition *b)
{
    Premises premises;
    assume_both(checker, &premises, a, b);
    premises.known = (KnownActive){{arrival(a), arrival(b)}};
    assume_staying(checker, &premises, a);
    assume_staying(checker, &premises, b);
    return surely_possible(&checker->logic, &premises);
}

static bool race(Checker *checker, const Transition *a, const Transition *b)
{
    /* Where one's domain holds the other's, they conflict, and only one is taken. */
    return !state_contains(a->domain, b->domain) && !state_contains(b->domain, a->domain) &&
           !states_exclude(a->domain, b->domain) &&
           share_trigger(&checker->logic, a->reaction, b->reaction) &&
           would_be_stopped(checker, a, b) && would_be_stopped(checker, b, a) &&
           can_both_stay(checker, a, b);
}

static void list_changer(Arena *arena, TransitionList *changers, const Transition *transition,
                         const State *innermost)
{
    for (const State *s = innermost; s != transition->domain; s = s->parent) {
        if (changers[s->index].count < MOST_RIVALS) {
            PUSH(arena, changers[s->index], transition);
        }
    }
}

static const Transition *find_opponent(Checker *checker, const Transition *transition,
                                       const StateList *tested, const TransitionList *changers)
{
    for (size_t i = 0; i < tested->count; i++) {
        const TransitionList *others = &changers[tested->items[i]->index];
        for (size_t j = 0; j < others->count && spend_work(&checker->logic, 1); j++) {
            if (race(checker, transition, others->items[j])) {
                return others->items[j];
            }
        }
    }
    return NULL;
}

void check_races(Checker *checker)
{
    const Machine *machine = checker->machine;
    /* By State.index: the transitions so far that test some state, and enter or exit this one. */
    TransitionList *changers = NEW_ARRAY(checker->arena, TransitionList, machine->states.count);
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        const StateList tested = tested_states(checker->arena, transition->condition);
        if (!transition->domain || tested.count == 0) {
            continue;
        }
        const Transition *other = find_opponent(checker, transition, &tested, changers);
        if (other) {
            warn(checker, transition->condition->span,
                 "'%s' and '%s' can be entered in the same step, each before the other's guard "
                 "sees it",
                 other->targets.items[0]->short_name, transition->targets.items[0]->short_name);
            note(checker, other->condition->span, "this guard, in another region, can hold too");
            suggest(checker,
                    "let one give way: add to its guard that the other's condition is false");
        }
        list_changer(checker->arena, changers, transition, transition->source);
        list_changer(checker->arena, changers, transition, arrival(transition));
    }
}
