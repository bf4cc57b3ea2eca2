/* `fsmc draw` numbers its boxes, and adds some that are no states because the layout needs them.
 * PlantUML has a stereotype or a colour for each such box, and Mermaid a class. */
#include "import/diagram/translation.h"

static bool has_style(const Vertex *vertex, const char *styles)
{
    return vertex->style && phrase_is(vertex->style, styles);
}

static void restore_title(Arena *arena, Vertex *vertex)
{
    if (vertex->kind == VERTEX_CHOICE && vertex->notes.count > 0) {
        vertex->title = vertex->notes.items[0];
        vertex->notes = (PhraseList){0};
    }
    const char *title = vertex->title;
    vertex->id = NULL;
    if (!title) {
        return;
    }
    if (strcmp(title, "H*") == 0 || (strcmp(title, "H") == 0 && vertex->children.count == 0 &&
                                     vertex->outgoing.count <= 1 && !vertex->descriptions.count)) {
        vertex->kind = title[1] ? VERTEX_DEEP_HISTORY : VERTEX_HISTORY;
        vertex->title = NULL;
        return;
    }
    if (phrase_ends_with(title, " (final)")) {
        vertex->kind = VERTEX_FINAL;
    } else if (strstr(title, " = ")) {
        PUSH(arena, vertex->notes, title);
    }
    vertex->title = phrase_between(arena, title, title + strcspn(title, " "));
}

static bool is_label_box(const Vertex *vertex)
{
    return has_style(vertex, "waypoint|text") && vertex->children.count == 0 &&
           vertex->incoming.count == 1 && vertex->outgoing.count == 1;
}

/* An arrow passes through a borderless box, which holds its label. */
static void join_halves(Diagram *diagram, Vertex *waypoint)
{
    Edge *first = waypoint->incoming.items[0];
    if (is_label_box(first->source)) {
        report_error(diagram->diagnostics, first->span,
                     "this arrow joins two label boxes; put the whole label in one");
    }
    first->target = waypoint->outgoing.items[0]->target;
    first->text = waypoint->title ? waypoint->title : "";
    waypoint->is_removed = true;
}

static void restore_vertex(Diagram *diagram, Vertex *vertex)
{
    if (has_style(vertex, "values") && vertex->children.count == 0) {
        vertex->is_removed = true;
        diagram_note(diagram, &diagram->root->comments, vertex->title ? vertex->title : "",
                     vertex->span);
    } else if (is_label_box(vertex)) {
        join_halves(diagram, vertex);
    } else if (has_style(vertex, "text|any|#cbd5e1") && vertex->children.count == 0) {
        if (has_style(vertex, "text") && vertex->title) {
            diagram_describe(diagram, vertex->parent, vertex->title, vertex->span);
        }
        diagram_merge(diagram, vertex, vertex->parent);
    } else {
        restore_title(diagram->arena, vertex);
    }
    if (has_style(vertex, "region|##[dashed]") && vertex->parent->parent) {
        vertex->parent->kind = VERTEX_PARALLEL;
    }
}

void undo_own_drawing(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    report_loss(translation->diagnostics, "own-drawing", diagram->root->span,
                "a picture from 'fsmc draw' holds no data, so queries and actions stand in for "
                "its guards and effects");
    for (size_t i = 1; i < diagram->vertices.count; i++) {
        restore_vertex(diagram, diagram->vertices.items[i]);
    }
    diagram_index(diagram);
    /* A lone box that no initial arrow leads to is the machine's frame. */
    Vertex *root = diagram->root;
    Vertex *frame = root->children.count == 1 ? root->children.items[0] : NULL;
    if (frame && frame->kind == VERTEX_STATE && frame->children.count && !frame->incoming.count) {
        root->id = frame->title;
        diagram_merge(diagram, frame, root);
        diagram_index(diagram);
    }
}
