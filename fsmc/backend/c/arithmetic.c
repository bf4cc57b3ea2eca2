/* Choosing the C type of an operation. */
#include "backend/c/arithmetic.h"

typedef struct ValueSpan {
    int64_t low;
    int64_t high;
} ValueSpan;

Width width_of_range(int64_t low, int64_t high)
{
    if (low >= INT16_MIN && high <= INT16_MAX) {
        return WIDTH_INT;
    }
    if (low >= INT32_MIN && high <= INT32_MAX) {
        return WIDTH_I32;
    }
    return low >= 0 && high <= UINT32_MAX ? WIDTH_U32 : WIDTH_I64;
}

const char *width_type(Width width)
{
    static const char *const types[] = {"int", "int32_t", "uint32_t", "int64_t", "float"};
    return types[width];
}

const char *width_suffix(Width width)
{
    static const char *const suffixes[] = {"int", "i32", "u32", "i64", "f32"};
    return suffixes[width];
}

static ValueSpan widen(ValueSpan range, int64_t low, int64_t high)
{
    return (ValueSpan){low < range.low ? low : range.low, high > range.high ? high : range.high};
}

/* The result, and the operands from `first` up to but not including `end`. */
static ValueSpan range_of(const Expr *expr, size_t first, size_t end)
{
    ValueSpan range = {expr->low, expr->high};
    for (size_t i = first; i < end; i++) {
        range = widen(range, expr->operands.items[i]->low, expr->operands.items[i]->high);
    }
    return range;
}

static Width width_of(const Expr *expr, size_t first, size_t end)
{
    if (expr->operands.items[first]->type->kind == TYPE_FLOAT) {
        return WIDTH_F32;
    }
    const ValueSpan range = range_of(expr, first, end);
    return width_of_range(range.low, range.high);
}

static Method division(const Expr *expr)
{
    const Expr *dividend = expr->operands.items[0];
    const Expr *divisor = expr->operands.items[1];
    const char *helper = expr->op == OPERATOR_DIVIDE ? "divide" : "remainder";
    ValueSpan range = range_of(expr, 0, 2);
    if (divisor->low <= -1 && divisor->high >= -1) {
        /* C leaves even the remainder undefined if the quotient does not fit. */
        if (dividend->low == INT64_MIN) {
            return (Method){WIDTH_I64, helper};
        }
        range = widen(range, -dividend->low, -dividend->low);
    }
    const bool may_be_zero = divisor->low <= 0 && divisor->high >= 0;
    return (Method){width_of_range(range.low, range.high), may_be_zero ? helper : NULL};
}

static Method shift(const Expr *expr)
{
    static const int64_t longest_shift[] = {14, 30, 31, 62};
    const Expr *value = expr->operands.items[0];
    const Expr *count = expr->operands.items[1];
    const bool is_left = expr->op == OPERATOR_SHIFT_LEFT;
    if (value->low >= 0 && count->low >= 0 && !(is_left && expr->high == INT64_MAX)) {
        for (unsigned width = width_of(expr, 0, 1); width <= WIDTH_I64; width++) {
            if (count->high <= longest_shift[width]) {
                return (Method){(Width)width, NULL};
            }
        }
    }
    return (Method){WIDTH_I64, is_left ? "shift_left" : "shift_right"};
}

static Method saturating(const Expr *expr, Width width, const char *helper)
{
    const bool may_saturate = expr->low == INT64_MIN || expr->high == INT64_MAX;
    return (Method){width, width == WIDTH_I64 && may_saturate ? helper : NULL};
}

static Method operation(const Expr *expr, Width width)
{
    switch (expr->op) {
    case OPERATOR_NEGATE:
        /* An unsigned operand that can be negated into its own type is 0. */
        return saturating(expr, width == WIDTH_U32 ? WIDTH_I64 : width, "negate");
    case OPERATOR_ADD:
        return saturating(expr, width, "add");
    case OPERATOR_SUBTRACT:
        return saturating(expr, width, "subtract");
    case OPERATOR_MULTIPLY:
        return saturating(expr, width, "multiply");
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        return width == WIDTH_F32 ? (Method){width, NULL} : division(expr);
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        return shift(expr);
    case OPERATOR_COMPLEMENT:
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
    case OPERATOR_EQUAL:
    case OPERATOR_NOT_EQUAL:
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_XOR:
    case OPERATOR_BIT_OR:
    case OPERATOR_AND:
    case OPERATOR_OR:
        return (Method){width, NULL};
    case OPERATOR_NONE:
    case OPERATOR_NOT:
        break;
    }
    UNREACHABLE();
}

Method method_of(const Expr *expr)
{
    const Width width = width_of(expr, expr->kind == EXPR_CONDITIONAL, expr->operands.count);
    switch (expr->kind) {
    case EXPR_MIN:
        return (Method){width, "min"};
    case EXPR_MAX:
        return (Method){width, "max"};
    case EXPR_ABS:
        return (Method){width == WIDTH_U32 ? WIDTH_I64 : width, "abs"};
    case EXPR_CLAMP:
        return (Method){width, "clamp"};
    case EXPR_CONDITIONAL:
        return (Method){width, NULL};
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operation(expr, width);
    case EXPR_CONSTANT:
    case EXPR_FIELD:
    case EXPR_PARAMETER:
    case EXPR_QUERY:
    case EXPR_ACTIVE:
    case EXPR_DT:
    case EXPR_LOCAL:
    case EXPR_TIMER:
    case EXPR_ELAPSED:
    case EXPR_RANDOM:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
        break;
    }
    UNREACHABLE();
}
