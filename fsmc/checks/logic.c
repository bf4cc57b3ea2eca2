/* The search narrows each term's bounds as it meets premises, and backtracks at each "or". It takes
 * terms for independent, so a failure is certain, and a success only if no two read one value. */
#include "checks/logic.h"

#include "fsmrt_math.h"

#include <math.h>

/* Steps of one search, which also bound its recursion; and of one whole check. */
enum { MOST_STEPS = 2000, MOST_WORK = 30000000 };

typedef enum FormulaKind { FORMULA_TRUE, FORMULA_WITHIN, FORMULA_NOT, FORMULA_AND } FormulaKind;

struct Formula {
    FormulaKind kind;
    const Formula *a;
    const Formula *b;
    GuardTerm *term;
    Bounds range;
};

static const Formula truth = {.kind = FORMULA_TRUE};

static const Formula *make(Logic *logic, Formula draft)
{
    Formula *formula = NEW(logic->arena, Formula);
    *formula = draft;
    return formula;
}

static const Formula *negate(Logic *logic, const Formula *a)
{
    return a->kind == FORMULA_NOT ? a->a : make(logic, (Formula){.kind = FORMULA_NOT, .a = a});
}

const Formula *formula_both(Logic *logic, const Formula *a, const Formula *b)
{
    if (a == &truth || b == &truth) {
        return a == &truth ? b : a;
    }
    return make(logic, (Formula){.kind = FORMULA_AND, .a = a, .b = b});
}

const Formula *formula_unless(Logic *logic, const Formula *a, const Formula *b)
{
    return formula_both(logic, a, negate(logic, b));
}

static const Formula *within(Logic *logic, GuardTerm *term, int64_t low, int64_t high)
{
    return make(logic, (Formula){.kind = FORMULA_WITHIN, .term = term, .range = {low, high}});
}

/* "term op limit", or "limit op term" if swapped. */
static const Formula *compare(Logic *logic, GuardTerm *term, Operator op, int64_t limit,
                              bool swapped)
{
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL) {
        const Formula *equal = within(logic, term, limit, limit);
        return op == OPERATOR_EQUAL ? equal : negate(logic, equal);
    }
    const bool is_strict = op == OPERATOR_LESS || op == OPERATOR_GREATER;
    const bool is_below = (op == OPERATOR_LESS || op == OPERATOR_LESS_EQUAL) != swapped;
    const Formula *inclusive = is_below != is_strict ? within(logic, term, INT64_MIN, limit)
                                                     : within(logic, term, limit, INT64_MAX);
    return is_strict ? negate(logic, inclusive) : inclusive;
}

static const Formula *comparison_of(Logic *logic, const Expr *expr)
{
    const Expr *left = expr->operands.items[0];
    const Expr *right = expr->operands.items[1];
    if (left->kind == EXPR_CONSTANT || right->kind == EXPR_CONSTANT) {
        const bool swapped = left->kind == EXPR_CONSTANT;
        const Expr *limit = swapped ? left : right;
        if (limit->type->kind == TYPE_FLOAT && isnan(limit->value.real)) {
            return expr->op == OPERATOR_NOT_EQUAL ? &truth : negate(logic, &truth);
        }
        return compare(logic, term_of(logic->arena, &logic->terms, swapped ? right : left),
                       expr->op, rank_of(limit->type, limit->value), swapped);
    }
    const GuardTerm *a = term_of(logic->arena, &logic->terms, left);
    const GuardTerm *b = term_of(logic->arena, &logic->terms, right);
    const bool swapped = a->number > b->number;
    return compare(logic,
                   difference_of(logic->arena, &logic->terms, swapped ? b : a, swapped ? a : b),
                   expr->op, 0, swapped);
}

