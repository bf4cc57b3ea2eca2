/* Tarjan's algorithm, with a stack of its own, since a path may be millions long. */
#include "verify/search/components.h"

#define FINISHED UINT32_MAX

EdgeRange edges_of(const Subgraph *graph, uint32_t state)
{
    const Search *search = graph->search;
    if (state >= search->expanded) {
        return (EdgeRange){0, 0};
    }
    return (EdgeRange){search_first_edge(search, state), search->edges_end[state]};
}

bool next_edge(const Subgraph *graph, EdgeRange *range, GraphEdge *edge)
{
    while (range->next < range->end) {
        *edge = graph->search->edges[range->next++];
        if ((!graph->ticks_only || edge_kind(*edge) != EDGE_EVENT) &&
            (!graph->consistent_only || (*edge & EDGE_INCONSISTENT) == 0) &&
            (graph->avoided == SIZE_MAX ||
             !search_has_label(graph->search, edge_target(*edge), graph->avoided))) {
            return true;
        }
    }
    return false;
}

typedef struct TarjanFrame {
    uint32_t state;
    uint32_t next_edge;
} TarjanFrame;

/* While a global state is open, components.of holds the lowest rank that it is known to reach; and
 * the open global states are stacked down from the end of components.order. */
typedef struct Tarjan {
    const Subgraph *graph;
    Components components;
    uint32_t *rank; /* by global state: 0, then its place in the order of visits, then FINISHED */
    uint32_t visited;
    TarjanFrame *frames;
    uint32_t depth;
    uint32_t finished;
    uint32_t open; /* the top of the stack of open global states */
} Tarjan;

static void open_state(Tarjan *tarjan, uint32_t state)
{
    tarjan->rank[state] = tarjan->components.of[state] = ++tarjan->visited;
    tarjan->components.order[--tarjan->open] = state;
    tarjan->frames[tarjan->depth++] = (TarjanFrame){state, edges_of(tarjan->graph, state).next};
}

static void close_component(Tarjan *tarjan, uint32_t root)
{
    uint32_t member = NO_GLOBAL_STATE;
    while (member != root) {
        member = tarjan->components.order[tarjan->open++];
        tarjan->components.order[tarjan->finished++] = member;
        tarjan->components.of[member] = root;
        tarjan->rank[member] = FINISHED;
    }
}

static void lower(Tarjan *tarjan, uint32_t state, uint32_t reached)
{
    uint32_t *lowest = tarjan->components.of;
    if (tarjan->rank[reached] != FINISHED && lowest[reached] < lowest[state]) {
        lowest[state] = lowest[reached];
    }
}

static void advance(Tarjan *tarjan)
{
    TarjanFrame *frame = &tarjan->frames[tarjan->depth - 1];
    const uint32_t state = frame->state;
    EdgeRange range = {frame->next_edge, edges_of(tarjan->graph, state).end};
    GraphEdge edge = 0;
    while (next_edge(tarjan->graph, &range, &edge)) {
        if (tarjan->rank[edge_target(edge)] == 0) {
            frame->next_edge = range.next;
            open_state(tarjan, edge_target(edge));
            return;
        }
        lower(tarjan, state, edge_target(edge));
    }
    tarjan->depth--;
    if (tarjan->components.of[state] == tarjan->rank[state]) {
        close_component(tarjan, state);
    } else {
        lower(tarjan, tarjan->frames[tarjan->depth - 1].state, state);
    }
}

Components components_find(Arena *arena, const Subgraph *graph)
{
    const uint32_t count = graph->search->store.count;
    Arena scratch = {0};
    Tarjan tarjan = {
        .graph = graph,
        .components = {NEW_ARRAY(arena, uint32_t, count), NEW_ARRAY(arena, uint32_t, count)},
        .rank = NEW_ARRAY(&scratch, uint32_t, count),
        .frames = NEW_ARRAY(&scratch, TarjanFrame, count),
        .open = count,
    };
    for (uint32_t state = 0; state < count; state++) {
        if (tarjan.rank[state] == 0) {
            open_state(&tarjan, state);
        }
        while (tarjan.depth > 0) {
            advance(&tarjan);
        }
    }
    arena_free(&scratch);
    return tarjan.components;
}
