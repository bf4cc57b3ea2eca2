/* Types a parsed ECMAScript expression and writes out the conversions that ECMAScript makes
 * silently. The result shares nothing with the parsed tree, which is freed. Whatever would mean
 * something else in the language is ECMA_NONE. */
#include "import/scxml/chart.h"

#include <string.h>

typedef struct EcmaTranslation {
    ScxmlChart *chart;
    Span span;
    bool strict;
} EcmaTranslation;

static const EcmaValue untranslatable = {ECMA_NONE, NULL};

static bool is_number(EcmaValue value)
{
    return value.type == ECMA_INTEGER || value.type == ECMA_FLOAT;
}

static EcmaType wider(EcmaValue left, EcmaValue right)
{
    return left.type == ECMA_FLOAT ? ECMA_FLOAT : right.type;
}

static ExprNode *compare_with_zero(ScxmlChart *chart, Operator op, ExprNode *node)
{
    return build_operation(chart->builder, op, node, build_integer(chart->builder, 0, node->span));
}

static EcmaValue value_as_bool(ScxmlChart *chart, EcmaValue value)
{
    if (!value.node) {
        return untranslatable;
    }
    if (is_number(value)) {
        value.node = compare_with_zero(chart, OPERATOR_NOT_EQUAL, value.node);
    }
    return (EcmaValue){ECMA_BOOL, value.node};
}

EcmaValue value_as_number(ScxmlChart *chart, EcmaValue value)
{
    if (value.type != ECMA_BOOL) {
        return is_number(value) ? value : untranslatable;
    }
    Span span = value.node->span;
    if (value.node->kind == NODE_BOOL) {
        return (EcmaValue){ECMA_INTEGER, build_integer(chart->builder, value.node->integer, span)};
    }
    return (EcmaValue){ECMA_INTEGER, build_conditional(chart->builder, value.node,
                                                       build_integer(chart->builder, 1, span),
                                                       build_integer(chart->builder, 0, span))};
}

static ExprNode *new_whole_float(ScxmlChart *chart, int64_t value, Span span)
{
    ExprNode *node = build_integer(chart->builder, value, span);
    node->kind = NODE_FLOAT;
    node->real = (float)value;
    node->spelling = arena_printf(chart->arena, "%s.0", node->spelling);
    return node;
}

static EcmaValue translate(const EcmaTranslation *translation, const ExprNode *node);

static EcmaValue translate_number(const EcmaTranslation *translation, const ExprNode *node)
{
    return value_as_number(translation->chart, translate(translation, node));
}

static EcmaValue translate_literal(const EcmaTranslation *translation, const ExprNode *node,
                                   EcmaType type)
{
    ExprNode *copy = build_expression(translation->chart->builder, node->kind, translation->span);
    copy->spelling =
        arena_copy_text(translation->chart->arena, node->spelling, strlen(node->spelling));
    translation->chart->builder->bytes += strlen(node->spelling);
    copy->integer = node->integer;
    copy->real = node->real;
    return (EcmaValue){type, copy};
}

static void *find(const Map *map, const ExprNode *node)
{
    return node->kind == NODE_PATH ? map_get(map, node->path.names.items[0].text) : NULL;
}

static EcmaValue translate_name(const EcmaTranslation *translation, const ExprNode *node)
{
    ScxmlData *data = find(&translation->chart->data_by_id, node);
    if (!data || data->type == ECMA_NONE) {
        return untranslatable;
    }
    data->is_read = true;
    return (EcmaValue){data->type,
                       build_reference(translation->chart->builder, data->name, translation->span)};
}

static EcmaValue translate_in(const EcmaTranslation *translation, const ExprNode *argument)
{
    ScxmlChart *chart = translation->chart;
    const ScxmlState *state = find(&chart->states_by_id, argument);
    if (!state) {
        return untranslatable;
    }
    if (chart_is_history(state)) {
        return (EcmaValue){ECMA_BOOL, build_bool(chart->builder, false, translation->span)};
    }
    ExprNode *call = build_call(chart->builder, "active", translation->span);
    builder_add_operand(
        chart->builder, call,
        build_reference(translation->chart->builder, state->name, translation->span));
    return (EcmaValue){ECMA_BOOL, call};
}

