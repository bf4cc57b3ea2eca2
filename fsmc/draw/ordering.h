/* Orders the nodes within each rank so that few edges cross, much as Graphviz will: sweeps move
 * each node to the barycentre of its neighbours, from several starting orders. */
#ifndef FSMC_DRAW_ORDERING_H
#define FSMC_DRAW_ORDERING_H

#include "base/arena.h"

typedef enum BoxSide { SIDE_ABOVE, SIDE_BELOW, SIDES } BoxSide;

typedef struct RankedNode RankedNode;
typedef VECTOR(RankedNode *) RankedNodeList;

/* A box, or the place where an edge passes through a rank. */
struct RankedNode {
    size_t rank;
    size_t position; /* in its rank, from 1, once sorted; 0 if it has no edge */
    RankedNodeList neighbours[SIDES];
    /* While it is sorted */
    double barycentre;
    size_t best_position;
};

/* Adds an edge, with a new node in each rank that it passes through. Returns the last node before
 * `lower`, which must have the greater rank. */
RankedNode *ordering_join(Arena *arena, RankedNode *upper, RankedNode *lower);
/* Gives a position to the nodes, and to those that their edges pass through. */
void ordering_sort(Arena *arena, RankedNode *nodes, size_t count);

#endif
