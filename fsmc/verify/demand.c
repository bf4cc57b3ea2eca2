/* Places that copy to one another form a group, with the boundaries of every comparison that any of
 * them has with a constant. A group is exact if a member is used in any other way.
 *
 * Why one value between two boundaries does for all: call two values alike if no boundary parts
 * them. Comparisons with the group's constants cannot tell alike values apart. Copying keeps them
 * alike, and so do ?:, min, max and clamping, which pick an operand by order alone. So two
 * situations whose values are alike take the same steps, to situations that are alike again. */
#include "verify/demand.h"

#include "analysis/walk.h"
#include "fsmrt_math.h"

#include <stdlib.h>

typedef struct Analysis {
    Walker walker;
    Arena *arena;
    Demand *vars;         /* by Field.index */
    Demand **parameters;  /* by Event.index, then by place */
    Demand *exact_groups; /* for integers, then for floats */
} Analysis;

static Demand *group_of(Demand *demand)
{
    while (demand->joined) {
        Demand *next = demand->joined;
        demand->joined = next->joined ? next->joined : next;
        demand = next;
    }
    return demand;
}

static void join(const Analysis *analysis, Demand *a, Demand *b)
{
    a = group_of(a);
    b = group_of(b);
    if (a == b) {
        return;
    }
    Demand *larger = a->boundaries.count >= b->boundaries.count ? a : b;
    Demand *smaller = larger == a ? b : a;
    smaller->joined = larger;
    larger->exact = a->exact || b->exact;
    for (size_t i = 0; i < smaller->boundaries.count; i++) {
        PUSH(analysis->arena, larger->boundaries, smaller->boundaries.items[i]);
    }
}

static bool is_float(const Expr *expr)
{
    return expr->type->kind == TYPE_FLOAT;
}

static void add_boundaries(const Analysis *analysis, Demand *demand, const Expr *constant)
{
    const Interval equal = interval_equal_to(is_float(constant), constant->value);
    Demand *group = group_of(demand);
    PUSH(analysis->arena, group->boundaries, equal.low);
    PUSH(analysis->arena, group->boundaries, fsmrt_add_i64(equal.high, 1));
}

static void flow(Analysis *analysis, const Expr *expr, Demand *destination);

/* A constant in a calculation is a good place to sample. */
static void need_exactly(Walker *walker, const Expr *expr)
{
    Analysis *analysis = (Analysis *)walker;
    Demand *exact = &analysis->exact_groups[is_float(expr) ? 1 : 0];
    if (expr->kind == EXPR_CONSTANT) {
        add_boundaries(analysis, exact, expr);
    }
    flow(analysis, expr, exact);
}

static void need_operands(Analysis *analysis, const Expr *expr)
{
    for (size_t i = 0; i < expr->operands.count; i++) {
        need_exactly(&analysis->walker, expr->operands.items[i]);
    }
}

static void flow_probe(Analysis *analysis, const Expr *expr, Demand *destination)
{
    const Probe *probe = (const Probe *)expr->function;
    Demand *own = probe->unknown->demand;
    if (probe->op == OPERATOR_NONE) {
        join(analysis, own, destination);
    } else if (expr->operands.items[0]->kind == EXPR_CONSTANT) {
        add_boundaries(analysis, own, expr->operands.items[0]);
        return;
    } else {
        join(analysis, own, &analysis->exact_groups[probe->unknown->is_float ? 1 : 0]);
    }
    need_operands(analysis, expr);
}

static void flow_comparison(Analysis *analysis, const Expr *expr)
{
    for (size_t side = 0; side < 2; side++) {
        if (expr->operands.items[side]->kind == EXPR_CONSTANT) {
            Demand *compared = NEW(analysis->arena, Demand);
            add_boundaries(analysis, compared, expr->operands.items[side]);
            flow(analysis, expr->operands.items[1 - side], compared);
            return;
        }
    }
    need_operands(analysis, expr);
}

/* The expression's value goes to `destination`. */
static void flow(Analysis *analysis, const Expr *expr, Demand *destination)
{
    switch (expr->kind) {
    case EXPR_FIELD:
        join(analysis, &analysis->vars[expr->field->index], destination);
        break;
    case EXPR_QUERY:
        flow_probe(analysis, expr, destination);
        break;
    case EXPR_CONDITIONAL:
        need_exactly(&analysis->walker, expr->operands.items[0]);
        flow(analysis, expr->operands.items[1], destination);
        flow(analysis, expr->operands.items[2], destination);
        break;
    case EXPR_CLAMP:
    case EXPR_MIN:
    case EXPR_MAX:
        for (size_t i = 0; i < expr->operands.count; i++) {
            flow(analysis, expr->operands.items[i], destination);
        }
        break;
    default:
        (is_comparison(expr) ? flow_comparison : need_operands)(analysis, expr);
        break;
    }
}

static void flow_statement(Walker *walker, const Statement *statement)
{
    Analysis *analysis = (Analysis *)walker;
    if (statement->kind == STATEMENT_ASSIGN) {
        flow(analysis, statement->value, &analysis->vars[statement->field->index]);
    } else if (statement->value) {
        need_exactly(walker, statement->value);
    }
    for (size_t i = 0; i < statement->arguments.count; i++) {
        flow(analysis, statement->arguments.items[i],
             &analysis->parameters[statement->event->index][i]);
    }
}

static int compare_ordinals(const void *a, const void *b)
{
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void sort_boundaries(Demand *group)
{
    int64_t *items = group->boundaries.items;
    bool sorted = true;
    for (size_t i = 1; sorted && i < group->boundaries.count; i++) {
        sorted = items[i - 1] < items[i];
    }
    if (sorted) {
        return;
    }
    qsort(items, group->boundaries.count, sizeof *items, compare_ordinals);
    size_t count = 1;
    for (size_t i = 1; i < group->boundaries.count; i++) {
        if (items[i] != items[count - 1]) {
            items[count++] = items[i];
        }
    }
    group->boundaries.count = count;
}

void demand_analyse(Arena *arena, const Slice *slice)
{
    const Machine *machine = slice->tables->machine;
    Analysis analysis = {{need_exactly, need_exactly, flow_statement, NULL},
                         arena,
                         NEW_ARRAY(arena, Demand, machine->fields.count),
                         NEW_ARRAY(arena, Demand *, machine->events.count),
                         NEW_ARRAY(arena, Demand, 2)};
    analysis.exact_groups[0].exact = analysis.exact_groups[1].exact = true;
    for (size_t i = 0; i < machine->events.count; i++) {
        analysis.parameters[i] =
            NEW_ARRAY(arena, Demand, machine->events.items[i]->parameters.count);
    }
    for (size_t i = 0; i < slice->unknowns.count; i++) {
        Unknown *unknown = slice->unknowns.items[i];
        if (unknown->kind == UNKNOWN_PARAMETER) {
            unknown->demand = &analysis.parameters[unknown->event->index][unknown->parameter];
        }
        if (unknown->is_float) {
            PUSH(arena, unknown->demand->boundaries, ORDINAL_NAN);
        }
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&analysis.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        need_exactly(&analysis.walker, machine->assertions.items[i]->claim);
    }
    for (size_t i = 0; i < slice->unknowns.count; i++) {
        Unknown *unknown = slice->unknowns.items[i];
        unknown->demand = group_of(unknown->demand);
        sort_boundaries(unknown->demand);
    }
}
