/* <data> and <assign>. A var has the type of its initial value for good. */
#include "import/chart.h"

#include <string.h>

/* The `expr` of a <data> or <assign>, or else its content; NULL if it has neither. */
static const char *value_text(const Element *element)
{
    const char *text = xml_attribute(element, "expr");
    return text ? text : element->text;
}

static bool holds_markup(const Element *element)
{
    return element->children.count || element->foreign.source;
}

static Value element_value(Chart *chart, const Element *element)
{
    const char *text = value_text(element);
    if (!text || (text == element->text && holds_markup(element))) {
        return (Value){VALUE_NONE, NULL};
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
static const char *type_name(Value value)
{
    if (value.type != VALUE_INTEGER) {
        return value.type == VALUE_BOOL ? "bool" : value.type == VALUE_FLOAT ? "f32" : NULL;
    }
    bool negative = value.node->op == OPERATOR_NEGATE;
    int64_t size = negative ? value.node->operands.items[0]->integer : value.node->integer;
    if (size - negative <= INT32_MAX) {
        return "i32";
    }
    return !negative && size <= UINT32_MAX ? "u32" : NULL;
}

static bool has_no_value(const Element *element)
{
    const char *text = value_text(element);
    if (text) {
        return !strcmp(text, "undefined") || !strcmp(text, "null");
    }
    return !holds_markup(element) && !xml_attribute(element, "src");
}

static void warn_of_late_binding(Chart *chart, const Element *element)
{
    const Element *root = chart->states.items[0]->element;
    if (xml_attribute_is(root, "binding", "late") && element->parent->parent != root) {
        report_warning(chart->diagnostics, NULL, element->tag,
                       "late binding is not carried over: '%s' has its value from the start",
                       xml_attribute(element, "id"));
    }
}

static void declare_var(Chart *chart, ChartData *data, Item *machine, BlockNode *start)
{
    const Element *element = data->element;
    data->untyped = has_no_value(element);
    Value value = data->untyped ? (Value){VALUE_INTEGER, chart_integer(chart, 0, element->tag)}
                                : element_value(chart, element);
    const char *type = type_name(value);
    if (!type) {
        StatementNode *call =
            stand_in_action(chart, element, stand_in_hint(chart, NULL, "init", data->name),
                            "only a bool or a 32-bit number can be a var");
        PUSH(chart->arena, start->statements, call);
        return;
    }
    data->type = value.type;
    warn_of_late_binding(chart, element);
    Item *item = chart_named_item(chart, ITEM_VAR, data->name, data->id, element->tag);
    SlotNode slot = {.name = item->name, .type = {type, element->tag}, .span = element->tag};
    item->comment = chart_comment(chart, element->comment);
    PUSH(chart->arena, item->slots, slot);
    PUSH(chart->arena, machine->items, item);
    if (is_constant(value.node)) {
        item->value = data->untyped ? NULL : value.node;
        return;
    }
    StatementNode *assignment = chart_statement(chart, NODE_ASSIGN, data->name, element->tag);
    assignment->value = value.node;
    PUSH(chart->arena, start->statements, assignment);
}

void declare_data(Chart *chart, Item *machine, BlockNode *start)
{
    for (size_t i = 0;
         i < chart->data.count && chart_has_room(chart, chart->data.items[i]->element->tag); i++) {
        declare_var(chart, chart->data.items[i], machine, start);
    }
}

/* What to store in the var for this value; NULL if it cannot hold it. */
static ExprNode *stored_value(Chart *chart, const ChartData *data, Value value)
{
    if (data->type == VALUE_BOOL) {
        return value.type == VALUE_BOOL ? value.node : NULL;
    }
    if (value.type == VALUE_BOOL && !data->untyped) {
        return NULL;
    }
    value = value_as_number(chart, value);
    if (value.type != VALUE_FLOAT || data->type == VALUE_FLOAT) {
        return value.node;
    }
    Span span = value.node->span;
    report_warning(chart->diagnostics, NULL, span, "'%s' is an integer, so this value is rounded",
                   data->id);
    report_note(chart->diagnostics, data->element->tag,
                "give it a value with a decimal point to keep fractions");
    ExprNode *call = chart_call(chart, "round", span);
    chart_add_operand(chart, call, value.node);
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

StatementNode *translate_assign(Chart *chart, Site site)
{
    const Element *element = site.element;
    const char *location = xml_attribute(element, "location");
    const ChartData *data = map_get(&chart->data_by_id, location);
    bool is_var = data && data->type != VALUE_NONE;
    ExprNode *value = is_var ? stored_value(chart, data, element_value(chart, element)) : NULL;
    if (!value) {
        return stand_in_action(chart, element, stand_in_hint(chart, NULL, "set", location),
                               is_var ? "this value cannot be carried over"
                                      : "this location is not a var");
    }
    StatementNode *assignment = chart_statement(chart, NODE_ASSIGN, data->name, element->tag);
    assignment->value = value;
    shorten(assignment, data->name);
    return assignment;
}
