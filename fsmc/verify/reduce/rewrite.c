/* Turns reads of unknowns into probes, and leaves out the statements that a cone does not need. */
#include "verify/reduce/rewrite.h"

#include "analysis/walk.h"
#include "base/buffer.h"
#include "model/model.h"

#include <inttypes.h>

/* An abstract slice does not calculate with an unknown that has more values than this. */
enum { ABSTRACT_VALUES = 256 };

static bool is_abstract(const Rewriter *rewriter)
{
    return rewriter->slice->precision == PRECISION_ABSTRACT;
}

static bool is_volatile(const Rewriter *rewriter)
{
    return is_abstract(rewriter) || rewriter->slice->precision == PRECISION_VOLATILE;
}

static Expr *copy_of(const Rewriter *rewriter, const Expr *expr)
{
    Expr *copy = NEW(rewriter->arena, Expr);
    *copy = *expr;
    copy->operands = (ExprList){0};
    return copy;
}

static const Expr *constant(const Rewriter *rewriter, const Expr *like, Value value)
{
    Expr *copy = copy_of(rewriter, like);
    copy->kind = EXPR_CONSTANT;
    copy->value = value;
    return copy;
}

/* Reads that have the same `key` are of one unknown; with NULL, this read has its own. */
static Unknown *unknown_for(Rewriter *rewriter, const char *key, Unknown wanted, const Slot *slot)
{
    Unknown *unknown = key ? map_get(&rewriter->unknowns, key) : NULL;
    if (unknown) {
        return unknown;
    }
    unknown = NEW(rewriter->arena, Unknown);
    *unknown = wanted;
    unknown->lifetime = key ? wanted.lifetime : LASTS_FOR_READ;
    unknown->index = rewriter->slice->unknowns.count;
    unknown->type = slot->type;
    unknown->is_float = slot->type->kind == TYPE_FLOAT;
    unknown->range = interval_of_slot(slot);
    unknown->has_gaps = has_gaps(slot->type);
    unknown->partition = NEW(rewriter->arena, Partition);
    PUSH(rewriter->arena, rewriter->slice->unknowns, unknown);
    if (key) {
        map_put(&rewriter->unknowns, rewriter->arena, key, unknown);
    }
    return unknown;
}

/* The tables share guards and effects that look alike, telling functions apart by index. */
static Expr *probe(const Rewriter *rewriter, const Expr *like, Unknown *unknown, Operator op)
{
    const size_t functions = rewriter->slice->cone->machine->functions.count;
    Probe *made = NEW(rewriter->arena, Probe);
    *made = (Probe){{.name = unknown->name, .result = like->type}, unknown, op};
    made->function.index = functions + unknown->index * (OPERATOR_OR + 1) + op;
    Expr *expr = copy_of(rewriter, like);
    expr->kind = EXPR_QUERY;
    expr->op = OPERATOR_NONE;
    expr->function = &made->function;
    return expr;
}

/* The unknown whose value a rewritten expression is, or NULL. */
static Unknown *read_by(const Expr *expr)
{
    const Probe *read = expr->kind == EXPR_QUERY ? (const Probe *)expr->function : NULL;
    return read && read->op == OPERATOR_NONE ? read->unknown : NULL;
}

static const Expr *hide(Rewriter *rewriter, const Expr *expr, Slot slot)
{
    const Unknown hidden = {.kind = UNKNOWN_HIDDEN, .name = slot.name, .span = expr->span};
    return probe(rewriter, expr, unknown_for(rewriter, NULL, hidden, &slot), OPERATOR_NONE);
}

static const Expr *rewrite_field(Rewriter *rewriter, const Expr *expr)
{
    const Field *field = expr->field;
    if (!field->is_input) {
        return rewriter->slice->cone->vars[field->index] ? expr : hide(rewriter, expr, field->slot);
    }
    const Unknown input = {
        .kind = UNKNOWN_INPUT, .name = field->slot.name, .span = field->slot.span, .field = field};
    const char *key = arena_printf(rewriter->arena, "input %zu", field->index);
    return probe(rewriter, expr, unknown_for(rewriter, key, input, &field->slot), OPERATOR_NONE);
}

