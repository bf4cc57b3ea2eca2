/* Finds a cone. A region R can reach the states K outside it in only these ways, and each is a rule
 * below that brings R in:
 *
 * 1. Data. R writes a var of the cone.
 * 2. Events. R raises, sends or cancels an event that K hears, or K awaits a `done` that R decides.
 * 3. Leaving. A transition of R exits a state of K.
 * 4. Selection. R and K have transitions for one trigger, and R's may hide or beat K's: K's source
 *    is around R, or K's transition exits R. A `when` around R is safe, since the outermost wins.
 * 5. Deferral. R takes or defers an event that K hears and someone defers, which decides whether it
 *    is kept; or both defer, and so share a queue.
 * 6. Offers. Any transition of R has deferred events offered anew. That matters only if a guard may
 *    answer differently by then, so such a guard brings every region in.
 * 7. Instants. A timer of R has the machine settle in the middle of a tick, and its actions may
 * have changed the answer of a query that an `always` of K asks, as time has a timer that it
 *    reads. An abstract slice can settle at
 * any time, so this rule is only for a complete cone.
 *
 * What remains of R is that its leaf looks outward for transitions, which a slice keeps by leaving
 * an empty state in its place; and that its steps come between K's. Those leave K as it was: K's
 * `always` transitions are taken in the same step as R's, K's events keep their order in the
 * queues, and the settling after one of R's timers finds K settled. They do use up room in the
 * queues and repetitions of a settling, which is why a cone says nothing about a machine that may
 * overflow or run away. */
#include "verify/reduce/cone.h"

#include "analysis/interval.h"
#include "analysis/walk.h"

/* A var with more values is left out by cone_widen: listing them would swamp an abstract search. */
enum { LISTED_VALUES = 256 };

typedef enum ReadDepth { READS_PARAMETERS, READS_SMALL, READS_ALL } ReadDepth;

typedef struct Closure {
    Walker walker;
    Cone *cone;
    ReadDepth reach;
    const State *state; /* being walked */
    bool always_asks;   /* some `always` inside reads what can change in the middle of a tick */
    bool changed;
} Closure;

static void set_flag(Closure *closure, bool *flag)
{
    closure->changed = closure->changed || !*flag;
    *flag = true;
}

static void add_state(Closure *closure, const State *state)
{
    while (state && !cone_has_state(closure->cone, state)) {
        const State *region = closure->cone->region_of[state->index];
        set_flag(closure, &closure->cone->regions[region->index]);
        state = region->parent;
    }
}

static void add_all_inside(Closure *closure, const State *state)
{
    for (size_t i = state->index; i <= state->last; i++) {
        add_state(closure, closure->cone->machine->states.items[i]);
    }
}

/* A query's arguments are not read: its answer may be anything, whatever they are. */
static void add_reads(Walker *walker, const Expr *expr)
{
    Closure *closure = (Closure *)walker;
    if (expr->kind == EXPR_PARAMETER) {
        set_flag(closure, &closure->cone->parameters[expr->event->index][expr->parameter]);
    } else if (expr->kind == EXPR_LOCAL) {
        set_flag(closure, &closure->cone->locals[expr->local->index]);
    } else if (expr->kind == EXPR_TIMER) {
        set_flag(closure, &closure->cone->heard[expr->event->index]);
    } else if ((expr->kind == EXPR_ACTIVE && closure->reach != READS_PARAMETERS) ||
               (expr->kind == EXPR_ELAPSED && closure->reach == READS_ALL)) {
        add_state(closure, expr->state);
    } else if (expr->kind == EXPR_FIELD && !expr->field->is_input) {
        const bool small = interval_span(interval_of_slot(&expr->field->slot)) < LISTED_VALUES;
        if (closure->reach == READS_ALL || (closure->reach == READS_SMALL && small)) {
            set_flag(closure, &closure->cone->vars[expr->field->index]);
        }
    }
    for (size_t i = 0; expr->kind != EXPR_QUERY && i < expr->operands.count; i++) {
        add_reads(walker, expr->operands.items[i]);
    }
}

