/* --watch: reloads each machine when its .fsm file, or one that it imports, is saved. */
#ifndef ARENA_HOST_WATCH_H
#define ARENA_HOST_WATCH_H

#include "host/folders.h"
#include "world/world.h"

typedef struct Watcher Watcher;

/* NULL if there is no fsmc or no source to build with. `folders` must outlive it. */
Watcher *watcher_make(const Folders *folders, Problem *problem);
/* Takes NULL too. Every kind that it gave lasts until then. */
void watcher_free(Watcher *watcher);

/* Begins to build a kind from its source, so that several can be built at once. */
void watcher_add(Watcher *watcher, const Kind *original);
/* The latest good build of a kind, or else the original. It waits for the first. */
const Kind *watcher_kind(Watcher *watcher, const Kind *original);
/* Between frames: migrates the world's agents to any build that has ended. It never waits. */
void watcher_poll(Watcher *watcher, World *world);

/* Prints all that has happened since the last call. */
void watcher_print(Watcher *watcher, FILE *stream);
/* For a screen: an error until it is mended, or else what has lately happened; or NULL. */
const char *watcher_notice(const Watcher *watcher, bool *is_error);

#endif
