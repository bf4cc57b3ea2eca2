/* The standard streams, and what kind of thing each leads to. */
#ifndef FSMC_PLATFORM_TERMINAL_H
#define FSMC_PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* From now on every stream and file carries its bytes as they are, and a console shows them as
 * UTF-8 and obeys escape sequences. */
void terminal_set_up(void);
bool is_terminal(FILE *stream);
/* It is a terminal that can show colour, and the user has not set NO_COLOR. */
bool terminal_has_color(FILE *stream);

#endif
