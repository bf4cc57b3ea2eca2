/* Prepares a chart for Graphviz, which joins only nodes and ranks only by edges. An arrow at a box
 * that has children is tied to a node at that box's top or bottom and clipped at its border, and
 * invisible struts keep such nodes where they belong. */
#ifndef FSMC_DRAW_LAYOUT_H
#define FSMC_DRAW_LAYOUT_H

#include "draw/chart.h"

typedef struct Strut {
    const Box *upper;
    const Box *lower;
    unsigned weight; /* how hard it pulls its ends into line */
} Strut;

/* The nodes that an arrow's edge really joins. */
typedef struct EdgeEnds {
    const Box *upper;
    const Box *lower;
} EdgeEnds;

typedef struct Layout {
    EdgeEnds *ends; /* by arrow */
    VECTOR(Strut) struts;
} Layout;

/* Adds waypoints and points to the chart. */
Layout layout_build(Chart *chart);

static inline Box *arrow_upper(const Arrow *arrow)
{
    return arrow->leads_back ? arrow->to : arrow->from;
}

static inline Box *arrow_lower(const Arrow *arrow)
{
    return arrow->leads_back ? arrow->from : arrow->to;
}

#endif
