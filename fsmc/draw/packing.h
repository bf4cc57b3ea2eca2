/* Breaks regions and frames, the tiles of a chart, into rows, so that the picture comes out about
 * as wide as it is tall. Graphviz would put them all side by side. */
#ifndef FSMC_DRAW_PACKING_H
#define FSMC_DRAW_PACKING_H

#include "draw/chart.h"

/* Returns each tile's row among its siblings, by box. Rows count from 0, in source order. */
size_t *packing_rows(const Chart *chart, bool sideways);

#endif
