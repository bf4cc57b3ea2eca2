/* Floats without floating point. Each is its code, so comparing, negating, min, max and clamping
 * are exact. The two zeros differ only as divisors. So nothing is said of a division by zero, not
 * even that it gives the same as another with the same codes.
 *
 * The result of arithmetic is a variable with facts that hold under IEEE 754 rounding to nearest:
 * its sign, its order relative to the operands, and when it is NaN. thresholds.c adds more. */
#include "verify/smt/codes.h"

static const Interval any_float = {-CODE_INFINITY, CODE_NAN};
static const Interval finite = {1 - CODE_INFINITY, CODE_INFINITY - 1};

static Term *float_is_nan(Terms *terms, Term *a)
{
    return term_not(terms, code_is_number(terms, a));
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
        bounds = interval_including(
            bounds, calculate_code(op, (corner & 1U) ? a->bounds.low : a->bounds.high,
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
    Term *both_numbers = term_and(terms, code_is_number(terms, a), code_is_number(terms, b));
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
        term_implies(terms, is_ordinary, term_and(terms, code_is_number(terms, result), facts)));
}

static Term *arithmetic(Terms *terms, Operator op, Term *a, Term *b)
{
    if (a->kind == TERM_CONSTANT && b->kind != TERM_CONSTANT && op != OPERATOR_DIVIDE) {
        return arithmetic(terms, op, b, a);
    }
    if (b->kind == TERM_CONSTANT && a->kind == TERM_CONSTANT &&
        (op != OPERATOR_DIVIDE || b->value != 0)) {
        return term_integer(terms, calculate_code(op, a->value, b->value));
    }
    const bool may_divide_by_zero = op == OPERATOR_DIVIDE && may_be_zero(b);
    const char *name = arena_printf(terms->arena, "float %d %zu", (int)op,
                                    may_divide_by_zero ? ++terms->divisions : 0);
    Term *result = b->kind == TERM_CONSTANT && b->value != 0 && is_always_finite(b)
                       ? float_with_constant(terms, op, a, b->value)
                       : term_approximate(terms, name, a, b, bounds_of_result(op, a, b));
    if (result->kind == TERM_VARIABLE) {
        add_facts(terms, op, a, b, result);
        if (terms->is_refining && !result->monotone) {
            float_note_pair(terms, op, a, b, result);
        }
    }
    return result;
}

Term *float_negate(Terms *terms, Term *a)
{
    if (a->has_monotone) {
        return arithmetic(terms, OPERATOR_MULTIPLY, a, term_integer(terms, -CODE_ONE));
    }
    return term_narrow(
        terms, term_if(terms, code_is_number(terms, a), term_scaled(terms, a, -1), a), any_float);
}

/* `strict` for <, and otherwise <=. If `b` is a number, an `a` below it is one too. */
static Term *is_below(Terms *terms, Term *a, Term *b, bool strict)
{
    return term_and(terms, (strict ? term_less : term_at_most)(terms, a, b),
                    code_is_number(terms, b));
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
        Term *equal = term_and(terms, term_equal(terms, a, b), code_is_number(terms, b));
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
    return term_if(terms, code_is_number(terms, a), term_min(terms, a, b), a);
}

Term *float_max(Terms *terms, Term *a, Term *b)
{
    Term *result = term_if(terms, code_is_number(terms, b), term_max(terms, a, b), a);
    const int64_t highest = fsmrt_max_i64(a->bounds.high, CODE_INFINITY);
    return term_narrow(terms, result, (Interval){a->bounds.low, highest});
}
