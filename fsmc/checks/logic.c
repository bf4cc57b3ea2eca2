/* The search narrows each term's bounds as it meets claims, and backtracks at each "or". It takes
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
    Term *term;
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

static const Formula *within(Logic *logic, Term *term, int64_t low, int64_t high)
{
    return make(logic, (Formula){.kind = FORMULA_WITHIN, .term = term, .range = {low, high}});
}

/* "term op limit", or "limit op term" if swapped. */
static const Formula *compare(Logic *logic, Term *term, Operator op, int64_t limit, bool swapped)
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
    const Term *a = term_of(logic->arena, &logic->terms, left);
    const Term *b = term_of(logic->arena, &logic->terms, right);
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

void claims_begin(Claims *claims, Situation situation)
{
    claims->situation = situation;
    claims->count = 0;
    claims->overflowed = false;
}

void add_claim(Claims *claims, const Formula *formula, bool holds)
{
    if (claims->count == MOST_CLAIMS) {
        claims->overflowed = true;
    } else {
        claims->items[claims->count++] = (Claim){formula, holds, claims->situation};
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

/* What is still to be met: these, and then the claims from `next_claim` on. */
typedef struct Goal {
    const Formula *formula;
    bool holds;
    const struct Goal *rest;
} Goal;

typedef struct Assumption {
    const State *state;
    bool active;
    const struct Assumption *earlier;
} Assumption;

typedef struct Search {
    const Claims *claims;
    size_t next_claim;
    const Assumption *assumed;
    size_t steps;
    bool doubtful;
} Search;

static bool meet(Search *search, const Goal *goal);

static bool meet_within(Search *search, Term *term, Bounds range, const Goal *rest)
{
    const Bounds before = term->bounds;
    term->bounds.low = fsmrt_max_i64(before.low, range.low);
    term->bounds.high = fsmrt_min_i64(before.high, range.high);
    const bool met = term->bounds.low <= term->bounds.high && meet(search, rest);
    term->bounds = before;
    return met;
}

static bool meet_range(Search *search, const Goal *goal)
{
    Term *term = goal->formula->term;
    const Bounds range = goal->formula->range;
    if (goal->holds) {
        return meet_within(search, term, range, goal->rest);
    }
    return (range.low > INT64_MIN &&
            meet_within(search, term, (Bounds){INT64_MIN, range.low - 1}, goal->rest)) ||
           (range.high < INT64_MAX &&
            meet_within(search, term, (Bounds){range.high + 1, INT64_MAX}, goal->rest));
}

static bool contradict(const Assumption *a, const Assumption *b)
{
    if (a->active && b->active) {
        return states_exclude(a->state, b->state);
    }
    if (a->active == b->active) {
        return false;
    }
    return a->active ? state_contains(b->state, a->state) : state_contains(a->state, b->state);
}

static bool meet_activity(Search *search, const Assumption *wanted, const Goal *rest)
{
    const Situation *situation = &search->claims->items[search->next_claim - 1].situation;
    for (size_t i = 0; i < COUNT_OF(situation->active) && situation->active[i]; i++) {
        if (state_contains(wanted->state, situation->active[i])) {
            return wanted->active && meet(search, rest);
        }
        if (states_exclude(wanted->state, situation->active[i])) {
            return !wanted->active && meet(search, rest);
        }
    }
    for (const Assumption *other = search->assumed; other; other = other->earlier) {
        search->steps++;
        if (contradict(wanted, other)) {
            return false;
        }
        /* Perhaps no sibling is left to be the active one. */
        search->doubtful |= !wanted->active && !other->active && wanted->state != other->state &&
                            wanted->state->parent == other->state->parent;
    }
    search->assumed = wanted;
    const bool met = meet(search, rest);
    search->assumed = wanted->earlier;
    return met;
}

static bool meet_atom(Search *search, const Goal *goal)
{
    const Term *term = goal->formula->term;
    if (term->expr->kind != EXPR_ACTIVE || term->other) {
        return meet_range(search, goal);
    }
    const bool active = (goal->formula->range.low == 1) == goal->holds;
    const Assumption wanted = {term->expr->state, active, search->assumed};
    return meet_activity(search, &wanted, goal->rest);
}

static bool meet_next_claim(Search *search)
{
    if (search->next_claim == search->claims->count) {
        return true;
    }
    const Claim *claim = &search->claims->items[search->next_claim++];
    const bool met = meet(search, &(Goal){claim->formula, claim->holds, NULL});
    search->next_claim--;
    return met;
}

static bool meet(Search *search, const Goal *goal)
{
    if (++search->steps > MOST_STEPS) {
        search->doubtful = true;
        return true;
    }
    if (!goal) {
        return meet_next_claim(search);
    }
    const Formula *formula = goal->formula;
    switch (formula->kind) {
    case FORMULA_TRUE:
        return goal->holds && meet(search, goal->rest);
    case FORMULA_WITHIN:
        return meet_atom(search, goal);
    case FORMULA_NOT:
        return meet(search, &(Goal){formula->a, !goal->holds, goal->rest});
    case FORMULA_AND:
        break;
    }
    const Goal second = {formula->b, goal->holds, goal->rest};
    if (goal->holds) {
        return meet(search, &(Goal){formula->a, true, &second});
    }
    return meet(search, &(Goal){formula->a, false, goal->rest}) || meet(search, &second);
}

/* True if nothing that the expression reads is also read by a term other than `holder`. */
static bool reads_alone(Logic *logic, const Term *holder, const Expr *expr)
{
    if (expr->kind == EXPR_FIELD || expr->kind == EXPR_PARAMETER || expr->kind == EXPR_QUERY) {
        Term *read = term_of(logic->arena, &logic->terms, expr);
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
    const Term *term = formula->term;
    if (!term) {
        return (!formula->a || is_independent(logic, formula->a)) &&
               (!formula->b || is_independent(logic, formula->b));
    }
    const size_t weight = (size_t)term->expr->weight + (term->other ? term->other->weight : 0);
    return spend_work(logic, weight * WORK_OF_A_NODE) && reads_alone(logic, term, term->expr) &&
           (!term->other || reads_alone(logic, term, term->other));
}

typedef enum Verdict { IMPOSSIBLE, POSSIBLE, UNSURE } Verdict;

static Verdict search_for_values(Logic *logic, const Claims *claims)
{
    if (!spend_work(logic, claims->count)) {
        return UNSURE;
    }
    Search search = {.claims = claims};
    const bool met = meet(&search, NULL);
    spend_work(logic, search.steps);
    if (!met) {
        return IMPOSSIBLE;
    }
    return search.doubtful || claims->overflowed ? UNSURE : POSSIBLE;
}

bool surely_impossible(Logic *logic, const Claims *claims)
{
    return search_for_values(logic, claims) == IMPOSSIBLE;
}

bool surely_possible(Logic *logic, const Claims *claims)
{
    bool possible = search_for_values(logic, claims) == POSSIBLE;
    logic->questions++;
    for (size_t i = 0; possible && i < claims->count; i++) {
        possible = is_independent(logic, claims->items[i].formula);
    }
    return possible;
}
