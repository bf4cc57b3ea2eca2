/* Transitions that are never taken because others always come first. */
#include "checks/checker.h"

/* Transitions that are tried before some other, and what makes each of them win. */
typedef struct Rivals {
    size_t count;
    const Transition *transitions[MOST_RIVALS];
    const Formula *wins[MOST_RIVALS];
} Rivals;

/* The earlier transitions of the state in hand that have one trigger. */
typedef struct Earlier {
    const State *state;
    TransitionList transitions;
} Earlier;

typedef struct Hiding {
    Checker *checker;
    Earlier *by_event;
    Earlier *by_done;
    Earlier always;
    Earlier timer;                /* each is a trigger of its own */
    const Transition *passing;    /* an unguarded `always` that leaves the state in hand */
    const Transition *first_exit; /* its earliest unguarded `after` that does so */
} Hiding;

static void add_rival(Rivals *rivals, const Transition *transition, const Formula *wins)
{
    if (rivals->count < MOST_RIVALS) {
        rivals->transitions[rivals->count] = transition;
        rivals->wins[rivals->count++] = wins;
    }
}

static bool is_beaten(Checker *checker, const Transition *transition, const Formula *const *wins,
                      size_t count)
{
    Premises premises;
    premises_begin(&premises, (KnownActive){{transition->source}});
    add_premise(&premises, guard_of(checker, transition), true);
    for (size_t i = 0; i < count; i++) {
        add_premise(&premises, wins[i], false);
    }
    return surely_impossible(&checker->logic, &premises);
}

/* The rival with which the first few leave it no chance, or NULL. A guard that fails by itself is
 * another check's business. */
static const Transition *find_hider(Checker *checker, const Transition *transition,
                                    const Rivals *rivals)
{
    if (rivals->count == 0 || !is_beaten(checker, transition, rivals->wins, rivals->count) ||
        is_beaten(checker, transition, NULL, 0)) {
        return NULL;
    }
    size_t enough = 1;
    while (enough < rivals->count && !is_beaten(checker, transition, rivals->wins, enough)) {
        enough++;
    }
    return rivals->transitions[enough - 1];
}

static void report_hidden(Checker *checker, const Transition *transition, const Transition *hider,
                          const char *reason, const char *advice)
{
    if (is_faulty_in_every_use(checker, transition->span)) {
        warn(checker, transition_place(transition), "this %s is never taken: %s",
             transition->reaction->kind == TRIGGER_WHEN ? "'when'" : "transition", reason);
        note(checker, transition_place(hider), "this one wins");
        suggest(checker, advice);
    }
}

/* Finds what hides the transition among the earlier ones, and then joins them. */
static const Transition *try_earlier(Checker *checker, Earlier *earlier,
                                     const Transition *transition)
{
    if (earlier->state != transition->source) {
        *earlier = (Earlier){.state = transition->source};
    }
    Rivals rivals;
    rivals.count = 0;
    for (size_t i = 0; i < earlier->transitions.count; i++) {
        const Transition *rival = earlier->transitions.items[i];
        /* A use's body is there to override, and a last `else` may be there to be safe. */
        if (rival->reaction->overrides == transition->reaction->overrides &&
            (transition->condition || rival->reaction != transition->reaction)) {
            add_rival(&rivals, rival, guard_of(checker, rival));
        }
    }
    const Transition *hider = find_hider(checker, transition, &rivals);
    if (earlier->transitions.count < MOST_RIVALS) {
        PUSH(checker->arena, earlier->transitions, transition);
    } else if (!transition->guard) {
        earlier->transitions.items[0] = transition;
    }
    return hider;
}

/* With several events, it is hidden only if it is so for each. */
static const Transition *try_events(Hiding *hiding, const Transition *transition)
{
    const EventList *events = &transition->reaction->events;
    const Transition *hider = NULL;
    bool all_hidden = true;
    for (size_t i = 0; i < events->count; i++) {
        hider =
            try_earlier(hiding->checker, &hiding->by_event[events->items[i]->index], transition);
        all_hidden &= hider != NULL;
    }
    return all_hidden ? hider : NULL;
}

/* An outer `when` stops the search unless it holds its choice, or an earlier one that does is true.
 */
static void add_outer_whens(Checker *checker, const State *state, Rivals *rivals)
{
    size_t looked_at = 0;
    for (const State *outer = state->parent; outer; outer = outer->parent) {
        const TransitionList *whens = &checker->whens[outer->index];
        const Formula *none_held = formula_of(&checker->logic, NULL);
        for (size_t i = 0; i < whens->count && looked_at < MOST_RIVALS; i++, looked_at++) {
            const Transition *when = whens->items[i];
            const Formula *guard = guard_of(checker, when);
            if (is_held_in(when, state)) {
                none_held = formula_unless(&checker->logic, none_held, guard);
            } else if (!when->reaction->duration) {
                add_rival(rivals, when, formula_both(&checker->logic, guard, none_held));
            }
        }
    }
}

