/* A spatial grid: finds the points near a place without looking at the rest. It is sorted anew
 * for each frame, which is cheaper than moving points between lists and keeps neighbours together
 * in memory. */
#ifndef ARENA_WORLD_GRID_H
#define ARENA_WORLD_GRID_H

#include "world/vec.h"

#include <stdint.h>

typedef struct GridPoint {
    Vec position;
    uint32_t id;
    uint32_t tags; /* bits that a search can ask for */
} GridPoint;

typedef struct Grid {
    int columns, rows;
    uint32_t *starts; /* cell n's points are sorted[starts[n]] up to sorted[starts[n + 1]] */
    GridPoint *sorted;
    GridPoint *added;
    uint32_t added_count;
} Grid;

typedef struct GridSearch {
    const Grid *grid;
    Vec centre;
    float radius;
    uint32_t tags;
    int left, right, row, bottom;
    uint32_t next, end;
} GridSearch;

Grid grid_make(int width, int height, uint32_t capacity);
void grid_free(Grid *grid);

/* Searches see the points that were added between the last two sorts. */
void grid_add(Grid *grid, GridPoint point);
void grid_sort(Grid *grid);

/* Gives each point within the circle that has one of the tags, and then NULL. */
GridSearch grid_search(const Grid *grid, Vec centre, float radius, uint32_t tags);
const GridPoint *grid_next(GridSearch *search);

#endif
