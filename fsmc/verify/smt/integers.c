/* The language's integer operators in linear arithmetic.
 *
 * An operator is linear once its second operand is constant, so a small second operand is split
 * into cases. Bitwise operators work on bit-vectors, which are spelt out as one condition for each
 * bit, because Z3's Horn solver does badly where its own bit-vectors meet integers. What remains,
 * such as the product of two wide numbers, is over-approximated. */
#include "verify/smt/term.h"

#include "fsmrt_math.h"
#include "model/evaluate.h"

#include <stdio.h>

enum {
    CASE_LIMIT = 64,
    /* A quotient with so few values is a choice between constants, and needs no variable. */
    FEW_QUOTIENTS = 3,
    WIDEST = 62,
};

static const Interval any_integer = {INT64_MIN, INT64_MAX};

static uint64_t magnitude_of(const Term *a)
{
    const uint64_t low = fsmrt_magnitude(a->bounds.low);
    const uint64_t high = fsmrt_magnitude(a->bounds.high);
    return low > high ? low : high;
}

/* The bits that it needs beside its sign. */
static size_t width_of(const Term *a)
{
    size_t width = 0;
    for (uint64_t rest = magnitude_of(a); rest != 0; rest >>= 1U) {
        width++;
    }
    return width;
}

static Term *approximate(Terms *terms, Operator op, Term *a, Term *b, Interval bounds)
{
    const char name[] = {(char)('A' + op), '\0'};
    return term_approximate(terms, name, a, b, bounds);
}

/* The language saturates at 64 bits, where a term does not. */
static Term *saturated(Terms *terms, Term *exact)
{
    if (exact->bounds.low != INT64_MIN && exact->bounds.high != INT64_MAX) {
        return exact;
    }
    return term_min(terms, term_max(terms, exact, term_integer(terms, INT64_MIN)),
                    term_integer(terms, INT64_MAX));
}

static int64_t floor_quotient(int64_t a, int64_t divisor)
{
    return a / divisor - (a % divisor < 0 ? 1 : 0);
}

/* Rounds down. The divisor is positive. */
static Term *floor_divide(Terms *terms, Term *a, int64_t divisor)
{
    if (divisor == 1) {
        return a;
    }
    const Interval bounds = {floor_quotient(a->bounds.low, divisor),
                             floor_quotient(a->bounds.high, divisor)};
    if (interval_span(bounds) < FEW_QUOTIENTS) {
        Term *result = term_integer(terms, bounds.low);
        for (int64_t below = bounds.low; below < bounds.high; below++) {
            Term *reaches = term_at_most(terms, term_integer(terms, (below + 1) * divisor), a);
            result = term_if(terms, reaches, term_integer(terms, below + 1), result);
        }
        return result;
    }
    Term *quotient = term_variable(terms, false, bounds, "quotient %zu %zu", a->id,
                                   term_integer(terms, divisor)->id);
    /* Not through floor_remainder: the bounds that it gives its result would fold this away. */
    Term *product = term_scaled(terms, quotient, divisor);
    term_add_fact(terms, quotient, term_at_most(terms, product, a));
    term_add_fact(terms, quotient,
                  term_less(terms, a, term_sum(terms, product, term_integer(terms, divisor))));
    return quotient;
}

static Term *floor_remainder(Terms *terms, Term *a, int64_t divisor)
{
    Term *whole = term_scaled(terms, floor_divide(terms, a, divisor), divisor);
    return term_narrow(terms, term_difference(terms, a, whole), (Interval){0, divisor - 1});
}

/* C's division, which rounds toward zero. */
static Term *divide(Terms *terms, Operator op, Term *a, int64_t divisor)
{
    if (divisor == 0) {
        return term_integer(terms, 0);
    }
    Term *size = (op == OPERATOR_DIVIDE ? floor_divide : floor_remainder)(terms, term_abs(terms, a),
                                                                          fsmrt_abs_i64(divisor));
    Term *result = term_if(terms, term_less(terms, a, term_integer(terms, 0)),
                           term_scaled(terms, size, -1), size);
    return term_scaled(terms, result, op == OPERATOR_DIVIDE && divisor < 0 ? -1 : 1);
}

