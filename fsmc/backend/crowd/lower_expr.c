/* Expressions on lanes. The language's integers have 64 bits and a lane has 32, so each integer
 * here is exact as a signed or as an unsigned value, in every lane that has not been woken. */
#include "backend/crowd/lowering.h"

#include "backend/fused/configurations.h"
#include "fsmrt_math.h"

static LaneType lane_type(const Type *type)
{
    return type->kind == TYPE_BOOL ? LANE_MASK : type->kind == TYPE_FLOAT ? LANE_FLOATS : LANE_INTS;
}

static Lanes plain(size_t at)
{
    return (Lanes){at, false};
}

static size_t ints2(Lowering *lowering, const char *name, size_t a, size_t b)
{
    return call2(lowering, LANE_INTS, name, a, b);
}

static size_t test2(Lowering *lowering, const char *name, size_t a, size_t b)
{
    return call2(lowering, LANE_MASK, name, a, b);
}

static size_t integer(Lowering *lowering, int64_t value)
{
    return constant_bits(lowering, LANE_INTS, (uint32_t)value);
}

static size_t real(Lowering *lowering, float value)
{
    return constant_bits(lowering, LANE_FLOATS, fsmrt_f32_to_bits(value));
}

static size_t truth(Lowering *lowering, bool value)
{
    return call1(lowering, LANE_MASK, "nonzero", integer(lowering, value));
}

/* Stands in for a value that only the ordinary tick can work out. */
static Lanes unknown(Lowering *lowering, const Expr *expr, const char *reason)
{
    const LaneType type = lane_type(expr->type);
    give_up(lowering, reason, expr->span);
    return plain(type == LANE_MASK ? truth(lowering, false) : constant_bits(lowering, type, 0));
}

static Lanes too_wide(Lowering *lowering, const Expr *expr)
{
    return unknown(lowering, expr, "needs more than 32 bits");
}

static bool fits_signed(const Expr *expr)
{
    return expr->low >= INT32_MIN && expr->high <= INT32_MAX;
}

/* Then wrapping arithmetic gives the right bits, whatever the operands are. */
static bool fits(const Expr *expr)
{
    return fits_signed(expr) || (expr->low >= 0 && expr->high <= UINT32_MAX);
}

static Lanes fitted(size_t at, const Expr *expr)
{
    return (Lanes){at, !fits_signed(expr)};
}

static size_t as_signed(Lowering *lowering, Lanes lanes, const Expr *expr)
{
    if (expr->low > INT32_MAX) {
        return too_wide(lowering, expr).at;
    }
    if (lanes.is_unsigned) {
        wake(lowering, call1(lowering, LANE_MASK, "negative", lanes.at));
    }
    return lanes.at;
}

/* Two integer operands that one instruction can take. */
typedef struct Pair {
    size_t a;
    size_t b;
    bool is_unsigned;
} Pair;

static Pair pair_up(Lowering *lowering, const Expr *const *exprs, const Lanes *lanes)
{
    if (exprs[0]->low >= 0 && exprs[1]->low >= 0) {
        return (Pair){lanes[0].at, lanes[1].at, lanes[0].is_unsigned || lanes[1].is_unsigned};
    }
    const size_t a = as_signed(lowering, lanes[0], exprs[0]);
    return (Pair){a, as_signed(lowering, lanes[1], exprs[1]), false};
}

static Lanes lower_constant(Lowering *lowering, const Expr *expr)
{
    switch (lane_type(expr->type)) {
    case LANE_MASK:
        return plain(truth(lowering, expr->value.integer != 0));
    case LANE_FLOATS:
        return plain(real(lowering, expr->value.real));
    case LANE_INTS:
        return fits(expr) ? fitted(integer(lowering, expr->value.integer), expr)
                          : too_wide(lowering, expr);
    }
    UNREACHABLE();
}

