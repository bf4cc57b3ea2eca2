/* Terms of linear integer arithmetic. Equal terms are one object, and constants are folded.
 * A term's bounds never change, so the same calls always give the same term.
 *
 * Anything beyond that logic is a variable with *facts*: conditions that tie it to its operands.
 * Every formula that mentions a variable also states its facts, so a fact must be true of the real
 * value for all operands. Facts that allow other values too make an over-approximation. */
#ifndef FSMC_VERIFY_SMT_TERM_H
#define FSMC_VERIFY_SMT_TERM_H

#include "analysis/interval.h"
#include "base/map.h"

typedef enum TermKind {
    TERM_CONSTANT, /* value */
    TERM_VARIABLE,
    TERM_SUM,
    TERM_SCALED, /* value * operands[0] */
    TERM_BITS,   /* an integer as conditions in two's complement, the lowest first, the sign last */
    TERM_IF,
    TERM_AT_MOST,
    TERM_EQUAL,
    TERM_NOT,
    TERM_AND,
} TermKind;

typedef struct Term Term;
typedef VECTOR(Term *) TermList;

struct Term {
    TermKind kind;
    size_t id; /* its place in Terms.all, which is after those of its operands */
    bool is_condition;
    int64_t value;
    TermList operands;
    /* It always lies in these, and a variable takes every value in them unless it has facts. Other
     * terms may lie beyond a low of INT64_MIN or a high of INT64_MAX. A condition is 0 or 1. */
    Interval bounds;
    TermList facts;

    bool is_table;                   /* a constant, or a TERM_IF between tables */
    bool is_bitwise;                 /* TERM_BITS, or a TERM_IF that leads to one */
    Term *as_bits;                   /* the same number as TERM_BITS, once that was needed */
    const struct Monotone *monotone; /* of a variable: how it is calculated, or NULL */
    bool has_monotone;               /* it is such a variable, or a TERM_IF that leads to one */

    uint64_t visit; /* the last Terms.visits at which a traversal met it */
    uint64_t path;  /* the path on which it is known to lie in `on_path` */
    Interval on_path;
};

typedef VECTOR(int64_t) Landmarks;

/* Start with {.arena = ...}. */
typedef struct Terms {
    Arena *arena;
    Map by_key;
    TermList all;
    size_t approximations; /* how often a result was made that its facts do not determine */
    size_t divisions;      /* of floats by what may be zero, so far in this run of a move */
    uint64_t visits;

    /* The constants that the machine compares with: its integers, then the codes of its floats. */
    Landmarks landmarks[2];
    bool is_refining; /* over-approximations get more facts, which take longer to solve */
    size_t paired_thresholds;
} Terms;

Term *term_integer(Terms *terms, int64_t value);
Term *term_truth(Terms *terms, bool value);
/* The variable that has this name. The first call decides its sort and bounds. */
Term *term_variable(Terms *terms, bool is_condition, Interval bounds, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* A variable for the result of an operation that has no exact encoding. `b` may be NULL. */
Term *term_approximate(Terms *terms, const char *operation, const Term *a, const Term *b,
                       Interval bounds);
void term_add_fact(Terms *terms, Term *variable, Term *fact);
/* The same value, known to lie in bounds that it has whatever its variables are. */
Term *term_narrow(Terms *terms, Term *term, Interval bounds);

Term *term_sum(Terms *terms, Term *a, Term *b);
Term *term_difference(Terms *terms, Term *a, Term *b);
Term *term_scaled(Terms *terms, Term *a, int64_t factor);
/* At most 63 bits. */
Term *term_bits(Terms *terms, TermList bits);
Term *term_if(Terms *terms, Term *condition, Term *then, Term *otherwise);
Term *term_min(Terms *terms, Term *a, Term *b);
Term *term_max(Terms *terms, Term *a, Term *b);
Term *term_abs(Terms *terms, Term *a);

Term *term_at_most(Terms *terms, Term *a, Term *b);
Term *term_less(Terms *terms, Term *a, Term *b);
Term *term_within(Terms *terms, Term *a, Interval interval);
/* Of two integers or two conditions. */
Term *term_equal(Terms *terms, Term *a, Term *b);
Term *term_not(Terms *terms, Term *a);
Term *term_and(Terms *terms, Term *a, Term *b);
Term *term_or(Terms *terms, Term *a, Term *b);
Term *term_implies(Terms *terms, Term *a, Term *b);

static inline bool term_is(const Term *term, int64_t value)
{
    return term->kind == TERM_CONSTANT && term->value == value;
}

/* integers.c: the language's operators on integers, with their saturation, as the evaluator has
 * them. A comparison gives a condition. */
Term *integer_binary(Terms *terms, Operator op, Term *a, Term *b);
Term *integer_complement(Terms *terms, Term *a);

/* Bit `place` of an integer whose bounds fit in 62 bits, as a condition. */
Term *integer_bit(Terms *terms, Term *a, size_t place);

/* floats.c: an f32 is an integer, as codes.h has it. */
Term *float_binary(Terms *terms, Operator op, Term *a, Term *b);
Term *float_negate(Terms *terms, Term *a);
Term *float_min(Terms *terms, Term *a, Term *b);
Term *float_max(Terms *terms, Term *a, Term *b);

/* thresholds.c. The operator is +, * or /, and the constant is a finite float but zero. */
Term *float_with_constant(Terms *terms, Operator op, Term *a, int64_t constant);
/* Tells a variable that it is `a op b`. */
void float_note_pair(Terms *terms, Operator op, Term *a, Term *b, Term *result);
Term *float_round(Terms *terms, Term *a);
Term *float_from_integer(Terms *terms, Term *a);
Term *float_seconds(Terms *terms, Term *ticks, int64_t clock_us);
/* Makes it exact whether `a` is below, at or above `value`, if `a` comes from one unknown number
 * through any of the last three functions or arithmetic with constants. */
void float_sharpen(Terms *terms, Term *a, int64_t value);

#endif