const Formula *formula_of(Logic *logic, const Expr *condition)
{
    if (!condition) {
        return &truth;
    }
    if (condition->kind == EXPR_UNARY) {
        return negate(logic, formula_of(logic, condition->operands.items[0]));
    }
    if (condition->kind != EXPR_BINARY) {
        return within(logic, term_of(logic->arena, &logic->terms, condition), 1, 1);
    }
    if (condition->op != OPERATOR_AND && condition->op != OPERATOR_OR) {
        return comparison_of(logic, condition);
    }
    const Formula *a = formula_of(logic, condition->operands.items[0]);
    const Formula *b = formula_of(logic, condition->operands.items[1]);
    if (condition->op == OPERATOR_OR) {
        return negate(logic, formula_unless(logic, negate(logic, a), b));
    }
    return formula_both(logic, a, b);
}

void premises_begin(Premises *premises, KnownActive known)
{
    premises->known = known;
    premises->count = 0;
    premises->overflowed = false;
}

void add_premise(Premises *premises, const Formula *formula, bool holds)
{
    if (premises->count == MOST_PREMISES) {
        premises->overflowed = true;
    } else {
        premises->items[premises->count++] = (Premise){formula, holds, premises->known};
    }
}

bool spend_work(Logic *logic, size_t work)
{
    logic->work += work;
    return logic->work <= MOST_WORK;
}

bool states_exclude(const State *a, const State *b)
{
    const State *common = a;
    while (!state_contains(common, b)) {
        common = common->parent;
    }
    return common != a && common != b && common->kind != STATE_PARALLEL;
}

/* What is still to be met: these, and then the premises from `next_premise` on. */
typedef struct OpenGoal {
    const Formula *formula;
    bool holds;
    const struct OpenGoal *rest;
} OpenGoal;

typedef struct ActivityGuess {
    const State *state;
    bool active;
    const struct ActivityGuess *earlier;
} ActivityGuess;

typedef struct GuardSearch {
    const Premises *premises;
    size_t next_premise;
    const ActivityGuess *assumed;
    size_t steps;
    bool inconclusive;
} GuardSearch;

static bool meet(GuardSearch *search, const OpenGoal *goal);

static bool meet_within(GuardSearch *search, GuardTerm *term, Bounds range, const OpenGoal *rest)
{
    const Bounds before = term->bounds;
    term->bounds.low = fsmrt_max_i64(before.low, range.low);
    term->bounds.high = fsmrt_min_i64(before.high, range.high);
    const bool met = term->bounds.low <= term->bounds.high && meet(search, rest);
    term->bounds = before;
    return met;
}

static bool meet_range(GuardSearch *search, const OpenGoal *goal)
{
    GuardTerm *term = goal->formula->term;
    const Bounds range = goal->formula->range;
    if (goal->holds) {
        return meet_within(search, term, range, goal->rest);
    }
    return (range.low > INT64_MIN &&
            meet_within(search, term, (Bounds){INT64_MIN, range.low - 1}, goal->rest)) ||
           (range.high < INT64_MAX &&
            meet_within(search, term, (Bounds){range.high + 1, INT64_MAX}, goal->rest));
}

static bool contradict(const ActivityGuess *a, const ActivityGuess *b)
{
    if (a->active && b->active) {
        return states_exclude(a->state, b->state);
    }
    if (a->active == b->active) {
        return false;
    }
    return a->active ? state_contains(b->state, a->state) : state_contains(a->state, b->state);
}

static bool meet_activity(GuardSearch *search, const ActivityGuess *wanted, const OpenGoal *rest)
{
    const KnownActive *known = &search->premises->items[search->next_premise - 1].known;
    for (size_t i = 0; i < COUNT_OF(known->active) && known->active[i]; i++) {
        if (state_contains(wanted->state, known->active[i])) {
            return wanted->active && meet(search, rest);
        }
        if (states_exclude(wanted->state, known->active[i])) {
            return !wanted->active && meet(search, rest);
        }
    }
    for (const ActivityGuess *other = search->assumed; other; other = other->earlier) {
        search->steps++;
        if (contradict(wanted, other)) {
            return false;
        }
        /* Perhaps no sibling is left to be the active one. */
        search->inconclusive |= !wanted->active && !other->active &&
                                wanted->state != other->state &&
                                wanted->state->parent == other->state->parent;
    }
    search->assumed = wanted;
    const bool met = meet(search, rest);
    search->assumed = wanted->earlier;
    return met;
}

