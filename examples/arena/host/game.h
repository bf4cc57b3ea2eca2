/* A world, with the plugins that it runs and the folders that they came from. */
#ifndef ARENA_HOST_GAME_H
#define ARENA_HOST_GAME_H

#include "host/plugins.h"
#include "host/watch.h"
#include "world/create.h"

/* Zero it and set `folders` first. It must not move afterwards, since its agents point into it. */
typedef struct Game {
    World world;
    Folders folders;
    Plugins plugins;
    Watcher *watcher; /* or NULL */
} Game;

/* Ends with NULL. */
extern const Scene *const scenes[];

/* NULL for an unknown name. */
const Scene *scene_named(const char *name);

/* Readies the world of a scene from the text of a map, without agents. */
bool game_prepare(Game *game, const Scene *scene, Setup setup, const char *map_name,
                  const char *map, size_t map_length, Problem *problem);
/* Like world_prepare, for any world that is to share the game's plugins. */
bool game_furnish(Game *game, World *world, Problem *problem);
void game_free(Game *game);

#endif