static bool block_is_needed(const Cone *cone, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        if (cone_needs(cone, block->items[i])) {
            return true;
        }
    }
    return false;
}

bool cone_needs(const Cone *cone, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        return cone->vars[statement->field->index];
    case STATEMENT_LET:
    case STATEMENT_ACTION:
        return statement->local && cone->locals[statement->local->index];
    case STATEMENT_ASSERT:
        return cone->asserted[statement->assertion->index];
    case STATEMENT_IF:
        return block_is_needed(cone, &statement->then) ||
               block_is_needed(cone, &statement->otherwise);
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
    case STATEMENT_SEND_AFTER:
    case STATEMENT_CANCEL:
        return true;
    }
    UNREACHABLE();
}

static void add_statement_reads(Walker *walker, const Statement *statement)
{
    const Cone *cone = ((Closure *)walker)->cone;
    if (!cone_needs(cone, statement)) {
        return;
    }
    if (statement->value) {
        add_reads(walker, statement->value);
    }
    for (size_t i = 0; posts_event(statement) && i < statement->arguments.count; i++) {
        if (cone->parameters[statement->event->index][i]) {
            add_reads(walker, statement->arguments.items[i]);
        }
    }
}

static bool depends_on_instants(const Closure *closure)
{
    return (closure->always_asks || closure->cone->watches_instants) && closure->reach == READS_ALL;
}

static bool changes_within_tick(const Expr *expr)
{
    return expr_holds(expr, EXPR_QUERY) || expr_holds(expr, EXPR_TIMER) ||
           expr_holds(expr, EXPR_ELAPSED);
}

/* Rules 1, 2 and 7, for a statement outside the cone. */
static void add_if_influential(Walker *walker, const Statement *statement)
{
    Closure *closure = (Closure *)walker;
    const bool about_event = posts_event(statement) || statement->kind == STATEMENT_CANCEL;
    if ((statement->kind == STATEMENT_ASSIGN && closure->cone->vars[statement->field->index]) ||
        (statement->kind == STATEMENT_ASSERT && cone_needs(closure->cone, statement)) ||
        (about_event && closure->cone->heard[statement->event->index]) ||
        (statement->kind == STATEMENT_SEND_AFTER && depends_on_instants(closure))) {
        add_state(closure, closure->state);
    }
}

static bool lists(EventList events, const Event *event)
{
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i] == event) {
            return true;
        }
    }
    return false;
}

/* A timer is a trigger of its own, shared with nothing. */
static bool share_trigger(const Reaction *a, const Reaction *b)
{
    for (size_t i = 0; i < a->events.count; i++) {
        if (lists(b->events, a->events.items[i])) {
            return true;
        }
    }
    return a->kind == b->kind && (a->kind == TRIGGER_ALWAYS || a->kind == TRIGGER_WHEN ||
                                  (a->kind == TRIGGER_DONE && a->done == b->done));
}

/* Rule 4, for the states inside `scope`. */
static void add_rivals(Closure *closure, const State *scope, const Reaction *reaction)
{
    for (size_t i = scope->index; i <= scope->last; i++) {
        const State *rival = closure->cone->machine->states.items[i];
        for (size_t r = 0; !cone_has_state(closure->cone, rival) && r < rival->reactions.count;
             r++) {
            if (share_trigger(reaction, rival->reactions.items[r])) {
                add_state(closure, rival);
            }
        }
    }
}

