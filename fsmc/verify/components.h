/* The strongly connected components of a search's graph: the sets of situations that can all reach
 * one another. */
#ifndef FSMC_VERIFY_COMPONENTS_H
#define FSMC_VERIFY_COMPONENTS_H

#include "verify/search.h"

/* Part of the graph. A situation that was not expanded has no edges. */
typedef struct Subgraph {
    const Search *search;
    bool ticks_only;
    bool steady_only; /* no edges that waver */
    size_t avoided;   /* edges into situations with this mark are left out; SIZE_MAX for none */
} Subgraph;

typedef struct EdgeRange {
    uint32_t next;
    uint32_t end;
} EdgeRange;

EdgeRange edges_of(const Subgraph *graph, uint32_t situation);
/* Takes the next edge of the subgraph from the range; false if there is none. */
bool next_edge(const Subgraph *graph, EdgeRange *range, Edge *edge);

typedef struct Components {
    uint32_t *of;    /* by situation: its component, named by one of its situations */
    uint32_t *order; /* situations, by component, each component after all those that it leads to */
} Components;

Components components_find(Arena *arena, const Subgraph *graph);

#endif
