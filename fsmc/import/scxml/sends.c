/* <send> and <cancel>. Only a send to the machine itself is a statement of the language. */
#include "import/scxml/chart.h"

#include "syntax/number.h"

#include <string.h>

#define DIGITS "0123456789"

/* Keeps a delay's arithmetic inside 64 bits, and is beyond what any clock can count. */
#define DELAY_LIMIT_US INT64_C(100000000000000000)

typedef struct DelayUnit {
    const char *name;
    int64_t microseconds;
} DelayUnit;

/* An attribute's value, given plainly or as a string literal in its `...expr` twin. `computed` is
 * set if the twin holds anything else. */
static const char *literal_attribute(ScxmlChart *chart, const XmlElement *element, const char *name,
                                     bool *computed)
{
    const char *expression = xml_attribute(element, arena_printf(chart->arena, "%sexpr", name));
    const char *literal = ecmascript_string(chart, expression);
    *computed |= expression && !literal;
    return literal && *literal ? literal : xml_attribute(element, name);
}

static bool is_internal(ScxmlChart *chart, const XmlElement *send)
{
    bool computed = false;
    const char *target = literal_attribute(chart, send, "target", &computed);
    return target && !strcmp(target, "#_internal");
}

/* NULL unless the send gives the machine itself an event that is known now. */
static const char *own_event(ScxmlChart *chart, const XmlElement *send)
{
    bool computed = false;
    const char *event = literal_attribute(chart, send, "event", &computed);
    const char *target = literal_attribute(chart, send, "target", &computed);
    const char *type = literal_attribute(chart, send, "type", &computed);
    bool is_scxml = !type || !strcmp(type, "scxml") ||
                    !strcmp(type, "http://www.w3.org/TR/scxml/#SCXMLEventProcessor");
    return !computed && is_scxml && (!target || is_internal(chart, send)) ? event : NULL;
}

/* In microseconds, to which it is cut; -1 if the text is not a time. */
static int64_t parse_delay(const char *text)
{
    static const DelayUnit units[] = {
        {"ms", 1000}, {"s", 1000000}, {"m", 60000000}, {"h", 3600000000}, {"d", 86400000000},
    };
    size_t whole = strspn(text, DIGITS);
    const char *fraction = text + whole + (text[whole] == '.');
    size_t places = strspn(fraction, DIGITS);
    const char *suffix = fraction + places;
    int64_t unit = strspn(text, "0") == strlen(text) ? 1 : 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (!strcmp(suffix, units[i].name)) {
            unit = units[i].microseconds;
        }
    }
    if (!unit || whole + places == 0) {
        return -1;
    }
    uint64_t count = strtoull(text, NULL, 10);
    if (count > (uint64_t)(DELAY_LIMIT_US / unit)) {
        return DELAY_LIMIT_US;
    }
    /* Digit by digit from the right, which is exact where strtod would make 1.001s a little less.
     */
    int64_t part = 0;
    while (places--) {
        part = (part + (fraction[places] - '0') * unit) / 10;
    }
    return (int64_t)count * unit + part;
}

static bool is_delayed(ScxmlChart *chart, const XmlElement *send)
{
    bool computed = false;
    const char *delay = literal_attribute(chart, send, "delay", &computed);
    return computed || (delay && parse_delay(delay) != 0);
}

void survey_send(ScxmlChart *chart, ScxmlSite site)
{
    const char *id = own_event(chart, site.element);
    if (!id) {
        return;
    }
    ScxmlEvent *event = event_declare(chart, id, site.element->tag);
    if (is_internal(chart, site.element)) {
        event->is_raised = true;
    } else if (!event->first_send) {
        event->first_send = site.element;
    }
    if (!is_delayed(chart, site.element)) {
        return;
    }
    DelayedSend send = {site.element, site.state, event};
    PUSH(chart->arena, event->delayed, send);
    const char *send_id = xml_attribute(site.element, "id");
    event->several_ids |=
        !send_id || !xml_attribute_is(event->delayed.items[0].element, "id", send_id);
    if (!send_id) {
        return;
    }
    DelayedSendList *namesakes = map_get(&chart->sends_by_id, send_id);
    if (!namesakes) {
        namesakes = NEW(chart->arena, DelayedSendList);
        map_put(&chart->sends_by_id, chart->arena, send_id, namesakes);
    }
    PUSH(chart->arena, *namesakes, send);
}

static ExprNode *new_duration(ScxmlChart *chart, int64_t microseconds, Span span)
{
    chart->needs_microseconds |= microseconds % DEFAULT_CLOCK_US != 0;
    ExprNode *node = build_expression(chart->builder, NODE_DURATION, span);
    node->integer = microseconds;
    node->spelling = number_spell_duration(chart->arena, microseconds);
    return node;
}

static ExprNode *translate_delay(ScxmlChart *chart, ScxmlSite site)
{
    bool computed = false;
    const char *text = literal_attribute(chart, site.element, "delay", &computed);
    if (computed) {
        return stand_in_query(chart, site, "delayexpr", "time");
    }
    const char *attribute = xml_attribute(site.element, "delayexpr") ? "delayexpr" : "delay";
    Span span = xml_attribute_span(site.element, attribute);
    int64_t microseconds = parse_delay(text);
    if (microseconds > 0) {
        return new_duration(chart, microseconds, span);
    }
    report_error(chart->diagnostics, span,
                 "'%s' is not a delay; write a number and its unit, such as '500ms' or '1.5s'",
                 text);
    return NULL;
}

