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

static const Kind *load_plugin(void *context, const char *name, Problem *problem)
{
    Game *game = context;
    return plugins_load(&game->plugins, &game->folders, name, problem);
}

bool game_furnish(Game *game, World *world, Problem *problem)
{
    return world_prepare(world, load_plugin, game, problem);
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
    plugins_free(&game->plugins);
    folders_free(&game->folders);
    *game = (Game){0};
}