static Lanes lower_field(Lowering *lowering, const Expr *expr)
{
    const LaneType type = lane_type(expr->type);
    if (type == LANE_MASK) {
        const size_t byte = read_column(lowering, LANE_INTS, expr->field->index);
        return plain(call1(lowering, LANE_MASK, "nonzero", byte));
    }
    const size_t at = read_column(lowering, type, expr->field->index);
    return type == LANE_INTS ? fitted(at, expr) : plain(at);
}

/* A connect's statements may come twice, so the latest value counts. */
static Lanes lower_local(Lowering *lowering, const Expr *expr)
{
    for (size_t i = lowering->locals.count; i-- > 0;) {
        if (lowering->locals.items[i].local == expr->local) {
            return lowering->locals.items[i].lanes;
        }
    }
    return unknown(lowering, expr, "uses an action's result");
}

static Lanes lower_clock(Lowering *lowering, const Expr *expr)
{
    const Tables *tables = lowering->tables;
    const size_t column =
        expr->kind == EXPR_TIMER
            ? left_column(tables, tables->event_timers[expr->event->index])
            : stopwatch_column(tables, tables->state_stopwatches[expr->state->index]);
    return fitted(read_column(lowering, LANE_INTS, column), expr);
}

/* `name` has a test of the same name for whether it overflows. */
static Lanes checked(Lowering *lowering, const Expr *expr, const char *name, const Lanes *operands)
{
    if (fits(expr)) {
        return fitted(ints2(lowering, name, operands[0].at, operands[1].at), expr);
    }
    const size_t a = as_signed(lowering, operands[0], expr->operands.items[0]);
    const size_t b = as_signed(lowering, operands[1], expr->operands.items[1]);
    wake(lowering, test2(lowering, arena_printf(lowering->arena, "%s_overflows", name), a, b));
    return plain(ints2(lowering, name, a, b));
}

static Lanes bitwise(Lowering *lowering, const Expr *expr, const char *name, const Lanes *operands)
{
    if (fits(expr)) {
        return fitted(ints2(lowering, name, operands[0].at, operands[1].at), expr);
    }
    const Pair pair = pair_up(lowering, expr->operands.items, operands);
    return (Lanes){ints2(lowering, name, pair.a, pair.b), pair.is_unsigned};
}

/* The lowest value has no opposite in a lane. */
static void wake_lowest(Lowering *lowering, size_t at, const Expr *expr)
{
    if (expr->low <= INT32_MIN) {
        wake(lowering, test2(lowering, "equal", at, integer(lowering, INT32_MIN)));
    }
}

static Lanes division(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    const Expr *const *exprs = expr->operands.items;
    const Pair pair = pair_up(lowering, exprs, operands);
    wake_lowest(lowering, pair.a, exprs[0]);
    const bool is_natural = exprs[0]->low >= 0 && exprs[1]->low >= 0;
    size_t result = ints2(lowering, is_natural ? "divide_u" : "divide", pair.a, pair.b);
    if (expr->op == OPERATOR_REMAINDER) {
        result = call3(lowering, LANE_INTS, "remainder_of", pair.a, pair.b, result);
    }
    return (Lanes){result, pair.is_unsigned && expr->high > INT32_MAX};
}

/* The instructions take a count as unsigned, and any count from 32 up shifts everything out. */
static Lanes shift(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    const Expr *value = expr->operands.items[0];
    size_t count = operands[1].at;
    if (expr->operands.items[1]->low < 0) {
        count = ints2(lowering, "max", count, integer(lowering, 0));
    }
    if (expr->op == OPERATOR_SHIFT_RIGHT) {
        const char *name = value->low >= 0 ? "shift_right_u" : "shift_right";
        return (Lanes){ints2(lowering, name, operands[0].at, count),
                       operands[0].is_unsigned && expr->high > INT32_MAX};
    }
    if (fits(expr)) {
        return fitted(ints2(lowering, "shift_left", operands[0].at, count), expr);
    }
    const size_t before = as_signed(lowering, operands[0], value);
    const size_t after = ints2(lowering, "shift_left", before, count);
    const size_t kept =
        test2(lowering, "equal", ints2(lowering, "shift_right", after, count), before);
    wake(lowering, call1(lowering, LANE_MASK, "not", kept));
    return plain(after);
}

