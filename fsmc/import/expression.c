/* Types a parsed ECMAScript expression and writes out the conversions that ECMAScript makes
 * silently. The result shares nothing with the parsed tree, which is freed. Whatever would mean
 * something else in the language is VALUE_NONE. */
#include "import/chart.h"

#include <string.h>

typedef struct Translation {
    Chart *chart;
    Span span;
    bool strict;
} Translation;

static const Value untranslatable = {VALUE_NONE, NULL};

static bool is_number(Value value)
{
    return value.type == VALUE_INTEGER || value.type == VALUE_FLOAT;
}

static ValueType wider(Value left, Value right)
{
    return left.type == VALUE_FLOAT ? VALUE_FLOAT : right.type;
}

static ExprNode *new_operation(Chart *chart, Operator op, ExprNode *left, ExprNode *right)
{
    ExprNode *node = chart_node(chart, right ? NODE_BINARY : NODE_UNARY, left->span);
    node->op = op;
    chart_add_operand(chart, node, left);
    if (right) {
        chart_add_operand(chart, node, right);
    }
    return node;
}

static ExprNode *new_choice(Chart *chart, ExprNode *condition, ExprNode *then, ExprNode *otherwise)
{
    ExprNode *node = chart_node(chart, NODE_CONDITIONAL, condition->span);
    chart_add_operand(chart, node, condition);
    chart_add_operand(chart, node, then);
    chart_add_operand(chart, node, otherwise);
    return node;
}

static ExprNode *compare_with_zero(Chart *chart, Operator op, ExprNode *node)
{
    return new_operation(chart, op, node, chart_integer(chart, 0, node->span));
}

static Value value_as_bool(Chart *chart, Value value)
{
    if (!value.node) {
        return untranslatable;
    }
    if (is_number(value)) {
        value.node = compare_with_zero(chart, OPERATOR_NOT_EQUAL, value.node);
    }
    return (Value){VALUE_BOOL, value.node};
}

Value value_as_number(Chart *chart, Value value)
{
    if (value.type != VALUE_BOOL) {
        return is_number(value) ? value : untranslatable;
    }
    Span span = value.node->span;
    if (value.node->kind == NODE_BOOL) {
        return (Value){VALUE_INTEGER, chart_integer(chart, value.node->integer, span)};
    }
    return (Value){VALUE_INTEGER, new_choice(chart, value.node, chart_integer(chart, 1, span),
                                             chart_integer(chart, 0, span))};
}

static ExprNode *new_whole_float(Chart *chart, int64_t value, Span span)
{
    ExprNode *node = chart_integer(chart, value, span);
    node->kind = NODE_FLOAT;
    node->real = (float)value;
    node->spelling = arena_printf(chart->arena, "%s.0", node->spelling);
    return node;
}

static Value translate(const Translation *translation, const ExprNode *node);

static Value translate_number(const Translation *translation, const ExprNode *node)
{
    return value_as_number(translation->chart, translate(translation, node));
}

static Value translate_literal(const Translation *translation, const ExprNode *node, ValueType type)
{
    ExprNode *copy = chart_node(translation->chart, node->kind, translation->span);
    copy->spelling =
        arena_copy_text(translation->chart->arena, node->spelling, strlen(node->spelling));
    translation->chart->bytes += strlen(node->spelling);
    copy->integer = node->integer;
    copy->real = node->real;
    return (Value){type, copy};
}

static const void *find(const Map *map, const ExprNode *node)
{
    return node->kind == NODE_PATH ? map_get(map, node->path.names.items[0].text) : NULL;
}

static ExprNode *new_reference(const Translation *translation, const char *name)
{
    ExprNode *node = chart_node(translation->chart, NODE_PATH, translation->span);
    node->path = chart_path(translation->chart, name, translation->span);
    return node;
}

static Value translate_name(const Translation *translation, const ExprNode *node)
{
    const ChartData *data = find(&translation->chart->data_by_id, node);
    if (!data || data->type == VALUE_NONE) {
        return untranslatable;
    }
    return (Value){data->type, new_reference(translation, data->name)};
}

static Value translate_in(const Translation *translation, const ExprNode *argument)
{
    Chart *chart = translation->chart;
    const ChartState *state = find(&chart->states_by_id, argument);
    if (!state) {
        return untranslatable;
    }
    if (chart_is_history(state)) {
        ExprNode never_active = {.kind = NODE_BOOL, .spelling = "false"};
        return translate_literal(translation, &never_active, VALUE_BOOL);
    }
    ExprNode *call = chart_call(chart, "active", translation->span);
    chart_add_operand(chart, call, new_reference(translation, state->name));
    return (Value){VALUE_BOOL, call};
}

static Value translate_call(const Translation *translation, const ExprNode *node)
{
    const char *name = node->path.names.items[0].text;
    size_t count = node->operands.count;
    if (count == 1 && !strcmp(name, "In")) {
        return translate_in(translation, node->operands.items[0]);
    }
    if (!(count == 1 && !strcmp(name, "Math.abs")) &&
        !(count == 2 && (!strcmp(name, "Math.min") || !strcmp(name, "Math.max")))) {
        return untranslatable;
    }

    Chart *chart = translation->chart;
    const char *builtin = arena_printf(chart->arena, "%s", name + strlen("Math."));
    Value call = {VALUE_INTEGER, chart_call(chart, builtin, translation->span)};
    for (size_t i = 0; i < count; i++) {
        Value argument = translate_number(translation, node->operands.items[i]);
        if (!argument.node) {
            return untranslatable;
        }
        call.type = wider(call, argument);
        chart_add_operand(chart, call.node, argument.node);
    }
    return call;
}

