/* The evaluator's counterpart for terms. A bool is a condition, and every other value an integer.
 *
 * Both sides of a condition are evaluated and then merged, which keeps the paths few. The path
 * forks only where a side does something that cannot be merged: a draw, whose place in the order
 * matters to a script, or a statement that changes the queues or the timers. */
#include "verify/smt/symbolic.h"

#include "analysis/walk.h"

static bool is_float(const Expr *expr)
{
    return expr->type->kind == TYPE_FLOAT;
}

typedef struct LandmarkFinder {
    Walker walker;
    Executor *executor;
} LandmarkFinder;

static void add_landmark(Terms *terms, bool of_float, int64_t value)
{
    Landmarks *landmarks = &terms->landmarks[of_float];
    for (size_t i = 0; i < landmarks->count; i++) {
        if (landmarks->items[i] == value) {
            return;
        }
    }
    PUSH(terms->arena, *landmarks, value);
}

static void note_landmark(Walker *walker, const Expr *node)
{
    Executor *executor = ((LandmarkFinder *)walker)->executor;
    const bool compares = is_comparison(node) || node->kind == EXPR_QUERY;
    for (size_t i = 0; compares && i < node->operands.count; i++) {
        const Expr *side = node->operands.items[i];
        if (side->kind == EXPR_CONSTANT) {
            const int64_t value = executor_constant(executor, side->type, side->value)->value;
            add_landmark(executor->terms, is_float(side), value);
        }
    }
}

void executor_find_landmarks(Executor *executor)
{
    const Machine *machine = executor->machine;
    LandmarkFinder finder = {{.node = note_landmark}, executor};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&finder.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        if (machine->assertions.items[i]->kind != ASSERT_STATEMENT) {
            walk_expr(&finder.walker, machine->assertions.items[i]->claim);
        }
    }
}

/* A value that is kept may later be compared with any of the constants. */
static Term *evaluate_to_keep(Executor *executor, const Expr *expr)
{
    Term *value = executor_evaluate(executor, expr);
    const Landmarks landmarks = executor->terms->landmarks[is_float(expr)];
    for (size_t i = 0; value->has_monotone && i < landmarks.count; i++) {
        float_sharpen(executor->terms, value, landmarks.items[i]);
    }
    return value;
}

Term *executor_constant(Executor *executor, const Type *type, Value value)
{
    if (type->kind == TYPE_BOOL) {
        return term_truth(executor->terms, value.integer != 0);
    }
    return term_integer(executor->terms,
                        type->kind == TYPE_FLOAT ? float_code(value.real) : value.integer);
}

bool executor_in(const Executor *executor, const State *state)
{
    const uint32_t *active = executor->call.active;
    const uint32_t leaf = active[executor->slice->tables->places.items[state->index].region];
    return leaf != 0 && state_contains(state, executor->machine->states.items[leaf]);
}

static Term *choose(Executor *executor, const Unknown *unknown, Term *variable)
{
    PUSH(executor->terms->arena, executor->choices, ((HornChoice){unknown, variable}));
    return variable;
}

Term *executor_unknown(Executor *executor, const Unknown *unknown)
{
    Terms *terms = executor->terms;
    size_t occasion = 0;
    if (unknown->lifetime != LASTS_FOR_CALL) {
        occasion = unknown->lifetime == LASTS_FOR_READ ? executor->reads++ : executor->effects;
    }
    const Type *type = unknown->type;
    Term *variable = term_variable(terms, type->kind == TYPE_BOOL,
                                   unknown->is_float ? float_codes(unknown->range) : unknown->range,
                                   "unknown %zu %zu", unknown->index, occasion);
    if (unknown->has_gaps && variable->facts.count == 0) {
        Term *is_member = term_truth(terms, false);
        for (size_t i = 0; i < type->members.count; i++) {
            is_member = term_or(terms, is_member,
                                term_equal(terms, variable, term_integer(terms, type->values[i])));
        }
        term_add_fact(terms, variable, is_member);
    }
    return choose(executor, unknown, variable);
}

static Term *draw(Executor *executor, const Unknown *unknown, const Expr *call)
{
    Terms *terms = executor->terms;
    Term *a = executor_evaluate(executor, call->operands.items[0]);
    Term *b = executor_evaluate(executor, call->operands.items[1]);
    Term *low = (unknown->is_float ? float_min : term_min)(terms, a, b);
    Term *high = (unknown->is_float ? float_max : term_max)(terms, a, b);
    Term *variable = term_variable(terms, false, (Interval){low->bounds.low, high->bounds.high},
                                   "draw %zu %zu %zu", executor->reads++, low->id, high->id);
    term_add_fact(terms, variable, term_at_most(terms, low, variable));
    term_add_fact(terms, variable, term_at_most(terms, variable, high));
    return choose(executor, unknown, variable);
}

static Term *apply(Executor *executor, Operator op, bool on_floats, Term *a, Term *b)
{
    Terms *terms = executor->terms;
    if (op >= OPERATOR_LESS && op <= OPERATOR_NOT_EQUAL) {
        if (b->kind == TERM_CONSTANT) {
            float_sharpen(terms, a, b->value);
        } else if (a->kind == TERM_CONSTANT) {
            float_sharpen(terms, b, a->value);
        }
    }
    return (on_floats ? float_binary : integer_binary)(terms, op, a, b);
}

