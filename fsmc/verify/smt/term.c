/* Builds terms. Each constructor folds what the bounds of its operands already decide. */
#include "verify/smt/term.h"

#include "base/buffer.h"
#include "fsmrt_math.h"

#include <inttypes.h>

static const Interval either = {0, 1};

/* `key` is freed. */
static Term *intern(Terms *terms, Buffer *key, const Term *wanted)
{
    Term *term = map_get(&terms->by_key, buffer_text(key));
    if (term) {
        buffer_free(key);
        return term;
    }
    term = NEW(terms->arena, Term);
    *term = *wanted;
    term->id = terms->all.count;
    term->operands = (TermList){0};
    for (size_t i = 0; i < wanted->operands.count; i++) {
        PUSH(terms->arena, term->operands, wanted->operands.items[i]);
    }
    PUSH(terms->arena, terms->all, term);
    map_put(&terms->by_key, terms->arena, buffer_finish(key, terms->arena), term);
    return term;
}

static Term *make(Terms *terms, Term wanted)
{
    Buffer key = {0};
    buffer_printf(&key, "%d %d %" PRId64, (int)wanted.kind, (int)wanted.is_condition, wanted.value);
    for (size_t i = 0; i < wanted.operands.count; i++) {
        buffer_printf(&key, " %zu", wanted.operands.items[i]->id);
    }
    return intern(terms, &key, &wanted);
}

static Term *make_condition(Terms *terms, TermKind kind, Term *a, Term *b)
{
    Term *operands[] = {a, b};
    return make(terms, (Term){kind, .is_condition = true, .operands = {operands, b ? 2 : 1},
                              .bounds = either});
}

static Term *make_constant(Terms *terms, bool is_condition, int64_t value)
{
    return make(terms, (Term){TERM_CONSTANT, .is_condition = is_condition, .value = value,
                              .bounds = {value, value}, .is_table = true});
}

Term *term_integer(Terms *terms, int64_t value)
{
    return make_constant(terms, false, value);
}

Term *term_truth(Terms *terms, bool value)
{
    return make_constant(terms, true, value);
}

Term *term_variable(Terms *terms, bool is_condition, Interval bounds, const char *format, ...)
{
    assert(bounds.low <= bounds.high);
    Buffer key = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&key, format, arguments);
    va_end(arguments);
    return intern(terms, &key,
                  &(Term){TERM_VARIABLE, .is_condition = is_condition,
                          .bounds = is_condition ? either : bounds});
}

Term *term_approximate(Terms *terms, const char *operation, const Term *a, const Term *b,
                       Interval bounds)
{
    terms->approximations++;
    return term_variable(terms, false, bounds, "%s of %zu %zu", operation, a->id, (b ? b : a)->id);
}

void term_add_fact(Terms *terms, Term *variable, Term *fact)
{
    assert(variable->kind == TERM_VARIABLE && fact->is_condition && !term_is(fact, false));
    for (size_t i = 0; i < variable->facts.count; i++) {
        if (variable->facts.items[i] == fact) {
            return;
        }
    }
    if (!term_is(fact, true)) {
        PUSH(terms->arena, variable->facts, fact);
    }
}

Term *term_narrow(Terms *terms, Term *term, Interval bounds)
{
    bounds = interval_common(term->bounds, bounds);
    assert(bounds.low <= bounds.high);
    if (term->operands.count == 0 ||
        (bounds.low == term->bounds.low && bounds.high == term->bounds.high)) {
        return term;
    }
    Buffer key = {0};
    buffer_printf(&key, "%zu in %" PRId64 " %" PRId64, term->id, bounds.low, bounds.high);
    return intern(terms, &key,
                  &(Term){term->kind, .value = term->value, .operands = term->operands,
                          .bounds = bounds, .is_table = term->is_table,
                          .is_bitwise = term->is_bitwise, .has_monotone = term->has_monotone});
}

static bool is_bounded(Interval bounds)
{
    return bounds.low != INT64_MIN && bounds.high != INT64_MAX;
}

/* The result of linear arithmetic. Beyond 64 bits nothing is known of its bounds. */
static Term *make_linear(Terms *terms, Term wanted)
{
    bool bounded = is_bounded(wanted.bounds);
    for (size_t i = 0; i < wanted.operands.count; i++) {
        bounded = bounded && is_bounded(wanted.operands.items[i]->bounds);
    }
    if (!bounded) {
        wanted.bounds = (Interval){INT64_MIN, INT64_MAX};
    }
    return wanted.bounds.low == wanted.bounds.high ? term_integer(terms, wanted.bounds.low)
                                                   : make(terms, wanted);
}

Term *term_sum(Terms *terms, Term *a, Term *b)
{
    assert(!a->is_condition && !b->is_condition);
    if (term_is(a, 0) || term_is(b, 0)) {
        return term_is(a, 0) ? b : a;
    }
    Term *operands[] = {a, b};
    return make_linear(terms, (Term){TERM_SUM, .operands = {operands, 2},
                                     .bounds = {fsmrt_add_i64(a->bounds.low, b->bounds.low),
                                                fsmrt_add_i64(a->bounds.high, b->bounds.high)}});
}

Term *term_difference(Terms *terms, Term *a, Term *b)
{
    return a == b ? term_integer(terms, 0) : term_sum(terms, a, term_scaled(terms, b, -1));
}

Term *term_scaled(Terms *terms, Term *a, int64_t factor)
{
    assert(!a->is_condition);
    if (factor == 0 || factor == 1) {
        return factor == 0 ? term_integer(terms, 0) : a;
    }
    const int64_t x = fsmrt_multiply_i64(a->bounds.low, factor);
    const int64_t y = fsmrt_multiply_i64(a->bounds.high, factor);
    return make_linear(terms, (Term){TERM_SCALED, .value = factor, .operands = {&a, 1},
                                     .bounds = {fsmrt_min_i64(x, y), fsmrt_max_i64(x, y)}});
}

