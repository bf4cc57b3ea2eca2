/* Things that the machine waits for, and that nothing will signal. */
#include "analysis/walk.h"
#include "checks/checker.h"

/* Whether the node reads a stopwatch that may be running while the state is active. */
static bool is_running_stopwatch(const Expr *node, const void *state)
{
    return node->kind == EXPR_ELAPSED && !states_exclude(node->state, state);
}

/* A comparison that time alone would make `wanted`, and so helps to make the condition; or NULL. */
static const Expr *find_wait(const Expr *condition, const State *state, bool wanted)
{
    const Expr *const *operands = condition->operands.items;
    const Operator op = condition->op;
    if (op == OPERATOR_NOT) {
        return find_wait(operands[0], state, !wanted);
    }
    if (op == OPERATOR_AND || op == OPERATOR_OR) {
        const Expr *first = find_wait(operands[0], state, wanted);
        return first ? first : find_wait(operands[1], state, wanted);
    }
    if (!is_comparison(condition)) {
        return NULL;
    }
    const bool left_grows = expr_find(operands[0], is_running_stopwatch, state) != NULL;
    if (left_grows == (expr_find(operands[1], is_running_stopwatch, state) != NULL)) {
        return NULL;
    }
    const bool is_greater = op == OPERATOR_GREATER || op == OPERATOR_GREATER_EQUAL;
    const bool becomes =
        op == OPERATOR_EQUAL || (op != OPERATOR_NOT_EQUAL && is_greater == left_grows);
    return becomes == wanted ? condition : NULL;
}

void check_elapsed_waits(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *transition = checker->machine->transitions.items[i];
        const Reaction *reaction = transition->reaction;
        const Transition *last = reaction->branches.items[reaction->branches.count - 1];
        /* With an `else`, it does not wait. */
        if (reaction->kind != TRIGGER_ALWAYS || transition->source->kind == STATE_CHOICE ||
            !last->condition) {
            continue;
        }
        const Expr *wait = find_wait(transition->condition, transition->source, true);
        if (wait && is_faulty_in_every_use(checker, transition->span)) {
            warn(checker, wait->span, "nothing wakes the machine when this becomes true");
            suggest(checker, "'elapsed' only measures; wait with 'after', whose timer 'next_tick' "
                             "counts, or poll with 'when'");
        }
    }
}

typedef struct Traffic {
    Walker walker;
    bool *sent; /* both by Event.index */
    bool *awaited;
} Traffic;

static void note_sender(Walker *walker, const Statement *statement)
{
    if (posts_event(statement)) {
        ((Traffic *)walker)->sent[statement->event->index] = true;
    }
}

static void note_reader(Walker *walker, const Expr *node)
{
    if (node->kind == EXPR_TIMER) {
        ((Traffic *)walker)->awaited[node->event->index] = true;
    }
}

void check_never_sent(Checker *checker)
{
    const Machine *machine = checker->machine;
    Traffic traffic = {{.statement = note_sender, .node = note_reader},
                       NEW_ARRAY(checker->arena, bool, machine->events.count),
                       NEW_ARRAY(checker->arena, bool, machine->events.count)};
    for (size_t i = 0; i < machine->states.count; i++) {
        const State *state = machine->states.items[i];
        walk_state(&traffic.walker, state);
        for (size_t r = 0; r < state->reactions.count; r++) {
            const Reaction *reaction = state->reactions.items[r];
            for (size_t e = 0; !reaction->is_wildcard && e < reaction->events.count; e++) {
                traffic.awaited[reaction->events.items[e]->index] = true;
            }
        }
    }
    for (size_t i = 0; i < machine->events.count; i++) {
        const Event *event = machine->events.items[i];
        if (!event->is_private || traffic.sent[i] || !traffic.awaited[i] ||
            !is_faulty_in_every_use(checker, event->span)) {
            continue;
        }
        if (event->is_timer) {
            warn(checker, event->span, "timer '%s' is never started", event->name);
            suggest(checker, "assign it a time to start it");
        } else {
            warn(checker, event->span, "private event '%s' is never raised or sent", event->name);
            suggest(checker, "the host cannot send it; raise it, or take 'private' away");
        }
    }
}
