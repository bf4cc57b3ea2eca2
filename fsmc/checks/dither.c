/* Two `when`s that lead from one state to another and back, and that the same values make true. The
 * machine then changes its mind at every tick. */
#include "checks/checker.h"

/* Adds what makes a `when` the one that the poll takes while `state` is active: each that is polled
 * before it fails, unless that one holds its choice in an outer state. */
static void assume_taken(Checker *checker, Premises *premises, const Transition *when,
                         const State *state)
{
    premises->known = (KnownActive){{state}};
    add_premise(premises, guard_of(checker, when), true);
    size_t looked_at = 0;
    for (const State *outer = when->source; outer; outer = outer->parent) {
        const TransitionList *whens = &checker->whens[outer->index];
        for (size_t i = 0; i < whens->count && whens->items[i] != when; i++) {
            premises->overflowed |= ++looked_at > MOST_RIVALS;
            if (premises->overflowed) {
                return;
            }
            if (outer == when->source || !is_held_in(whens->items[i], state)) {
                add_premise(premises, guard_of(checker, whens->items[i]), false);
            }
        }
    }
}

static bool is_immediate(const Transition *when)
{
    return !when->reaction->duration && when->targets.count == 1;
}

static bool undoes(Checker *checker, const Transition *there, const Transition *back)
{
    const State *away = default_leaf(there->targets.items[0]);
    const State *home = default_leaf(back->targets.items[0]);
    if (!is_immediate(back) || !state_contains(there->source, home) || is_held_in(back, away)) {
        return false;
    }
    /* Such a pair is met from both ends. */
    if (!state_contains(back->source, home) && back->index < there->index) {
        return false;
    }

    Premises premises;
    premises_begin(&premises, (KnownActive){0});
    assume_taken(checker, &premises, there, home);
    assume_taken(checker, &premises, back, away);
    return surely_possible(&checker->logic, &premises) &&
           !round_trip_may_change_guards(checker, there, home, back, away);
}

static const Transition *find_way_back(Checker *checker, const Transition *there)
{
    const State *away = default_leaf(there->targets.items[0]);
    size_t looked_at = 0;
    if (state_contains(there->source, away) || away->kind == STATE_CHOICE) {
        return NULL;
    }
    for (const State *outer = away; outer; outer = outer->parent) {
        const TransitionList *whens = &checker->whens[outer->index];
        for (size_t i = 0; i < whens->count && looked_at < MOST_RIVALS; i++, looked_at++) {
            if (undoes(checker, there, whens->items[i])) {
                return whens->items[i];
            }
        }
    }
    return NULL;
}

void check_dithering(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *there = checker->machine->transitions.items[i];
        if (there->reaction->kind != TRIGGER_WHEN || !is_immediate(there)) {
            continue;
        }
        const Transition *back = find_way_back(checker, there);
        if (back && is_faulty_in_every_use(checker, there->span)) {
            warn(checker, transition_place(there),
                 "the machine can flip between '%s' and '%s' at every tick", there->source->name,
                 there->targets.items[0]->name);
            note(checker, transition_place(back),
                 "this leads back, and can be true at the same time");
            suggest(checker, "make the two conditions exclude each other, or give one a 'for'");
        }
    }
}
