/* The terrain as a graph, and the smoothing of paths through it. */
#include "world/paths.h"

#include <stdlib.h>

static const float DIAGONAL = 1.41421356F;
static const float SHOULDER = 0.3F; /* how far a walker keeps from a wall's corner */

static size_t tile_edges(const void *context, uint32_t from, Edge edges[ASTAR_MAX_EDGES])
{
    const Terrain *terrain = context;
    const int x = (int)from % terrain->width;
    const int y = (int)from / terrain->width;
    size_t count = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if ((dx || dy) && !terrain_blocks(terrain, x + dx, y + dy, FOR_FEET) &&
                !terrain_blocks(terrain, x + dx, y, FOR_FEET) &&
                !terrain_blocks(terrain, x, y + dy, FOR_FEET)) {
                const int to = (y + dy) * terrain->width + x + dx;
                edges[count++] = (Edge){(uint32_t)to, dx && dy ? DIAGONAL : 1};
            }
        }
    }
    return count;
}

/* The cost if there were no walls. */
static float tile_estimate(const void *context, uint32_t from, uint32_t to)
{
    const int width = ((const Terrain *)context)->width;
    const float across = (float)abs((int)from % width - (int)to % width);
    const float down = (float)abs((int)from / width - (int)to / width);
    return fabsf(across - down) + DIAGONAL * fminf(across, down);
}

Graph paths_graph(const Terrain *terrain)
{
    return (Graph){terrain, (uint32_t)(terrain->width * terrain->height), tile_edges,
                   tile_estimate};
}

static uint32_t node_nearest(const Terrain *terrain, Vec point)
{
    const int x = (int)fminf(fmaxf(point.x, 0), (float)(terrain->width - 1));
    const int y = (int)fminf(fmaxf(point.y, 0), (float)(terrain->height - 1));
    return (uint32_t)(y * terrain->width + x);
}

static Vec node_centre(const Terrain *terrain, uint32_t node)
{
    return tile_centre((int)node % terrain->width, (int)node / terrain->width);
}

static bool has_room_to_walk(const Terrain *terrain, Vec from, Vec to)
{
    const Vec ahead = vec_unit(vec_from_to(from, to));
    const Vec side = {-ahead.y, ahead.x};
    for (int i = -1; i <= 1; i += 2) {
        const float offset = SHOULDER * (float)i;
        if (!terrain_is_clear(terrain, vec_advance(from, side, offset),
                              vec_advance(to, side, offset), FOR_FEET)) {
            return false;
        }
    }
    return true;
}

/* The path's last tile stands for the goal itself. */
static Vec point_on_path(const Search *search, const Terrain *terrain, size_t index, Vec goal)
{
    return index + 1 < search->length ? node_centre(terrain, search->path[index]) : goal;
}

size_t paths_plan(Search *search, const Terrain *terrain, Vec from, Vec *goal, Vec *corners,
                  size_t room)
{
    const Graph graph = paths_graph(terrain);
    if (!astar_find(search, &graph, node_nearest(terrain, from), node_nearest(terrain, *goal)) ||
        !terrain_contains(terrain, *goal)) {
        *goal = node_centre(terrain, search->path[search->length - 1]);
    }
    size_t count = 0;
    size_t index = 0;
    do {
        index++; /* the next tile is always in reach */
        while (index + 1 < search->length &&
               has_room_to_walk(terrain, from, point_on_path(search, terrain, index + 1, *goal))) {
            index++;
        }
        from = corners[count++] = point_on_path(search, terrain, index, *goal);
    } while (count < room && index + 1 < search->length);
    return count;
}
