/* Floats without floating point. The code of an f32 is its bits read as sign and magnitude, with
 * one code for both zeros, and one for NaN just above infinity. So comparing, negating, min, max
 * and clamping are exact. The two zeros differ only as divisors. So nothing is said of a division
 * by zero, not even that it gives the same as another with the same codes.
 *
 * The result of arithmetic is a variable with facts that hold under IEEE 754 rounding to nearest:
 * its sign, its order relative to the operands, and when it is NaN. A monotone function of one
 * operand also gets thresholds, "the result reaches K just if the operand reaches T", where T is
 * found by bisection with the real arithmetic. */
#include "verify/smt/term.h"

#include "fsmrt_math.h"

enum { CODE_ONE = 0x3F800000, CODE_INFINITY = ORDINAL_INFINITY, CODE_NAN = ORDINAL_NAN };

static const Interval any_float = {-CODE_INFINITY, CODE_NAN};
static const Interval finite = {1 - CODE_INFINITY, CODE_INFINITY - 1};

typedef enum MonotoneKind {
    MONOTONE_ARITHMETIC, /* operand op constant, where the constant is a finite float but zero */
    MONOTONE_ROUND,
    MONOTONE_FROM_INTEGER,
    MONOTONE_SECONDS, /* the constant is the clock's unit */
} MonotoneKind;

typedef struct Monotone {
    MonotoneKind kind;
    Term *operand;
    Operator op;
    int64_t constant;
} Monotone;

static int64_t code_of_ordinal(int64_t ordinal)
{
    return ordinal < 0 ? ordinal + 1 : ordinal;
}

int64_t float_code(float value)
{
    return code_of_ordinal(ordinal_of(true, (Value){.real = value}));
}

float float_of_code(int64_t code)
{
    return ordinal_value(true, code < 0 ? code - 1 : code).real;
}

Interval float_codes(Interval ordinals)
{
    return (Interval){code_of_ordinal(ordinals.low), code_of_ordinal(ordinals.high)};
}

static Term *is_number(Terms *terms, Term *a)
{
    return term_at_most(terms, a, term_integer(terms, CODE_INFINITY));
}

Term *float_is_nan(Terms *terms, Term *a)
{
    return term_not(terms, is_number(terms, a));
}

/* For +, * and /. */
static int64_t calculate(Operator op, int64_t a, int64_t b)
{
    const float x = float_of_code(a);
    const float y = float_of_code(b);
    if (op == OPERATOR_ADD) {
        return float_code(x + y);
    }
    return float_code(op == OPERATOR_MULTIPLY ? x * y : x / y);
}

static int64_t value_at(const Monotone *function, int64_t operand)
{
    switch (function->kind) {
    case MONOTONE_ARITHMETIC:
        return calculate(function->op, operand, function->constant);
    case MONOTONE_ROUND:
        return fsmrt_round(float_of_code(operand));
    case MONOTONE_FROM_INTEGER:
        return float_code((float)operand);
    case MONOTONE_SECONDS:
        return float_code(fsmrt_seconds((uint32_t)operand, (uint64_t)function->constant));
    }
    UNREACHABLE();
}

static bool takes_float(const Monotone *function)
{
    return function->kind == MONOTONE_ARITHMETIC || function->kind == MONOTONE_ROUND;
}

/* The operands over which it is monotone: all but NaN. */
static Interval domain_of(const Monotone *function)
{
    const Interval bounds = function->operand->bounds;
    return takes_float(function)
               ? interval_common(bounds, (Interval){-CODE_INFINITY, CODE_INFINITY})
               : bounds;
}

static Term *is_in_domain(Terms *terms, const Monotone *function)
{
    return takes_float(function) ? is_number(terms, function->operand) : term_truth(terms, true);
}

static Interval including(Interval interval, int64_t value)
{
    return (Interval){fsmrt_min_i64(interval.low, value), fsmrt_max_i64(interval.high, value)};
}

static Term *apply_monotone(Terms *terms, Monotone function)
{
    const Interval operands = function.operand->bounds;
    if (operands.low == operands.high) {
        return term_integer(terms, value_at(&function, operands.low));
    }
    const int64_t first = value_at(&function, operands.low);
    const Interval range =
        including((Interval){first, first}, value_at(&function, domain_of(&function).high));
    const int64_t last = value_at(&function, operands.high); /* that of NaN, if it may be one */
    const char name[] = {(char)('a' + function.kind), (char)('A' + function.op), '\0'};
    Term *result = term_approximate(terms, name, function.operand,
                                    term_integer(terms, function.constant), including(range, last));
    if (!result->monotone) {
        Monotone *kept = NEW(terms->arena, Monotone);
        *kept = function;
        result->monotone = kept;
        result->has_monotone = true;
        term_add_fact(terms, result,
                      term_if(terms, is_in_domain(terms, &function),
                              term_within(terms, result, range),
                              term_equal(terms, result, term_integer(terms, last))));
    }
    return result;
}