static Term *evaluate_probe(Executor *executor, const Expr *expr)
{
    const Probe *probe = (const Probe *)expr->function;
    const Unknown *unknown = probe->unknown;
    if (unknown->kind == UNKNOWN_DRAW) {
        return draw(executor, unknown, expr);
    }
    Term *operand =
        probe->op == OPERATOR_NONE ? NULL : executor_evaluate(executor, expr->operands.items[0]);
    Term *value = unknown->kind == UNKNOWN_PARAMETER
                      ? ((const SymbolicEvent *)executor->call.event)->arguments[unknown->parameter]
                      : executor_unknown(executor, unknown);
    return operand ? apply(executor, probe->op, unknown->is_float, value, operand) : value;
}

/* `condition ? then : otherwise`, where a side that is NULL is the condition itself. */
static Term *choose_side(Executor *executor, const Expr *condition, const Expr *then,
                         const Expr *otherwise)
{
    Terms *terms = executor->terms;
    Term *test = executor_evaluate(executor, condition);
    if ((then && then->draws) || (otherwise && otherwise->draws)) {
        test = term_truth(terms, path_decide(&executor->path, test));
    }
    Term *if_true = term_truth(terms, true);
    Term *if_false = term_truth(terms, false);
    if (then && !term_is(test, false)) {
        if_true = executor_evaluate(executor, then);
    }
    if (otherwise && !term_is(test, true)) {
        if_false = executor_evaluate(executor, otherwise);
    }
    if (test->kind == TERM_CONSTANT) {
        return test->value ? if_true : if_false;
    }
    if (!then) {
        return term_or(terms, test, if_false);
    }
    return term_if(terms, test, if_true, if_false);
}

static Term *negate(Terms *terms, const Expr *expr, Term *a)
{
    return is_float(expr) ? float_negate(terms, a)
                          : integer_binary(terms, OPERATOR_SUBTRACT, term_integer(terms, 0), a);
}

static Term *evaluate_unary(Executor *executor, const Expr *expr)
{
    Term *a = executor_evaluate(executor, expr->operands.items[0]);
    if (expr->op == OPERATOR_NOT || expr->op == OPERATOR_COMPLEMENT) {
        return (expr->op == OPERATOR_NOT ? term_not : integer_complement)(executor->terms, a);
    }
    assert(expr->op == OPERATOR_NEGATE);
    return negate(executor->terms, expr, a);
}

static Term *evaluate_pair(Executor *executor, const Expr *expr)
{
    const Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_BINARY && (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR)) {
        return expr->op == OPERATOR_AND ? choose_side(executor, operands[0], operands[1], NULL)
                                        : choose_side(executor, operands[0], NULL, operands[1]);
    }
    Term *a = executor_evaluate(executor, operands[0]);
    Term *b = executor_evaluate(executor, operands[1]);
    if (expr->kind == EXPR_MIN) {
        return (is_float(expr) ? float_min : term_min)(executor->terms, a, b);
    }
    if (expr->kind == EXPR_MAX) {
        return (is_float(expr) ? float_max : term_max)(executor->terms, a, b);
    }
    return apply(executor, expr->op, is_float(operands[0]), a, b);
}

static Term *evaluate_abs(Executor *executor, const Expr *expr)
{
    Terms *terms = executor->terms;
    Term *a = executor_evaluate(executor, expr->operands.items[0]);
    float_sharpen(terms, a, 0);
    Term *result =
        term_if(terms, term_less(terms, a, term_integer(terms, 0)), negate(terms, expr, a), a);
    return term_narrow(terms, result, (Interval){0, INT64_MAX});
}

static Term *evaluate_clamp(Executor *executor, const Expr *expr)
{
    Terms *terms = executor->terms;
    const Slot *slot = expr->slot;
    Term *value = executor_evaluate(executor, expr->operands.items[0]);
    if (value->is_condition || slot->type->kind == TYPE_OPAQUE ||
        (is_float(expr) && !slot->ranged)) {
        return value;
    }
    Term *low = executor_constant(executor, slot->type, slot->low);
    Term *high = executor_constant(executor, slot->type, slot->high);
    float_sharpen(terms, value, low->value);
    float_sharpen(terms, value, high->value);
    Term *raised = (is_float(expr) ? float_max : term_max)(terms, low, value);
    return term_narrow(terms, term_min(terms, raised, high), (Interval){low->value, high->value});
}

static Term *time_left(const Executor *executor, const Event *event)
{
    const size_t timer = executor->slice->tables->event_timers[event->index];
    return executor->call.left[timer] != 0 ? executor->left[timer]
                                           : term_integer(executor->terms, 0);
}

