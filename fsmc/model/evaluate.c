/* Walks typed expressions and statements. Operands are read left to right, each in a statement of
 * its own, because a random() makes the order visible. */
#include "model/evaluate.h"

#include "fsmrt_math.h"

static Value integer_value(int64_t integer)
{
    return (Value){.integer = integer};
}

/* The bytes that a float leaves over are zero, so that values can be compared and hashed whole. */
static Value real_value(float real)
{
    Value value = {.integer = 0};
    value.real = real;
    return value;
}

static bool is_real(const Expr *expr)
{
    return expr->type->kind == TYPE_FLOAT;
}

static inline int64_t apply_to_integers(Operator op, int64_t a, int64_t b)
{
    switch (op) {
    case OPERATOR_MULTIPLY:
        return fsmrt_multiply_i64(a, b);
    case OPERATOR_DIVIDE:
        return fsmrt_divide_i64(a, b);
    case OPERATOR_REMAINDER:
        return fsmrt_remainder_i64(a, b);
    case OPERATOR_ADD:
        return fsmrt_add_i64(a, b);
    case OPERATOR_SUBTRACT:
        return fsmrt_subtract_i64(a, b);
    case OPERATOR_SHIFT_LEFT:
        return fsmrt_shift_left_i64(a, b);
    case OPERATOR_SHIFT_RIGHT:
        return fsmrt_shift_right_i64(a, b);
    case OPERATOR_LESS:
        return a < b;
    case OPERATOR_LESS_EQUAL:
        return a <= b;
    case OPERATOR_GREATER:
        return a > b;
    case OPERATOR_GREATER_EQUAL:
        return a >= b;
    case OPERATOR_EQUAL:
        return a == b;
    case OPERATOR_NOT_EQUAL:
        return a != b;
    case OPERATOR_BIT_XOR:
        return a ^ b;
    case OPERATOR_BIT_AND:
    case OPERATOR_AND:
        return a & b;
    case OPERATOR_BIT_OR:
    case OPERATOR_OR:
        return a | b;
    case OPERATOR_NONE:
    case OPERATOR_NEGATE:
    case OPERATOR_NOT:
    case OPERATOR_COMPLEMENT:
        break;
    }
    UNREACHABLE();
}

int64_t integer_operation(Operator op, int64_t a, int64_t b)
{
    return apply_to_integers(op, a, b);
}

static Value apply_to_reals(Operator op, float a, float b)
{
    switch (op) {
    case OPERATOR_MULTIPLY:
        return real_value(a * b);
    case OPERATOR_DIVIDE:
        return real_value(a / b);
    case OPERATOR_ADD:
        return real_value(a + b);
    case OPERATOR_SUBTRACT:
        return real_value(a - b);
    case OPERATOR_LESS:
        return integer_value(a < b);
    case OPERATOR_LESS_EQUAL:
        return integer_value(a <= b);
    case OPERATOR_GREATER:
        return integer_value(a > b);
    case OPERATOR_GREATER_EQUAL:
        return integer_value(a >= b);
    case OPERATOR_EQUAL:
        return integer_value(fsmrt_equal_f32(a, b));
    case OPERATOR_NOT_EQUAL:
        return integer_value(!fsmrt_equal_f32(a, b));
    case OPERATOR_NONE:
    case OPERATOR_NEGATE:
    case OPERATOR_NOT:
    case OPERATOR_COMPLEMENT:
    case OPERATOR_REMAINDER:
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_XOR:
    case OPERATOR_BIT_OR:
    case OPERATOR_AND:
    case OPERATOR_OR:
        break;
    }
    UNREACHABLE();
}

Value clamp_to_slot(const Slot *slot, Value value)
{
    if (slot->type->kind == TYPE_FLOAT) {
        return real_value(slot->ranged
                              ? fsmrt_clamp_f32(value.real, slot->low.real, slot->high.real)
                              : value.real);
    }
    if (slot->type->kind == TYPE_OPAQUE) {
        return value;
    }
    return integer_value(fsmrt_clamp_i64(value.integer, slot->low.integer, slot->high.integer));
}

/* Most operands are constants or fields, and reading them here saves a call. */
static inline Value operand(World *world, const Expr *expr, size_t index)
{
    const Expr *inner = expr->operands.items[index];
    if (inner->kind == EXPR_CONSTANT) {
        return inner->value;
    }
    if (inner->kind == EXPR_FIELD) {
        return world->fields[inner->field->index];
    }
    return evaluate(world, inner);
}

static Value evaluate_unary(World *world, const Expr *expr)
{
    const Value a = operand(world, expr, 0);
    if (expr->op == OPERATOR_NOT) {
        return integer_value(a.integer == 0);
    }
    if (expr->op == OPERATOR_COMPLEMENT) {
        return integer_value(~a.integer);
    }
    return is_real(expr) ? real_value(-a.real) : integer_value(fsmrt_negate_i64(a.integer));
}

