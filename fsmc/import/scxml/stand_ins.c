/* Stand-ins for the elements and attributes that cannot be carried over, each with a warning. */
#include "import/scxml/chart.h"

#include <string.h>

/* The element as it was written, after the indentation of its first line. */
static const char *markup(ScxmlChart *chart, const XmlElement *element)
{
    bool is_code = xml_is(element, "script") && element->text && !element->attributes.count;
    return is_code ? element->text : span_text(chart->arena, element->span);
}

StatementNode *stand_in_action(ScxmlChart *chart, const XmlElement *element, const char *hint,
                               const char *reason)
{
    const char *name =
        stand_in_declare_once(&chart->stand_ins, NULL, hint, markup(chart, element), element->tag);
    report_loss(chart->diagnostics, "stand-in", element->tag,
                "%s; the action '%s' stands in for it", reason, name);
    return build_statement(chart->builder, NODE_ACTION, name, element->tag);
}

ExprNode *stand_in_query(ScxmlChart *chart, ScxmlSite site, const char *attribute, const char *type)
{
    const char *text = xml_attribute(site.element, attribute);
    Span span = xml_attribute_span(site.element, attribute);
    const char *noun = strcmp(type, "bool") == 0 ? "condition" : "delay";
    const char *name = stand_in_declare_once(
        &chart->stand_ins, type, stand_in_hint(chart->arena, text, site.state->name, noun), text,
        span);
    report_loss(chart->diagnostics, "stand-in", span,
                "this %s cannot be carried over; the query '%s' stands in for it", noun, name);
    return build_call(chart->builder, name, span);
}

void stand_in_invoke(ScxmlChart *chart, ScxmlSite site, StatementNode **begin, StatementNode **end)
{
    const XmlElement *invoke = site.element;
    const char *id = xml_attribute(invoke, "id");
    const char *noun = id ? id : site.state->name;
    const char *first =
        stand_in_declare(&chart->stand_ins, NULL, stand_in_hint(chart->arena, NULL, "invoke", noun),
                         markup(chart, invoke), invoke->tag);
    const char *purpose = arena_printf(chart->arena, "Ends what %s() began.", first);
    const char *last =
        stand_in_declare(&chart->stand_ins, NULL, stand_in_hint(chart->arena, NULL, "cancel", noun),
                         purpose, invoke->tag);
    report_loss(chart->diagnostics, "stand-in", invoke->tag,
                "<invoke> cannot be carried over; the actions '%s' and '%s' stand in for it", first,
                last);
    *begin = build_statement(chart->builder, NODE_ACTION, first, invoke->tag);
    *end = build_statement(chart->builder, NODE_ACTION, last, invoke->tag);
}
