/* Graphviz joins only nodes, and ranks only by edges. So an arrow at a box that has children is
 * tied to a node at that box's top or bottom and clipped at its border, and invisible struts keep
 * such nodes where they belong. */
#ifndef FSMC_DRAW_ANCHORS_H
#define FSMC_DRAW_ANCHORS_H

#include "draw/chart.h"

/* Each end is a box without children, or stands for the foot of one that has them: an invisible
 * point below those children. */
typedef struct Strut {
    const Box *upper;
    const Box *lower;
    bool between_rows; /* of regions; otherwise it leads to a foot */
} Strut;

typedef struct Anchors {
    /* By box: the node at its bottom, which is the box itself if it has a foot; NULL if unused. */
    const Box **bottom;
    VECTOR(Strut) struts;
} Anchors;

Anchors anchors_build(const Chart *chart);

/* The node at the top of a box: itself, or its initial dot, or that of its first region. */
const Box *anchor_top(const Box *box);

static inline bool arrow_leads_back(const Arrow *arrow)
{
    return arrow->to->place < arrow->from->place;
}

#endif
