/* The live view. */
#ifndef ARENA_VIEW_TERMINAL_H
#define ARENA_VIEW_TERMINAL_H

#include "host/run.h"

/* Plays until the run is over or the user quits. Returns false at once if the terminal is of no
 * use for drawing. */
bool terminal_play(Run *run);

#endif
