/* A plugin's side of the arena. A plugin is a shared object that is named after its machine and
 * defines `arena_plugin`. Any scene's map may name it, and it calls the program's functions
 * directly. */
#ifndef ARENA_WORLD_PLUGIN_H
#define ARENA_WORLD_PLUGIN_H

#include "world/world.h"

/* The first two members never change, so that a host can turn down any other release's plugin. */
typedef struct Plugin {
    uint32_t version;
    uint32_t layout;
    const Kind *kind;
} Plugin;

#define PLUGIN_VERSION 1
#define PLUGIN_LAYOUT \
    ((uint32_t)(sizeof(World) * 65599 + sizeof(Agent) * 257 + sizeof(Kind)) * FSMRT_TABLE_FORMAT)

extern const Plugin arena_plugin;

#define DEFINE_PLUGIN(kind) const Plugin arena_plugin = {PLUGIN_VERSION, PLUGIN_LAYOUT, &(kind)}

#endif