static Term *evaluate_node(Executor *executor, const Expr *expr)
{
    const Expr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return executor_constant(executor, expr->type, expr->value);
    case EXPR_FIELD:
        return executor->vars[expr->field->index];
    case EXPR_LOCAL:
        return executor->locals[expr->local->index];
    case EXPR_QUERY:
        return evaluate_probe(executor, expr);
    case EXPR_ACTIVE:
        return term_truth(executor->terms, executor_in(executor, expr->state));
    case EXPR_DT:
        return executor->dt;
    case EXPR_TIMER:
        return time_left(executor, expr->event);
    case EXPR_ELAPSED:
        return executor
            ->stopwatches[executor->slice->tables->state_stopwatches[expr->state->index]];
    case EXPR_UNARY:
        return evaluate_unary(executor, expr);
    case EXPR_BINARY:
    case EXPR_MIN:
    case EXPR_MAX:
        return evaluate_pair(executor, expr);
    case EXPR_CONDITIONAL:
        return choose_side(executor, operands[0], operands[1], operands[2]);
    case EXPR_ABS:
        return evaluate_abs(executor, expr);
    case EXPR_ROUND:
        return float_round(executor->terms, executor_evaluate(executor, operands[0]));
    case EXPR_TO_FLOAT:
        return float_from_integer(executor->terms, executor_evaluate(executor, operands[0]));
    case EXPR_CLAMP:
        return evaluate_clamp(executor, expr);
    case EXPR_PARAMETER:
    case EXPR_RANDOM:
        break; /* a slice has probes in their place */
    }
    UNREACHABLE();
}

Term *executor_evaluate(Executor *executor, const Expr *expr)
{
    const size_t approximations = executor->terms->approximations;
    Term *value = evaluate_node(executor, expr);
    assert(value && value->is_condition == (expr->type->kind == TYPE_BOOL));
    if (executor->terms->approximations != approximations && !executor->system->approximated) {
        executor->system->approximated = expr;
    }
    return value;
}

void executor_start_timer(Executor *executor, size_t timer, Term *duration)
{
    Terms *terms = executor->terms;
    interpret_start_timer(&executor->call, timer, STRETCH_NOT_DUE);
    executor->left[timer] = term_max(terms, duration, term_integer(terms, 1));
}

static void enqueue(Executor *executor, const Statement *statement, unsigned queue)
{
    const ExprList arguments = statement->arguments;
    const SymbolicEvent event = {(uint32_t)statement->event->index,
                                 NEW_ARRAY(executor->terms->arena, Term *, arguments.count)};
    for (size_t i = 0; i < arguments.count; i++) {
        event.arguments[i] = evaluate_to_keep(executor, arguments.items[i]);
    }
    interpret_enqueue(&executor->call, queue, &event);
}

static bool can_merge(const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        if (posts_event(statement) || statement->kind == STATEMENT_CANCEL ||
            (statement->value && statement->value->draws) || !can_merge(&statement->then) ||
            !can_merge(&statement->otherwise)) {
            return false;
        }
    }
    return true;
}

static void execute_if(Executor *executor, const Block *block, Term *guard);

static void branch(Executor *executor, const Statement *statement, Term *guard)
{
    Terms *terms = executor->terms;
    Term *test = executor_evaluate(executor, statement->value);
    if (!can_merge(&statement->then) || !can_merge(&statement->otherwise)) {
        test = term_truth(terms, path_decide(&executor->path, test));
    }
    execute_if(executor, &statement->then, term_and(terms, guard, test));
    execute_if(executor, &statement->otherwise, term_and(terms, guard, term_not(terms, test)));
}

/* Carries out a statement where `guard` holds. If that is not simply true, it can be merged. */
static void execute_statement(Executor *executor, const Statement *statement, Term *guard)
{
    Terms *terms = executor->terms;
    const size_t *timers = executor->slice->tables->event_timers;
    switch (statement->kind) {
    case STATEMENT_ASSIGN: {
        Term **var = &executor->vars[statement->field->index];
        *var = term_if(terms, guard, evaluate_to_keep(executor, statement->value), *var);
        break;
    }
    case STATEMENT_LET:
        executor->locals[statement->local->index] = executor_evaluate(executor, statement->value);
        break;
    case STATEMENT_ASSERT: {
        Term *fails = term_not(terms, executor_evaluate(executor, statement->value));
        executor->broken = term_or(terms, executor->broken, term_and(terms, guard, fails));
        break;
    }
    case STATEMENT_ACTION:
        executor->effects++;
        break;
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
        enqueue(executor, statement,
                statement->kind == STATEMENT_RAISE ? 0 : executor->runtime.sent_queue);
        break;
    case STATEMENT_SEND_AFTER:
        executor_start_timer(executor, timers[statement->event->index],
                             executor_evaluate(executor, statement->value));
        break;
    case STATEMENT_CANCEL:
        if (statement->event->delayed) {
            interpret_stop_timer(&executor->call, timers[statement->event->index]);
        }
        break;
    case STATEMENT_IF:
        branch(executor, statement, guard);
        break;
    }
}

static void execute_if(Executor *executor, const Block *block, Term *guard)
{
    for (size_t i = 0; i < block->count && !term_is(guard, false); i++) {
        execute_statement(executor, block->items[i], guard);
    }
}

void executor_execute(Executor *executor, const Block *block)
{
    execute_if(executor, block, term_truth(executor->terms, true));
}
