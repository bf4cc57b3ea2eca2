/* Tells the user how far a script's command has got, once it has run for a while. */
#ifndef FSMC_CLI_PROGRESS_H
#define FSMC_CLI_PROGRESS_H

#include "sim/player.h"

/* An observer that writes to standard error. It must come first, so that it clears its line before
 * the others print. */
Observer *progress_observer(Arena *arena);

#endif