/* What a transition inside the cone brings in. */
static void close_branch(Closure *closure, const Transition *branch)
{
    if (branch->reaction->kind == TRIGGER_ALWAYS && branch->guard &&
        changes_within_tick(branch->guard)) {
        set_flag(closure, &closure->always_asks);
    }
    for (size_t i = 0; i < branch->held_by.count; i++) {
        add_state(closure, branch->held_by.items[i]);
    }
    for (const State *left = branch->source; branch->domain && left != branch->domain;
         left = left->parent) {
        const State *parent = left->parent;
        for (size_t i = 0; parent->kind == STATE_PARALLEL && i < parent->children.count; i++) {
            if (parent->children.items[i] != left) {
                add_rivals(closure, parent->children.items[i], branch->reaction);
            }
        }
    }
}

static void hear(Closure *closure, EventList events)
{
    for (size_t i = 0; i < events.count; i++) {
        set_flag(closure, &closure->cone->heard[events.items[i]->index]);
    }
}

/* A transition of a state that is in no parallel conflicts with every other that has a target, and
 * loses to it. So an `always` there is taken alone, once no region has one left to take: a region
 * outside the cone can only make it wait, while nothing happens inside. */
static bool waits_for_regions(const Cone *cone, const State *state, const Reaction *reaction)
{
    return reaction->kind == TRIGGER_ALWAYS && !cone->region_of[state->index]->parent &&
           !cone->always_stays;
}

static void close_inside(Closure *closure, const State *state)
{
    hear(closure, state->deferred);
    for (size_t r = 0; r < state->reactions.count; r++) {
        const Reaction *reaction = state->reactions.items[r];
        hear(closure, reaction->events);
        if (reaction->kind == TRIGGER_DONE) {
            const bool by_regions = reaction->done->kind == STATE_PARALLEL;
            (by_regions ? add_all_inside : add_state)(closure, reaction->done);
        }
        if (reaction->kind != TRIGGER_WHEN && !waits_for_regions(closure->cone, state, reaction)) {
            add_rivals(closure, state, reaction);
        }
        for (size_t b = 0; b < reaction->branches.count; b++) {
            close_branch(closure, reaction->branches.items[b]);
        }
    }
    closure->walker = (Walker){add_reads, add_reads, add_statement_reads, NULL};
    walk_state(&closure->walker, state);
}

static bool any_is_kept_waiting(const Cone *cone, EventList events)
{
    for (size_t i = 0; i < events.count; i++) {
        if (cone->deferrable[events.items[i]->index] && cone->heard[events.items[i]->index]) {
            return true;
        }
    }
    return false;
}

static void close_outside(Closure *closure, const State *state, bool defers)
{
    const Cone *cone = closure->cone;
    bool influences = defers && (state->deferred.count > 0 || cone->guards_deferred);
    for (size_t r = 0; r < state->reactions.count; r++) {
        const Reaction *reaction = state->reactions.items[r];
        const bool fires = reaction->kind == TRIGGER_AFTER || reaction->kind == TRIGGER_EVERY;
        influences = influences || any_is_kept_waiting(cone, reaction->events) ||
                     (fires && depends_on_instants(closure));
        for (size_t b = 0; b < reaction->branches.count; b++) {
            const State *domain = reaction->branches.items[b]->domain;
            influences = influences || (domain && cone_has_state(cone, domain));
        }
    }
    if (influences) {
        add_state(closure, state);
    }
    closure->state = state;
    closure->walker = (Walker){.statement = add_if_influential};
    walk_state(&closure->walker, state);
}

static void close_cone(Cone *cone, ReadDepth reach)
{
    const Machine *machine = cone->machine;
    Closure closure = {.cone = cone, .reach = reach};
    do {
        closure.changed = false;
        const bool defers = any_is_kept_waiting(cone, machine->events);
        for (size_t i = 0; i < machine->states.count; i++) {
            const State *state = machine->states.items[i];
            if (cone_has_state(cone, state)) {
                close_inside(&closure, state);
            } else {
                close_outside(&closure, state, defers);
            }
        }
    } while (closure.changed);
}

