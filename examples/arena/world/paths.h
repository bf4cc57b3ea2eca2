/* Ways across the terrain: A* over its tiles, pulled taut so that walkers cross rooms in straight
 * lines. */
#ifndef ARENA_WORLD_PATHS_H
#define ARENA_WORLD_PATHS_H

#include "world/astar.h"
#include "world/terrain.h"

/* Node y * width + x is a tile. Steps go in eight directions, and never cut a corner. */
Graph paths_graph(const Terrain *terrain);

/* Writes the first corners of the way to `*goal`, at least one and at most `room`, and returns how
 * many. A goal that cannot be reached is first moved to the nearest tile that can. */
size_t paths_plan(Search *search, const Terrain *terrain, Vec from, Vec *goal, Vec *corners,
                  size_t room);

#endif
