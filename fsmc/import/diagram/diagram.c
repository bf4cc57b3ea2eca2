#include "import/diagram/diagram.h"

enum { DESCRIPTION_LIMIT = 80 };

static void check_size(Diagram *diagram, size_t count, size_t limit, const char *things, Span span)
{
    if (count > limit && !diagram->is_refused) {
        diagram->is_refused = true;
        report_error(diagram->diagnostics, span, "the diagram has over %zu %s", limit, things);
    }
}

Diagram *diagram_new(Arena *arena, Diagnostics *diagnostics, Span span)
{
    Diagram *diagram = NEW(arena, Diagram);
    *diagram = (Diagram){.arena = arena, .diagnostics = diagnostics};
    diagram->root = diagram_add_vertex(diagram, VERTEX_STATE, NULL, span);
    return diagram;
}

Vertex *diagram_add_vertex(Diagram *diagram, VertexKind kind, Vertex *parent, Span span)
{
    check_size(diagram, diagram->vertices.count, DIAGRAM_PART_LIMIT, "states", span);
    Vertex *vertex = NEW(diagram->arena, Vertex);
    *vertex =
        (Vertex){.kind = kind, .index = diagram->vertices.count, .parent = parent, .span = span};
    PUSH(diagram->arena, diagram->vertices, vertex);
    if (parent) {
        PUSH(diagram->arena, parent->children, vertex);
    }
    return vertex;
}

Edge *diagram_add_edge(Diagram *diagram, Vertex *source, Vertex *target, const char *text,
                       Span span)
{
    check_size(diagram, diagram->edges.count + 1, DIAGRAM_PART_LIMIT, "transitions", span);
    Edge *edge = NEW(diagram->arena, Edge);
    *edge = (Edge){.source = source,
                   .target = target,
                   .index = diagram->edges.count,
                   .span = span,
                   .text = text,
                   .label = label_new()};
    PUSH(diagram->arena, diagram->edges, edge);
    return edge;
}

static void count_lines(Diagram *diagram, const char *text, Span span)
{
    for (; text; text = strchr(text + 1, '\n')) {
        diagram->lines++;
    }
    check_size(diagram, diagram->lines, DIAGRAM_LINE_LIMIT, "lines of text", span);
}

void diagram_describe(Diagram *diagram, Vertex *vertex, const char *text, Span span)
{
    if (*text) {
        count_lines(diagram, text, span);
        PUSH(diagram->arena, vertex->descriptions, ((DiagramText){text, span}));
    }
}

void diagram_note(Diagram *diagram, PhraseList *list, const char *text, Span span)
{
    if (*text) {
        count_lines(diagram, text, span);
        PUSH(diagram->arena, *list, text);
    }
}

void diagram_refuse_depth(Diagram *diagram, Span span)
{
    if (!diagram->is_refused) {
        report_error(diagram->diagnostics, span, "states are nested over %d deep",
                     STATE_DEPTH_LIMIT);
    }
    diagram->is_refused = true;
}

static int compare_places(const void *left, const void *right)
{
    const Vertex *a = *(Vertex *const *)left;
    const Vertex *b = *(Vertex *const *)right;
    if (a->span.start != b->span.start) {
        return a->span.start < b->span.start ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

/* Regions act in the order that they are written, and the first is made last. */
static void order_regions(Diagram *diagram)
{
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        const VertexList regions = diagram->vertices.items[i]->children;
        if (diagram->vertices.items[i]->kind == VERTEX_PARALLEL && regions.count > 1) {
            qsort((void *)regions.items, regions.count, sizeof(Vertex *), compare_places);
        }
    }
}

void diagram_index(Diagram *diagram)
{
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        vertex->children = (VertexList){0};
        vertex->outgoing = vertex->incoming = (EdgeList){0};
    }
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        if (vertex->parent && !vertex->is_removed) {
            PUSH(diagram->arena, vertex->parent->children, vertex);
        }
    }
    for (size_t i = 0; i < diagram->edges.count; i++) {
        Edge *edge = diagram->edges.items[i];
        edge->is_removed |= edge->source->is_removed || (edge->target && edge->target->is_removed);
        if (!edge->is_removed) {
            PUSH(diagram->arena, edge->source->outgoing, edge);
        }
        if (!edge->is_removed && edge->target) {
            PUSH(diagram->arena, edge->target->incoming, edge);
        }
    }
    order_regions(diagram);
}

void diagram_merge(Diagram *diagram, Vertex *vertex, Vertex *heir)
{
    Arena *arena = diagram->arena;
    vertex->is_removed = true;
    for (size_t i = 0; i < vertex->children.count; i++) {
        vertex->children.items[i]->parent = heir;
    }
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        vertex->outgoing.items[i]->source = heir;
        PUSH(arena, heir->outgoing, vertex->outgoing.items[i]);
    }
    for (size_t i = 0; i < vertex->incoming.count; i++) {
        vertex->incoming.items[i]->target = heir;
        PUSH(arena, heir->incoming, vertex->incoming.items[i]);
    }
    for (size_t i = 0; i < vertex->descriptions.count; i++) {
        PUSH(arena, heir->descriptions, vertex->descriptions.items[i]);
    }
    for (size_t i = 0; i < vertex->notes.count; i++) {
        PUSH(arena, heir->notes, vertex->notes.items[i]);
    }
}

bool vertex_contains(const Vertex *outer, const Vertex *inner)
{
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

Vertex *vertex_child_toward(const Vertex *outer, Vertex *inner)
{
    while (inner && inner->parent != outer) {
        inner = inner->parent;
    }
    return inner;
}

Vertex *vertex_child(const Vertex *vertex, VertexKind kind)
{
    for (size_t i = 0; i < vertex->children.count; i++) {
        if (vertex->children.items[i]->kind == kind && !vertex->children.items[i]->is_removed) {
            return vertex->children.items[i];
        }
    }
    return NULL;
}

const char *vertex_describe(Arena *arena, const Vertex *vertex)
{
    const char *name = vertex->name ? vertex->name : vertex->id ? vertex->id : vertex->title;
    if (!vertex->parent) {
        return "the top level";
    }
    if (name) {
        const char *line = phrase_squeeze(arena, name);
        return strlen(line) > DESCRIPTION_LIMIT ? "a state with a long name"
                                                : arena_printf(arena, "'%s'", line);
    }
    if (vertex->is_region) {
        return arena_printf(arena, "a region of %s", vertex_describe(arena, vertex->parent));
    }
    return vertex->kind == VERTEX_INITIAL ? "an initial state" : "a shape with no name";
}
