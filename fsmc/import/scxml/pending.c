/* SCXML can have any number of sends of one event pending; the language has one timer for each
 * event, which a send restarts and any cancel stops. This finds where that may show. It errs
 * towards warning, and is silent for the two shapes that are safe: a lone send that runs at most
 * once, and sends that never outlive their states, in states that are never active together. */
#include "import/scxml/chart.h"

#include <string.h>

typedef struct PendingFacts {
    int loops;           /* how many backward transitions pass over it */
    const char *way_out; /* the `event` of every transition that can leave it; NULL if none can */
    bool several_ways_out;
    Map cancelled_on_exit;
} PendingFacts;

/* The innermost state that is, or holds, both. */
static const ScxmlState *common_state(const ScxmlState *a, const ScxmlState *b)
{
    while (a != b && !chart_contains(a, b)) {
        a = a->parent;
    }
    return a;
}

static const ScxmlState *child_towards(const ScxmlState *outer, const ScxmlState *inner)
{
    while (inner->parent != outer) {
        inner = inner->parent;
    }
    return inner;
}

/* Going round a loop takes a step back in document order that passes over all of its states. Only
 * the two ends are marked here; gather_facts sums the marks. */
static void mark_loop(PendingFacts *facts, const ScxmlState *source, const ScxmlState *target)
{
    const ScxmlState *common = common_state(source, target);
    const ScxmlState *first = common;
    const ScxmlState *last = common;
    if (common == source || common == target || xml_is(common->element, "parallel")) {
        while (first->parent && xml_is(first->parent->element, "parallel")) {
            first = last = first->parent;
        }
    } else {
        first = child_towards(common, target);
        last = child_towards(common, source);
    }
    if (first->order <= last->order) {
        facts[first->order].loops++;
        facts[last->last + 1].loops--;
    }
}

static void add_way_out(PendingFacts *facts, const char *event)
{
    facts->several_ways_out |= !event || (facts->way_out && strcmp(facts->way_out, event) != 0);
    facts->way_out = event;
}

static void note_transition(ScxmlChart *chart, PendingFacts *facts, ScxmlSite site)
{
    const char *targets = xml_attribute(site.element, "target");
    if (!targets || site.element->parent != site.state->element || chart_is_history(site.state)) {
        return;
    }
    add_way_out(&facts[site.state->order], xml_attribute(site.element, "event"));
    for (const char *id; (id = xml_next_word(chart->arena, &targets));) {
        mark_loop(facts, site.state, map_get(&chart->states_by_id, id));
    }
}

static PendingFacts *gather_facts(ScxmlChart *chart)
{
    PendingFacts *facts = NEW_ARRAY(chart->arena, PendingFacts, chart->states.count + 1);
    for (size_t i = 0; i < chart->transitions.count; i++) {
        note_transition(chart, facts, chart->transitions.items[i]);
    }
    for (size_t i = 0; i < chart->cancels.count; i++) {
        ScxmlSite site = chart->cancels.items[i];
        const char *id = cancelled_id(chart, site.element);
        if (id && xml_is(site.element->parent, "onexit")) {
            map_put(&facts[site.state->order].cancelled_on_exit, chart->arena, id, facts);
        }
    }
    for (size_t i = 1; i < chart->states.count; i++) {
        const ScxmlState *parent = chart->states.items[i]->parent;
        const PendingFacts *outer = &facts[parent->order];
        facts[i].loops += facts[i - 1].loops;
        facts[i].several_ways_out |= outer->several_ways_out || xml_is(parent->element, "parallel");
        if (outer->way_out) {
            add_way_out(&facts[i], outer->way_out);
        }
    }
    return facts;
}

/* The <onentry>, <onexit> or <transition> that holds the send. */
static const XmlElement *handler_of(const DelayedSend *send)
{
    const XmlElement *element = send->element->parent;
    while (xml_is(element, "if")) {
        element = element->parent;
    }
    return element;
}

static bool may_repeat(const PendingFacts *facts, const DelayedSend *send)
{
    const XmlElement *handler = handler_of(send);
    bool stays = xml_is(handler, "transition") && !xml_attribute(handler, "target");
    return stays || facts[send->state->order].loops > 0;
}

/* It starts on entry, and the state either cancels it on exit or is left by nothing else. */
static bool ends_with_its_state(const PendingFacts *facts, const DelayedSend *send)
{
    const PendingFacts *own = &facts[send->state->order];
    const char *id = xml_attribute(send->element, "id");
    bool awaited = !send->state->children.count && !own->several_ways_out &&
                   (!own->way_out || !strcmp(own->way_out, send->event->id));
    return xml_is(handler_of(send), "onentry") &&
           (awaited || (id && map_get(&own->cancelled_on_exit, id)));
}

static bool are_exclusive(const ScxmlState *a, const ScxmlState *b)
{
    const ScxmlState *common = common_state(a, b);
    return common != a && common != b && !xml_is(common->element, "parallel");
}

static void report_overlap(ScxmlChart *chart, const DelayedSend *send, const DelayedSend *other)
{
    report_loss(chart->diagnostics, "one-timer", send->element->tag,
                "'%s' may still be pending here: SCXML would deliver both, but an event has one "
                "timer, which this restarts",
                send->event->id);
    if (other) {
        report_note(chart->diagnostics, other->element->tag, "it is also sent here");
    }
}

/* Sends are in document order, so two that can overlap have neighbours that can. */
static void check_event(ScxmlChart *chart, const PendingFacts *facts, DelayedSendList sends)
{
    if (sends.count == 1 && may_repeat(facts, sends.items) &&
        !ends_with_its_state(facts, sends.items)) {
        report_overlap(chart, sends.items, NULL);
    }
    for (size_t i = 1; i < sends.count; i++) {
        const DelayedSend *earlier = &sends.items[i - 1];
        const DelayedSend *later = &sends.items[i];
        if (!ends_with_its_state(facts, earlier) || !ends_with_its_state(facts, later) ||
            !are_exclusive(earlier->state, later->state)) {
            report_overlap(chart, later, earlier);
            return;
        }
    }
}

void check_pending_sends(ScxmlChart *chart)
{
    const PendingFacts *facts = gather_facts(chart);
    for (size_t i = 0; i < chart->events.count; i++) {
        check_event(chart, facts, chart->events.items[i]->delayed);
    }
}
