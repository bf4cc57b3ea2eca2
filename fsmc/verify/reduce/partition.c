/* Data abstraction: partitions each unknown's values into classes that the slice cannot tell
 * apart, so that the search tries one value of each class.
 *
 * Vars, parameters and unknowns that are copied to one another form a group. Each comparison of
 * a member with a constant adds boundaries to the group. If a member is used in any other way,
 * the group is exact: every value is a class.
 *
 * No comparison with the group's constants separates two values of one class. Copying keeps them
 * in one class, and so do ?:, min, max and clamping, which pick an operand by order alone. So
 * two global states whose values are in the same classes take the same steps, to states that are
 * again in the same classes. */
#include "verify/reduce/slice.h"

#include "analysis/walk.h"
#include "fsmrt_math.h"

#include <stdlib.h>

typedef struct Partitioner {
    Walker walker;
    Arena *arena;
    Partition *vars;         /* by Field.index */
    Partition *locals;       /* by Local.index */
    Partition **parameters;  /* by Event.index, then by place */
    Partition *exact_groups; /* for integers, then for floats */
} Partitioner;

static Partition *group_of(Partition *partition)
{
    while (partition->joined) {
        Partition *next = partition->joined;
        partition->joined = next->joined ? next->joined : next;
        partition = next;
    }
    return partition;
}

static void join(const Partitioner *partitioner, Partition *a, Partition *b)
{
    a = group_of(a);
    b = group_of(b);
    if (a == b) {
        return;
    }
    Partition *larger = a->boundaries.count >= b->boundaries.count ? a : b;
    Partition *smaller = larger == a ? b : a;
    smaller->joined = larger;
    larger->exact = a->exact || b->exact;
    for (size_t i = 0; i < smaller->boundaries.count; i++) {
        PUSH(partitioner->arena, larger->boundaries, smaller->boundaries.items[i]);
    }
}

static bool is_float(const Expr *expr)
{
    return expr->type->kind == TYPE_FLOAT;
}

static void add_boundaries(const Partitioner *partitioner, Partition *partition,
                           const Expr *constant)
{
    const Interval equal = interval_equal_to(is_float(constant), constant->value);
    Partition *group = group_of(partition);
    PUSH(partitioner->arena, group->boundaries, equal.low);
    PUSH(partitioner->arena, group->boundaries, fsmrt_add_i64(equal.high, 1));
}

static void flow(Partitioner *partitioner, const Expr *expr, Partition *destination);

/* A constant in a calculation is a good place to sample. */
static void need_exactly(Walker *walker, const Expr *expr)
{
    Partitioner *partitioner = (Partitioner *)walker;
    Partition *exact = &partitioner->exact_groups[is_float(expr) ? 1 : 0];
    if (expr->kind == EXPR_CONSTANT) {
        add_boundaries(partitioner, exact, expr);
    }
    flow(partitioner, expr, exact);
}

static void need_operands(Partitioner *partitioner, const Expr *expr)
{
    for (size_t i = 0; i < expr->operands.count; i++) {
        need_exactly(&partitioner->walker, expr->operands.items[i]);
    }
}

static void flow_probe(Partitioner *partitioner, const Expr *expr, Partition *destination)
{
    const Probe *probe = (const Probe *)expr->function;
    Partition *own = probe->unknown->partition;
    if (probe->op == OPERATOR_NONE) {
        join(partitioner, own, destination);
    } else if (expr->operands.items[0]->kind == EXPR_CONSTANT) {
        add_boundaries(partitioner, own, expr->operands.items[0]);
        return;
    } else {
        join(partitioner, own, &partitioner->exact_groups[probe->unknown->is_float ? 1 : 0]);
    }
    need_operands(partitioner, expr);
}

static void flow_comparison(Partitioner *partitioner, const Expr *expr)
{
    for (size_t side = 0; side < 2; side++) {
        if (expr->operands.items[side]->kind == EXPR_CONSTANT) {
            Partition *compared = NEW(partitioner->arena, Partition);
            add_boundaries(partitioner, compared, expr->operands.items[side]);
            flow(partitioner, expr->operands.items[1 - side], compared);
            return;
        }
    }
    need_operands(partitioner, expr);
}

