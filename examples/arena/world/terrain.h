/* The tiles of a level, and what they block. Everything beyond the edges is wall. */
#ifndef ARENA_WORLD_TERRAIN_H
#define ARENA_WORLD_TERRAIN_H

#include "world/vec.h"

#include <stddef.h>

/* Each is the character that a map spells it with. */
typedef enum Tile {
    TILE_FLOOR = ' ',
    TILE_WALL = '#',
    TILE_GLASS = '=',   /* stops feet, but not eyes */
    TILE_STATION = '+', /* heals */
    TILE_SPAWN = '*',   /* where newcomers appear */
    TILE_PLANT = '"',   /* scenery */
} Tile;

typedef struct Terrain {
    int width, height;
    char *tiles; /* row by row */
    Vec *stations;
    size_t station_count;
    Vec *spawn_points;
    size_t spawn_point_count;
} Terrain;

typedef enum Passage { FOR_EYES, FOR_FEET } Passage;

static inline Tile terrain_tile(const Terrain *terrain, int x, int y)
{
    if (x < 0 || y < 0 || x >= terrain->width || y >= terrain->height) {
        return TILE_WALL;
    }
    return (Tile)terrain->tiles[(size_t)y * (size_t)terrain->width + (size_t)x];
}

static inline bool terrain_blocks(const Terrain *terrain, int x, int y, Passage passage)
{
    const Tile tile = terrain_tile(terrain, x, y);
    return tile == TILE_WALL || (tile == TILE_GLASS && passage == FOR_FEET);
}

/* False for a NaN, too. */
static inline bool terrain_contains(const Terrain *terrain, Vec point)
{
    return point.x >= 0 && point.y >= 0 && point.x < (float)terrain->width &&
           point.y < (float)terrain->height;
}

static inline bool terrain_is_open(const Terrain *terrain, Vec point)
{
    return terrain_contains(terrain, point) &&
           !terrain_blocks(terrain, (int)point.x, (int)point.y, FOR_FEET);
}

static inline Vec tile_centre(int x, int y)
{
    return (Vec){(float)x + 0.5F, (float)y + 0.5F};
}

/* Lays `across` by `down` copies of `width` by `height` tiles. */
Terrain terrain_make(const char *tiles, int width, int height, int across, int down);
void terrain_free(Terrain *terrain);

/* How far a ray gets along a unit direction before a tile blocks it, up to `reach`. */
float terrain_cast(const Terrain *terrain, Vec from, Vec direction, float reach, Passage passage);
bool terrain_is_clear(const Terrain *terrain, Vec from, Vec to, Passage passage);

#endif
