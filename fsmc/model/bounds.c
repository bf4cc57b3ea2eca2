/* Bounds decide which C type carries a calculation and which clamps are left out, so each must
 * hold every value that the evaluator can give. */
#include "model/bounds.h"

#include "fsmrt_math.h"
#include "model/evaluate.h"

Bounds type_bounds(const Type *type)
{
    if (type->kind == TYPE_BOOL) {
        return (Bounds){0, 1};
    }
    if (type->kind == TYPE_FLOAT || type->bits == 0 || type->bits == 64) {
        return (Bounds){INT64_MIN, INT64_MAX};
    }
    const int64_t values = (int64_t)1 << type->bits;
    return type->is_signed ? (Bounds){-values / 2, values / 2 - 1} : (Bounds){0, values - 1};
}

static Bounds hull(Bounds a, Bounds b)
{
    return (Bounds){fsmrt_min_i64(a.low, b.low), fsmrt_max_i64(a.high, b.high)};
}

/* For an operator that is monotonic in its left operand. */
static Bounds with_right(Operator op, Bounds a, int64_t b)
{
    const int64_t first = integer_operation(op, a.low, b);
    const int64_t second = integer_operation(op, a.high, b);
    return (Bounds){fsmrt_min_i64(first, second), fsmrt_max_i64(first, second)};
}

/* For one that is monotonic in each operand while the other stays fixed. */
static Bounds corners(Operator op, Bounds a, Bounds b)
{
    return hull(with_right(op, a, b.low), with_right(op, a, b.high));
}

static Bounds quotient_bounds(Bounds a, Bounds b)
{
    Bounds result = corners(OPERATOR_DIVIDE, a, b);
    for (int64_t divisor = -1; divisor <= 1; divisor++) {
        if (b.low <= divisor && divisor <= b.high) {
            result = hull(result, with_right(OPERATOR_DIVIDE, a, divisor));
        }
    }
    return result;
}

static Bounds remainder_bounds(Bounds a, Bounds b)
{
    const int64_t below = b.low < 0 ? -(b.low + 1) : 0;
    const int64_t above = b.high > 0 ? b.high - 1 : 0;
    const int64_t most = fsmrt_max_i64(below, above);
    return (Bounds){fsmrt_clamp_i64(a.low, -most, 0), fsmrt_clamp_i64(a.high, 0, most)};
}

/* The least 2^n - 1 such that the bounds lie in -2^n .. 2^n - 1. */
static int64_t covering_mask(Bounds a)
{
    const int64_t size = fsmrt_max_i64(a.high, ~a.low);
    int64_t mask = 0;
    while (mask < size) {
        mask = mask * 2 + 1;
    }
    return mask;
}

static Bounds and_bounds(Bounds a, Bounds b)
{
    if (a.low >= 0 || b.low >= 0) {
        return (Bounds){
            0, fsmrt_min_i64(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX)};
    }
    const Bounds both = hull(a, b);
    return (Bounds){~covering_mask((Bounds){both.low, 0}), both.high};
}

static Bounds or_bounds(Operator op, Bounds a, Bounds b)
{
    const Bounds both = hull(a, b);
    const int64_t mask = covering_mask(both);
    if (both.low >= 0) {
        return (Bounds){op == OPERATOR_BIT_OR ? fsmrt_max_i64(a.low, b.low) : 0,
                        fsmrt_min_i64(mask, fsmrt_add_i64(a.high, b.high))};
    }
    if (op == OPERATOR_BIT_XOR) {
        return (Bounds){~mask, mask};
    }
    return (Bounds){both.low,
                    a.high < 0 || b.high < 0 ? -1 : covering_mask((Bounds){0, both.high})};
}

