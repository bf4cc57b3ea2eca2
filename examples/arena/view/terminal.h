/* The live view. */
#ifndef ARENA_VIEW_TERMINAL_H
#define ARENA_VIEW_TERMINAL_H

#include "host/game.h"
#include "host/run.h"

/* Plays until the run is over or the user quits. Returns false at once if the terminal is of no
 * use for drawing. `map_path` is the user's own file that the map came from, or NULL. */
bool terminal_play(Run *run, Game *game, const char *map_path);

#endif