Term *term_bits(Terms *terms, TermList bits)
{
    assert(bits.count > 0 && bits.count < 64);
    while (bits.count > 1 && bits.items[bits.count - 1] == bits.items[bits.count - 2]) {
        bits.count--;
    }
    const size_t sign = bits.count - 1;
    Interval bounds = {-(bits.items[sign]->bounds.high << sign),
                       -(bits.items[sign]->bounds.low << sign)};
    for (size_t i = 0; i < sign; i++) {
        bounds.low += bits.items[i]->bounds.low << i;
        bounds.high += bits.items[i]->bounds.high << i;
    }
    return make_linear(terms,
                       (Term){TERM_BITS, .operands = bits, .bounds = bounds, .is_bitwise = true});
}

Term *term_if(Terms *terms, Term *condition, Term *then, Term *otherwise)
{
    assert(condition->is_condition && then->is_condition == otherwise->is_condition);
    if (condition->kind == TERM_CONSTANT || then == otherwise) {
        return term_is(condition, false) ? otherwise : then;
    }
    if (then->is_condition && (then->is_table || otherwise->is_table)) {
        return term_or(terms, term_and(terms, condition, then),
                       term_and(terms, term_not(terms, condition), otherwise));
    }
    Term *operands[] = {condition, then, otherwise};
    return make(terms,
                (Term){TERM_IF, .is_condition = then->is_condition, .operands = {operands, 3},
                       .bounds = {fsmrt_min_i64(then->bounds.low, otherwise->bounds.low),
                                  fsmrt_max_i64(then->bounds.high, otherwise->bounds.high)},
                       .is_table = then->is_table && otherwise->is_table,
                       .is_bitwise = then->is_bitwise || otherwise->is_bitwise,
                       .has_monotone = then->has_monotone || otherwise->has_monotone});
}

/* Whether the bounds alone show that a <= b. */
static bool never_exceeds(const Term *a, const Term *b)
{
    const bool a_is_open = a->bounds.high == INT64_MAX && a->kind != TERM_CONSTANT;
    const bool b_is_open = b->bounds.low == INT64_MIN && b->kind != TERM_CONSTANT;
    return a == b || (!a_is_open && !b_is_open && a->bounds.high <= b->bounds.low);
}

Term *term_min(Terms *terms, Term *a, Term *b)
{
    if (never_exceeds(b, a)) {
        return b;
    }
    return term_narrow(terms, term_if(terms, term_at_most(terms, a, b), a, b),
                       (Interval){INT64_MIN, fsmrt_min_i64(a->bounds.high, b->bounds.high)});
}

Term *term_max(Terms *terms, Term *a, Term *b)
{
    if (never_exceeds(b, a)) {
        return a;
    }
    return term_narrow(terms, term_if(terms, term_at_most(terms, a, b), b, a),
                       (Interval){fsmrt_max_i64(a->bounds.low, b->bounds.low), INT64_MAX});
}

Term *term_abs(Terms *terms, Term *a)
{
    Term *is_positive = term_at_most(terms, term_integer(terms, 0), a);
    return term_narrow(terms, term_if(terms, is_positive, a, term_scaled(terms, a, -1)),
                       (Interval){0, INT64_MAX});
}

Term *term_at_most(Terms *terms, Term *a, Term *b)
{
    assert(!a->is_condition && !b->is_condition);
    if (never_exceeds(a, b) || a->bounds.low > b->bounds.high) {
        return term_truth(terms, never_exceeds(a, b));
    }
    return make_condition(terms, TERM_AT_MOST, a, b);
}

Term *term_less(Terms *terms, Term *a, Term *b)
{
    return term_not(terms, term_at_most(terms, b, a));
}

Term *term_within(Terms *terms, Term *a, Interval interval)
{
    return term_and(terms, term_at_most(terms, term_integer(terms, interval.low), a),
                    term_at_most(terms, a, term_integer(terms, interval.high)));
}

Term *term_equal(Terms *terms, Term *a, Term *b)
{
    assert(a->is_condition == b->is_condition);
    if (a == b || a->bounds.high < b->bounds.low || b->bounds.high < a->bounds.low) {
        return term_truth(terms, a == b);
    }
    if (a->kind == TERM_CONSTANT) {
        return term_equal(terms, b, a);
    }
    if (b->is_condition && b->kind == TERM_CONSTANT) {
        return b->value ? a : term_not(terms, a);
    }
    return make_condition(terms, TERM_EQUAL, a, b);
}

Term *term_not(Terms *terms, Term *a)
{
    assert(a->is_condition);
    if (a->kind == TERM_CONSTANT) {
        return term_truth(terms, !a->value);
    }
    return a->kind == TERM_NOT ? a->operands.items[0] : make_condition(terms, TERM_NOT, a, NULL);
}

Term *term_and(Terms *terms, Term *a, Term *b)
{
    assert(a->is_condition && b->is_condition);
    if (term_is(a, false) || term_is(b, true) || a == b) {
        return a;
    }
    if (term_is(a, true) || term_is(b, false)) {
        return b;
    }
    return make_condition(terms, TERM_AND, a, b);
}

Term *term_or(Terms *terms, Term *a, Term *b)
{
    return term_not(terms, term_and(terms, term_not(terms, a), term_not(terms, b)));
}

Term *term_implies(Terms *terms, Term *a, Term *b)
{
    return term_or(terms, term_not(terms, a), b);
}
