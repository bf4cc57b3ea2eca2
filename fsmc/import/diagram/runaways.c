/* Choices and `done` are taken without waiting, so a circle of them could go round for ever. This
 * searches the graph of such steps depth first, whatever the guards, and makes one vertex of each
 * circle wait. The search keeps its own stack, because a chain may be as long as the diagram. */
#include "import/diagram/translation.h"

/* Settling gives up after 1,024 steps, so even a chain that ends must be well short of that. */
enum { CHAIN_LIMIT = 256 };

typedef enum VisitStage { VISIT_NOT_YET, VISIT_OPEN, VISIT_CLOSED } VisitStage;

typedef struct VertexVisit {
    VisitStage stage;
    VertexList successors;
    size_t next;
    size_t chain; /* the most steps that can follow it */
} VertexVisit;

typedef struct RunawaySearch {
    DiagramTranslation *translation;
    VertexVisit *visits;
    Vertex **stack;
    size_t depth;
} RunawaySearch;

/* Entering a state inside a parallel from outside starts the other regions as well. */
static void add_target(Arena *arena, VertexList *list, const Vertex *source, Vertex *target)
{
    PUSH(arena, *list, target);
    for (Vertex *inner = target; inner->parent; inner = inner->parent) {
        if (inner->parent->kind == VERTEX_PARALLEL &&
            (inner == source || inner == target || !vertex_contains(inner, source))) {
            PUSH(arena, *list, inner->parent);
        }
    }
}

static void add_targets(Arena *arena, VertexList *list, const Edge *edge)
{
    add_target(arena, list, edge->source, edge->target);
    for (size_t i = 0; i < edge->more_targets.count; i++) {
        PUSH(arena, *list, edge->more_targets.items[i]);
    }
}

static void add_children(Arena *arena, VertexList *list, const Vertex *vertex, bool at_any_depth)
{
    for (size_t i = 0; i < vertex->children.count; i++) {
        Vertex *child = vertex->children.items[i];
        if (child->kind <= VERTEX_CHOICE) {
            PUSH(arena, *list, child);
        }
        if (at_any_depth) {
            add_children(arena, list, child, true);
        }
    }
}

/* The `done` transitions that entering a final state may set off. */
static EdgeList completions_of(Arena *arena, const Vertex *final)
{
    EdgeList edges = {0};
    bool may_be_done = true;
    for (const Vertex *outer = final->parent; outer; outer = outer->parent) {
        for (size_t i = 0; i < outer->outgoing.count; i++) {
            Edge *edge = outer->outgoing.items[i];
            if (edge->label.kind == LABEL_DONE && edge->target &&
                (may_be_done || edge->label.time)) {
                PUSH(arena, edges, edge);
            }
        }
        may_be_done &= outer->parent && outer->parent->kind == VERTEX_PARALLEL;
    }
    return edges;
}

static VertexList successors_of(Arena *arena, const Vertex *vertex)
{
    VertexList list = {0};
    EdgeList edges = vertex_branches(vertex) ? vertex->outgoing : (EdgeList){0};
    if (vertex->kind == VERTEX_FINAL) {
        edges = completions_of(arena, vertex);
    } else if (vertex->kind == VERTEX_PARALLEL) {
        add_children(arena, &list, vertex, false);
    } else if (vertex_is_history(vertex)) {
        add_children(arena, &list, vertex->parent, vertex->kind == VERTEX_DEEP_HISTORY);
    }
    const Vertex *started = vertex_is_history(vertex) && !edges.count ? vertex->parent : vertex;
    if (started->initial && started->initial->target != vertex) {
        add_targets(arena, &list, started->initial);
    } else if (started->kind == VERTEX_STATE && vertex_first_state(started)) {
        PUSH(arena, list, vertex_first_state(started));
    }
    for (size_t i = 0; i < edges.count; i++) {
        add_targets(arena, &list, edges.items[i]);
    }
    return list;
}

static bool can_wait(const Vertex *vertex)
{
    return vertex->kind == VERTEX_CHOICE || vertex->kind == VERTEX_FINAL;
}