static void add_threshold(Terms *terms, Term *a, int64_t value);

static void add_own_threshold(Terms *terms, Term *a, int64_t value)
{
    const Monotone *function = a->monotone;
    Interval between = domain_of(function);
    const bool reaches_at_last = value_at(function, between.high) >= value;
    if ((value_at(function, between.low) >= value) == reaches_at_last) {
        return;
    }
    while (interval_span(between) > 1) {
        const int64_t middle = between.low + (int64_t)(interval_span(between) / 2);
        const bool like_last = (value_at(function, middle) >= value) == reaches_at_last;
        *(like_last ? &between.high : &between.low) = middle;
    }
    Term *reaches = term_at_most(terms, term_integer(terms, value), a);
    Term *beyond = term_at_most(terms, term_integer(terms, between.high), function->operand);
    term_add_fact(terms, a,
                  term_implies(terms, is_in_domain(terms, function),
                               term_equal(terms, reaches,
                                          reaches_at_last ? beyond : term_not(terms, beyond))));
    add_threshold(terms, function->operand, between.high);
}

static void add_threshold(Terms *terms, Term *a, int64_t value)
{
    if (!a->has_monotone || value <= a->bounds.low || value > a->bounds.high) {
        return;
    }
    const char *key = arena_printf(terms->arena, "threshold %zu %lld", a->id, (long long)value);
    if (map_get(&terms->by_key, key)) {
        return;
    }
    map_put(&terms->by_key, terms->arena, key, a);
    if (a->monotone) {
        add_own_threshold(terms, a, value);
    } else {
        add_threshold(terms, a->operands.items[1], value);
        add_threshold(terms, a->operands.items[2], value);
    }
}

void float_sharpen(Terms *terms, Term *a, int64_t value)
{
    add_threshold(terms, a, value);
    add_threshold(terms, a, fsmrt_add_i64(value, 1));
}

Term *float_round(Terms *terms, Term *a)
{
    return apply_monotone(terms, (Monotone){MONOTONE_ROUND, .operand = a});
}

Term *float_from_integer(Terms *terms, Term *a)
{
    return apply_monotone(terms, (Monotone){MONOTONE_FROM_INTEGER, .operand = a});
}

Term *float_seconds(Terms *terms, Term *ticks, int64_t clock_us)
{
    assert(ticks->bounds.low >= 0 && ticks->bounds.high <= UINT32_MAX);
    return apply_monotone(terms, (Monotone){MONOTONE_SECONDS, ticks, .constant = clock_us});
}

static bool is_always_finite(const Term *a)
{
    return a->bounds.low >= finite.low && a->bounds.high <= finite.high;
}

static bool may_be_zero(const Term *a)
{
    return a->bounds.low <= 0 && a->bounds.high >= 0;
}

/* Over finite operands, and divisors of one sign, each operator is extreme at a corner. */
static Interval bounds_of_result(Operator op, const Term *a, const Term *b)
{
    if (!is_always_finite(a) || !is_always_finite(b) || (op == OPERATOR_DIVIDE && may_be_zero(b))) {
        return any_float;
    }
    Interval bounds = {INT64_MAX, INT64_MIN};
    for (unsigned corner = 0; corner < 4; corner++) {
        bounds = including(bounds, calculate(op, (corner & 1U) ? a->bounds.low : a->bounds.high,
                                             (corner & 2U) ? b->bounds.low : b->bounds.high));
    }
    return bounds;
}

/* If x <= y then p <= q, and if x >= y then p >= q. */
static Term *ordered_alike(Terms *terms, Term *x, Term *y, Term *p, Term *q)
{
    return term_and(terms,
                    term_implies(terms, term_at_most(terms, x, y), term_at_most(terms, p, q)),
                    term_implies(terms, term_at_most(terms, y, x), term_at_most(terms, q, p)));
}

/* For operands that are numbers, of which one is finite. */
static Term *facts_of_sum(Terms *terms, Term *a, Term *b, Term *sum)
{
    Term *zero = term_integer(terms, 0);
    return term_and(terms, ordered_alike(terms, term_scaled(terms, b, -1), a, zero, sum),
                    term_and(terms, ordered_alike(terms, zero, b, a, sum),
                             ordered_alike(terms, zero, a, b, sum)));
}

