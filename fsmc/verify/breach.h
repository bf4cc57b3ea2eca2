/* Finds in a search's graph a shortest way to break a claim. What it finds in an unfinished search
 * is as real as in a finished one. */
#ifndef FSMC_VERIFY_BREACH_H
#define FSMC_VERIFY_BREACH_H

#include "verify/search.h"

typedef VECTOR(Edge) EdgeList;

typedef struct Breach {
    /* From situation 0; empty if there is no breach. The kinds of the first `free_moves` edges mean
     * nothing: any move will do. */
    EdgeList path;
    size_t free_moves;
    /* For an `eventually`: it applies and is unmet after the free moves, the rest of the path is
     * ticks that leave it unmet, and so are these, which take time and end where the path does. */
    EdgeList loop;
} Breach;

Breach breach_of_mark(Arena *arena, const Search *search, size_t mark);
/* `claim` is a place among the slice's assertions. */
Breach breach_of_claim(Arena *arena, const Search *search, size_t claim);

static inline uint32_t breach_end(const Breach *breach)
{
    return edge_target(breach->path.items[breach->path.count - 1]);
}

#endif
