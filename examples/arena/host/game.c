/* The scenes, and the loading of plugins. */
#include "host/game.h"

#include "reef/reef.h"
#include "stealth/stealth.h"
#include "yard/yard.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>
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

static const Kind *kind_in(void *library, const char *path, const char *name, Problem *problem)
{
    const Plugin *plugin = dlsym(library, "arena_plugin");
    if (!plugin) {
        fail(problem, "%s is not a plugin: it does not define arena_plugin", path);
    } else if (plugin->version != PLUGIN_VERSION || plugin->layout != PLUGIN_LAYOUT) {
        fail(problem, "%s was built for another release of the arena; build it again", path);
    } else if (!plugin->kind || !plugin->kind->machine) {
        fail(problem, "%s holds no machine", path);
    } else if (strcmp(fsmrt_machine_name(plugin->kind->machine), name) != 0) {
        fail(problem, "%s holds the machine '%s', not '%s'", path,
             fsmrt_machine_name(plugin->kind->machine), name);
    } else {
        return plugin->kind;
    }
    return NULL;
}

/* A map comes from anywhere, so it may name a plugin but never a path. */
static bool is_identifier(const char *name)
{
    while (isalnum((unsigned char)*name) || *name == '_') {
        name++;
    }
    return *name == '\0';
}

static const Kind *load_plugin(void *context, const char *name, Problem *problem)
{
    Game *game = context;
    if (!is_identifier(name)) {
        fail(problem, "'%s' is not the name of a machine", name);
        return NULL;
    }
    char *path = folders_find(&game->folders, name, ".so", problem);
    if (!path) {
        fail(problem, "no plugin has the machine '%s': %s", name, problem->text);
        return NULL;
    }
    const Kind *kind = NULL;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library) {
        game->libraries = grow(game->libraries, game->library_count, sizeof library);
        game->libraries[game->library_count++] = library;
        kind = kind_in(library, path, name, problem);
    } else {
        fail(problem, "cannot load the plugin: %s", dlerror());
    }
    free(path);
    return kind;
}

bool game_prepare(Game *game, const Scene *scene, Setup setup, const char *map_name,
                  const char *map, size_t map_length, Problem *problem)
{
    World *world = &game->world;
    world->scene = scene;
    world->setup = setup;
    return level_read(&world->level, map_name, map, map_length, problem) &&
           world_prepare(world, load_plugin, game, problem);
}

void game_free(Game *game)
{
    world_free(&game->world);
    for (size_t i = 0; i < game->library_count; i++) {
        dlclose(game->libraries[i]);
    }
    free(game->libraries);
    folders_free(&game->folders);
    *game = (Game){0};
}