static EcmaValue translate_call(const EcmaTranslation *translation, const ExprNode *node)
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

    ScxmlChart *chart = translation->chart;
    const char *builtin = arena_printf(chart->arena, "%s", name + strlen("Math."));
    EcmaValue call = {ECMA_INTEGER, build_call(chart->builder, builtin, translation->span)};
    for (size_t i = 0; i < count; i++) {
        EcmaValue argument = translate_number(translation, node->operands.items[i]);
        if (!argument.node) {
            return untranslatable;
        }
        call.type = wider(call, argument);
        builder_add_operand(chart->builder, call.node, argument.node);
    }
    return call;
}

static EcmaValue translate_unary(const EcmaTranslation *translation, const ExprNode *node)
{
    ScxmlChart *chart = translation->chart;
    EcmaValue operand = translate(translation, node->operands.items[0]);
    if (node->op == OPERATOR_NEGATE) {
        operand = value_as_number(chart, operand);
    }
    if (!operand.node) {
        return untranslatable;
    }
    if (node->op == OPERATOR_NOT && is_number(operand)) {
        return (EcmaValue){ECMA_BOOL, compare_with_zero(chart, OPERATOR_EQUAL, operand.node)};
    }
    return (EcmaValue){node->op == OPERATOR_NOT ? ECMA_BOOL : operand.type,
                       build_operation(chart->builder, node->op, operand.node, NULL)};
}

static EcmaValue translate_logic(ScxmlChart *chart, Operator op, EcmaValue left, EcmaValue right)
{
    bool bools = left.type == ECMA_BOOL && right.type == ECMA_BOOL;
    return (EcmaValue){bools ? ECMA_BOOL : ECMA_TRUTH,
                       build_operation(chart->builder, op, value_as_bool(chart, left).node,
                                       value_as_bool(chart, right).node)};
}

/* ECMAScript divides integers exactly, so one of them has to become a float. */
static EcmaValue translate_division(ScxmlChart *chart, EcmaValue left, EcmaValue right)
{
    Span span = left.node->span;
    if (wider(left, right) == ECMA_INTEGER && right.node->kind == NODE_INTEGER) {
        right.node = new_whole_float(chart, right.node->integer, span);
    } else if (wider(left, right) == ECMA_INTEGER) {
        left.node = build_operation(chart->builder, OPERATOR_MULTIPLY, left.node,
                                    new_whole_float(chart, 1, span));
    }
    return (EcmaValue){ECMA_FLOAT,
                       build_operation(chart->builder, OPERATOR_DIVIDE, left.node, right.node)};
}

static EcmaValue translate_arithmetic(ScxmlChart *chart, Operator op, EcmaValue left,
                                      EcmaValue right)
{
    left = value_as_number(chart, left);
    right = value_as_number(chart, right);
    if (!left.node || !right.node) {
        return untranslatable;
    }
    if (op == OPERATOR_DIVIDE) {
        return translate_division(chart, left, right);
    }
    EcmaValue result = {wider(left, right),
                        build_operation(chart->builder, op, left.node, right.node)};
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
        return (EcmaValue){ECMA_BOOL, result.node};
    case OPERATOR_REMAINDER:
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
    case OPERATOR_BIT_AND:
    case OPERATOR_BIT_XOR:
    case OPERATOR_BIT_OR:
        return result.type == ECMA_INTEGER ? result : untranslatable;
    case OPERATOR_NONE:
    case OPERATOR_NEGATE:
    case OPERATOR_NOT:
    case OPERATOR_COMPLEMENT:
    case OPERATOR_DIVIDE:
    case OPERATOR_AND:
    case OPERATOR_OR:
        break;
    }
    UNREACHABLE();
}