static void make_wait(DiagramTranslation *translation, Vertex *vertex)
{
    if (vertex->kind == VERTEX_CHOICE) {
        report_loss(translation->diagnostics, "runaway", vertex->span,
                    "the machine might never come to rest after the choice '%s', so that becomes a "
                    "state, which is left at the next tick",
                    vertex->name);
        vertex->kind = VERTEX_STATE;
        for (size_t i = 0; i < vertex->outgoing.count; i++) {
            vertex->outgoing.items[i]->label.kind = LABEL_WHEN;
        }
        return;
    }
    const EdgeList edges = completions_of(translation->arena, vertex);
    for (size_t i = 0; i < edges.count; i++) {
        report_loss(translation->diagnostics, "runaway", edges.items[i]->span,
                    "the machine might never come to rest if it took this arrow at once, so the "
                    "arrow waits for an event");
        edges.items[i]->label.kind = LABEL_NONE;
        edges.items[i]->label.time = NULL;
    }
}

static void open_vertex(RunawaySearch *search, Vertex *vertex)
{
    DiagramTranslation *translation = search->translation;
    const VertexList successors = successors_of(translation->arena, vertex);
    search->visits[vertex->index] = (VertexVisit){.stage = VISIT_OPEN, .successors = successors};
    search->stack[search->depth++] = vertex;
    translation->builder->parts += successors.count / ITEM_PARTS;
}

/* The stack ends in a circle that returns to `first`. Steps from the other kinds of vertex only
 * lead inward, or to a parallel that is being entered, where no more than an arrow is repeated. */
static void break_circle(RunawaySearch *search, const Vertex *first)
{
    size_t at = search->depth - 1;
    while (!can_wait(search->stack[at]) && search->stack[at] != first) {
        at--;
    }
    Vertex *vertex = search->stack[at];
    if (!can_wait(vertex)) {
        return;
    }
    make_wait(search->translation, vertex);
    while (search->depth > at) {
        search->visits[search->stack[--search->depth]->index].stage = VISIT_NOT_YET;
    }
    open_vertex(search, vertex);
}

static void close_vertex(RunawaySearch *search)
{
    Vertex *vertex = search->stack[--search->depth];
    VertexVisit *visit = &search->visits[vertex->index];
    visit->stage = VISIT_CLOSED;
    for (size_t i = 0; i < visit->successors.count; i++) {
        const size_t chain = search->visits[visit->successors.items[i]->index].chain + 1;
        visit->chain = chain > visit->chain ? chain : visit->chain;
    }
    if (visit->chain > CHAIN_LIMIT && can_wait(vertex)) {
        make_wait(search->translation, vertex);
        visit->chain = 0;
    }
}

void break_runaways(DiagramTranslation *translation)
{
    const VertexList vertices = translation->diagram->vertices;
    RunawaySearch search = {.translation = translation,
                            .visits = NEW_ARRAY(translation->arena, VertexVisit, vertices.count),
                            .stack = NEW_ARRAY(translation->arena, Vertex *, vertices.count)};
    for (size_t i = 0; i < vertices.count; i++) {
        if (search.visits[i].stage == VISIT_NOT_YET && !vertices.items[i]->is_removed &&
            can_wait(vertices.items[i])) {
            open_vertex(&search, vertices.items[i]);
        }
        while (search.depth > 0) {
            const Vertex *top = search.stack[search.depth - 1];
            VertexVisit *visit = &search.visits[top->index];
            if (!builder_has_room(translation->builder, top->span)) {
                return;
            }
            Vertex *next = visit->next < visit->successors.count
                               ? visit->successors.items[visit->next++]
                               : NULL;
            if (!next) {
                close_vertex(&search);
            } else if (search.visits[next->index].stage == VISIT_NOT_YET) {
                open_vertex(&search, next);
            } else if (search.visits[next->index].stage == VISIT_OPEN) {
                break_circle(&search, next);
            }
        }
    }
}
