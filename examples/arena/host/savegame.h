/* Saved games. One holds its map and setup, each agent's body, and each machine as fsmrt_save
 * writes it. docs/arena.md describes the format. */
#ifndef ARENA_HOST_SAVEGAME_H
#define ARENA_HOST_SAVEGAME_H

#include "host/game.h"

/* Between ticks. The caller frees the bytes. */
Bytes savegame_write(World *world);
/* Into a game that is not yet prepared. `name` is for messages. The bytes may be anything. */
bool savegame_read(Game *game, const char *name, Bytes bytes, Problem *problem);

/* A hash of all that a save holds but the text of the map. */
uint64_t savegame_checksum(World *world);

#endif
