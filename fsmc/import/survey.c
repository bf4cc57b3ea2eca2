/* The first pass: lists the document's states, data and events, and gives each its name. */
#include "import/chart.h"

bool chart_contains(const ChartState *outer, const ChartState *inner)
{
    return outer->order < inner->order && inner->order <= outer->last;
}

bool chart_is_history(const ChartState *state)
{
    return xml_is(state->element, "history");
}

static void report_duplicate(Chart *chart, const Element *element, const Element *first)
{
    report_error(chart->diagnostics, xml_attribute_span(element, "id"), "the id '%s' is used twice",
                 xml_attribute(element, "id"));
    report_note(chart->diagnostics, xml_attribute_span(first, "id"), "its first use is here");
}

static void survey_data(Chart *chart, const Element *element)
{
    chart->parts += ITEM_PARTS;
    ChartData *data = NEW(chart->arena, ChartData);
    *data = (ChartData){.element = element, .id = xml_attribute(element, "id")};
    const ChartData *first = map_get(&chart->data_by_id, data->id);
    if (first) {
        report_duplicate(chart, element, first->element);
        return;
    }
    map_put(&chart->data_by_id, chart->arena, data->id, data);
    PUSH(chart->arena, chart->data, data);
}

static bool can_be_done(const ChartState *state)
{
    bool has_final = false;
    size_t regions = 0;
    size_t regions_that_can = 0;
    for (size_t i = 0; i < state->children.count; i++) {
        const ChartState *child = state->children.items[i];
        has_final |= xml_is(child->element, "final");
        regions += !chart_is_history(child);
        regions_that_can += child->can_be_done;
    }
    if (xml_is(state->element, "parallel")) {
        return regions && regions_that_can == regions;
    }
    return has_final && state->parent;
}

static void survey_children(Chart *chart, const Element *element, ChartState *state);

static void survey_state(Chart *chart, const Element *element, ChartState *parent)
{
    chart->parts += ITEM_PARTS;
    ChartState *state = NEW(chart->arena, ChartState);
    *state = (ChartState){.element = element,
                          .id = parent ? xml_attribute(element, "id") : NULL,
                          .parent = parent,
                          .order = chart->states.count};
    PUSH(chart->arena, chart->states, state);
    if (parent) {
        PUSH(chart->arena, parent->children, state);
    }
    const ChartState *first = state->id ? map_get(&chart->states_by_id, state->id) : NULL;
    if (first) {
        report_duplicate(chart, element, first->element);
    } else if (state->id) {
        map_put(&chart->states_by_id, chart->arena, state->id, state);
    }

    if (chart->depth++ > STATE_DEPTH_LIMIT) {
        report_error(chart->diagnostics, element->tag, "states are nested over %d deep",
                     STATE_DEPTH_LIMIT);
    } else {
        survey_children(chart, element, state);
    }
    chart->depth--;
    state->last = chart->states.count - 1;
    state->can_be_done = can_be_done(state);
}

static bool is_any(const Element *element, const char *const *names)
{
    while (*names && !xml_is(element, *names)) {
        names++;
    }
    return *names != NULL;
}

static void survey_children(Chart *chart, const Element *element, ChartState *state)
{
    static const char *const states[] = {"state", "parallel", "final", "history", NULL};
    static const char *const containers[] = {"transition", "onentry",   "onexit", "initial",
                                             "if",         "datamodel", NULL};
    for (size_t i = 0; i < element->children.count; i++) {
        const Element *child = element->children.items[i];
        Site site = {child, state};
        if (xml_is(child, "transition")) {
            PUSH(chart->arena, chart->transitions, site);
        }

        if (is_any(child, states)) {
            survey_state(chart, child, state);
        } else if (is_any(child, containers)) {
            survey_children(chart, child, state);
        } else if (xml_is(child, "data")) {
            survey_data(chart, child);
        } else if (xml_is(child, "raise")) {
            event_declare(chart, xml_attribute(child, "event"), child->tag);
        } else if (xml_is(child, "send")) {
            survey_send(chart, site);
        } else if (xml_is(child, "cancel")) {
            PUSH(chart->arena, chart->cancels, site);
        }
    }
}

static void name_states(Chart *chart)
{
    Namespace names = {.kind = NAME_STATE};
    ChartState **states = chart->states.items;
    for (size_t i = 1; i < chart->states.count; i++) {
        if (states[i]->id) {
            states[i]->name = name_keep(chart->arena, &names, states[i]->id);
        }
    }
    for (size_t i = 1; i < chart->states.count; i++) {
        if (states[i]->id && !states[i]->name) {
            states[i]->name = name_claim(chart->arena, &names, states[i]->id);
        }
    }
    for (size_t i = 1; i < chart->states.count; i++) {
        if (!states[i]->id) {
            states[i]->name =
                name_claim(chart->arena, &names,
                           arena_printf(chart->arena, "unnamed_%s", states[i]->element->name));
        }
    }
}

static void name_data(Chart *chart)
{
    Namespace names = {.kind = NAME_VAR};
    ChartData **data = chart->data.items;
    for (size_t i = 0; i < chart->data.count; i++) {
        data[i]->name = name_keep(chart->arena, &names, data[i]->id);
    }
    for (size_t i = 0; i < chart->data.count; i++) {
        if (!data[i]->name) {
            data[i]->name = name_claim(chart->arena, &names, data[i]->id);
        }
    }
}

void survey_document(Chart *chart, const Element *root, const ImportOptions *options)
{
    survey_state(chart, root, NULL);
    for (size_t i = 0; i < options->events.count; i++) {
        event_declare(chart, options->events.items[i], root->tag);
    }
    if (!chart_has_room(chart, root->tag)) {
        return;
    }
    name_states(chart);
    name_data(chart);
    events_complete(chart);
}
