/* A counting sort of points by cell. Cells go row by row, so the cells that a search covers in one
 * row are a single run of points. */
#include "world/grid.h"

#include "world/support.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_SIDE = 8 }; /* tiles: about as far as an agent looks */

static size_t cell_count(const Grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

/* What lies beyond an edge counts as in the cell at that edge. */
static int cell_along(float coordinate, int count)
{
    const float cell = coordinate / CELL_SIDE;
    if (cell >= (float)count) {
        return count - 1;
    }
    return cell > 0 ? (int)cell : 0;
}

static int cell_at(const Grid *grid, Vec position)
{
    return cell_along(position.y, grid->rows) * grid->columns +
           cell_along(position.x, grid->columns);
}

Grid grid_make(int width, int height, uint32_t capacity)
{
    Grid grid = {.columns = width / CELL_SIDE + 1, .rows = height / CELL_SIDE + 1};
    grid.starts = allocate(cell_count(&grid) + 1, sizeof *grid.starts);
    grid.sorted = allocate(capacity, sizeof *grid.sorted);
    grid.added = allocate(capacity, sizeof *grid.added);
    return grid;
}

void grid_free(Grid *grid)
{
    free(grid->starts);
    free(grid->sorted);
    free(grid->added);
    *grid = (Grid){0};
}

void grid_add(Grid *grid, GridPoint point)
{
    grid->added[grid->added_count++] = point;
}

void grid_sort(Grid *grid)
{
    const size_t cells = cell_count(grid);
    memset(grid->starts, 0, (cells + 1) * sizeof *grid->starts);
    for (uint32_t i = 0; i < grid->added_count; i++) {
        grid->starts[cell_at(grid, grid->added[i].position)]++;
    }
    for (size_t cell = 1; cell <= cells; cell++) {
        grid->starts[cell] += grid->starts[cell - 1];
    }
    /* Each count is now where its cell ends; filling backward walks it to where it starts. */
    while (grid->added_count > 0) {
        const GridPoint point = grid->added[--grid->added_count];
        grid->sorted[--grid->starts[cell_at(grid, point.position)]] = point;
    }
}

GridSearch grid_search(const Grid *grid, Vec centre, float radius, uint32_t tags)
{
    return (GridSearch){.grid = grid,
                        .centre = centre,
                        .radius = radius,
                        .tags = tags,
                        .left = cell_along(centre.x - radius, grid->columns),
                        .right = cell_along(centre.x + radius, grid->columns),
                        .row = cell_along(centre.y - radius, grid->rows),
                        .bottom = cell_along(centre.y + radius, grid->rows)};
}

const GridPoint *grid_next(GridSearch *search)
{
    const Grid *grid = search->grid;
    for (;;) {
        while (search->next < search->end) {
            const GridPoint *point = &grid->sorted[search->next++];
            const Vec offset = vec_from_to(search->centre, point->position);
            if ((point->tags & search->tags) &&
                vec_dot(offset, offset) <= search->radius * search->radius) {
                return point;
            }
        }
        if (search->row > search->bottom) {
            return NULL;
        }
        const int row_start = search->row++ * grid->columns;
        search->next = grid->starts[row_start + search->left];
        search->end = grid->starts[row_start + search->right + 1];
    }
}