static const Expr *rewrite_parameter(Rewriter *rewriter, const Expr *expr)
{
    const Event *event = expr->event;
    const Slot *slot = &event->parameters.items[expr->parameter];
    const Unknown parameter = {.kind = UNKNOWN_PARAMETER,
                               .name = slot->name,
                               .span = slot->span,
                               .event = event,
                               .parameter = expr->parameter};
    const char *key = arena_printf(rewriter->arena, "event %zu %zu", event->index, expr->parameter);
    return probe(rewriter, expr, unknown_for(rewriter, key, parameter, slot), OPERATOR_NONE);
}

/* Names a query's arguments, if each is a constant or a field: only an assignment changes those. */
static const char *question_key(const Rewriter *rewriter, const Expr *expr)
{
    Buffer key = {0};
    buffer_printf(&key, "query %zu", expr->function->index);
    for (size_t i = 0; is_volatile(rewriter) && i < expr->operands.count; i++) {
        const Expr *argument = expr->operands.items[i];
        if (argument->kind == EXPR_CONSTANT) {
            buffer_printf(&key, " %" PRId64,
                          ordinal_of(argument->type->kind == TYPE_FLOAT, argument->value));
        } else if (argument->kind == EXPR_FIELD) {
            buffer_printf(&key, " field %zu", argument->field->index);
        } else {
            buffer_free(&key);
            return NULL;
        }
    }
    return buffer_finish(&key, rewriter->arena);
}

/* A region that was left out may call an action at any moment, so then no answer lasts. Nor does
 * an action's result. */
static const Expr *rewrite_query(Rewriter *rewriter, const Expr *expr)
{
    const Function *query = expr->function;
    const bool changing = is_volatile(rewriter);
    const Unknown answer = {.kind = UNKNOWN_ANSWER,
                            .lifetime = changing ? LASTS_UNTIL_EFFECT : LASTS_FOR_CALL,
                            .name = query->name,
                            .span = query->span,
                            .query = query};
    const bool lasts = !changing || (rewriter->all_regions && !query->returns);
    const char *key = lasts ? question_key(rewriter, expr) : NULL;
    const Slot slot = answer_slot(query);
    rewriter->slice->asks = true;
    return probe(rewriter, expr, unknown_for(rewriter, key, answer, &slot), OPERATOR_NONE);
}

static Expr *with_operands(Rewriter *rewriter, Expr *copy, const Expr *original)
{
    for (size_t i = 0; i < original->operands.count; i++) {
        const Expr *operand = rewrite_expr(rewriter, original->operands.items[i]);
        PUSH(rewriter->arena, copy->operands, operand);
    }
    return copy;
}

static const Expr *rewrite_draw(Rewriter *rewriter, const Expr *expr)
{
    const Unknown draw = {.kind = UNKNOWN_DRAW, .name = "random", .span = expr->span};
    const Slot slot = {
        .type = expr->type, .low = {.integer = expr->low}, .high = {.integer = expr->high}};
    Unknown *unknown = unknown_for(rewriter, NULL, draw, &slot);
    return with_operands(rewriter, probe(rewriter, expr, unknown, OPERATOR_NONE), expr);
}

/* The clamp around a ranged input or parameter changes nothing: only values in range are tried.
 * But one whose low end is -0 does, since it turns 0 into that. */