/* For finite operands, and a divisor that is not zero. */
static Term *facts_of_product(Terms *terms, Operator op, Term *a, Term *b, Term *result)
{
    Term *zero = term_integer(terms, 0);
    Term *one = term_integer(terms, CODE_ONE);
    Term *sign =
        term_if(terms, term_at_most(terms, zero, b), ordered_alike(terms, zero, a, zero, result),
                ordered_alike(terms, zero, a, result, zero));
    Term *x = term_abs(terms, a);
    Term *y = term_abs(terms, b);
    Term *size = term_abs(terms, result);
    if (op == OPERATOR_DIVIDE) {
        return term_and(terms, sign,
                        term_and(terms, ordered_alike(terms, one, y, size, x),
                                 ordered_alike(terms, x, y, size, one)));
    }
    return term_and(terms, sign,
                    term_and(terms, ordered_alike(terms, one, y, x, size),
                             ordered_alike(terms, one, x, y, size)));
}

static void add_facts(Terms *terms, Operator op, Term *a, Term *b, Term *result)
{
    Term *both_numbers = term_and(terms, is_number(terms, a), is_number(terms, b));
    Term *a_is_finite = term_within(terms, a, finite);
    Term *b_is_finite = term_within(terms, b, finite);
    Term *is_ordinary =
        op == OPERATOR_ADD ? term_and(terms, both_numbers, term_or(terms, a_is_finite, b_is_finite))
                           : term_and(terms, a_is_finite, b_is_finite);
    if (op == OPERATOR_DIVIDE) {
        is_ordinary = term_and(terms, is_ordinary,
                               term_not(terms, term_equal(terms, b, term_integer(terms, 0))));
    }
    Term *facts = op == OPERATOR_ADD ? facts_of_sum(terms, a, b, result)
                                     : facts_of_product(terms, op, a, b, result);
    term_add_fact(terms, result, term_or(terms, both_numbers, float_is_nan(terms, result)));
    term_add_fact(
        terms, result,
        term_implies(terms, is_ordinary, term_and(terms, is_number(terms, result), facts)));
}

static Term *arithmetic(Terms *terms, Operator op, Term *a, Term *b)
{
    if (a->kind == TERM_CONSTANT && b->kind != TERM_CONSTANT && op != OPERATOR_DIVIDE) {
        return arithmetic(terms, op, b, a);
    }
    if (b->kind == TERM_CONSTANT && a->kind == TERM_CONSTANT &&
        (op != OPERATOR_DIVIDE || b->value != 0)) {
        return term_integer(terms, calculate(op, a->value, b->value));
    }
    const bool may_divide_by_zero = op == OPERATOR_DIVIDE && may_be_zero(b);
    const char *name = arena_printf(terms->arena, "float %d %zu", (int)op,
                                    may_divide_by_zero ? ++terms->divisions : 0);
    Term *result = b->kind == TERM_CONSTANT && b->value != 0 && is_always_finite(b)
                       ? apply_monotone(terms, (Monotone){MONOTONE_ARITHMETIC, a, op, b->value})
                       : term_approximate(terms, name, a, b, bounds_of_result(op, a, b));
    if (result->kind == TERM_VARIABLE) {
        add_facts(terms, op, a, b, result);
    }
    return result;
}

Term *float_negate(Terms *terms, Term *a)
{
    if (a->has_monotone) {
        return arithmetic(terms, OPERATOR_MULTIPLY, a, term_integer(terms, -CODE_ONE));
    }
    return term_narrow(terms, term_if(terms, is_number(terms, a), term_scaled(terms, a, -1), a),
                       any_float);
}

/* `strict` for <, and otherwise <=. If `b` is a number, an `a` below it is one too. */
static Term *is_below(Terms *terms, Term *a, Term *b, bool strict)
{
    return term_and(terms, (strict ? term_less : term_at_most)(terms, a, b), is_number(terms, b));
}

Term *float_binary(Terms *terms, Operator op, Term *a, Term *b)
{
    if (op == OPERATOR_LESS || op == OPERATOR_LESS_EQUAL) {
        return is_below(terms, a, b, op == OPERATOR_LESS);
    }
    if (op == OPERATOR_GREATER || op == OPERATOR_GREATER_EQUAL) {
        return is_below(terms, b, a, op == OPERATOR_GREATER);
    }
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL) {
        Term *equal = term_and(terms, term_equal(terms, a, b), is_number(terms, b));
        return op == OPERATOR_EQUAL ? equal : term_not(terms, equal);
    }
    if (op == OPERATOR_SUBTRACT) {
        return arithmetic(terms, OPERATOR_ADD, a, float_negate(terms, b));
    }
    assert(op == OPERATOR_ADD || op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE);
    return arithmetic(terms, op, a, b);
}

/* Both give their first operand if either is NaN. */
Term *float_min(Terms *terms, Term *a, Term *b)
{
    return term_if(terms, is_number(terms, a), term_min(terms, a, b), a);
}

Term *float_max(Terms *terms, Term *a, Term *b)
{
    Term *result = term_if(terms, is_number(terms, b), term_max(terms, a, b), a);
    const int64_t highest = fsmrt_max_i64(a->bounds.high, CODE_INFINITY);
    return term_narrow(terms, result, (Interval){a->bounds.low, highest});
}