static Value translate_unary(const Translation *translation, const ExprNode *node)
{
    Chart *chart = translation->chart;
    Value operand = translate(translation, node->operands.items[0]);
    if (node->op == OPERATOR_NEGATE) {
        operand = value_as_number(chart, operand);
    }
    if (!operand.node) {
        return untranslatable;
    }
    if (node->op == OPERATOR_NOT && is_number(operand)) {
        return (Value){VALUE_BOOL, compare_with_zero(chart, OPERATOR_EQUAL, operand.node)};
    }
    return (Value){node->op == OPERATOR_NOT ? VALUE_BOOL : operand.type,
                   new_operation(chart, node->op, operand.node, NULL)};
}

static Value translate_logic(Chart *chart, Operator op, Value left, Value right)
{
    bool bools = left.type == VALUE_BOOL && right.type == VALUE_BOOL;
    return (Value){bools ? VALUE_BOOL : VALUE_TRUTH,
                   new_operation(chart, op, value_as_bool(chart, left).node,
                                 value_as_bool(chart, right).node)};
}

/* ECMAScript divides integers exactly, so one of them has to become a float. */
static Value translate_division(Chart *chart, Value left, Value right)
{
    Span span = left.node->span;
    if (wider(left, right) == VALUE_INTEGER && right.node->kind == NODE_INTEGER) {
        right.node = new_whole_float(chart, right.node->integer, span);
    } else if (wider(left, right) == VALUE_INTEGER) {
        left.node =
            new_operation(chart, OPERATOR_MULTIPLY, left.node, new_whole_float(chart, 1, span));
    }
    return (Value){VALUE_FLOAT, new_operation(chart, OPERATOR_DIVIDE, left.node, right.node)};
}

static Value translate_arithmetic(Chart *chart, Operator op, Value left, Value right)
{
    left = value_as_number(chart, left);
    right = value_as_number(chart, right);
    if (!left.node || !right.node) {
        return untranslatable;
    }
    if (op == OPERATOR_DIVIDE) {
        return translate_division(chart, left, right);
    }
    Value result = {wider(left, right), new_operation(chart, op, left.node, right.node)};
    switch (op) {
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT:
    case OPERATOR_MULTIPLY:
        return result;
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
    case OPERATOR_EQUAL:
    case OPERATOR_NOT_EQUAL:
        return (Value){VALUE_BOOL, result.node};
    default:
        return result.type == VALUE_INTEGER ? result : untranslatable;
    }
}

static bool is_untyped(const Translation *translation, const ExprNode *node)
{
    const ChartData *data = find(&translation->chart->data_by_id, node);
    return data && data->untyped;
}

static Value translate_binary(const Translation *translation, const ExprNode *node)
{
    Chart *chart = translation->chart;
    ExprNode *const *operands = node->operands.items;
    Value left = translate(translation, operands[0]);
    Value right = translate(translation, operands[1]);
    if (!left.node || !right.node) {
        return untranslatable;
    }
    if (node->op == OPERATOR_AND || node->op == OPERATOR_OR) {
        return translate_logic(chart, node->op, left, right);
    }
    if (node->op == OPERATOR_EQUAL || node->op == OPERATOR_NOT_EQUAL) {
        if (left.type == VALUE_BOOL && right.type == VALUE_BOOL) {
            return (Value){VALUE_BOOL, new_operation(chart, node->op, left.node, right.node)};
        }
        /* === never equates a bool with a number, but an untyped var keeps its bools as 0 and 1. */
        if (translation->strict && is_number(left) != is_number(right) &&
            !is_untyped(translation, operands[0]) && !is_untyped(translation, operands[1])) {
            return untranslatable;
        }
    }
    return translate_arithmetic(chart, node->op, left, right);
}

static Value translate_conditional(const Translation *translation, const ExprNode *node)
{
    Chart *chart = translation->chart;
    Value condition = value_as_bool(chart, translate(translation, node->operands.items[0]));
    Value then = translate(translation, node->operands.items[1]);
    Value otherwise = translate(translation, node->operands.items[2]);
    bool alike = then.type == otherwise.type || (is_number(then) && is_number(otherwise));
    if (!condition.node || !then.node || !alike) {
        return untranslatable;
    }
    return (Value){wider(then, otherwise),
                   new_choice(chart, condition.node, then.node, otherwise.node)};
}

static Value translate(const Translation *translation, const ExprNode *node)
{
    switch (node->kind) {
    case NODE_BOOL:
        return translate_literal(translation, node, VALUE_BOOL);
    case NODE_INTEGER:
        return translate_literal(translation, node, VALUE_INTEGER);
    case NODE_FLOAT:
        return translate_literal(translation, node, VALUE_FLOAT);
    case NODE_PATH:
        return translate_name(translation, node);
    case NODE_CALL:
        return translate_call(translation, node);
    case NODE_UNARY:
        return translate_unary(translation, node);
    case NODE_BINARY:
        return translate_binary(translation, node);
    case NODE_CONDITIONAL:
        return translate_conditional(translation, node);
    default:
        return untranslatable;
    }
}

Value translate_value(Chart *chart, const char *text, Span span)
{
    Translation translation = {chart, span, false};
    Arena scratch = {0};
    const ExprNode *node = ecmascript_parse(&scratch, text, &translation.strict);
    Value value = node ? translate(&translation, node) : untranslatable;
    arena_free(&scratch);
    /* Printing adds parentheses and callers add conversions, and the parser counts both. */
    if (!value.node || value.node->depth > NESTING_LIMIT / 2) {
        return untranslatable;
    }
    return value;
}

ExprNode *translate_condition(Chart *chart, Site site)
{
    Value value = translate_value(chart, xml_attribute(site.element, "cond"),
                                  xml_attribute_span(site.element, "cond"));
    return value.node ? value_as_bool(chart, value).node
                      : stand_in_query(chart, site, "cond", "bool");
}