static Bounds binary_bounds(Operator op, Bounds a, Bounds b)
{
    if (a.low == a.high && b.low == b.high) {
        return with_right(op, a, b.low);
    }
    switch (op) {
    case OPERATOR_DIVIDE:
        return quotient_bounds(a, b);
    case OPERATOR_REMAINDER:
        return remainder_bounds(a, b);
    case OPERATOR_BIT_AND:
        return and_bounds(a, b);
    case OPERATOR_BIT_OR:
    case OPERATOR_BIT_XOR:
        return or_bounds(op, a, b);
    case OPERATOR_EQUAL:
    case OPERATOR_NOT_EQUAL:
        return a.high < b.low || b.high < a.low ? with_right(op, a, b.low) : (Bounds){0, 1};
    case OPERATOR_MULTIPLY:
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
    case OPERATOR_AND:
    case OPERATOR_OR:
        return corners(op, a, b);
    case OPERATOR_NONE:
    case OPERATOR_NEGATE:
    case OPERATOR_NOT:
    case OPERATOR_COMPLEMENT:
        break;
    }
    UNREACHABLE();
}

static Bounds unary_bounds(Operator op, Bounds a)
{
    if (op == OPERATOR_NOT) {
        return (Bounds){a.high == 0, a.low == 0};
    }
    if (op == OPERATOR_COMPLEMENT) {
        return (Bounds){~a.high, ~a.low};
    }
    return (Bounds){fsmrt_negate_i64(a.high), fsmrt_negate_i64(a.low)};
}

static Bounds absolute_bounds(Bounds a)
{
    const Bounds negated = unary_bounds(OPERATOR_NEGATE, a);
    return (Bounds){fsmrt_max_i64(0, fsmrt_max_i64(a.low, negated.low)),
                    fsmrt_max_i64(a.high, negated.high)};
}

Bounds node_bounds(const Expr *expr, const Bounds operands[BOUNDED_OPERANDS])
{
    const Bounds a = operands[0];
    const Bounds b = operands[1];
    if (expr->type->kind == TYPE_FLOAT || expr->type->kind == TYPE_OPAQUE) {
        return type_bounds(expr->type);
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return (Bounds){expr->value.integer, expr->value.integer};
    case EXPR_UNARY:
        return unary_bounds(expr->op, a);
    case EXPR_BINARY:
        return expr->operands.items[0]->type->kind == TYPE_FLOAT ? (Bounds){0, 1}
                                                                 : binary_bounds(expr->op, a, b);
    case EXPR_CONDITIONAL:
        return hull(b, operands[2]);
    case EXPR_MIN:
        return (Bounds){fsmrt_min_i64(a.low, b.low), fsmrt_min_i64(a.high, b.high)};
    case EXPR_MAX:
        return (Bounds){fsmrt_max_i64(a.low, b.low), fsmrt_max_i64(a.high, b.high)};
    case EXPR_RANDOM:
        return hull(a, b);
    case EXPR_ABS:
        return absolute_bounds(a);
    case EXPR_ROUND:
        return (Bounds){INT64_MIN, INT64_MAX};
    case EXPR_CLAMP:
        return (Bounds){clamp_to_slot(expr->slot, (Value){.integer = a.low}).integer,
                        clamp_to_slot(expr->slot, (Value){.integer = a.high}).integer};
    case EXPR_LOCAL:
        return (Bounds){expr->local->low, expr->local->high};
    case EXPR_FIELD:
    case EXPR_PARAMETER:
    case EXPR_TIMER:
    case EXPR_ELAPSED:
    case EXPR_QUERY:
    case EXPR_ACTIVE:
    case EXPR_DT:
    case EXPR_TO_FLOAT:
        break;
    }
    return type_bounds(expr->type);
}

Bounds trusted_bounds(const Expr *expr)
{
    if (expr->kind == EXPR_FIELD && expr->type->kind != TYPE_FLOAT) {
        return (Bounds){expr->field->slot.low.integer, expr->field->slot.high.integer};
    }
    Bounds operands[BOUNDED_OPERANDS] = {{0}};
    for (size_t i = 0; i < expr->operands.count && i < BOUNDED_OPERANDS; i++) {
        operands[i] = trusted_bounds(expr->operands.items[i]);
    }
    return node_bounds(expr, operands);
}
