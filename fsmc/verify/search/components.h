/* The strongly connected components of a search's graph: the sets of global states that can all
 * reach one another. */
#ifndef FSMC_VERIFY_SEARCH_COMPONENTS_H
#define FSMC_VERIFY_SEARCH_COMPONENTS_H

#include "verify/search/search.h"

/* Part of the graph. A global state that was not expanded has no edges. */
typedef struct Subgraph {
    const Search *search;
    bool ticks_only;
    bool consistent_only; /* no edges that are inconsistent */
    size_t avoided; /* edges into global states with this label are left out; SIZE_MAX for none */
} Subgraph;

typedef struct EdgeRange {
    uint32_t next;
    uint32_t end;
} EdgeRange;

EdgeRange edges_of(const Subgraph *graph, uint32_t state);
/* Takes the next edge of the subgraph from the range; false if there is none. */
bool next_edge(const Subgraph *graph, EdgeRange *range, GraphEdge *edge);

typedef struct Components {
    uint32_t *of; /* by global state: its component, named by one of its global states */
    uint32_t
        *order; /* global states, by component, each component after all those that it leads to */
} Components;

Components components_find(Arena *arena, const Subgraph *graph);

#endif