static Lanes integer_operation(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    const Expr *first = expr->operands.items[0];
    switch (expr->op) {
    case OPERATOR_NEGATE: {
        const size_t value = as_signed(lowering, operands[0], first);
        wake_lowest(lowering, value, first);
        return plain(ints2(lowering, "subtract", integer(lowering, 0), value));
    }
    case OPERATOR_COMPLEMENT:
        return plain(ints2(lowering, "bit_xor", as_signed(lowering, operands[0], first),
                           integer(lowering, -1)));
    case OPERATOR_ADD:
        return checked(lowering, expr, "add", operands);
    case OPERATOR_SUBTRACT:
        return checked(lowering, expr, "subtract", operands);
    case OPERATOR_MULTIPLY:
        return checked(lowering, expr, "multiply", operands);
    case OPERATOR_BIT_AND:
        return bitwise(lowering, expr, "bit_and", operands);
    case OPERATOR_BIT_OR:
        return bitwise(lowering, expr, "bit_or", operands);
    case OPERATOR_BIT_XOR:
        return bitwise(lowering, expr, "bit_xor", operands);
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        return division(lowering, expr, operands);
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        return shift(lowering, expr, operands);
    case OPERATOR_NONE:
    case OPERATOR_NOT:
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
    case OPERATOR_EQUAL:
    case OPERATOR_NOT_EQUAL:
    case OPERATOR_AND:
    case OPERATOR_OR:
        break;
    }
    UNREACHABLE();
}

static Lanes float_operation(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    if (expr->op == OPERATOR_NEGATE) {
        return plain(call1(lowering, LANE_FLOATS, "negate_f", operands[0].at));
    }
    const char *name = expr->op == OPERATOR_ADD        ? "add_f"
                       : expr->op == OPERATOR_SUBTRACT ? "subtract_f"
                       : expr->op == OPERATOR_MULTIPLY ? "multiply_f"
                                                       : "divide_f";
    return plain(call2(lowering, LANE_FLOATS, name, operands[0].at, operands[1].at));
}

static size_t equality(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    switch (lane_type(expr->operands.items[0]->type)) {
    case LANE_MASK:
        return call1(lowering, LANE_MASK, "not",
                     test2(lowering, "xor", operands[0].at, operands[1].at));
    case LANE_FLOATS:
        return test2(lowering, "equal_f", operands[0].at, operands[1].at);
    case LANE_INTS: {
        const Pair pair = pair_up(lowering, expr->operands.items, operands);
        return test2(lowering, "equal", pair.a, pair.b);
    }
    }
    UNREACHABLE();
}

/* Whether an operand is a constant that has a neighbour on that side in its lane. */
static bool can_nudge(const Expr *expr, int64_t by, bool is_unsigned)
{
    const int64_t lowest = is_unsigned ? 0 : INT32_MIN;
    const int64_t highest = is_unsigned ? (int64_t)UINT32_MAX : INT32_MAX;
    return expr->kind == EXPR_CONSTANT && fits(expr) &&
           (by > 0 ? expr->low < highest : expr->low > lowest);
}

/* `x <= 5` becomes `x < 6`, so that states with either can share one test. */
static size_t order(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    const size_t low = expr->op == OPERATOR_LESS || expr->op == OPERATOR_LESS_EQUAL ? 0 : 1;
    const bool or_equal = expr->op == OPERATOR_LESS_EQUAL || expr->op == OPERATOR_GREATER_EQUAL;
    const Expr *exprs[2] = {expr->operands.items[low], expr->operands.items[1 - low]};
    const Lanes lanes[2] = {operands[low], operands[1 - low]};
    if (exprs[0]->type->kind == TYPE_FLOAT) {
        return test2(lowering, or_equal ? "less_equal_f" : "less_f", lanes[0].at, lanes[1].at);
    }
    const Pair pair = pair_up(lowering, exprs, lanes);
    const char *less = pair.is_unsigned ? "less_u" : "less";
    if (!or_equal) {
        return test2(lowering, less, pair.a, pair.b);
    }
    if (can_nudge(exprs[1], 1, pair.is_unsigned)) {
        return test2(lowering, less, pair.a, integer(lowering, exprs[1]->low + 1));
    }
    if (can_nudge(exprs[0], -1, pair.is_unsigned)) {
        return test2(lowering, less, integer(lowering, exprs[0]->low - 1), pair.b);
    }
    return call1(lowering, LANE_MASK, "not", test2(lowering, less, pair.b, pair.a));
}

