/* Says where a calculation with floats crosses a constant, by bisection with the real arithmetic.
 *
 * A monotone function of one operand gets exact *thresholds*: "the result reaches K just if the
 * operand reaches T". Arithmetic on two operands is monotone in each, so it has a threshold for one
 * at each value of the other. Those are given only when refining, and only at a few values. */
#include "verify/smt/codes.h"

/* Each threshold of two operands asks for more of both, so their number needs a limit. */
enum { MOST_PAIRED_THRESHOLDS = 600 };

typedef enum MonotoneKind {
    MONOTONE_ARITHMETIC, /* operand op constant, where the constant is a finite float but zero */
    MONOTONE_PAIR,       /* operand op other */
    MONOTONE_ROUND,
    MONOTONE_FROM_INTEGER,
    MONOTONE_SECONDS, /* the constant is the clock's unit */
} MonotoneKind;

typedef struct Monotone {
    MonotoneKind kind;
    Term *operand;
    Operator op;
    int64_t constant;
    Term *other;
} Monotone;

static int64_t value_at(const Monotone *function, int64_t operand)
{
    switch (function->kind) {
    case MONOTONE_ARITHMETIC:
    case MONOTONE_PAIR:
        return calculate_code(function->op, operand, function->constant);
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
    return takes_float(function) ? code_is_number(terms, function->operand)
                                 : term_truth(terms, true);
}

static void note_function(Terms *terms, Term *result, Monotone function)
{
    Monotone *kept = NEW(terms->arena, Monotone);
    *kept = function;
    result->monotone = kept;
    result->has_monotone = true;
}

static Term *apply_monotone(Terms *terms, Monotone function)
{
    const Interval operands = function.operand->bounds;
    if (operands.low == operands.high) {
        return term_integer(terms, value_at(&function, operands.low));
    }
    const int64_t first = value_at(&function, operands.low);
    const Interval range = interval_including((Interval){first, first},
                                              value_at(&function, domain_of(&function).high));
    const int64_t last = value_at(&function, operands.high); /* that of NaN, if it may be one */
    const char name[] = {(char)('a' + function.kind), (char)('A' + function.op), '\0'};
    Term *result =
        term_approximate(terms, name, function.operand, term_integer(terms, function.constant),
                         interval_including(range, last));
    if (!result->monotone) {
        note_function(terms, result, function);
        term_add_fact(terms, result,
                      term_if(terms, is_in_domain(terms, &function),
                              term_within(terms, result, range),
                              term_equal(terms, result, term_integer(terms, last))));
    }
    return result;
}

static void add_threshold(Terms *terms, Term *a, int64_t value);

/* The first operand in `between` at which the function is on the same side of `value` as at the
 * last. It is on the other side at the first. */
static int64_t find_crossing(const Monotone *function, Interval between, int64_t value)
{
    const bool reaches_at_last = value_at(function, between.high) >= value;
    while (interval_span(between) > 1) {
        const int64_t middle = between.low + (int64_t)(interval_span(between) / 2);
        const bool like_last = (value_at(function, middle) >= value) == reaches_at_last;
        *(like_last ? &between.high : &between.low) = middle;
    }
    return between.high;
}

static void add_own_threshold(Terms *terms, Term *a, int64_t value)
{
    const Monotone *function = a->monotone;
    const Interval between = domain_of(function);
    const bool reaches_at_last = value_at(function, between.high) >= value;
    if ((value_at(function, between.low) >= value) == reaches_at_last) {
        return;
    }
    const int64_t crossing = find_crossing(function, between, value);
    Term *reaches = term_at_most(terms, term_integer(terms, value), a);
    Term *beyond = term_at_most(terms, term_integer(terms, crossing), function->operand);
    term_add_fact(terms, a,
                  term_implies(terms, is_in_domain(terms, function),
                               term_equal(terms, reaches,
                                          reaches_at_last ? beyond : term_not(terms, beyond))));
    add_threshold(terms, function->operand, crossing);
}

/* Values at which a float may well be bounded: those of the machine's constants and its own bounds,
 * or what those become on their way to it. */
static Landmarks likely_bounds(Terms *terms, const Term *a)
{
    const Monotone *function = a->monotone;
    Landmarks values = {0};
    if (function && function->kind == MONOTONE_ARITHMETIC) {
        values = likely_bounds(terms, function->operand);
        for (size_t i = 0; i < values.count; i++) {
            values.items[i] = value_at(function, values.items[i]);
        }
        return values;
    }
    const Landmarks constants = terms->landmarks[true];
    PUSH(terms->arena, values, a->bounds.low);
    PUSH(terms->arena, values, a->bounds.high);
    PUSH(terms->arena, values, 0);
    for (size_t i = 0; i < 2 * constants.count; i++) {
        const int64_t value = i % 2 == 0 ? constants.items[i / 2] : -constants.items[i / 2];
        if (value > a->bounds.low && value < a->bounds.high) {
            PUSH(terms->arena, values, value);
        }
    }
    return values;
}

/* For `result`, which is x op y, with y fixed at function->constant. Among these operands it rises
 * with x, and rises with y unless it is a quotient. */
static void add_paired_threshold(Terms *terms, Term *result, const Monotone *function,
                                 int64_t value)
{
    const bool divides = function->op == OPERATOR_DIVIDE;
    const Interval xs = {function->op == OPERATOR_ADD ? 1 - CODE_INFINITY : 0, CODE_INFINITY - 1};
    const Interval ys = {divides ? 1 : xs.low, xs.high};
    const int64_t y = function->constant;
    if (y < ys.low || y > ys.high || terms->paired_thresholds++ >= MOST_PAIRED_THRESHOLDS) {
        return;
    }
    int64_t x = value_at(function, xs.low) >= value ? xs.low : CODE_INFINITY;
    if (x != xs.low && value_at(function, xs.high) >= value) {
        x = find_crossing(function, xs, value);
    }
    const Interval y_below = {ys.low, y};
    const Interval y_above = {y, ys.high};
    Term *reaches = term_at_most(terms, term_integer(terms, value), result);
    Term *both_high = term_and(terms, term_within(terms, function->operand, (Interval){x, xs.high}),
                               term_within(terms, function->other, divides ? y_below : y_above));
    Term *both_low =
        term_and(terms, term_within(terms, function->operand, (Interval){xs.low, x - 1}),
                 term_within(terms, function->other, divides ? y_above : y_below));
    term_add_fact(terms, result, term_implies(terms, both_high, reaches));
    term_add_fact(terms, result, term_implies(terms, both_low, term_not(terms, reaches)));
    add_threshold(terms, function->operand, x);
    /* Those of another pair would multiply. */
    if (!function->other->monotone || function->other->monotone->kind != MONOTONE_PAIR) {
        float_sharpen(terms, function->other, y);
    }
}

static void add_paired_thresholds(Terms *terms, Term *result, int64_t value)
{
    Monotone function = *result->monotone;
    for (int way = 0; way < (function.op == OPERATOR_DIVIDE ? 1 : 2); way++) {
        const Landmarks values = likely_bounds(terms, function.other);
        for (size_t i = 0; i < values.count; i++) {
            function.constant = values.items[i];
            add_paired_threshold(terms, result, &function, value);
        }
        function.operand = result->monotone->other;
        function.other = result->monotone->operand;
    }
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
        (a->monotone->other ? add_paired_thresholds : add_own_threshold)(terms, a, value);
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

Term *float_with_constant(Terms *terms, Operator op, Term *a, int64_t constant)
{
    return apply_monotone(terms, (Monotone){MONOTONE_ARITHMETIC, a, op, .constant = constant});
}

void float_note_pair(Terms *terms, Operator op, Term *a, Term *b, Term *result)
{
    note_function(terms, result, (Monotone){MONOTONE_PAIR, a, op, .other = b});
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
