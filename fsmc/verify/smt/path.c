/* The ways through a move form a tree, which is walked depth first by replaying a trail of
 * decisions. A path remembers the intervals that its conditions give to terms, so that it does not
 * fork on what it already knows. It may still be infeasible, which only the solver can tell.
 *
 * A replay must meet the same conditions in the same order, or part of the tree would be missed
 * and a false claim proved. So nothing that a run leaves behind may change how a term folds. */
#include "verify/smt/symbolic.h"

#include "fsmrt_math.h"

/* How far into a condition to look for what the path knows. Terms share their parts, so an
 * unlimited look could take exponential time. */
enum { LOOK_DEPTH = 8 };

typedef enum Certainty { SURELY_FALSE, SURELY_TRUE, UNCERTAIN } Certainty;

void path_begin(SymbolicPath *path)
{
    path->number++;
    path->condition = term_truth(path->terms, true);
    path->depth = path->terms->divisions = 0;
    path->is_cut = false;
}

bool path_next(SymbolicPath *path)
{
    assert(path->depth == path->length);
    for (; path->length > 0; path->length--) {
        if (!path->trail[path->length - 1].value) {
            path->trail[path->length - 1].value = true;
            return true;
        }
    }
    return false;
}

static Interval known(const SymbolicPath *path, const Term *term)
{
    return term->path == path->number ? term->on_path : term->bounds;
}

static Certainty certainty_of_comparison(const SymbolicPath *path, const Term *comparison)
{
    const Interval a = known(path, comparison->operands.items[0]);
    const Interval b = known(path, comparison->operands.items[1]);
    if (a.high == INT64_MAX || b.high == INT64_MAX || a.low == INT64_MIN || b.low == INT64_MIN) {
        return UNCERTAIN;
    }
    if (comparison->kind == TERM_AT_MOST) {
        return a.high <= b.low ? SURELY_TRUE : (a.low > b.high ? SURELY_FALSE : UNCERTAIN);
    }
    if (a.high < b.low || b.high < a.low) {
        return SURELY_FALSE;
    }
    return a.low == a.high && b.low == b.high ? SURELY_TRUE : UNCERTAIN;
}

static Certainty certainty_of(const SymbolicPath *path, const Term *condition, unsigned depth)
{
    const Interval own = known(path, condition);
    if (own.low == own.high) {
        return own.low != 0 ? SURELY_TRUE : SURELY_FALSE;
    }
    if (condition->kind == TERM_AT_MOST || condition->kind == TERM_EQUAL) {
        return certainty_of_comparison(path, condition);
    }
    if (condition->kind == TERM_NOT) {
        const Certainty inner = certainty_of(path, condition->operands.items[0], depth);
        return inner == UNCERTAIN ? inner : (inner == SURELY_TRUE ? SURELY_FALSE : SURELY_TRUE);
    }
    if (condition->kind != TERM_AND || depth == LOOK_DEPTH) {
        return UNCERTAIN;
    }
    const Certainty a = certainty_of(path, condition->operands.items[0], depth + 1);
    const Certainty b = certainty_of(path, condition->operands.items[1], depth + 1);
    return a == SURELY_FALSE || b == SURELY_FALSE ? SURELY_FALSE : (a == b ? a : UNCERTAIN);
}

/* An interval that would be empty is dropped: the path is then infeasible, as the solver sees. */
static void narrow(const SymbolicPath *path, Term *term, Interval interval)
{
    interval = interval_common(interval, known(path, term));
    if (interval.low <= interval.high) {
        term->path = path->number;
        term->on_path = interval;
    }
}

static void learn_comparison(const SymbolicPath *path, const Term *comparison, bool value)
{
    Term *a = comparison->operands.items[0];
    Term *b = comparison->operands.items[1];
    if (comparison->kind == TERM_EQUAL) {
        if (value && b->kind == TERM_CONSTANT) {
            narrow(path, a, b->bounds);
        }
    } else if (b->kind == TERM_CONSTANT) {
        narrow(path, a,
               value ? (Interval){INT64_MIN, b->value}
                     : (Interval){fsmrt_add_i64(b->value, 1), INT64_MAX});
    } else if (a->kind == TERM_CONSTANT) {
        narrow(path, b,
               value ? (Interval){a->value, INT64_MAX}
                     : (Interval){INT64_MIN, fsmrt_subtract_i64(a->value, 1)});
    }
}

static void learn(const SymbolicPath *path, Term *condition, bool value)
{
    const Interval before = known(path, condition);
    if (before.low == before.high) {
        return;
    }
    narrow(path, condition, (Interval){value, value});
    Term *const *operands = condition->operands.items;
    if (condition->kind == TERM_NOT) {
        learn(path, operands[0], !value);
    } else if (condition->kind == TERM_AT_MOST || condition->kind == TERM_EQUAL) {
        learn_comparison(path, condition, value);
    }
    for (size_t side = 0; condition->kind == TERM_AND && side < 2; side++) {
        if (value || certainty_of(path, operands[1 - side], 0) == SURELY_TRUE) {
            learn(path, operands[side], value);
        }
    }
}

void path_require(SymbolicPath *path, Term *condition)
{
    const Certainty certainty = certainty_of(path, condition, 0);
    if (certainty == UNCERTAIN) {
        path->condition = term_and(path->terms, path->condition, condition);
        learn(path, condition, true);
    } else if (certainty == SURELY_FALSE) {
        path->condition = term_truth(path->terms, false);
    }
}

bool path_decide(SymbolicPath *path, Term *condition)
{
    const Certainty certainty = certainty_of(path, condition, 0);
    if (certainty != UNCERTAIN) {
        return certainty == SURELY_TRUE;
    }
    path->is_cut = path->is_cut || path->depth == HORN_DECISION_LIMIT;
    if (path->is_cut || term_is(path->condition, false)) {
        return false;
    }
    if (path->depth == path->length) {
        path->trail[path->length++] = (PathDecision){condition, false};
    }
    assert(path->trail[path->depth].condition == condition);
    const bool value = path->trail[path->depth++].value;
    path_require(path, value ? condition : term_not(path->terms, condition));
    return value;
}