static Term *spell_out(Terms *terms, Term *a)
{
    const size_t width = width_of(a);
    TermList bits = {0};
    for (size_t i = 0; i <= width; i++) {
        Term *bit = NULL;
        if (i == width && a->bounds.low >= 0) {
            bit = term_truth(terms, false);
        } else if (a->kind == TERM_IF && (a->is_table || a->is_bitwise)) {
            Term *const *parts = a->operands.items;
            bit = term_if(terms, parts[0], integer_bit(terms, parts[1], i),
                          integer_bit(terms, parts[2], i));
        } else {
            bit = term_variable(terms, true, (Interval){0, 1}, "bit %zu of %zu", i, a->id);
        }
        PUSH(terms->arena, bits, bit);
    }
    Term *result = term_bits(terms, bits);
    for (size_t i = 0; i <= width && !(a->is_table || a->is_bitwise); i++) {
        if (bits.items[i]->kind == TERM_VARIABLE) {
            term_add_fact(terms, bits.items[i], term_equal(terms, a, result));
        }
    }
    return result;
}

Term *integer_bit(Terms *terms, Term *a, size_t place)
{
    if (a->kind == TERM_CONSTANT) {
        return term_truth(terms, (fsmrt_shift_right_i64(a->value, (int64_t)place) & 1) != 0);
    }
    if (a->kind == TERM_BITS) {
        return a->operands.items[place < a->operands.count ? place : a->operands.count - 1];
    }
    if (width_of(a) > WIDEST) { /* a branch that a clamp around it never takes */
        terms->approximations++;
        return term_variable(terms, true, (Interval){0, 1}, "bit %zu of %zu", place, a->id);
    }
    a->as_bits = a->as_bits ? a->as_bits : spell_out(terms, a);
    return integer_bit(terms, a->as_bits, place);
}

static Term *combine_bits(Terms *terms, Operator op, Term *a, Term *b)
{
    const size_t width = width_of(a) > width_of(b) ? width_of(a) : width_of(b);
    TermList bits = {0};
    for (size_t i = 0; i <= width; i++) {
        Term *x = integer_bit(terms, a, i);
        Term *y = integer_bit(terms, b, i);
        Term *bit = op == OPERATOR_BIT_XOR
                        ? term_not(terms, term_equal(terms, x, y))
                        : (op == OPERATOR_BIT_AND ? term_and : term_or)(terms, x, y);
        PUSH(terms->arena, bits, bit);
    }
    return term_bits(terms, bits);
}

static Term *bitwise(Terms *terms, Operator op, Term *a, Term *b)
{
    if (a->kind == TERM_CONSTANT) {
        return bitwise(terms, op, b, a);
    }
    const bool is_low_mask =
        b->kind == TERM_CONSTANT && b->value >= 0 && (b->value & (b->value + 1)) == 0;
    return op == OPERATOR_BIT_AND && is_low_mask && !a->is_bitwise
               ? floor_remainder(terms, a, b->value + 1)
               : combine_bits(terms, op, a, b);
}

static Term *shift(Terms *terms, Operator op, Term *a, int64_t count)
{
    const size_t places = (size_t)fsmrt_clamp_i64(count, 0, WIDEST + 1);
    const bool left = op == OPERATOR_SHIFT_LEFT;
    if (a->is_bitwise && (!left || width_of(a) + places <= WIDEST)) {
        TermList bits = {0};
        for (size_t i = 0; i <= width_of(a) + (left ? places : 0); i++) {
            Term *bit = left && i < places ? term_truth(terms, false)
                                           : integer_bit(terms, a, left ? i - places : i + places);
            PUSH(terms->arena, bits, bit);
        }
        return term_bits(terms, bits);
    }
    if (!left) { /* `a` has at most WIDEST bits, so a longer shift changes nothing more */
        return floor_divide(terms, a, (int64_t)1 << (places > WIDEST ? WIDEST : places));
    }
    Term *most = term_scaled(terms, a, (int64_t)1 << (places > WIDEST ? WIDEST : places));
    return saturated(terms, term_scaled(terms, most, places > WIDEST ? 2 : 1));
}

static Term *by_cases(Terms *terms, Operator op, Term *a, Term *b)
{
    Term *result = integer_binary(terms, op, a, term_integer(terms, b->bounds.high));
    for (int64_t value = b->bounds.high - 1; value >= b->bounds.low; value--) {
        Term *constant = term_integer(terms, value);
        result = term_if(terms, term_at_most(terms, b, constant),
                         integer_binary(terms, op, a, constant), result);
    }
    return result;
}