static void study_machine(Cone *cone)
{
    const Machine *machine = cone->machine;
    for (size_t i = 0; i < machine->states.count; i++) {
        const EventList deferred = machine->states.items[i]->deferred;
        for (size_t e = 0; e < deferred.count; e++) {
            cone->deferrable[deferred.items[e]->index] = true;
        }
    }
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Transition *transition = machine->transitions.items[i];
        const EventList events = transition->reaction->events;
        if (transition->reaction->kind == TRIGGER_ALWAYS && transition->targets.count == 0) {
            cone->always_stays = true;
        }
        for (size_t e = 0; transition->guard && e < events.count; e++) {
            cone->guards_deferred =
                cone->guards_deferred || cone->deferrable[events.items[e]->index];
        }
    }
}

Cone *cone_new(Arena *arena, const Machine *machine)
{
    Cone *cone = NEW(arena, Cone);
    *cone = (Cone){
        .machine = machine,
        .region_of = NEW_ARRAY(arena, const State *, machine->states.count),
        .regions = NEW_ARRAY(arena, bool, machine->states.count),
        .vars = NEW_ARRAY(arena, bool, machine->fields.count),
        .locals = NEW_ARRAY(arena, bool, machine->locals.count),
        .asserted = NEW_ARRAY(arena, bool, machine->assertions.count),
        .parameters = NEW_ARRAY(arena, bool *, machine->events.count),
        .heard = NEW_ARRAY(arena, bool, machine->events.count),
        .deferrable = NEW_ARRAY(arena, bool, machine->events.count),
    };
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        const bool is_region =
            !state->parent || (state->parent->kind == STATE_PARALLEL && !state_is_history(state));
        cone->region_of[i] = is_region ? state : cone->region_of[state->parent->index];
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        cone->parameters[i] = NEW_ARRAY(arena, bool, machine->events.items[i]->parameters.count);
    }
    study_machine(cone);
    cone_add_state(cone, machine->states.items[0]);
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        cone_add_claim(cone, machine->assumptions.items[i]);
    }
    return cone;
}

void cone_add_state(Cone *cone, const State *state)
{
    Closure closure = {.cone = cone};
    add_state(&closure, state);
    if (closure.changed) {
        close_cone(cone, READS_PARAMETERS);
    }
}

void cone_add_claim(Cone *cone, const Assertion *assertion)
{
    Closure closure = {.cone = cone, .reach = READS_ALL};
    add_state(&closure, assertion->state);
    add_reads(&closure.walker, assertion->claim);
    if (assertion->kind == ASSERT_STATEMENT) {
        set_flag(&closure, &cone->asserted[assertion->index]);
    } else if (assertion->kind == ASSERT_WITHIN && changes_within_tick(assertion->claim)) {
        set_flag(&closure, &cone->watches_instants);
    }
    if (closure.changed) {
        close_cone(cone, READS_PARAMETERS);
    }
}

void cone_add_all_regions(Cone *cone)
{
    add_all_inside(&(Closure){.cone = cone}, cone->machine->states.items[0]);
    close_cone(cone, READS_PARAMETERS);
}

bool cone_widen(Cone *cone, Arena *arena)
{
    const StateList states = cone->machine->states;
    Closure closure = {
        {add_reads, add_reads, add_statement_reads, NULL}, .cone = cone, .reach = READS_SMALL};
    bool *was_inside = NEW_ARRAY(arena, bool, states.count);
    for (size_t i = 0; i < states.count; i++) {
        was_inside[i] = cone_has_state(cone, states.items[i]);
    }
    for (size_t i = 0; i < states.count; i++) {
        if (was_inside[i]) {
            walk_state(&closure.walker, states.items[i]);
        }
    }
    close_cone(cone, READS_PARAMETERS);
    return closure.changed;
}

void cone_complete(Cone *cone)
{
    close_cone(cone, READS_ALL);
}

bool cone_has_all_regions(const Cone *cone)
{
    for (size_t i = 0; i < cone->machine->states.count; i++) {
        if (!cone_has_state(cone, cone->machine->states.items[i])) {
            return false;
        }
    }
    return true;
}
