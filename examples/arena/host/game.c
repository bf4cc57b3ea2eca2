/* Makes a game of one of the scenes. */
#include "host/game.h"

#include "reef/reef.h"
#include "stealth/stealth.h"
#include "yard/yard.h"

#include <string.h>

const Scene *const scenes[] = {&stealth_scene, &reef_scene, &yard_scene, NULL};

const Scene *scene_named(const char *name)
{
    const Scene *const *scene = scenes;
    while (*scene && strcmp((*scene)->name, name) != 0) {
        scene++;
    }
    return *scene;
}

typedef struct Furnishing {
    Game *game;
    const Scene *scene;
} Furnishing;

static const Kind *find_kind(void *context, const char *name, Problem *problem)
{
    const Furnishing *job = context;
    Game *game = job->game;
    const Kind *const *own = job->scene->kinds;
    while (*own && strcmp(fsmrt_machine_name((*own)->machine), name) != 0) {
        own++;
    }
    const Kind *kind = *own ? *own : plugins_load(&game->plugins, &game->folders, name, problem);
    return kind && game->watcher ? watcher_kind(game->watcher, kind) : kind;
}

bool game_furnish(Game *game, World *world, Problem *problem)
{
    world->may_be_revised = game->watcher != NULL;
    for (const Kind *const *own = world->scene->kinds; game->watcher && *own; own++) {
        watcher_add(game->watcher, *own);
    }
    return world_prepare(world, find_kind, &(Furnishing){game, world->scene}, problem);
}

bool game_prepare(Game *game, const Scene *scene, Setup setup, const char *map_name,
                  const char *map, size_t map_length, Problem *problem)
{
    World *world = &game->world;
    world->scene = scene;
    world->setup = setup;
    return level_read(&world->level, map_name, map, map_length, problem) &&
           game_furnish(game, world, problem);
}

void game_free(Game *game)
{
    world_free(&game->world);
    watcher_free(game->watcher);
    plugins_free(&game->plugins);
    folders_free(&game->folders);
    *game = (Game){0};
}
