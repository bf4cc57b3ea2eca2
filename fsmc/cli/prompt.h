/* The simulator on a terminal: a script typed a line at a time. */
#ifndef FSMC_CLI_PROMPT_H
#define FSMC_CLI_PROMPT_H

#include "sim/player.h"

/* Reads and plays lines until `quit` or the end of input. A line's errors and failures are printed,
 * but not counted in the player's diagnostics. With `guided`, it says what can be done next. */
void prompt_run(Player *player, bool guided);

#endif