static void warn_of_losses(ScxmlChart *chart, const XmlElement *send)
{
    if (send->children.count || xml_attribute(send, "namelist")) {
        report_loss(chart->diagnostics, "event-data",
                    send->children.count ? send->children.items[0]->tag
                                         : xml_attribute_span(send, "namelist"),
                    "the event is sent without its data; declare parameters for it");
    }
    if (xml_attribute(send, "idlocation")) {
        report_loss(chart->diagnostics, "send-id", xml_attribute_span(send, "idlocation"),
                    "a send has no id to store; 'cancel' names the event instead");
    }
    if (is_internal(chart, send) && is_delayed(chart, send)) {
        report_loss(chart->diagnostics, "delayed-internal", send->tag,
                    "a delayed event cannot be internal; it is sent as any other");
    }
}

static StatementNode *call_output(ScxmlChart *chart, ScxmlEvent *event, Span span)
{
    if (!event->action) {
        const char *purpose = arena_printf(chart->arena, "The machine sends '%s'.", event->id);
        event->action = stand_in_declare(&chart->stand_ins, NULL, event->name, purpose, span);
    }
    return build_statement(chart->builder, NODE_ACTION, event->action, span);
}

void translate_outputs(ScxmlChart *chart, Item *machine)
{
    for (size_t i = 0; i < chart->events.count; i++) {
        ScxmlEvent *event = chart->events.items[i];
        if (!event_is_output(event)) {
            continue;
        }
        const Span span = event->first_send->tag;
        if (!chart->sends_as_actions) {
            report_loss(chart->diagnostics, "unhandled-send", span,
                        "no transition handles '%s', and the host does not see what the machine "
                        "sends itself",
                        event->id);
            report_note(chart->diagnostics, (Span){0},
                        "with --sends-as-actions, this calls an action that the host defines");
        } else if (event->delayed.count > 0) {
            /* Its timer still needs the event, which the machine then passes on. */
            Item *on = build_item(chart->builder, ITEM_ON, NULL, span);
            BranchNode branch = {.span = span, .effect.span = span};
            PUSH(chart->arena, branch.effect.statements, call_output(chart, event, span));
            PUSH(chart->arena, on->paths, build_path(chart->builder, event->name, span));
            PUSH(chart->arena, on->branches, branch);
            PUSH(chart->arena, machine->items, on);
        }
    }
}

StatementNode *translate_send(ScxmlChart *chart, ScxmlSite site)
{
    const XmlElement *send = site.element;
    const char *id = own_event(chart, send);
    if (!id) {
        const char *event = xml_attribute(send, "event");
        return stand_in_action(chart, send,
                               stand_in_hint(chart->arena, NULL, "send", event ? event : "event"),
                               "only a named event that the machine sends itself is carried over");
    }
    warn_of_losses(chart, send);
    ScxmlEvent *event = map_get(&chart->events_by_id, id);
    if (chart->sends_as_actions && event_is_output(event) && !is_delayed(chart, send) &&
        !is_internal(chart, send)) {
        return call_output(chart, event, send->tag);
    }
    StatementNode *statement = build_statement(chart->builder, NODE_SEND, event->name, send->tag);
    if (is_delayed(chart, send)) {
        statement->value = translate_delay(chart, site);
    } else if (is_internal(chart, send)) {
        statement->kind = NODE_RAISE;
        chart->raises++;
    } else {
        chart->sends++;
    }
    return statement;
}

const char *cancelled_id(ScxmlChart *chart, const XmlElement *cancel)
{
    bool computed = false;
    return literal_attribute(chart, cancel, "sendid", &computed);
}

void translate_cancel(ScxmlChart *chart, ScxmlSite site, BlockNode *block)
{
    const XmlElement *cancel = site.element;
    const char *id = cancelled_id(chart, cancel);
    const DelayedSendList *sends = id ? map_get(&chart->sends_by_id, id) : NULL;
    if (!sends) {
        StatementNode *call = stand_in_action(
            chart, cancel, stand_in_hint(chart->arena, NULL, "cancel", id ? id : "send"),
            "this does not name a delayed send to the machine itself");
        PUSH(chart->arena, block->statements, call);
        return;
    }
    for (size_t i = 0; i < sends->count && chart->builder->bytes++ <= SOURCE_SIZE_LIMIT; i++) {
        ScxmlEvent *event = sends->items[i].event;
        if (event->listed_in == cancel) {
            continue;
        }
        event->listed_in = cancel;
        /* A state that cancels its own send as it exits is judged with the other pending sends. */
        bool own = xml_is(cancel->parent, "onexit") && sends->items[i].state == site.state;
        if (event->several_ids && !own) {
            report_loss(chart->diagnostics, "one-timer", cancel->tag,
                        "this cancels '%s' whichever <send> started its timer", event->id);
        }
        StatementNode *statement =
            build_statement(chart->builder, NODE_CANCEL, event->name, cancel->tag);
        PUSH(chart->arena, block->statements, statement);
    }
}
