/* Prepares a chart for Graphviz, which joins only nodes and ranks only by edges. An arrow at a box
 * that has children is tied to a node at that box's top or bottom and clipped at its border, and
 * invisible struts keep such nodes where they belong. */
#ifndef FSMC_DRAW_LAYOUT_H
#define FSMC_DRAW_LAYOUT_H

#include "draw/chart.h"
#include "draw/ordering.h"

typedef struct Strut {
    const Box *upper;
    const Box *lower;
    unsigned weight; /* how hard it pulls its ends into line */
} Strut;

typedef struct RouteEnd {
    const Box *node;
    size_t port; /* from 1, along the side of the node; 0 leaves the place to Graphviz */
} RouteEnd;

/* The nodes that an arrow's edge really joins. */
typedef struct Route {
    RouteEnd upper;
    RouteEnd lower;
    unsigned length; /* the fewest ranks that it goes down */
} Route;

typedef struct Layout {
    Route *routes; /* by arrow */
    VECTOR(Strut) struts;
    const Box **titles;   /* by box: the child that shows its title, or NULL */
    size_t *ports[SIDES]; /* by box: how many it has */
    /* How many ranks the edges go down in all. Graphviz makes a node for each, and its time grows
     * much faster than their number. */
    size_t size;
} Layout;

/* Adds waypoints, points and titles to the chart. */
Layout layout_build(Chart *chart, bool sideways);

/* The last step of layout_build, in ports.c: fills in the ports and the size. */
void ports_assign(const Chart *chart, Layout *layout);

#endif
