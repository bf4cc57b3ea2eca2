/* A* over any graph. It knows nodes only by number, and asks for their neighbours and costs. */
#ifndef ARENA_WORLD_ASTAR_H
#define ARENA_WORLD_ASTAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ASTAR_MAX_EDGES = 8 };

typedef struct Edge {
    uint32_t to;
    float cost;
} Edge;

typedef struct Graph {
    const void *context;
    uint32_t node_count;
    /* Writes the edges that leave a node, and returns how many. */
    size_t (*edges)(const void *context, uint32_t from, Edge edges[ASTAR_MAX_EDGES]);
    /* Never more than the true cost, or the path found may not be the shortest. */
    float (*estimate)(const void *context, uint32_t from, uint32_t to);
} Graph;

/* The result of a search, and memory that the next one reuses. A zeroed Search is ready. */
typedef struct Search {
    uint32_t *path; /* from the start to the goal, both included */
    size_t length;
    float cost;

    struct Visit *visits; /* one for each node */
    uint32_t node_count;
    uint32_t round;
    struct Candidate *heap;
    size_t heap_length, heap_capacity;
} Search;

/* Finds a cheapest path. If there is none it returns false, with a path to the reachable node that
 * the estimate puts nearest to the goal. */
bool astar_find(Search *search, const Graph *graph, uint32_t start, uint32_t goal);
void astar_free(Search *search);

#endif
