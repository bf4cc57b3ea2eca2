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
 * have changed the answer of a query that an `always` of K asks. A rough slice can settle at any
 * time, so this rule is only for a complete cone.
 *
 * What remains of R is that its leaf looks outward for transitions, which a slice keeps by leaving
 * an empty state in its place; and that its steps come between K's. Those leave K as it was: K's
 * `always` transitions are taken in the same step as R's, K's events keep their order in the
 * queues, and the settling after one of R's timers finds K settled. They do use up room in the
 * queues and repetitions of a settling, which is why a cone says nothing about a machine that may
 * overflow or run away. */
#include "verify/cone.h"

#include "analysis/interval.h"
#include "analysis/walk.h"

/* A var with more values is left out by cone_widen: listing them would swamp a rough search. */
enum { LISTED_VALUES = 256 };

typedef enum Reach { READS_PARAMETERS, READS_SMALL, READS_ALL } Reach;

typedef struct Pass {
    Walker walker;
    Cone *cone;
    Reach reach;
    const State *state; /* being walked */
    bool always_asks;   /* some `always` inside has a query in its guard */
    bool changed;
} Pass;

static void mark(Pass *pass, bool *flag)
{
    pass->changed = pass->changed || !*flag;
    *flag = true;
}

static void add_state(Pass *pass, const State *state)
{
    while (state && !cone_has_state(pass->cone, state)) {
        const State *region = pass->cone->region_of[state->index];
        mark(pass, &pass->cone->regions[region->index]);
        state = region->parent;
    }
}

static void add_all_inside(Pass *pass, const State *state)
{
    for (size_t i = state->index; i <= state->last; i++) {
        add_state(pass, pass->cone->machine->states.items[i]);
    }
}