static size_t condition(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    switch (expr->op) {
    case OPERATOR_NOT:
        return call1(lowering, LANE_MASK, "not", operands[0].at);
    case OPERATOR_AND:
        return test2(lowering, "and", operands[0].at, operands[1].at);
    case OPERATOR_OR:
        return test2(lowering, "or", operands[0].at, operands[1].at);
    case OPERATOR_EQUAL:
        return equality(lowering, expr, operands);
    case OPERATOR_NOT_EQUAL:
        return call1(lowering, LANE_MASK, "not", equality(lowering, expr, operands));
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
        return order(lowering, expr, operands);
    case OPERATOR_NONE:
    case OPERATOR_NEGATE:
    case OPERATOR_COMPLEMENT:
    case OPERATOR_MULTIPLY:
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_XOR:
    case OPERATOR_BIT_OR:
        break;
    }
    UNREACHABLE();
}

static Lanes extreme(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    const bool is_min = expr->kind == EXPR_MIN;
    if (expr->type->kind == TYPE_FLOAT) {
        return plain(call2(lowering, LANE_FLOATS, is_min ? "min_f" : "max_f", operands[0].at,
                           operands[1].at));
    }
    const Pair pair = pair_up(lowering, expr->operands.items, operands);
    const char *name = pair.is_unsigned ? (is_min ? "min_u" : "max_u") : (is_min ? "min" : "max");
    return (Lanes){ints2(lowering, name, pair.a, pair.b),
                   pair.is_unsigned && expr->high > INT32_MAX};
}

static Lanes absolute(Lowering *lowering, const Expr *expr, Lanes value)
{
    if (expr->type->kind == TYPE_FLOAT) {
        return plain(call1(lowering, LANE_FLOATS, "abs_f", value.at));
    }
    if (expr->operands.items[0]->low >= 0) {
        return value;
    }
    return (Lanes){call1(lowering, LANE_INTS, "abs", value.at), expr->high > INT32_MAX};
}

static Lanes clamp(Lowering *lowering, const Expr *expr, Lanes value)
{
    const Slot *slot = expr->slot;
    const Expr *inner = expr->operands.items[0];
    size_t at = value.at;
    if (expr->type->kind == TYPE_FLOAT) {
        at = call2(lowering, LANE_FLOATS, "max_f", real(lowering, slot->low.real), at);
        return plain(call2(lowering, LANE_FLOATS, "min_f", at, real(lowering, slot->high.real)));
    }
    if (slot->high.integer < 0 && value.is_unsigned) {
        return plain(integer(lowering, slot->high.integer));
    }
    if (slot->low.integer > INT32_MAX && !value.is_unsigned) {
        return (Lanes){integer(lowering, slot->low.integer), true};
    }
    if (inner->low < slot->low.integer) {
        at = ints2(lowering, value.is_unsigned ? "max_u" : "max", at,
                   integer(lowering, slot->low.integer));
    }
    if (inner->high > slot->high.integer && (value.is_unsigned || slot->high.integer < INT32_MAX)) {
        at = ints2(lowering, value.is_unsigned ? "min_u" : "min", at,
                   integer(lowering, slot->high.integer));
    }
    return (Lanes){at, value.is_unsigned && expr->high > INT32_MAX};
}

