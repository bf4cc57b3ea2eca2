/* <data> and <assign>. A var has the type of its initial value for good. */
#include "import/scxml/chart.h"

#include <string.h>

/* The `expr` of a <data> or <assign>, or else its content; NULL if it has neither. */
static const char *value_text(const XmlElement *element)
{
    const char *text = xml_attribute(element, "expr");
    return text ? text : element->text;
}

static bool holds_markup(const XmlElement *element)
{
    return element->children.count || element->foreign_children.count;
}

static EcmaValue element_value(ScxmlChart *chart, const XmlElement *element)
{
    const char *text = value_text(element);
    if (!text || (text == element->text && holds_markup(element))) {
        return (EcmaValue){ECMA_NONE, NULL};
    }
    return translate_value(chart, text, xml_attribute_span(element, "expr"));
}

static bool is_constant(const ExprNode *node)
{
    bool constant = node->kind != NODE_PATH;
    for (size_t i = 0; constant && i < node->operands.count; i++) {
        constant = is_constant(node->operands.items[i]);
    }
    return constant;
}

/* NULL if no type holds the value. */
static const char *type_name(EcmaValue value)
{
    if (value.type != ECMA_INTEGER) {
        return value.type == ECMA_BOOL ? "bool" : value.type == ECMA_FLOAT ? "f32" : NULL;
    }
    bool negative = value.node->op == OPERATOR_NEGATE;
    int64_t size = negative ? value.node->operands.items[0]->integer : value.node->integer;
    if (size - negative <= INT32_MAX) {
        return "i32";
    }
    return !negative && size <= UINT32_MAX ? "u32" : NULL;
}

static bool has_no_value(const XmlElement *element)
{
    const char *text = value_text(element);
    if (text) {
        return !strcmp(text, "undefined") || !strcmp(text, "null");
    }
    return !holds_markup(element) && !xml_attribute(element, "src");
}

static void warn_of_late_binding(ScxmlChart *chart, const XmlElement *element)
{
    const XmlElement *root = chart->states.items[0]->element;
    if (xml_attribute_is(root, "binding", "late") && element->parent->parent != root) {
        report_loss(chart->diagnostics, "late-binding", element->tag,
                    "late binding is not carried over: '%s' has its value from the start",
                    xml_attribute(element, "id"));
    }
}

static void declare_var(ScxmlChart *chart, ScxmlData *data, Item *machine, BlockNode *start)
{
    const XmlElement *element = data->element;
    data->untyped = has_no_value(element);
    EcmaValue value =
        data->untyped ? (EcmaValue){ECMA_INTEGER, build_integer(chart->builder, 0, element->tag)}
                      : element_value(chart, element);
    const char *type = type_name(value);
    if (!type) {
        StatementNode *call =
            stand_in_action(chart, element, stand_in_hint(chart->arena, NULL, "init", data->name),
                            "only a bool or a 32-bit number can be a var");
        PUSH(chart->arena, start->statements, call);
        return;
    }
    data->type = value.type;
    warn_of_late_binding(chart, element);
    Item *item = build_named_item(chart->builder, ITEM_VAR, data->name, data->id, element->tag);
    SlotNode slot = {.name = item->name, .type = {type, element->tag}, .span = element->tag};
    item->comment = build_comment(chart->builder, element->comment);
    PUSH(chart->arena, item->slots, slot);
    PUSH(chart->arena, machine->items, item);
    if (is_constant(value.node)) {
        item->value = data->untyped ? NULL : value.node;
        return;
    }
    StatementNode *assignment =
        build_statement(chart->builder, NODE_ASSIGN, data->name, element->tag);
    assignment->value = value.node;
    PUSH(chart->arena, start->statements, assignment);
}

void declare_data(ScxmlChart *chart, Item *machine, BlockNode *start)
{
    for (size_t i = 0; i < chart->data.count &&
                       builder_has_room(chart->builder, chart->data.items[i]->element->tag);
         i++) {
        declare_var(chart, chart->data.items[i], machine, start);
    }
}

void check_undefined_data(ScxmlChart *chart)
{
    for (size_t i = 0; i < chart->data.count; i++) {
        const ScxmlData *data = chart->data.items[i];
        if (data->untyped && data->is_read) {
            report_loss(
                chart->diagnostics, "no-value", data->element->tag,
                "'%s' starts at 0 here, but in SCXML it has no value, and does not equal 0, "
                "until it is assigned",
                data->id);
            report_note(chart->diagnostics, (Span){0}, "give it a first value, such as expr=\"0\"");
        }
    }
}

/* What to store in the var for this value; NULL if it cannot hold it. */
static ExprNode *stored_value(ScxmlChart *chart, const ScxmlData *data, EcmaValue value)
{
    if (data->type == ECMA_BOOL) {
        return value.type == ECMA_BOOL ? value.node : NULL;
    }
    if (value.type == ECMA_BOOL && !data->untyped) {
        return NULL;
    }
    value = value_as_number(chart, value);
    if (value.type != ECMA_FLOAT || data->type == ECMA_FLOAT) {
        return value.node;
    }
    Span span = value.node->span;
    report_loss(chart->diagnostics, "rounding", span,
                "'%s' is an integer, so this value is rounded", data->id);
    report_note(chart->diagnostics, data->element->tag,
                "give it a value with a decimal point to keep fractions");
    ExprNode *call = build_call(chart->builder, "round", span);
    builder_add_operand(chart->builder, call, value.node);
    return call;
}

/* Writes `n = n + 1` as `n += 1`. */
static void shorten(StatementNode *assignment, const char *name)
{
    const ExprNode *value = assignment->value;
    if (value->op != OPERATOR_ADD && value->op != OPERATOR_SUBTRACT &&
        value->op != OPERATOR_MULTIPLY) {
        return;
    }
    const ExprNode *left = value->operands.items[0];
    if (left->kind == NODE_PATH && !strcmp(left->path.names.items[0].text, name)) {
        assignment->op = value->op;
        assignment->value = value->operands.items[1];
    }
}

StatementNode *translate_assign(ScxmlChart *chart, ScxmlSite site)
{
    const XmlElement *element = site.element;
    const char *location = xml_attribute(element, "location");
    const ScxmlData *data = map_get(&chart->data_by_id, location);
    bool is_var = data && data->type != ECMA_NONE;
    ExprNode *value = is_var ? stored_value(chart, data, element_value(chart, element)) : NULL;
    if (!value) {
        return stand_in_action(chart, element, stand_in_hint(chart->arena, NULL, "set", location),
                               is_var ? "this value cannot be carried over"
                                      : "this location is not a var");
    }
    StatementNode *assignment =
        build_statement(chart->builder, NODE_ASSIGN, data->name, element->tag);
    assignment->value = value;
    shorten(assignment, data->name);
    return assignment;
}