static bool is_untyped(const EcmaTranslation *translation, const ExprNode *node)
{
    const ScxmlData *data = find(&translation->chart->data_by_id, node);
    return data && data->untyped;
}

static EcmaValue translate_binary(const EcmaTranslation *translation, const ExprNode *node)
{
    ScxmlChart *chart = translation->chart;
    ExprNode *const *operands = node->operands.items;
    EcmaValue left = translate(translation, operands[0]);
    EcmaValue right = translate(translation, operands[1]);
    if (!left.node || !right.node) {
        return untranslatable;
    }
    if (node->op == OPERATOR_AND || node->op == OPERATOR_OR) {
        return translate_logic(chart, node->op, left, right);
    }
    if (node->op == OPERATOR_EQUAL || node->op == OPERATOR_NOT_EQUAL) {
        if (left.type == ECMA_BOOL && right.type == ECMA_BOOL) {
            return (EcmaValue){ECMA_BOOL,
                               build_operation(chart->builder, node->op, left.node, right.node)};
        }
        /* === never equates a bool with a number, but an untyped var keeps its bools as 0 and 1. */
        if (translation->strict && is_number(left) != is_number(right) &&
            !is_untyped(translation, operands[0]) && !is_untyped(translation, operands[1])) {
            return untranslatable;
        }
    }
    return translate_arithmetic(chart, node->op, left, right);
}

static EcmaValue translate_conditional(const EcmaTranslation *translation, const ExprNode *node)
{
    ScxmlChart *chart = translation->chart;
    EcmaValue condition = value_as_bool(chart, translate(translation, node->operands.items[0]));
    EcmaValue then = translate(translation, node->operands.items[1]);
    EcmaValue otherwise = translate(translation, node->operands.items[2]);
    bool alike = then.type == otherwise.type || (is_number(then) && is_number(otherwise));
    if (!condition.node || !then.node || !alike) {
        return untranslatable;
    }
    return (EcmaValue){wider(then, otherwise), build_conditional(chart->builder, condition.node,
                                                                 then.node, otherwise.node)};
}

static EcmaValue translate(const EcmaTranslation *translation, const ExprNode *node)
{
    switch (node->kind) {
    case NODE_BOOL:
        return translate_literal(translation, node, ECMA_BOOL);
    case NODE_INTEGER:
        return translate_literal(translation, node, ECMA_INTEGER);
    case NODE_FLOAT:
        return translate_literal(translation, node, ECMA_FLOAT);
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
    case NODE_DURATION:
        return untranslatable;
    }
    UNREACHABLE();
}

/* In XPath `a-b` is one name, and `a` is an element rather than the data. */
static bool means_the_same_in_xpath(const ExprNode *node)
{
    if (node->kind == NODE_UNARY && node->op == OPERATOR_NEGATE) {
        node = node->operands.items[0];
    }
    return node->kind == NODE_INTEGER || node->kind == NODE_FLOAT ||
           (node->kind == NODE_CALL && strcmp(node->path.names.items[0].text, "In") == 0);
}

EcmaValue translate_value(ScxmlChart *chart, const char *text, Span span)
{
    EcmaTranslation translation = {chart, span, false};
    Arena scratch = {0};
    const ExprNode *node = ecmascript_parse(&scratch, text, &translation.strict);
    const bool is_understood = node && (!chart->is_xpath || means_the_same_in_xpath(node));
    EcmaValue value = is_understood ? translate(&translation, node) : untranslatable;
    arena_free(&scratch);
    /* Printing adds parentheses and callers add conversions, and the parser counts both. */
    if (!value.node || value.node->depth > NESTING_LIMIT / 2) {
        return untranslatable;
    }
    return value;
}

ExprNode *translate_condition(ScxmlChart *chart, ScxmlSite site)
{
    EcmaValue value = translate_value(chart, xml_attribute(site.element, "cond"),
                                      xml_attribute_span(site.element, "cond"));
    return value.node ? value_as_bool(chart, value).node
                      : stand_in_query(chart, site, "cond", "bool");
}