/* If `a` is positive, the product is on the same side of a * k as b is of k. */
static void bound_product(Terms *terms, Term *product, Term *a, Term *b, int64_t k)
{
    Term *constant = term_integer(terms, k);
    Term *is_positive = term_less(terms, term_integer(terms, 0), a);
    Term *step = term_scaled(terms, a, k);
    Term *alike = term_and(
        terms,
        term_equal(terms, term_at_most(terms, b, constant), term_at_most(terms, product, step)),
        term_equal(terms, term_at_most(terms, constant, b), term_at_most(terms, step, product)));
    term_add_fact(terms, product, term_implies(terms, is_positive, alike));
}

static void refine_product(Terms *terms, Term *product, Term *a, Term *b)
{
    const Landmarks landmarks = terms->landmarks[false];
    bound_product(terms, product, a, b, b->bounds.low);
    bound_product(terms, product, a, b, b->bounds.high);
    for (size_t i = 0; i < landmarks.count; i++) {
        bound_product(terms, product, a, b, landmarks.items[i]);
    }
}

static Term *approximate_product(Terms *terms, Term *a, Term *b)
{
    Interval bounds = {INT64_MAX, INT64_MIN};
    for (unsigned corner = 0; corner < 4; corner++) {
        const int64_t product = fsmrt_multiply_i64((corner & 1U) ? a->bounds.low : a->bounds.high,
                                                   (corner & 2U) ? b->bounds.low : b->bounds.high);
        bounds =
            (Interval){fsmrt_min_i64(bounds.low, product), fsmrt_max_i64(bounds.high, product)};
    }
    Term *product = approximate(terms, OPERATOR_MULTIPLY, a, b, bounds);
    Term *zero = term_integer(terms, 0);
    Term *has_zero = term_or(terms, term_equal(terms, a, zero), term_equal(terms, b, zero));
    Term *larger = term_max(terms, term_abs(terms, a), term_abs(terms, b));
    Term *is_positive = term_equal(terms, term_less(terms, a, zero), term_less(terms, b, zero));
    Term *size = term_if(terms, is_positive, product, term_scaled(terms, product, -1));
    term_add_fact(terms, product,
                  term_if(terms, has_zero, term_equal(terms, product, zero),
                          term_at_most(terms, larger, size)));
    const bool may_saturate = bounds.low == INT64_MIN || bounds.high == INT64_MAX;
    if (terms->is_refining && !may_saturate) {
        refine_product(terms, product, a, b);
        refine_product(terms, product, b, a);
    }
    return product;
}

/* If `a` is not negative and `b` is positive, the quotient reaches k just if `a` reaches k * b. */
static void refine_quotient(Terms *terms, Term *quotient, Term *a, Term *b)
{
    Term *zero = term_integer(terms, 0);
    Term *applies = term_and(terms, term_at_most(terms, zero, a), term_less(terms, zero, b));
    const Landmarks landmarks = terms->landmarks[false];
    for (size_t i = 0; i < 2 * landmarks.count; i++) {
        const int64_t k = fsmrt_add_i64(landmarks.items[i / 2], (int64_t)(i % 2));
        Term *alike = term_equal(terms, term_at_most(terms, term_integer(terms, k), quotient),
                                 term_at_most(terms, term_scaled(terms, b, k), a));
        term_add_fact(terms, quotient, term_implies(terms, applies, alike));
    }
}

static Term *approximate_division(Terms *terms, Operator op, Term *a, Term *b)
{
    const int64_t size = (int64_t)magnitude_of(a);
    const bool is_positive = a->bounds.low >= 0 && b->bounds.low >= 0;
    Term *result = approximate(terms, op, a, b, (Interval){is_positive ? 0 : -size, size});
    Term *result_size = term_abs(terms, result);
    term_add_fact(terms, result, term_at_most(terms, result_size, term_abs(terms, a)));
    if (op == OPERATOR_REMAINDER) {
        Term *limit = term_max(terms, term_abs(terms, b), term_integer(terms, 1));
        term_add_fact(terms, result, term_less(terms, result_size, limit));
    } else if (op == OPERATOR_DIVIDE && terms->is_refining) {
        refine_quotient(terms, result, a, b);
    }
    return result;
}

static Term *multiply(Terms *terms, Term *a, Term *b)
{
    if (interval_span(a->bounds) < interval_span(b->bounds)) {
        return multiply(terms, b, a);
    }
    if (b->kind == TERM_CONSTANT) {
        return saturated(terms, term_scaled(terms, a, b->value));
    }
    return interval_span(b->bounds) < CASE_LIMIT ? by_cases(terms, OPERATOR_MULTIPLY, a, b)
                                                 : approximate_product(terms, a, b);
}