static const Expr *rewrite_clamp(Rewriter *rewriter, const Expr *expr)
{
    const Expr *operand = rewrite_expr(rewriter, expr->operands.items[0]);
    const Unknown *unknown = read_by(operand);
    const Interval allowed = interval_of_slot(expr->slot);
    const bool turns_zero = expr->type->kind == TYPE_FLOAT && allowed.low == ORDINAL_MINUS_ZERO;
    const bool inside = unknown && unknown->kind != UNKNOWN_DRAW && !turns_zero &&
                        unknown->range.low >= allowed.low && unknown->range.high <= allowed.high;
    if (inside) {
        return operand;
    }
    Expr *clamp = copy_of(rewriter, expr);
    PUSH(rewriter->arena, clamp->operands, operand);
    return clamp;
}

static bool reads_wide_unknown(const Expr *expr)
{
    const Unknown *unknown = read_by(expr);
    bool wide = unknown && interval_span(unknown->range) >= ABSTRACT_VALUES;
    for (size_t i = 0; !wide && i < expr->operands.count; i++) {
        wide = reads_wide_unknown(expr->operands.items[i]);
    }
    return wide;
}

/* The comparison that gives the same answer with its sides exchanged. */
static Operator mirrored(Operator op)
{
    if (op == OPERATOR_LESS || op == OPERATOR_GREATER) {
        return op == OPERATOR_LESS ? OPERATOR_GREATER : OPERATOR_LESS;
    }
    if (op == OPERATOR_LESS_EQUAL || op == OPERATOR_GREATER_EQUAL) {
        return op == OPERATOR_LESS_EQUAL ? OPERATOR_GREATER_EQUAL : OPERATOR_LESS_EQUAL;
    }
    return op;
}

/* The answer does not depend on any length of time, so even an abstract slice knows it. */
static bool asks_whether_timer_runs(const Expr *comparison)
{
    const Expr *const *sides = comparison->operands.items;
    const Expr *other = sides[sides[0]->kind == EXPR_TIMER ? 1 : 0];
    return (sides[0]->kind == EXPR_TIMER || sides[1]->kind == EXPR_TIMER) &&
           other->kind == EXPR_CONSTANT && other->value.integer == 0;
}

/* Where one side is just an unknown, the comparison becomes a probe of it. If both are, the
 * wider is probed, so that only the narrower has its values listed. */
static const Expr *rewrite_comparison(Rewriter *rewriter, const Expr *expr)
{
    if (asks_whether_timer_runs(expr)) {
        return expr;
    }
    Expr *result = copy_of(rewriter, expr);
    for (size_t side = 0; side < 2; side++) {
        const Expr *operand = rewrite_expr(rewriter, expr->operands.items[side]);
        PUSH(rewriter->arena, result->operands, operand);
    }
    const ExprList sides = result->operands;
    uint64_t widest = 0;
    for (size_t side = 0; side < 2; side++) {
        Unknown *unknown = read_by(sides.items[side]);
        if (unknown && unknown->kind != UNKNOWN_DRAW && interval_span(unknown->range) > widest) {
            widest = interval_span(unknown->range);
            result = probe(rewriter, expr, unknown, side == 0 ? expr->op : mirrored(expr->op));
            PUSH(rewriter->arena, result->operands, sides.items[1 - side]);
        }
    }
    return is_abstract(rewriter) && reads_wide_unknown(result)
               ? hide(rewriter, expr, slot_of_type(expr->type))
               : result;
}

static const Expr *rewrite_active(Rewriter *rewriter, const Expr *expr)
{
    if (!cone_has_state(rewriter->slice->cone, expr->state)) {
        return hide(rewriter, expr, slot_of_type(expr->type));
    }
    Expr *copy = copy_of(rewriter, expr);
    copy->state = rewriter->copies[expr->state->index];
    return copy;
}

