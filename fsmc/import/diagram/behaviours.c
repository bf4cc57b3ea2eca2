#include "import/diagram/translation.h"

#include "import/statesmith/statesmith.h"

static void read_description(DiagramTranslation *translation, Vertex *vertex, DiagramText text)
{
    Diagram *diagram = translation->diagram;
    const PhraseList parts = label_split_behaviours(translation->arena, text.text);
    for (size_t i = 0; i < parts.count && !diagram->is_refused; i++) {
        Label label = label_new();
        if (vertex_is_state(vertex) &&
            label_read_behaviour(translation->arena, parts.items[i],
                                 diagram->dialect == DIALECT_OWN, &label)) {
            diagram_add_edge(diagram, vertex, NULL, parts.items[i], text.span)->label = label;
        } else if (!vertex->id || strcmp(parts.items[i], vertex->id) != 0) {
            PUSH(translation->arena, vertex->notes, parts.items[i]);
            if (label.kind != LABEL_NONE && strchr(parts.items[i], '/')) {
                report_loss(
                    translation->diagnostics, "behaviour", text.span,
                    "'%s' is not a behaviour that can be carried over, so it is only a comment",
                    phrase_squeeze(translation->arena, parts.items[i]));
            }
        }
    }
}

/* "ACK/NACK" is two triggers if each is one elsewhere, and otherwise one event. */
static void split_alternatives(DiagramTranslation *translation)
{
    Arena *arena = translation->arena;
    const EdgeList edges = translation->diagram->edges;
    Map known = {0};
    for (size_t i = 0; i < edges.count; i++) {
        const PhraseList events = edges.items[i]->label.events;
        for (size_t j = 0; j < events.count; j++) {
            map_put(&known, arena, events.items[j], edges.items[i]);
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        Label *label = &edges.items[i]->label;
        if (label->events.count != 1 || !strchr(label->events.items[0], '/')) {
            continue;
        }
        const PhraseList parts = phrase_split(arena, label->events.items[0], "/");
        size_t found = 0;
        while (found < parts.count && map_get(&known, parts.items[found])) {
            found++;
        }
        if (found == parts.count) {
            label->events = parts;
        }
    }
}

void read_labels(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    if (diagram->dialect == DIALECT_STATESMITH) {
        statesmith_read_labels(translation);
        return;
    }
    for (size_t i = 0; i < diagram->edges.count; i++) {
        Edge *edge = diagram->edges.items[i];
        edge->label =
            vertex_branches(edge->source)
                ? label_read_branch(translation->arena, edge->text)
                : label_read_arrow(translation->arena, edge->text, diagram->dialect == DIALECT_OWN);
    }
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        for (size_t j = 0; !vertex->is_removed && j < vertex->descriptions.count; j++) {
            read_description(translation, vertex, vertex->descriptions.items[j]);
        }
    }
    split_alternatives(translation);
    diagram_index(diagram);
}