static bool meet_atom(GuardSearch *search, const OpenGoal *goal)
{
    const GuardTerm *term = goal->formula->term;
    if (term->expr->kind != EXPR_ACTIVE || term->other) {
        return meet_range(search, goal);
    }
    const bool active = (goal->formula->range.low == 1) == goal->holds;
    const ActivityGuess wanted = {term->expr->state, active, search->assumed};
    return meet_activity(search, &wanted, goal->rest);
}

static bool meet_next_premise(GuardSearch *search)
{
    if (search->next_premise == search->premises->count) {
        return true;
    }
    const Premise *premise = &search->premises->items[search->next_premise++];
    const bool met = meet(search, &(OpenGoal){premise->formula, premise->holds, NULL});
    search->next_premise--;
    return met;
}

static bool meet(GuardSearch *search, const OpenGoal *goal)
{
    if (++search->steps > MOST_STEPS) {
        search->inconclusive = true;
        return true;
    }
    if (!goal) {
        return meet_next_premise(search);
    }
    const Formula *formula = goal->formula;
    switch (formula->kind) {
    case FORMULA_TRUE:
        return goal->holds && meet(search, goal->rest);
    case FORMULA_WITHIN:
        return meet_atom(search, goal);
    case FORMULA_NOT:
        return meet(search, &(OpenGoal){formula->a, !goal->holds, goal->rest});
    case FORMULA_AND:
        break;
    }
    const OpenGoal second = {formula->b, goal->holds, goal->rest};
    if (goal->holds) {
        return meet(search, &(OpenGoal){formula->a, true, &second});
    }
    return meet(search, &(OpenGoal){formula->a, false, goal->rest}) || meet(search, &second);
}

/* True if nothing that the expression reads is also read by a term other than `holder`. */
static bool reads_alone(Logic *logic, const GuardTerm *holder, const Expr *expr)
{
    if (expr->kind == EXPR_FIELD || expr->kind == EXPR_PARAMETER || expr->kind == EXPR_QUERY ||
        expr->kind == EXPR_TIMER || expr->kind == EXPR_ELAPSED) {
        GuardTerm *read = term_of(logic->arena, &logic->terms, expr);
        const bool is_shared = read->question == logic->questions && read->holder != holder;
        read->question = logic->questions;
        read->holder = holder;
        return !is_shared;
    }
    bool alone = !is_setting(expr);
    for (size_t i = 0; alone && i < expr->operands.count; i++) {
        alone = reads_alone(logic, holder, expr->operands.items[i]);
    }
    return alone;
}

static bool is_independent(Logic *logic, const Formula *formula)
{
    enum { WORK_OF_A_NODE = 8 };
    const GuardTerm *term = formula->term;
    if (!term) {
        return (!formula->a || is_independent(logic, formula->a)) &&
               (!formula->b || is_independent(logic, formula->b));
    }
    const size_t weight = (size_t)term->expr->weight + (term->other ? term->other->weight : 0);
    return spend_work(logic, weight * WORK_OF_A_NODE) && reads_alone(logic, term, term->expr) &&
           (!term->other || reads_alone(logic, term, term->other));
}

typedef enum Satisfiability { IMPOSSIBLE, POSSIBLE, UNSURE } Satisfiability;

static Satisfiability search_for_values(Logic *logic, const Premises *premises)
{
    if (!spend_work(logic, premises->count)) {
        return UNSURE;
    }
    GuardSearch search = {.premises = premises};
    const bool met = meet(&search, NULL);
    spend_work(logic, search.steps);
    if (!met) {
        return IMPOSSIBLE;
    }
    return search.inconclusive || premises->overflowed ? UNSURE : POSSIBLE;
}

bool surely_impossible(Logic *logic, const Premises *premises)
{
    return search_for_values(logic, premises) == IMPOSSIBLE;
}

bool surely_possible(Logic *logic, const Premises *premises)
{
    bool possible = search_for_values(logic, premises) == POSSIBLE;
    logic->questions++;
    for (size_t i = 0; possible && i < premises->count; i++) {
        possible = is_independent(logic, premises->items[i].formula);
    }
    return possible;
}