/* A timer or a stopwatch. */
static const Expr *rewrite_time(Rewriter *rewriter, const Expr *expr)
{
    if (is_abstract(rewriter)) {
        return hide(rewriter, expr, (Slot){.type = expr->type, .high = {.integer = UINT32_MAX}});
    }
    rewriter->slice->reads_time = true;
    if (expr->kind == EXPR_TIMER) {
        return expr;
    }
    assert(cone_has_state(rewriter->slice->cone, expr->state));
    Expr *copy = copy_of(rewriter, expr);
    copy->state = rewriter->copies[expr->state->index];
    rewriter->copies[expr->state->index]->stopwatch = STOPWATCH_FOR_CODE;
    return copy;
}

static const Expr *rewrite_for_witness(Rewriter *rewriter, const Expr *expr)
{
    if (rewriter->verbatim || !expr->draws || expr->kind == EXPR_QUERY) {
        return expr;
    }
    return expr->kind == EXPR_RANDOM ? rewrite_draw(rewriter, expr)
                                     : with_operands(rewriter, copy_of(rewriter, expr), expr);
}

const Expr *rewrite_expr(Rewriter *rewriter, const Expr *expr)
{
    if (!expr || expr->kind == EXPR_CONSTANT || rewriter->slice->precision == PRECISION_WHOLE) {
        return expr;
    }
    if (rewriter->slice->precision == PRECISION_WITNESS) {
        return rewrite_for_witness(rewriter, expr);
    }
    switch (expr->kind) {
    case EXPR_FIELD:
        return rewrite_field(rewriter, expr);
    case EXPR_PARAMETER:
        return rewrite_parameter(rewriter, expr);
    case EXPR_QUERY:
        return rewrite_query(rewriter, expr);
    case EXPR_RANDOM:
        return rewrite_draw(rewriter, expr);
    case EXPR_CLAMP:
        return rewrite_clamp(rewriter, expr);
    case EXPR_ACTIVE:
        return rewrite_active(rewriter, expr);
    case EXPR_DT:
        rewriter->slice->reads_dt = true;
        return is_abstract(rewriter) ? hide(rewriter, expr, slot_of_type(expr->type)) : expr;
    case EXPR_TIMER:
    case EXPR_ELAPSED:
        return rewrite_time(rewriter, expr);
    case EXPR_CONSTANT:
    case EXPR_LOCAL:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
        return is_comparison(expr) ? rewrite_comparison(rewriter, expr)
                                   : with_operands(rewriter, copy_of(rewriter, expr), expr);
    }
    UNREACHABLE();
}

const Expr *rewrite_delay(Rewriter *rewriter, const Expr *duration)
{
    return is_abstract(rewriter)
               ? constant(rewriter, duration, (Value){.integer = ABSTRACT_STARTED})
               : rewrite_expr(rewriter, duration);
}

/* Even without lengths, it matters whether a `for` is zero. */
const Expr *rewrite_hold(Rewriter *rewriter, const Expr *duration)
{
    if (!is_abstract(rewriter)) {
        return rewrite_expr(rewriter, duration);
    }
    if (duration->kind == EXPR_CONSTANT) {
        return duration->value.integer == 0 ? duration : rewrite_delay(rewriter, duration);
    }
    Expr *result = copy_of(rewriter, duration);
    result->kind = EXPR_BINARY;
    result->op = OPERATOR_MULTIPLY;
    const Expr *is_long =
        hide(rewriter, duration, (Slot){.type = duration->type, .high = {.integer = 1}});
    PUSH(rewriter->arena, result->operands, is_long);
    const Expr *length = rewrite_delay(rewriter, duration);
    PUSH(rewriter->arena, result->operands, length);
    return result;
}

static const Expr *rewrite_argument(Rewriter *rewriter, const Statement *statement, size_t place)
{
    const Expr *argument = statement->arguments.items[place];
    if (rewriter->slice->cone->parameters[statement->event->index][place]) {
        return rewrite_expr(rewriter, argument);
    }
    /* A witness evaluates it all the same, since it may draw. */
    return is_whole(rewriter->slice) ? argument : constant(rewriter, argument, (Value){0});
}