static Lanes choice(Lowering *lowering, const Expr *expr, const Lanes *operands)
{
    const size_t mask = operands[0].at;
    switch (lane_type(expr->type)) {
    case LANE_MASK: {
        const size_t differ = test2(lowering, "xor", operands[1].at, operands[2].at);
        return plain(test2(lowering, "xor", operands[2].at, test2(lowering, "and", mask, differ)));
    }
    case LANE_FLOATS:
        return plain(
            call3(lowering, LANE_FLOATS, "select_f", mask, operands[1].at, operands[2].at));
    case LANE_INTS: {
        const Pair pair = pair_up(lowering, &expr->operands.items[1], &operands[1]);
        return (Lanes){call3(lowering, LANE_INTS, "select", mask, pair.a, pair.b),
                       pair.is_unsigned};
    }
    }
    UNREACHABLE();
}

/* Only the lanes that would evaluate an operand may be woken by it. */
static void lower_operands(Lowering *lowering, const Expr *expr, Lanes *operands)
{
    const size_t reached = lowering->reached;
    const bool is_lazy =
        expr->kind == EXPR_CONDITIONAL ||
        (expr->kind == EXPR_BINARY && (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR));
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (is_lazy && i > 0) {
            const bool is_or = expr->kind == EXPR_BINARY && expr->op == OPERATOR_OR;
            lowering->reached = narrow(lowering, operands[0].at, i == 1 && !is_or);
        }
        operands[i] = lower_expr(lowering, expr->operands.items[i]);
        lowering->reached = reached;
    }
}

static Lanes calculate(Lowering *lowering, const Expr *expr)
{
    Lanes operands[3] = {0};
    lower_operands(lowering, expr, operands);
    switch (expr->kind) {
    case EXPR_CONDITIONAL:
        return choice(lowering, expr, operands);
    case EXPR_MIN:
    case EXPR_MAX:
        return extreme(lowering, expr, operands);
    case EXPR_ABS:
        return absolute(lowering, expr, operands[0]);
    case EXPR_CLAMP:
        return clamp(lowering, expr, operands[0]);
    case EXPR_ROUND:
        wake(lowering, call1(lowering, LANE_MASK, "is_huge", operands[0].at));
        return plain(call1(lowering, LANE_INTS, "round", operands[0].at));
    case EXPR_TO_FLOAT:
        return plain(call1(lowering, LANE_FLOATS, "to_floats",
                           as_signed(lowering, operands[0], expr->operands.items[0])));
    case EXPR_UNARY:
    case EXPR_BINARY:
        break;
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
        UNREACHABLE();
    }
    switch (lane_type(expr->type)) {
    case LANE_MASK:
        return plain(condition(lowering, expr, operands));
    case LANE_FLOATS:
        return float_operation(lowering, expr, operands);
    case LANE_INTS:
        return integer_operation(lowering, expr, operands);
    }
    UNREACHABLE();
}

Lanes lower_expr(Lowering *lowering, const Expr *expr)
{
    if (expr->type->kind == TYPE_OPAQUE) {
        return unknown(lowering, expr, "copies an opaque value");
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return lower_constant(lowering, expr);
    case EXPR_FIELD:
        return lower_field(lowering, expr);
    case EXPR_ACTIVE:
        return plain(truth(lowering, is_active_in(expr->state, lowering->leaves)));
    case EXPR_DT:
        return plain(
            add_instruction(lowering, (Instruction){.kind = LANE_DT, .type = LANE_FLOATS}));
    case EXPR_QUERY:
        return unknown(lowering, expr,
                       arena_printf(lowering->arena, "asks the query '%s'", expr->function->name));
    case EXPR_RANDOM:
        return unknown(lowering, expr, "draws a random number");
    case EXPR_LOCAL:
        return lower_local(lowering, expr);
    case EXPR_TIMER:
    case EXPR_ELAPSED:
        return lower_clock(lowering, expr);
    case EXPR_PARAMETER:
        UNREACHABLE(); /* a tick has no event in hand */
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
    case EXPR_CLAMP:
        break;
    }
    /* Whatever may be negative by its bounds is read as signed. */
    const Lanes lanes = calculate(lowering, expr);
    return lanes.is_unsigned && expr->low < 0 ? plain(as_signed(lowering, lanes, expr)) : lanes;
}