/* True if the first is sure to be no longer than the second. */
static bool is_no_later(const Expr *first, const Expr *second)
{
    return second && first->high <= second->low;
}

static const Transition *try_whens(Checker *checker, const Transition *when, const Rivals *outer)
{
    const TransitionList *whens = &checker->whens[when->source->index];
    Rivals rivals = *outer;
    for (size_t i = 0; i < MOST_RIVALS && whens->items[i] != when; i++) {
        const Transition *rival = whens->items[i];
        const Expr *duration = rival->reaction->duration;
        const Formula *guard = guard_of(checker, rival);
        if (rival->reaction->overrides != when->reaction->overrides) {
            continue;
        }
        /* A rival that must hold for a while has to do so alone. */
        if (!duration || (is_no_later(duration, when->reaction->duration) &&
                          is_beaten(checker, when, &guard, 1))) {
            add_rival(&rivals, rival, guard);
        }
    }
    return find_hider(checker, when, &rivals);
}

static void check_transition(Hiding *hiding, const Transition *transition, const Rivals *outer)
{
    Checker *checker = hiding->checker;
    const Reaction *reaction = transition->reaction;
    const Transition *hider = NULL;
    if (reaction->kind == TRIGGER_EVENT) {
        hider = try_events(hiding, transition);
    } else if (reaction->kind == TRIGGER_DONE) {
        hider = try_earlier(checker, &hiding->by_done[reaction->done->index], transition);
    } else if (reaction->kind == TRIGGER_ALWAYS) {
        hider = try_earlier(checker, &hiding->always, transition);
    } else if (reaction->kind == TRIGGER_WHEN) {
        hider = try_whens(checker, transition, outer);
    } else {
        hider = try_earlier(checker, &hiding->timer, transition);
    }

    if (hider && hider->source != transition->source) {
        report_hidden(checker, transition, hider, "an outer 'when' always comes first",
                      "'when' is polled from the outermost state in; narrow the outer condition");
    } else if (hider) {
        report_hidden(checker, transition, hider, "an earlier one always comes first",
                      "the first that applies wins: put the narrower condition first");
    }
}

static bool surely_leaves(const Transition *transition)
{
    return !transition->guard && transition->domain && transition->domain != transition->source &&
           transition->reaction->branches.count == 1;
}

static void find_exits(Hiding *hiding, const State *state)
{
    hiding->passing = NULL;
    hiding->first_exit = NULL;
    for (size_t i = 0; i < state->reactions.count; i++) {
        const Reaction *reaction = state->reactions.items[i];
        const Transition *transition = reaction->branches.items[0];
        if (!surely_leaves(transition) || reaction->overrides) {
            continue;
        }
        if (reaction->kind == TRIGGER_ALWAYS && !hiding->passing) {
            hiding->passing = transition;
        }
        if (reaction->kind == TRIGGER_AFTER &&
            (!hiding->first_exit ||
             reaction->duration->high < hiding->first_exit->reaction->duration->high)) {
            hiding->first_exit = transition;
        }
    }
}

/* Reports a reaction whose trigger cannot come before the state is left. */
static bool is_too_late(const Hiding *hiding, const Reaction *reaction)
{
    const Transition *transition = reaction->branches.items[0];
    const Transition *first = hiding->first_exit;
    if (hiding->passing && reaction->kind != TRIGGER_ALWAYS) {
        report_hidden(hiding->checker, transition, hiding->passing, "the state is left at once",
                      "an 'always' with no guard comes before any event, timer or 'when'");
        return true;
    }
    if (!first || (reaction->kind != TRIGGER_AFTER && reaction->kind != TRIGGER_EVERY)) {
        return false;
    }
    const int64_t gone = first->reaction->duration->high;
    const int64_t due = reaction->duration->low;
    if (due < gone || (due == gone && transition->index <= first->index)) {
        return false;
    }
    report_hidden(hiding->checker, transition, first, "the state is left before it falls due",
                  "each timer counts from the state's entry, and stops when the state is left");
    return true;
}

void check_hidden(Checker *checker)
{
    const Machine *machine = checker->machine;
    Hiding hiding = {.checker = checker,
                     .by_event = NEW_ARRAY(checker->arena, Earlier, machine->events.count),
                     .by_done = NEW_ARRAY(checker->arena, Earlier, machine->states.count)};
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        Rivals outer = {0};
        if (checker->whens[i].count > 0) {
            add_outer_whens(checker, state, &outer);
        }
        find_exits(&hiding, state);
        for (size_t j = 0; j < state->reactions.count; j++) {
            const Reaction *reaction = state->reactions.items[j];
            if (is_too_late(&hiding, reaction)) {
                continue;
            }
            hiding.timer.state = NULL;
            for (size_t k = 0; k < reaction->branches.count; k++) {
                check_transition(&hiding, reaction->branches.items[k], &outer);
            }
        }
    }
}