static Value evaluate_binary(World *world, const Expr *expr)
{
    const Value a = operand(world, expr, 0);
    if (expr->op == OPERATOR_AND) {
        return a.integer != 0 ? operand(world, expr, 1) : a;
    }
    if (expr->op == OPERATOR_OR) {
        return a.integer != 0 ? a : operand(world, expr, 1);
    }
    const Value b = operand(world, expr, 1);
    if (is_real(expr->operands.items[0])) {
        return apply_to_reals(expr->op, a.real, b.real);
    }
    return integer_value(apply_to_integers(expr->op, a.integer, b.integer));
}

static Value evaluate_pair(World *world, const Expr *expr)
{
    const Value a = operand(world, expr, 0);
    const Value b = operand(world, expr, 1);
    if (expr->kind == EXPR_RANDOM) {
        return world->random(world, expr, a, b);
    }
    if (expr->kind == EXPR_MIN) {
        return is_real(expr) ? real_value(fsmrt_min_f32(a.real, b.real))
                             : integer_value(fsmrt_min_i64(a.integer, b.integer));
    }
    return is_real(expr) ? real_value(fsmrt_max_f32(a.real, b.real))
                         : integer_value(fsmrt_max_i64(a.integer, b.integer));
}

static void evaluate_list(World *world, const ExprList *list, Value *values)
{
    for (size_t i = 0; i < list->count; i++) {
        values[i] = evaluate(world, list->items[i]);
    }
}

static Value evaluate_query(World *world, const Expr *expr)
{
    Value arguments[PARAMETER_LIMIT];
    evaluate_list(world, &expr->operands, arguments);
    return world->query(world, expr->function, arguments);
}

Value evaluate(World *world, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        break;
    case EXPR_FIELD:
        return world->fields[expr->field->index];
    case EXPR_PARAMETER:
        return world->arguments[expr->parameter];
    case EXPR_QUERY:
        return evaluate_query(world, expr);
    case EXPR_ACTIVE:
        return integer_value(world->active(world, expr->state));
    case EXPR_LOCAL:
        return world->locals[expr->local->index];
    case EXPR_TIMER:
    case EXPR_ELAPSED:
        return world->time(world, expr);
    case EXPR_DT:
        return real_value(world->dt);
    case EXPR_UNARY:
        return evaluate_unary(world, expr);
    case EXPR_BINARY:
        return evaluate_binary(world, expr);
    case EXPR_CONDITIONAL:
        return operand(world, expr, operand(world, expr, 0).integer != 0 ? 1 : 2);
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_RANDOM:
        return evaluate_pair(world, expr);
    case EXPR_ABS:
        return is_real(expr) ? real_value(fsmrt_abs_f32(operand(world, expr, 0).real))
                             : integer_value(fsmrt_abs_i64(operand(world, expr, 0).integer));
    case EXPR_ROUND:
        return integer_value(fsmrt_round(operand(world, expr, 0).real));
    case EXPR_TO_FLOAT:
        return real_value((float)operand(world, expr, 0).integer);
    case EXPR_CLAMP:
        return clamp_to_slot(expr->slot, operand(world, expr, 0));
    }
    return expr->value;
}

static void perform(World *world, const Statement *statement)
{
    Value values[PARAMETER_LIMIT];
    assert(statement->arguments.count <= PARAMETER_LIMIT);
    evaluate_list(world, &statement->arguments, values);
    world->perform(world, statement, values);
    if (statement->local != NULL) {
        world->locals[statement->local->index] = world->query(world, statement->function, values);
    }
}

void execute(World *world, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        Value value;
        switch (statement->kind) {
        case STATEMENT_ASSIGN:
            value = evaluate(world, statement->value);
            world->fields[statement->field->index] = value;
            break;
        case STATEMENT_LET:
            value = evaluate(world, statement->value);
            world->locals[statement->local->index] = value;
            break;
        case STATEMENT_ASSERT:
            if (world->reached != NULL) {
                world->reached[statement->assertion->index] = true;
            }
            value = evaluate(world, statement->value);
            if (value.integer == 0) {
                world->perform(world, statement, &value);
            }
            break;
        case STATEMENT_IF:
            value = evaluate(world, statement->value);
            execute(world, value.integer != 0 ? &statement->then : &statement->otherwise);
            break;
        case STATEMENT_SEND_AFTER:
            value = evaluate(world, statement->value);
            world->perform(world, statement, &value);
            break;
        case STATEMENT_ACTION:
        case STATEMENT_RAISE:
        case STATEMENT_SEND:
        case STATEMENT_CANCEL:
            perform(world, statement);
            break;
        }
    }
}
