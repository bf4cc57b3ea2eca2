/* The *code* of an f32 is its bits read as sign and magnitude, so codes are in the order of the
 * floats. Both zeros have one code, and NaN has one just above infinity. */
#ifndef FSMC_VERIFY_SMT_CODES_H
#define FSMC_VERIFY_SMT_CODES_H

#include "fsmrt_math.h"
#include "verify/smt/term.h"

enum { CODE_ONE = 0x3F800000, CODE_INFINITY = ORDINAL_INFINITY, CODE_NAN = ORDINAL_NAN };

static inline int64_t code_of_ordinal(int64_t ordinal)
{
    return ordinal < 0 ? ordinal + 1 : ordinal;
}

static inline int64_t float_code(float value)
{
    return code_of_ordinal(ordinal_of(true, (Value){.real = value}));
}

static inline float float_of_code(int64_t code)
{
    return ordinal_value(true, code < 0 ? code - 1 : code).real;
}

/* The codes of a range of ordinals. */
static inline Interval float_codes(Interval ordinals)
{
    return (Interval){code_of_ordinal(ordinals.low), code_of_ordinal(ordinals.high)};
}

static inline Term *code_is_number(Terms *terms, Term *a)
{
    return term_at_most(terms, a, term_integer(terms, CODE_INFINITY));
}

/* For +, * and /. */
static inline int64_t calculate_code(Operator op, int64_t a, int64_t b)
{
    const float x = float_of_code(a);
    const float y = float_of_code(b);
    if (op == OPERATOR_ADD) {
        return float_code(x + y);
    }
    return float_code(op == OPERATOR_MULTIPLY ? x * y : x / y);
}

static inline Interval interval_including(Interval interval, int64_t value)
{
    return (Interval){fsmrt_min_i64(interval.low, value), fsmrt_max_i64(interval.high, value)};
}

#endif
