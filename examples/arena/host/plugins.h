/* Kinds of agent that come from shared objects. world/plugin.h has the plugin's side. */
#ifndef ARENA_HOST_PLUGINS_H
#define ARENA_HOST_PLUGINS_H

#include "host/folders.h"
#include "world/kind.h"

/* Those that are open. A zeroed one is ready. */
typedef struct Plugins {
    void **libraries;
    size_t count;
} Plugins;

/* The kind in NAME.so, which lasts until plugins_free; or NULL. Each is opened only once. */
const Kind *plugins_load(Plugins *plugins, const Folders *folders, const char *name,
                         Problem *problem);
void plugins_free(Plugins *plugins);

#endif
