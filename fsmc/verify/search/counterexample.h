/* Finds a shortest counterexample in a search's graph. One that is found in an unfinished search
 * is as real as in a finished one. */
#ifndef FSMC_VERIFY_SEARCH_COUNTEREXAMPLE_H
#define FSMC_VERIFY_SEARCH_COUNTEREXAMPLE_H

#include "verify/search/search.h"

typedef VECTOR(GraphEdge) GraphEdgeList;

typedef struct Counterexample {
    /* From global state 0; empty if there is no counterexample. The kinds of the first `free_moves`
     * edges mean nothing: any move will do. */
    GraphEdgeList path;
    size_t free_moves;
    /* For an `eventually`: it applies and is unmet after the free moves, the rest of the path is
     * ticks that leave it unmet, and so are these, which take time and end where the path does. */
    GraphEdgeList loop;
} Counterexample;

Counterexample counterexample_of_label(Arena *arena, const Search *search, size_t label);
/* `claim` is a place among the slice's assertions. */
Counterexample counterexample_of_claim(Arena *arena, const Search *search, size_t claim);

static inline uint32_t counterexample_end(const Counterexample *counterexample)
{
    assert(counterexample->path.count > 0);
    return edge_target(counterexample->path.items[counterexample->path.count - 1]);
}

#endif
