/* The first pass: lists the document's states, data and events, and gives each its name. */
#include "import/scxml/chart.h"

#include <string.h>

static void report_duplicate(ScxmlChart *chart, const XmlElement *element, const XmlElement *first)
{
    report_error(chart->diagnostics, xml_attribute_span(element, "id"), "the id '%s' is used twice",
                 xml_attribute(element, "id"));
    report_note(chart->diagnostics, xml_attribute_span(first, "id"), "its first use is here");
}

static void survey_data(ScxmlChart *chart, const XmlElement *element)
{
    chart->builder->parts += ITEM_PARTS;
    ScxmlData *data = NEW(chart->arena, ScxmlData);
    *data = (ScxmlData){.element = element, .id = xml_attribute(element, "id")};
    const ScxmlData *first = map_get(&chart->data_by_id, data->id);
    if (first) {
        report_duplicate(chart, element, first->element);
        return;
    }
    map_put(&chart->data_by_id, chart->arena, data->id, data);
    PUSH(chart->arena, chart->data, data);
}

static bool can_be_done(const ScxmlState *state)
{
    bool has_final = false;
    size_t regions = 0;
    size_t regions_that_can = 0;
    for (size_t i = 0; i < state->children.count; i++) {
        const ScxmlState *child = state->children.items[i];
        has_final |= xml_is(child->element, "final");
        regions += !chart_is_history(child);
        regions_that_can += child->can_be_done;
    }
    if (xml_is(state->element, "parallel")) {
        return regions && regions_that_can == regions;
    }
    return has_final && state->parent;
}

static void survey_children(ScxmlChart *chart, const XmlElement *element, ScxmlState *state);

static void survey_state(ScxmlChart *chart, const XmlElement *element, ScxmlState *parent)
{
    chart->builder->parts += ITEM_PARTS;
    ScxmlState *state = NEW(chart->arena, ScxmlState);
    *state = (ScxmlState){.element = element,
                          .id = parent ? xml_attribute(element, "id") : NULL,
                          .parent = parent,
                          .order = chart->states.count};
    PUSH(chart->arena, chart->states, state);
    if (parent) {
        PUSH(chart->arena, parent->children, state);
    }
    const ScxmlState *first = state->id ? map_get(&chart->states_by_id, state->id) : NULL;
    if (first) {
        report_duplicate(chart, element, first->element);
    } else if (state->id) {
        map_put(&chart->states_by_id, chart->arena, state->id, state);
    }

    if (chart->builder->depth++ > STATE_DEPTH_LIMIT) {
        report_error(chart->diagnostics, element->tag, "states are nested over %d deep",
                     STATE_DEPTH_LIMIT);
    } else {
        survey_children(chart, element, state);
    }
    chart->builder->depth--;
    state->last = chart->states.count - 1;
    state->can_be_done = can_be_done(state);
}

static bool is_any(const XmlElement *element, const char *const *names)
{
    while (*names && !xml_is(element, *names)) {
        names++;
    }
    return *names != NULL;
}

static void survey_children(ScxmlChart *chart, const XmlElement *element, ScxmlState *state)
{
    static const char *const states[] = {"state", "parallel", "final", "history", NULL};
    static const char *const containers[] = {"transition", "onentry",   "onexit", "initial",
                                             "if",         "datamodel", NULL};
    for (size_t i = 0; i < element->children.count; i++) {
        const XmlElement *child = element->children.items[i];
        ScxmlSite site = {child, state};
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
            event_declare(chart, xml_attribute(child, "event"), child->tag)->is_raised = true;
        } else if (xml_is(child, "send")) {
            survey_send(chart, site);
        } else if (xml_is(child, "cancel")) {
            PUSH(chart->arena, chart->cancels, site);
        } else if (xml_is(child, "invoke")) {
            PUSH(chart->arena, chart->invokes, site);
        }
    }
}

static void name_states(ScxmlChart *chart)
{
    NameScope names = {.kind = NAME_STATE};
    ScxmlState **states = chart->states.items;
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

static void name_data(ScxmlChart *chart)
{
    NameScope names = {.kind = NAME_VAR};
    ScxmlData **data = chart->data.items;
    for (size_t i = 0; i < chart->data.count; i++) {
        data[i]->name = name_keep(chart->arena, &names, data[i]->id);
    }
    for (size_t i = 0; i < chart->data.count; i++) {
        if (!data[i]->name) {
            data[i]->name = name_claim(chart->arena, &names, data[i]->id);
        }
    }
}

static void survey_data_model(ScxmlChart *chart, const XmlElement *root)
{
    const char *model = xml_attribute(root, "datamodel");
    if (!model || strcmp(model, "ecmascript") == 0 || strcmp(model, "null") == 0) {
        return;
    }
    chart->is_xpath = strcmp(model, "xpath") == 0;
    const Span span = xml_attribute_span(root, "datamodel");
    if (chart->is_xpath) {
        report_loss(chart->diagnostics, "data-model", span,
                    "of XPath, only numbers and In() are carried over");
    } else {
        report_loss(chart->diagnostics, "data-model", span,
                    "expressions are read as ECMAScript, and may mean something else in '%s'",
                    model);
    }
}

void survey_document(ScxmlChart *chart, const XmlElement *root, const ImportOptions *options)
{
    survey_data_model(chart, root);
    survey_state(chart, root, NULL);
    for (size_t i = 0; i < options->events.count; i++) {
        event_declare(chart, options->events.items[i], root->tag)->is_from_host = true;
    }
    if (!builder_has_room(chart->builder, root->tag)) {
        return;
    }
    name_states(chart);
    name_data(chart);
    events_complete(chart);
}