/* An action whose result is needed becomes a `let` of an unknown. */
static const Statement *rewrite_result(Rewriter *rewriter, const Statement *action)
{
    const Expr call = {EXPR_QUERY, .type = action->function->returns->type, .span = action->span,
                       .function = action->function};
    Statement *let = NEW(rewriter->arena, Statement);
    *let = (Statement){STATEMENT_LET, action->span, .local = action->local,
                       .value = rewrite_query(rewriter, &call)};
    return let;
}

/* Adds a statement for each claim that stands for this one: itself, or its vacuity check. */
static void add_asserts(Rewriter *rewriter, Block *block, const Statement *statement)
{
    for (size_t i = 0; i < rewriter->claims.count; i++) {
        const Assertion *claim = rewriter->claims.items[i];
        if (claim->kind == ASSERT_STATEMENT && claim->index == statement->assertion->index) {
            Statement *copy = NEW(rewriter->arena, Statement);
            *copy = *statement;
            copy->assertion = rewriter->machine->assertions.items[i];
            copy->value = rewrite_expr(rewriter, claim == statement->assertion ? statement->value
                                                                               : claim->claim);
            PUSH(rewriter->arena, *block, copy);
        }
    }
}

static const Statement *rewrite_statement(Rewriter *rewriter, const Statement *statement)
{
    Slice *slice = rewriter->slice;
    if (statement->kind == STATEMENT_ACTION) {
        return is_whole(slice) ? statement : rewrite_result(rewriter, statement);
    }
    Statement *copy = NEW(rewriter->arena, Statement);
    *copy = *statement;
    copy->arguments = (ExprList){0};
    for (size_t i = 0; i < statement->arguments.count; i++) {
        const Expr *argument = rewrite_argument(rewriter, statement, i);
        PUSH(rewriter->arena, copy->arguments, argument);
    }
    if (statement->kind == STATEMENT_SEND_AFTER) {
        copy->value = rewrite_delay(rewriter, statement->value);
        fsmrt_time *longest = &slice->longest_delay[statement->event->index];
        *longest = longest_time(copy->value) > *longest ? longest_time(copy->value) : *longest;
    } else {
        copy->value = rewrite_expr(rewriter, statement->value);
    }
    if (statement->kind == STATEMENT_ASSIGN && !slice->dt_var &&
        expr_holds(statement->value, EXPR_DT)) {
        slice->dt_var = statement->field;
    }
    copy->then = rewrite_block(rewriter, &statement->then);
    copy->otherwise = rewrite_block(rewriter, &statement->otherwise);
    return copy;
}

/* In a volatile slice, this stands wherever the answers of queries may have changed. */
static const Statement *answers_change(const Rewriter *rewriter)
{
    Statement *statement = NEW(rewriter->arena, Statement);
    statement->kind = STATEMENT_ACTION;
    statement->function = NEW(rewriter->arena, Function);
    return statement;
}

Block rewrite_block(Rewriter *rewriter, const Block *block)
{
    const Slice *slice = rewriter->slice;
    Block kept = {0};
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        if (statement->kind == STATEMENT_ASSERT) {
            add_asserts(rewriter, &kept, statement);
            continue;
        }
        const bool needed = slice->precision == PRECISION_WHOLE ||
                            (!rewriter->verbatim && cone_needs(slice->cone, statement));
        if (needed) {
            const Statement *copy = rewrite_statement(rewriter, statement);
            PUSH(rewriter->arena, kept, copy);
        } else if (is_whole(slice)) {
            PUSH(rewriter->arena, kept, statement);
        }
        const bool has_effect = statement->kind == STATEMENT_ASSIGN ||
                                statement->kind == STATEMENT_ACTION ||
                                (statement->kind == STATEMENT_IF && !needed);
        if (is_volatile(rewriter) && has_effect) {
            PUSH(rewriter->arena, kept, answers_change(rewriter));
        }
    }
    return kept;
}