static Term *divide_or_shift(Terms *terms, Operator op, Term *a, Term *b)
{
    const bool shifts = op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT;
    if (b->kind == TERM_CONSTANT) {
        return (shifts ? shift : divide)(terms, op, a, b->value);
    }
    if (shifts) {
        b = term_min(terms, term_max(terms, b, term_integer(terms, 0)),
                     term_integer(terms, WIDEST + 1));
    }
    return interval_span(b->bounds) < CASE_LIMIT ? by_cases(terms, op, a, b)
                                                 : approximate_division(terms, op, a, b);
}

static Term *equal(Terms *terms, Term *a, Term *b)
{
    const bool both_have_bits = (a->is_bitwise || a->is_table) && (b->is_bitwise || b->is_table);
    if (!both_have_bits || !(a->is_bitwise || b->is_bitwise) || width_of(a) > WIDEST ||
        width_of(b) > WIDEST) {
        return term_equal(terms, a, b);
    }
    Term *result = term_truth(terms, true);
    for (size_t i = 0; i <= width_of(a) || i <= width_of(b); i++) {
        result = term_and(terms, result,
                          term_equal(terms, integer_bit(terms, a, i), integer_bit(terms, b, i)));
    }
    return result;
}

static Term *calculate(Terms *terms, Operator op, Term *a, Term *b)
{
    if (a->is_table && a->kind == TERM_IF && b->kind == TERM_CONSTANT) {
        Term *const *parts = a->operands.items;
        return term_if(terms, parts[0], integer_binary(terms, op, parts[1], b),
                       integer_binary(terms, op, parts[2], b));
    }
    if (op == OPERATOR_ADD || op == OPERATOR_SUBTRACT) {
        return saturated(terms, (op == OPERATOR_ADD ? term_sum : term_difference)(terms, a, b));
    }
    if (width_of(a) > WIDEST || width_of(b) > WIDEST) {
        return approximate(terms, op, a, b, any_integer);
    }
    if (op == OPERATOR_BIT_AND || op == OPERATOR_BIT_OR || op == OPERATOR_BIT_XOR) {
        return bitwise(terms, op, a, b);
    }
    return op == OPERATOR_MULTIPLY ? multiply(terms, a, b) : divide_or_shift(terms, op, a, b);
}

static Term *apply(Terms *terms, Operator op, Term *a, Term *b)
{
    switch (op) {
    case OPERATOR_LESS:
        return term_less(terms, a, b);
    case OPERATOR_LESS_EQUAL:
        return term_at_most(terms, a, b);
    case OPERATOR_GREATER:
        return term_less(terms, b, a);
    case OPERATOR_GREATER_EQUAL:
        return term_at_most(terms, b, a);
    case OPERATOR_EQUAL:
        return equal(terms, a, b);
    case OPERATOR_NOT_EQUAL:
        return term_not(terms, equal(terms, a, b));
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
        return a->kind == TERM_CONSTANT && b->kind == TERM_CONSTANT
                   ? term_integer(terms, integer_operation(op, a->value, b->value))
                   : calculate(terms, op, a, b);
    case OPERATOR_NONE:
    case OPERATOR_NEGATE:
    case OPERATOR_NOT:
    case OPERATOR_COMPLEMENT:
    case OPERATOR_AND:
    case OPERATOR_OR:
        break;
    }
    UNREACHABLE();
}

/* Results are kept, since a table that shares its parts would otherwise be walked as a tree. */
Term *integer_binary(Terms *terms, Operator op, Term *a, Term *b)
{
    char key[64];
    (void)snprintf(key, sizeof key, "result %d %zu %zu", (int)op, a->id, b->id);
    Term *result = map_get(&terms->by_key, key);
    if (!result) {
        result = apply(terms, op, a, b);
        map_put(&terms->by_key, terms->arena, arena_printf(terms->arena, "%s", key), result);
    }
    return result;
}

Term *integer_complement(Terms *terms, Term *a)
{
    Term *ones = term_integer(terms, -1);
    return a->is_bitwise || a->is_table ? integer_binary(terms, OPERATOR_BIT_XOR, a, ones)
                                        : integer_binary(terms, OPERATOR_SUBTRACT, ones, a);
}
