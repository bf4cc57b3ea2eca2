/* Guards that decide nothing, and guards that make a timer's one chance go by. */
#include "analysis/walk.h"
#include "checks/checker.h"

static bool is_always(Checker *checker, const State *state, const Formula *formula, bool value)
{
    Premises premises;
    premises_begin(&premises, (KnownActive){{state}});
    add_premise(&premises, formula, !value);
    return surely_impossible(&checker->logic, &premises);
}

static bool reads_number(const Expr *node, const void *context)
{
    (void)context;
    return node->kind == EXPR_FIELD && node->type->kind != TYPE_BOOL;
}

/* A var or input whose range decides one of the condition's comparisons by itself, or NULL. */
static const Field *find_cause(Checker *checker, const Expr *condition)
{
    const Field *field = NULL;
    const Operator op = condition->op;
    if (op == OPERATOR_AND || op == OPERATOR_OR || op == OPERATOR_NOT) {
        for (size_t i = 0; !field && i < condition->operands.count; i++) {
            field = find_cause(checker, condition->operands.items[i]);
        }
        return field;
    }
    const Formula *formula = formula_of(&checker->logic, condition);
    const bool is_decided =
        is_always(checker, NULL, formula, true) || is_always(checker, NULL, formula, false);
    const Expr *read = is_decided ? expr_find(condition, reads_number, NULL) : NULL;
    return read ? read->field : NULL;
}

/* Without what lowerings have added to it. */
static const Formula *condition_of(Checker *checker, const Transition *transition)
{
    return transition->condition == transition->guard
               ? guard_of(checker, transition)
               : formula_of(&checker->logic, transition->condition);
}

/* Reports an `on` whose patterns, which every branch shares, can never match. */
static bool check_patterns(Checker *checker, const Transition *transition)
{
    const Reaction *reaction = transition->reaction;
    const Expr *guard = transition->guard;
    if (reaction->events.count != 1 || guard == transition->condition) {
        return false;
    }
    const Expr *patterns = transition->condition ? guard->operands.items[0] : guard;
    if (!is_always(checker, transition->source, formula_of(&checker->logic, patterns), false)) {
        return false;
    }
    if (transition == reaction->branches.items[0] &&
        is_faulty_in_every_use(checker, transition->span)) {
        warn(checker, reaction->span, "this pattern never matches");
        note(checker, reaction->events.items[0]->span, "the arguments have these types and ranges");
    }
    return true;
}

void check_constant_guards(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *transition = checker->machine->transitions.items[i];
        const Expr *guard = transition->condition;
        if (check_patterns(checker, transition) || !guard) {
            continue;
        }
        /* "when true" is how a priority list says "otherwise". */
        const bool is_otherwise =
            transition->reaction->kind == TRIGGER_WHEN && guard->kind == EXPR_CONSTANT;
        const Formula *formula = condition_of(checker, transition);
        const bool never =
            is_always(checker, transition->source, formula, false) ||
            (guard != transition->guard &&
             is_always(checker, transition->source, guard_of(checker, transition), false));
        if ((!never && (is_otherwise || !is_always(checker, transition->source, formula, true))) ||
            !is_faulty_in_every_use(checker, transition->span)) {
            continue;
        }
        warn(checker, guard->span, "this condition is always %s", never ? "false" : "true");
        const Field *field = find_cause(checker, guard);
        if (field) {
            note(checker, field->slot.span, "its values are those of this type and range");
        }
        suggest(checker,
                never ? "the transition is never taken; correct the condition, or remove both"
                      : "it decides nothing; correct it, or remove it");
    }
}

/* By Transition.index: for the first branch of an `after`, its length; NULL for any other. */
static const GuardTerm *const *find_lengths(Checker *checker)
{
    const Machine *machine = checker->machine;
    const GuardTerm **lengths =
        NEW_ARRAY(checker->arena, const GuardTerm *, machine->transitions.count);
    for (size_t i = 0; i < machine->transitions.count; i++) {
        const Reaction *reaction = machine->transitions.items[i]->reaction;
        if (reaction->kind == TRIGGER_AFTER && reaction->branches.items[0]->index == i) {
            lengths[i] = term_of(checker->arena, &checker->logic.terms, reaction->duration);
        }
    }
    return lengths;
}

static bool fall_due_together(const GuardTerm *const *lengths, const Reaction *a, const Reaction *b)
{
    return a == b || (!a->duration->draws &&
                      lengths[a->branches.items[0]->index] == lengths[b->branches.items[0]->index]);
}

/* Another `after` of the same length may stand in for the `else`. */
static bool may_be_lost(Checker *checker, const GuardTerm *const *lengths, const State *state,
                        const Reaction *timer)
{
    Premises premises;
    premises_begin(&premises, (KnownActive){{state}});
    if (!spend_work(&checker->logic, state->reactions.count)) {
        return false;
    }
    for (size_t i = 0; i < state->reactions.count; i++) {
        const Reaction *other = state->reactions.items[i];
        if (!fall_due_together(lengths, timer, other)) {
            continue;
        }
        for (size_t j = 0; j < other->branches.count && !premises.overflowed; j++) {
            add_premise(&premises, condition_of(checker, other->branches.items[j]), false);
        }
    }
    return !premises.overflowed && spend_work(&checker->logic, MOST_PREMISES) &&
           !surely_impossible(&checker->logic, &premises);
}

void check_lost_timers(Checker *checker)
{
    const GuardTerm *const *lengths = find_lengths(checker);
    for (size_t i = 0; i < checker->machine->transitions.count; i++) {
        const Transition *last = checker->machine->transitions.items[i];
        const Reaction *timer = last->reaction;
        if (timer->kind == TRIGGER_AFTER && last->condition &&
            last == timer->branches.items[timer->branches.count - 1] &&
            may_be_lost(checker, lengths, last->source, timer) &&
            is_faulty_in_every_use(checker, last->span)) {
            warn(checker, last->condition->span,
                 "if this is false when the timer fires, the timer is lost: 'after' fires once");
            suggest(checker,
                    "add an 'else' ('else;' if that is meant), or use 'every' to ask again");
        }
    }
}
