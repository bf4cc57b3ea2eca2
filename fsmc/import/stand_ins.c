/* Actions and queries that the host defines in place of what cannot be carried over. Each keeps the
 * original text as its `///` comment, which reaches the generated header. */
#include "import/chart.h"

#include <string.h>

/* Hints come from the document, where a name may be any length. */
enum { HINT_LENGTH_LIMIT = 40 };

const char *stand_in_hint(Chart *chart, const char *code, const char *owner, const char *noun)
{
    code = code ? code + strspn(code, XML_BLANKS) : "";
    size_t length = name_word_length(code);
    const char *rest = code + length;
    if (length && !strncmp(rest, "()", 2) && !rest[2 + strspn(rest + 2, ";" XML_BLANKS)]) {
        return arena_copy_text(chart->arena, code, length);
    }
    return arena_printf(chart->arena, "%.*s %.*s", HINT_LENGTH_LIMIT, owner ? owner : "",
                        HINT_LENGTH_LIMIT, noun);
}

static Item *declare(Chart *chart, ItemKind kind, const char *hint, const char *text, Span span)
{
    Item *item = chart_item(chart, kind, name_claim(chart->arena, &chart->functions, hint), span);
    size_t depth = chart->depth;
    chart->depth = 1;
    item->doc = chart_comment(chart, text);
    chart->depth = depth;
    PUSH(chart->arena, chart->stand_ins, item);
    return item;
}

/* `type` is NULL for an action. */
static const char *declare_once(Chart *chart, const char *type, const char *hint, const char *text,
                                Span span)
{
    const char *key = arena_printf(chart->arena, "%s:%s", type ? type : "", text);
    Item *item = map_get(&chart->stand_ins_by_text, key);
    if (!item) {
        item = declare(chart, type ? ITEM_QUERY : ITEM_ACTION, hint, text, span);
        item->result = (Name){type, span};
        map_put(&chart->stand_ins_by_text, chart->arena, key, item);
    }
    return item->name.text;
}

/* The element as it was written, after the indentation of its first line. */
static const char *markup(Chart *chart, const Element *element)
{
    bool is_code = xml_is(element, "script") && element->text && !element->attributes.count;
    return is_code ? element->text : span_text(chart->arena, element->span);
}

StatementNode *stand_in_action(Chart *chart, const Element *element, const char *hint,
                               const char *reason)
{
    const char *name = declare_once(chart, NULL, hint, markup(chart, element), element->tag);
    report_warning(chart->diagnostics, NULL, element->tag, "%s; the action '%s' stands in for it",
                   reason, name);
    return chart_statement(chart, NODE_ACTION, name, element->tag);
}

ExprNode *stand_in_query(Chart *chart, Site site, const char *attribute, const char *type)
{
    const char *text = xml_attribute(site.element, attribute);
    Span span = xml_attribute_span(site.element, attribute);
    const char *noun = strcmp(type, "bool") == 0 ? "condition" : "delay";
    const char *name =
        declare_once(chart, type, stand_in_hint(chart, text, site.state->name, noun), text, span);
    report_warning(chart->diagnostics, NULL, span,
                   "this %s cannot be carried over; the query '%s' stands in for it", noun, name);
    return chart_call(chart, name, span);
}

void stand_in_invoke(Chart *chart, Site site, StatementNode **begin, StatementNode **end)
{
    const Element *invoke = site.element;
    const char *id = xml_attribute(invoke, "id");
    const char *noun = id ? id : site.state->name;
    const char *first = declare(chart, ITEM_ACTION, stand_in_hint(chart, NULL, "invoke", noun),
                                markup(chart, invoke), invoke->tag)
                            ->name.text;
    const char *purpose = arena_printf(chart->arena, "Ends what %s() began.", first);
    const char *last = declare(chart, ITEM_ACTION, stand_in_hint(chart, NULL, "cancel", noun),
                               purpose, invoke->tag)
                           ->name.text;
    report_warning(chart->diagnostics, NULL, invoke->tag,
                   "<invoke> cannot be carried over; the actions '%s' and '%s' stand in for it",
                   first, last);
    *begin = chart_statement(chart, NODE_ACTION, first, invoke->tag);
    *end = chart_statement(chart, NODE_ACTION, last, invoke->tag);
}
