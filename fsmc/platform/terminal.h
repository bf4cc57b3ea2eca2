/* What kind of thing a standard stream leads to. */
#ifndef FSMC_PLATFORM_TERMINAL_H
#define FSMC_PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);
/* It is a terminal that can show colour, and the user has not set NO_COLOR. */
bool terminal_has_color(FILE *stream);

#endif