/* A query's arguments are not read: its answer may be anything, whatever they are. */
static void add_reads(Walker *walker, const Expr *expr)
{
    Pass *pass = (Pass *)walker;
    if (expr->kind == EXPR_PARAMETER) {
        mark(pass, &pass->cone->parameters[expr->event->index][expr->parameter]);
    } else if (expr->kind == EXPR_ACTIVE && pass->reach != READS_PARAMETERS) {
        add_state(pass, expr->state);
    } else if (expr->kind == EXPR_FIELD && !expr->field->is_input) {
        const bool small = interval_span(interval_of_slot(&expr->field->slot)) < LISTED_VALUES;
        if (pass->reach == READS_ALL || (pass->reach == READS_SMALL && small)) {
            mark(pass, &pass->cone->vars[expr->field->index]);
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
    case STATEMENT_ACTION:
        return false;
    case STATEMENT_IF:
        return block_is_needed(cone, &statement->then) ||
               block_is_needed(cone, &statement->otherwise);
    default:
        return true;
    }
}

static void add_statement_reads(Walker *walker, const Statement *statement)
{
    const Cone *cone = ((Pass *)walker)->cone;
    if (!cone_needs(cone, statement)) {
        return;
    }
    if (statement->value) {
        add_reads(walker, statement->value);
    }
    for (size_t i = 0; i < statement->arguments.count; i++) {
        if (cone->parameters[statement->event->index][i]) {
            add_reads(walker, statement->arguments.items[i]);
        }
    }
}

static bool feels_instants(const Pass *pass)
{
    return pass->always_asks && pass->reach == READS_ALL;
}

/* Rules 1, 2 and 7, for a statement outside the cone. */
static void add_if_felt(Walker *walker, const Statement *statement)
{
    Pass *pass = (Pass *)walker;
    const bool about_event = posts_event(statement) || statement->kind == STATEMENT_CANCEL;
    if ((statement->kind == STATEMENT_ASSIGN && pass->cone->vars[statement->field->index]) ||
        (about_event && pass->cone->heard[statement->event->index]) ||
        (statement->kind == STATEMENT_SEND_AFTER && feels_instants(pass))) {
        add_state(pass, pass->state);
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
static void add_rivals(Pass *pass, const State *scope, const Reaction *reaction)
{
    for (size_t i = scope->index; i <= scope->last; i++) {
        const State *rival = pass->cone->machine->states.items[i];
        for (size_t r = 0; !cone_has_state(pass->cone, rival) && r < rival->reactions.count; r++) {
            if (share_trigger(reaction, rival->reactions.items[r])) {
                add_state(pass, rival);
            }
        }
    }
}

/* What a transition inside the cone brings in. */
static void close_branch(Pass *pass, const Transition *branch)
{
    if (branch->reaction->kind == TRIGGER_ALWAYS && branch->guard &&
        expr_holds(branch->guard, EXPR_QUERY)) {
        mark(pass, &pass->always_asks);
    }
    for (size_t i = 0; i < branch->held_by.count; i++) {
        add_state(pass, branch->held_by.items[i]);
    }
    for (const State *left = branch->source; branch->domain && left != branch->domain;
         left = left->parent) {
        const State *parent = left->parent;
        for (size_t i = 0; parent->kind == STATE_PARALLEL && i < parent->children.count; i++) {
            if (parent->children.items[i] != left) {
                add_rivals(pass, parent->children.items[i], branch->reaction);
            }
        }
    }
}

static void hear(Pass *pass, EventList events)
{
    for (size_t i = 0; i < events.count; i++) {
        mark(pass, &pass->cone->heard[events.items[i]->index]);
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

static void close_inside(Pass *pass, const State *state)
{
    hear(pass, state->deferred);
    for (size_t r = 0; r < state->reactions.count; r++) {
        const Reaction *reaction = state->reactions.items[r];
        hear(pass, reaction->events);
        if (reaction->kind == TRIGGER_DONE) {
            const bool by_regions = reaction->done->kind == STATE_PARALLEL;
            (by_regions ? add_all_inside : add_state)(pass, reaction->done);
        }
        if (reaction->kind != TRIGGER_WHEN && !waits_for_regions(pass->cone, state, reaction)) {
            add_rivals(pass, state, reaction);
        }
        for (size_t b = 0; b < reaction->branches.count; b++) {
            close_branch(pass, reaction->branches.items[b]);
        }
    }
    pass->walker = (Walker){add_reads, add_reads, add_statement_reads, NULL};
    walk_state(&pass->walker, state);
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

static void close_outside(Pass *pass, const State *state, bool defers)
{
    const Cone *cone = pass->cone;
    bool felt = defers && (state->deferred.count > 0 || cone->guards_deferred);
    for (size_t r = 0; r < state->reactions.count; r++) {
        const Reaction *reaction = state->reactions.items[r];
        const bool fires = reaction->kind == TRIGGER_AFTER || reaction->kind == TRIGGER_EVERY;
        felt =
            felt || any_is_kept_waiting(cone, reaction->events) || (fires && feels_instants(pass));
        for (size_t b = 0; b < reaction->branches.count; b++) {
            const State *domain = reaction->branches.items[b]->domain;
            felt = felt || (domain && cone_has_state(cone, domain));
        }
    }
    if (felt) {
        add_state(pass, state);
    }
    pass->state = state;
    pass->walker = (Walker){.statement = add_if_felt};
    walk_state(&pass->walker, state);
}

static void close_cone(Cone *cone, Reach reach)
{
    const Machine *machine = cone->machine;
    Pass pass = {.cone = cone, .reach = reach};
    do {
        pass.changed = false;
        const bool defers = any_is_kept_waiting(cone, machine->events);
        for (size_t i = 0; i < machine->states.count; i++) {
            const State *state = machine->states.items[i];
            if (cone_has_state(cone, state)) {
                close_inside(&pass, state);
            } else {
                close_outside(&pass, state, defers);
            }
        }
    } while (pass.changed);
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
    return cone;
}

void cone_add_state(Cone *cone, const State *state)
{
    Pass pass = {.cone = cone};
    add_state(&pass, state);
    if (pass.changed) {
        close_cone(cone, READS_PARAMETERS);
    }
}

void cone_add_claim(Cone *cone, const Assertion *assertion)
{
    Pass pass = {.cone = cone, .reach = READS_ALL};
    add_state(&pass, assertion->state);
    add_reads(&pass.walker, assertion->claim);
    if (pass.changed) {
        close_cone(cone, READS_PARAMETERS);
    }
}

void cone_add_all_regions(Cone *cone)
{
    add_all_inside(&(Pass){.cone = cone}, cone->machine->states.items[0]);
    close_cone(cone, READS_PARAMETERS);
}

bool cone_widen(Cone *cone, Arena *arena)
{
    const StateList states = cone->machine->states;
    Pass pass = {
        {add_reads, add_reads, add_statement_reads, NULL}, .cone = cone, .reach = READS_SMALL};
    bool *was_inside = NEW_ARRAY(arena, bool, states.count);
    for (size_t i = 0; i < states.count; i++) {
        was_inside[i] = cone_has_state(cone, states.items[i]);
    }
    for (size_t i = 0; i < states.count; i++) {
        if (was_inside[i]) {
            walk_state(&pass.walker, states.items[i]);
        }
    }
    close_cone(cone, READS_PARAMETERS);
    return pass.changed;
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
