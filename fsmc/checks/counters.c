/* Vars that count round, such as sequence numbers, but were not declared with `wraps`. */
#include "analysis/walk.h"
#include "checks/checker.h"
#include "fsmrt_math.h"

#include <inttypes.h>
#include <string.h>

/* What the machine does with one var. To be masked is to be an operand of "& 7" or "% 8". */
typedef struct CounterUse {
    const Statement *increment;        /* "n += 1" */
    const Statement *masked_increment; /* "n = (n + 1) & 7" */
    const Statement *mask;             /* "n &= 7" */
    bool is_reset;
    bool is_otherwise_written;
    int64_t modulus;    /* the largest that it is masked with */
    size_t other_reads; /* that are neither masked nor part of an increment */
} CounterUse;

typedef struct CounterSurvey {
    Walker walker;
    CounterUse *uses; /* by Field.index */
} CounterSurvey;

static const Expr *unclamped(const Expr *value)
{
    return value->kind == EXPR_CLAMP ? value->operands.items[0] : value;
}

/* The n of "x % n" or of "x & (n - 1)"; 0 for anything else. */
static int64_t modulus_of(const Expr *expr)
{
    if (expr->kind != EXPR_BINARY || expr->operands.items[1]->kind != EXPR_CONSTANT ||
        expr->type->kind != TYPE_INTEGER) {
        return 0;
    }
    const int64_t constant = expr->operands.items[1]->value.integer;
    if (constant < 1 || constant > UINT32_MAX) {
        return 0;
    }
    if (expr->op == OPERATOR_BIT_AND) {
        return (constant & (constant + 1)) == 0 ? constant + 1 : 0;
    }
    return expr->op == OPERATOR_REMAINDER && constant > 1 ? constant : 0;
}

static bool reads(const Expr *expr, const Field *field)
{
    return expr->kind == EXPR_FIELD && expr->field == field;
}

static bool increments(const Expr *expr, const Field *field)
{
    if (expr->kind != EXPR_BINARY || expr->op != OPERATOR_ADD) {
        return false;
    }
    const Expr *const *operands = expr->operands.items;
    const Expr *step = operands[reads(operands[0], field)];
    return (reads(operands[0], field) || reads(operands[1], field)) &&
           step->kind == EXPR_CONSTANT && step->value.integer > 0;
}

static void survey_write(Walker *walker, const Statement *statement)
{
    const Field *field = statement->field;
    if (statement->kind != STATEMENT_ASSIGN || field->slot.type->kind != TYPE_INTEGER) {
        return;
    }
    CounterUse *use = &((CounterSurvey *)walker)->uses[field->index];
    const Expr *value = unclamped(statement->value);
    const int64_t modulus = modulus_of(value);
    if (value->kind == EXPR_CONSTANT) {
        use->is_reset = true;
    } else if (increments(value, field)) {
        use->increment = statement;
        use->other_reads--;
    } else if (modulus > 0 && increments(value->operands.items[0], field)) {
        use->masked_increment = statement;
        use->modulus = modulus > use->modulus ? modulus : use->modulus;
    } else if (modulus > 0 && reads(value->operands.items[0], field)) {
        use->mask = statement;
    } else {
        use->is_otherwise_written = true;
    }
}

static void survey_read(Walker *walker, const Expr *node)
{
    CounterUse *uses = ((CounterSurvey *)walker)->uses;
    const int64_t modulus = modulus_of(node);
    if (node->kind == EXPR_FIELD) {
        uses[node->field->index].other_reads++;
    } else if (modulus > 0 && node->operands.items[0]->kind == EXPR_FIELD) {
        CounterUse *use = &uses[node->operands.items[0]->field->index];
        use->other_reads--;
        use->modulus = modulus > use->modulus ? modulus : use->modulus;
    }
}

static const CounterUse *survey_counters(const Checker *checker)
{
    const Machine *machine = checker->machine;
    CounterSurvey survey = {{.statement = survey_write, .node = survey_read},
                            NEW_ARRAY(checker->arena, CounterUse, machine->fields.count)};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&survey.walker, machine->states.items[i]);
    }
    return survey.uses;
}

static bool counts_round(const Slot *slot, const CounterUse *use)
{
    const bool is_only_read_masked = use->other_reads == 0 && !use->is_reset;
    return !slot->wraps && !use->is_otherwise_written && use->modulus > 0 &&
           (use->masked_increment || (use->increment && (use->mask || is_only_read_masked)));
}

/* The increment clamps before any mask can bring it back to zero. Four thousand million steps are
 * too many to count as sure. */
static bool sticks(const Slot *slot, const CounterUse *use)
{
    return use->increment && !use->masked_increment && slot->high.integer <= UINT16_MAX &&
           (!use->mask || modulus_of(unclamped(use->mask->value)) > slot->high.integer);
}

static void suggest_wraps(const Checker *checker, const Slot *slot, const CounterUse *use)
{
    const char *dot = strrchr(slot->name, '.');
    const char *range =
        use->modulus <= type_bounds(slot->type).high || slot->type->is_signed
            ? arena_printf(checker->arena, " in 0..%" PRId64,
                           fsmrt_min_i64(use->modulus - 1, type_bounds(slot->type).high))
            : "";
    note(checker, slot->span, "it is declared here");
    suggest(checker,
            arena_printf(checker->arena, "declare it as '%s: %s%s wraps', and it needs no mask",
                         dot ? dot + 1 : slot->name, slot->type->name, range));
}

static void report_counters(Checker *checker, bool stuck)
{
    const CounterUse *uses = survey_counters(checker);
    for (size_t i = 0; i < checker->machine->fields.count; i++) {
        const Slot *slot = &checker->machine->fields.items[i]->slot;
        const CounterUse *use = &uses[i];
        if (!counts_round(slot, use) || sticks(slot, use) != stuck ||
            !is_faulty_in_every_use(checker, slot->span)) {
            continue;
        }
        if (stuck) {
            warn(checker, use->increment->span, "'%s' sticks at %" PRId64 ", since storing clamps",
                 slot->name, slot->high.integer);
        } else {
            warn(checker, (use->increment ? use->increment : use->masked_increment)->span,
                 "'%s' is only ever incremented and masked", slot->name);
        }
        suggest_wraps(checker, slot, use);
    }
}

void check_stuck_counters(Checker *checker)
{
    report_counters(checker, true);
}

void check_masked_counters(Checker *checker)
{
    report_counters(checker, false);
}
