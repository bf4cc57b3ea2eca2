/* Tiles and rays. */
#include "world/terrain.h"

#include "world/support.h"

#include <stdlib.h>

static void add_point(Vec **points, size_t *count, Vec point)
{
    *points = grow(*points, *count, sizeof point);
    (*points)[(*count)++] = point;
}

Terrain terrain_make(const char *tiles, int width, int height, int across, int down)
{
    Terrain terrain = {.width = width * across, .height = height * down};
    terrain.tiles = allocate((size_t)terrain.width, (size_t)terrain.height);
    char *next = terrain.tiles;
    for (int y = 0; y < terrain.height; y++) {
        for (int x = 0; x < terrain.width; x++) {
            const char tile = tiles[y % height * width + x % width];
            *next++ = tile;
            if (tile == TILE_STATION) {
                add_point(&terrain.stations, &terrain.station_count, tile_centre(x, y));
            } else if (tile == TILE_SPAWN) {
                add_point(&terrain.spawn_points, &terrain.spawn_point_count, tile_centre(x, y));
            }
        }
    }
    return terrain;
}

void terrain_free(Terrain *terrain)
{
    free(terrain->tiles);
    free(terrain->stations);
    free(terrain->spawn_points);
    *terrain = (Terrain){0};
}

/* A ray's progress across the grid lines of one axis. */
typedef struct Crossing {
    int tile;
    int step;
    float next;    /* the distance along the ray to the next line */
    float between; /* and from one line to another */
} Crossing;

static Crossing first_crossing(float from, float direction)
{
    const int tile = (int)from;
    if (fabsf(direction) < 1e-6F) {
        return (Crossing){tile, 0, INFINITY, INFINITY};
    }
    const float line = (float)(direction > 0 ? tile + 1 : tile);
    return (Crossing){tile, direction > 0 ? 1 : -1, (line - from) / direction,
                      fabsf(1 / direction)};
}

/* Visits every tile that the ray touches, so it cannot slip between two corners. */
float terrain_cast(const Terrain *terrain, Vec from, Vec direction, float reach, Passage passage)
{
    if (!terrain_contains(terrain, from)) {
        return 0;
    }
    Crossing x = first_crossing(from.x, direction.x);
    Crossing y = first_crossing(from.y, direction.y);
    float distance = 0;
    while (distance < reach) {
        if (terrain_blocks(terrain, x.tile, y.tile, passage)) {
            return distance;
        }
        Crossing *nearer = x.next < y.next ? &x : &y;
        distance = nearer->next;
        nearer->next += nearer->between;
        nearer->tile += nearer->step;
    }
    return reach;
}

bool terrain_is_clear(const Terrain *terrain, Vec from, Vec to, Passage passage)
{
    const Vec line = vec_from_to(from, to);
    const float length = vec_length(line);
    return terrain_cast(terrain, from, vec_unit(line), length, passage) >= length;
}
