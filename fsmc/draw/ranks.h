/* Ranks the nodes of a graph without cycles, much as Graphviz will: each lies as high as the edges
 * that come down to it allow. */
#ifndef FSMC_DRAW_RANKS_H
#define FSMC_DRAW_RANKS_H

#include "base/arena.h"

typedef struct RankEdge {
    size_t upper;
    size_t lower;
    size_t length; /* the least that the ranks of its ends differ by */
} RankEdge;

typedef VECTOR(RankEdge) RankEdgeList;

/* Returns the rank of each node, from 0. An edge from a node to itself is ignored. */
size_t *ranks_assign(Arena *arena, size_t nodes, RankEdgeList edges);

#endif
