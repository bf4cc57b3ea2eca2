/* SCXML's events are any strings, matched by prefix; the language's are declared. So every event
 * that the document mentions is declared, and a descriptor becomes the list of those it matches. */
#include "import/scxml/chart.h"

#include <stdlib.h>
#include <string.h>

#define DONE_PREFIX "done.state."

typedef struct EventRange {
    size_t first;
    size_t end;
} EventRange;

ScxmlEvent *event_declare(ScxmlChart *chart, const char *id, Span span)
{
    ScxmlEvent *event = map_get(&chart->events_by_id, id);
    if (event) {
        return event;
    }
    chart->builder->parts += ITEM_PARTS;
    event = NEW(chart->arena, ScxmlEvent);
    *event = (ScxmlEvent){.id = id, .span = span};
    map_put(&chart->events_by_id, chart->arena, id, event);
    PUSH(chart->arena, chart->events, event);
    return event;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* "a.b", "a.b." and "a.b.*" all mean "a.b"; "*" means "". */
static const char *descriptor_prefix(ScxmlChart *chart, const char *descriptor)
{
    size_t length = strlen(descriptor);
    if (descriptor[length - 1] == '*' && (length == 1 || descriptor[length - 2] == '.')) {
        length--;
    }
    if (length && descriptor[length - 1] == '.') {
        length--;
    }
    return arena_copy_text(chart->arena, descriptor, length);
}

static int compare_events(const void *left, const void *right)
{
    const ScxmlEvent *a = *(ScxmlEvent *const *)left;
    const ScxmlEvent *b = *(ScxmlEvent *const *)right;
    int order = strcmp(a->id, b->id);
    return order ? order : (a->done != NULL) - (b->done != NULL);
}

static void index_events(ScxmlChart *chart)
{
    ScxmlEventList all = {0};
    for (size_t i = 0; i < chart->events.count; i++) {
        PUSH(chart->arena, all, chart->events.items[i]);
    }
    for (size_t i = 0; i < chart->states.count; i++) {
        ScxmlState *state = chart->states.items[i];
        if (!state->can_be_done) {
            continue;
        }
        ScxmlEvent *end = NEW(chart->arena, ScxmlEvent);
        end->id = arena_printf(chart->arena, DONE_PREFIX "%s", state->id ? state->id : state->name);
        end->name = state->name;
        end->done = state;
        PUSH(chart->arena, all, end);
    }
    if (all.count) {
        qsort((void *)all.items, all.count, sizeof(ScxmlEvent *), compare_events);
    }
    chart->matchable = all;
}

/* The first matchable event whose id does not sort before `prefix` followed by `suffix`. */
static size_t lower_bound(ScxmlChart *chart, const char *prefix, const char *suffix)
{
    const char *key = arena_printf(chart->arena, "%s%s", prefix, suffix);
    EventRange range = {0, chart->matchable.count};
    while (range.first < range.end) {
        size_t middle = range.first + (range.end - range.first) / 2;
        if (strcmp(chart->matchable.items[middle]->id, key) < 0) {
            range.first = middle + 1;
        } else {
            range.end = middle;
        }
    }
    return range.first;
}

static EventRange named(ScxmlChart *chart, const char *prefix)
{
    return (EventRange){lower_bound(chart, prefix, ""), lower_bound(chart, prefix, "\x01")};
}

/* "/" is the character after ".". */
static EventRange below(ScxmlChart *chart, const char *prefix)
{
    if (!*prefix) {
        return (EventRange){0, chart->matchable.count};
    }
    return (EventRange){lower_bound(chart, prefix, "."), lower_bound(chart, prefix, "/")};
}

static void declare_descriptor(ScxmlChart *chart, const char *prefix, Span span)
{
    if (map_get(&chart->events_by_id, prefix)) {
        return;
    }
    if (starts_with(prefix, DONE_PREFIX)) {
        const char *id = prefix + strlen(DONE_PREFIX);
        const ScxmlState *state = map_get(&chart->states_by_id, id);
        if (state && state->can_be_done) {
            return;
        }
        report_loss(chart->diagnostics, "never-done", span,
                    "'%s' is not a state that can be done, so only the host can send '%s'", id,
                    prefix);
    } else if (!strcmp(prefix, "error") || !strcmp(prefix, "error.execution") ||
               !strcmp(prefix, "error.communication") || starts_with(prefix, "error.platform")) {
        report_loss(chart->diagnostics, "error-event", span,
                    "a compiled machine raises no errors itself, so only the host can send '%s'",
                    prefix);
    }
    event_declare(chart, prefix, span);
}

/* A plain descriptor names an event; one with a wildcard does only if it would match no other. */
static void declare_descriptors(ScxmlChart *chart, bool wildcards)
{
    for (size_t i = 0; i < chart->transitions.count; i++) {
        const XmlElement *element = chart->transitions.items[i].element;
        const char *list = xml_attribute(element, "event");
        if (!list) {
            continue;
        }
        Span span = xml_attribute_span(element, "event");
        for (const char *descriptor; builder_has_room(chart->builder, span) &&
                                     (descriptor = xml_next_word(chart->arena, &list));) {
            chart->builder->parts++;
            const char *prefix = descriptor_prefix(chart, descriptor);
            if (!*prefix || wildcards != (strcmp(prefix, descriptor) != 0)) {
                continue;
            }
            EventRange others = wildcards ? below(chart, prefix) : (EventRange){0};
            if (others.first == others.end) {
                declare_descriptor(chart, prefix, span);
            }
        }
    }
    index_events(chart);
}

/* Each range marks only its two ends, since one descriptor may cover every event. */
static void mark_handled(ScxmlChart *chart)
{
    ptrdiff_t *opened = NEW_ARRAY(chart->arena, ptrdiff_t, chart->matchable.count + 1);
    for (size_t i = 0; i < chart->transitions.count; i++) {
        const char *list = xml_attribute(chart->transitions.items[i].element, "event");
        for (const char *descriptor; list && (descriptor = xml_next_word(chart->arena, &list));) {
            const char *prefix = descriptor_prefix(chart, descriptor);
            const EventRange ranges[] = {named(chart, prefix), below(chart, prefix)};
            for (size_t j = 0; j < COUNT_OF(ranges); j++) {
                opened[ranges[j].first]++;
                opened[ranges[j].end]--;
            }
        }
    }
    for (size_t i = 0; i < chart->matchable.count; i++) {
        opened[i + 1] += opened[i];
        chart->matchable.items[i]->is_handled = opened[i] > 0;
    }
}

void events_complete(ScxmlChart *chart)
{
    declare_descriptors(chart, false);
    declare_descriptors(chart, true);
    if (chart->diagnostics->errors) {
        return;
    }
    mark_handled(chart);
    NameScope names = {.kind = NAME_EVENT};
    ScxmlEvent **events = chart->events.items;
    for (size_t i = 0; i < chart->events.count; i++) {
        events[i]->name = name_keep(chart->arena, &names, events[i]->id);
    }
    for (size_t i = 0; i < chart->events.count; i++) {
        if (!events[i]->name) {
            events[i]->name = name_claim(chart->arena, &names, events[i]->id);
        }
    }
}

static void add_range(ScxmlChart *chart, EventRange range, const XmlElement *transition,
                      ScxmlEventList *list)
{
    for (size_t i = range.first; i < range.end; i++) {
        ScxmlEvent *event = chart->matchable.items[i];
        chart->builder->bytes++;
        if (event->listed_in != transition) {
            PUSH(chart->arena, *list, event);
        }
        event->listed_in = transition;
    }
}

ScxmlEventList events_matching(ScxmlChart *chart, const XmlElement *transition, bool *widened)
{
    ScxmlEventList matches = {0};
    const char *list = xml_attribute(transition, "event");
    const char *descriptor = NULL;
    while ((descriptor = xml_next_word(chart->arena, &list)) &&
           builder_has_room(chart->builder, transition->tag)) {
        const char *prefix = descriptor_prefix(chart, descriptor);
        EventRange longer = below(chart, prefix);
        add_range(chart, named(chart, prefix), transition, &matches);
        add_range(chart, longer, transition, &matches);
        *widened |= longer.first < longer.end || strcmp(prefix, descriptor) != 0;
    }
    return matches;
}
