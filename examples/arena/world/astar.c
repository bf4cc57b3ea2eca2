/* A* with a binary heap. A node that gets cheaper is pushed again, and its stale entry skipped. */
#include "world/astar.h"

#include "world/support.h"

#include <stdlib.h>
#include <string.h>

typedef struct Visit {
    uint32_t round; /* the rest is valid only in this round, which saves clearing it */
    uint32_t previous;
    float cost;
} Visit;

typedef struct Candidate {
    uint32_t node;
    float cost;
    float estimate;
} Candidate;

/* Of equals, the one further along goes first: that explores far less of an open room. */
static bool precedes(Candidate a, Candidate b)
{
    const float lead = (b.cost + b.estimate) - (a.cost + a.estimate);
    return lead > 0 || (lead >= 0 && a.cost > b.cost);
}

static void push(Search *search, Candidate candidate)
{
    if (search->heap_length == search->heap_capacity) {
        search->heap_capacity = search->heap_capacity * 2 + 64;
        search->heap = reallocate(search->heap, search->heap_capacity, sizeof candidate);
    }
    size_t hole = search->heap_length++;
    while (hole > 0 && precedes(candidate, search->heap[(hole - 1) / 2])) {
        search->heap[hole] = search->heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    search->heap[hole] = candidate;
}

static Candidate pop(Search *search)
{
    Candidate *heap = search->heap;
    const Candidate best = heap[0];
    const Candidate last = heap[--search->heap_length];
    size_t hole = 0;
    for (size_t child = 1; child < search->heap_length; child = hole * 2 + 1) {
        child += child + 1 < search->heap_length && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], last)) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return best;
}

static void begin_round(Search *search, uint32_t node_count)
{
    if (search->node_count != node_count || search->round == UINT32_MAX) {
        search->path = reallocate(search->path, node_count, sizeof *search->path);
        search->visits = reallocate(search->visits, node_count, sizeof *search->visits);
        memset(search->visits, 0, node_count * sizeof *search->visits);
        search->node_count = node_count;
        search->round = 0;
    }
    search->round++;
    search->heap_length = 0;
}

static void expand(Search *search, const Graph *graph, Candidate from, uint32_t goal)
{
    Edge edges[ASTAR_MAX_EDGES];
    const size_t count = graph->edges(graph->context, from.node, edges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = edges[i].to;
        const float cost = from.cost + edges[i].cost;
        Visit *visit = &search->visits[node];
        if (visit->round != search->round || cost < visit->cost) {
            *visit = (Visit){search->round, from.node, cost};
            push(search, (Candidate){node, cost, graph->estimate(graph->context, node, goal)});
        }
    }
}

static void trace_back(Search *search, uint32_t start, uint32_t end)
{
    search->cost = search->visits[end].cost;
    search->length = 1;
    for (uint32_t node = end; node != start; node = search->visits[node].previous) {
        search->length++;
    }
    uint32_t node = end;
    for (size_t i = search->length; i-- > 0; node = search->visits[node].previous) {
        search->path[i] = node;
    }
}

bool astar_find(Search *search, const Graph *graph, uint32_t start, uint32_t goal)
{
    begin_round(search, graph->node_count);
    Candidate nearest = {start, 0, graph->estimate(graph->context, start, goal)};
    search->visits[start] = (Visit){search->round, start, 0};
    push(search, nearest);
    while (search->heap_length > 0 && nearest.node != goal) {
        const Candidate next = pop(search);
        if (next.cost > search->visits[next.node].cost) {
            continue;
        }
        if (next.node == goal || next.estimate < nearest.estimate) {
            nearest = next;
        }
        expand(search, graph, next, goal);
    }
    trace_back(search, start, nearest.node);
    return nearest.node == goal;
}

void astar_free(Search *search)
{
    free(search->path);
    free(search->visits);
    free(search->heap);
    *search = (Search){0};
}
