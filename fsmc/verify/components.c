/* Tarjan's algorithm, with a stack of its own, since a path may be millions long. */
#include "verify/components.h"

#define FINISHED UINT32_MAX

EdgeRange edges_of(const Subgraph *graph, uint32_t situation)
{
    const Search *search = graph->search;
    if (situation >= search->expanded) {
        return (EdgeRange){0, 0};
    }
    return (EdgeRange){search_first_edge(search, situation), search->edges_end[situation]};
}

bool next_edge(const Subgraph *graph, EdgeRange *range, Edge *edge)
{
    while (range->next < range->end) {
        *edge = graph->search->edges[range->next++];
        if ((!graph->ticks_only || edge_kind(*edge) != EDGE_EVENT) &&
            (!graph->steady_only || (*edge & EDGE_WAVERS) == 0) &&
            (graph->avoided == SIZE_MAX ||
             !search_has_mark(graph->search, edge_target(*edge), graph->avoided))) {
            return true;
        }
    }
    return false;
}

typedef struct Frame {
    uint32_t situation;
    uint32_t next_edge;
} Frame;

/* While a situation is open, components.of holds the lowest rank that it is known to reach; and the
 * open situations are stacked down from the end of components.order. */
typedef struct Finder {
    const Subgraph *graph;
    Components components;
    uint32_t *rank; /* by situation: 0, then its place in the order of visits, then FINISHED */
    uint32_t visited;
    Frame *frames;
    uint32_t depth;
    uint32_t finished;
    uint32_t open; /* the top of the stack of open situations */
} Finder;

static void open_situation(Finder *finder, uint32_t situation)
{
    finder->rank[situation] = finder->components.of[situation] = ++finder->visited;
    finder->components.order[--finder->open] = situation;
    finder->frames[finder->depth++] = (Frame){situation, edges_of(finder->graph, situation).next};
}

static void close_component(Finder *finder, uint32_t root)
{
    uint32_t member = NO_SITUATION;
    while (member != root) {
        member = finder->components.order[finder->open++];
        finder->components.order[finder->finished++] = member;
        finder->components.of[member] = root;
        finder->rank[member] = FINISHED;
    }
}

static void lower(Finder *finder, uint32_t situation, uint32_t reached)
{
    uint32_t *lowest = finder->components.of;
    if (finder->rank[reached] != FINISHED && lowest[reached] < lowest[situation]) {
        lowest[situation] = lowest[reached];
    }
}

static void advance(Finder *finder)
{
    Frame *frame = &finder->frames[finder->depth - 1];
    const uint32_t situation = frame->situation;
    EdgeRange range = {frame->next_edge, edges_of(finder->graph, situation).end};
    Edge edge = 0;
    while (next_edge(finder->graph, &range, &edge)) {
        if (finder->rank[edge_target(edge)] == 0) {
            frame->next_edge = range.next;
            open_situation(finder, edge_target(edge));
            return;
        }
        lower(finder, situation, edge_target(edge));
    }
    finder->depth--;
    if (finder->components.of[situation] == finder->rank[situation]) {
        close_component(finder, situation);
    } else {
        lower(finder, finder->frames[finder->depth - 1].situation, situation);
    }
}

Components components_find(Arena *arena, const Subgraph *graph)
{
    const uint32_t count = graph->search->store.count;
    Arena scratch = {0};
    Finder finder = {
        .graph = graph,
        .components = {NEW_ARRAY(arena, uint32_t, count), NEW_ARRAY(arena, uint32_t, count)},
        .rank = NEW_ARRAY(&scratch, uint32_t, count),
        .frames = NEW_ARRAY(&scratch, Frame, count),
        .open = count,
    };
    for (uint32_t situation = 0; situation < count; situation++) {
        if (finder.rank[situation] == 0) {
            open_situation(&finder, situation);
        }
        while (finder.depth > 0) {
            advance(&finder);
        }
    }
    arena_free(&scratch);
    return finder.components;
}