/* The expression's value goes to `destination`. */
static void flow(Partitioner *partitioner, const Expr *expr, Partition *destination)
{
    switch (expr->kind) {
    case EXPR_FIELD:
        join(partitioner, &partitioner->vars[expr->field->index], destination);
        break;
    case EXPR_LOCAL:
        join(partitioner, &partitioner->locals[expr->local->index], destination);
        break;
    case EXPR_QUERY:
        flow_probe(partitioner, expr, destination);
        break;
    case EXPR_CONDITIONAL:
        need_exactly(&partitioner->walker, expr->operands.items[0]);
        flow(partitioner, expr->operands.items[1], destination);
        flow(partitioner, expr->operands.items[2], destination);
        break;
    case EXPR_CLAMP:
    case EXPR_MIN:
    case EXPR_MAX:
        for (size_t i = 0; i < expr->operands.count; i++) {
            flow(partitioner, expr->operands.items[i], destination);
        }
        break;
    case EXPR_CONSTANT:
    case EXPR_PARAMETER:
    case EXPR_ACTIVE:
    case EXPR_DT:
    case EXPR_TIMER:
    case EXPR_ELAPSED:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_RANDOM:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
        (is_comparison(expr) ? flow_comparison : need_operands)(partitioner, expr);
        break;
    }
}

static void flow_statement(Walker *walker, const Statement *statement)
{
    Partitioner *partitioner = (Partitioner *)walker;
    if (statement->kind == STATEMENT_ASSIGN) {
        flow(partitioner, statement->value, &partitioner->vars[statement->field->index]);
    } else if (statement->kind == STATEMENT_LET) {
        flow(partitioner, statement->value, &partitioner->locals[statement->local->index]);
    } else if (statement->value) {
        need_exactly(walker, statement->value);
    }
    for (size_t i = 0; i < statement->arguments.count; i++) {
        flow(partitioner, statement->arguments.items[i],
             &partitioner->parameters[statement->event->index][i]);
    }
}

static int compare_ordinals(const void *a, const void *b)
{
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void sort_boundaries(Partition *group)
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

void partition_unknowns(Arena *arena, const Slice *slice)
{
    const Machine *machine = slice->tables->machine;
    Partitioner partitioner = {{need_exactly, need_exactly, flow_statement, NULL},
                               arena,
                               NEW_ARRAY(arena, Partition, machine->fields.count),
                               NEW_ARRAY(arena, Partition, machine->locals.count),
                               NEW_ARRAY(arena, Partition *, machine->events.count),
                               NEW_ARRAY(arena, Partition, 2)};
    partitioner.exact_groups[0].exact = partitioner.exact_groups[1].exact = true;
    for (size_t i = 0; i < machine->events.count; i++) {
        partitioner.parameters[i] =
            NEW_ARRAY(arena, Partition, machine->events.items[i]->parameters.count);
    }
    for (size_t i = 0; i < slice->unknowns.count; i++) {
        Unknown *unknown = slice->unknowns.items[i];
        if (unknown->kind == UNKNOWN_PARAMETER) {
            unknown->partition = &partitioner.parameters[unknown->event->index][unknown->parameter];
        }
        if (unknown->is_float) {
            PUSH(arena, unknown->partition->boundaries, ORDINAL_NAN);
        }
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&partitioner.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        if (machine->assertions.items[i]->kind != ASSERT_STATEMENT) {
            need_exactly(&partitioner.walker, machine->assertions.items[i]->claim);
        }
    }
    for (size_t i = 0; i < machine->assumptions.count; i++) {
        need_exactly(&partitioner.walker, machine->assumptions.items[i]->claim);
    }
    for (size_t i = 0; i < slice->unknowns.count; i++) {
        Unknown *unknown = slice->unknowns.items[i];
        unknown->partition = group_of(unknown->partition);
        sort_boundaries(unknown->partition);
    }
}
