/* Asks POSIX and the environment about the terminal. */
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void terminal_set_up(void)
{
    /* POSIX has no text mode, and a terminal's encoding is the user's choice. */
}

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

bool terminal_has_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    const char *kind = getenv("TERM");
    return (!no_color || !*no_color) && kind && strcmp(kind, "dumb") != 0 && is_terminal(stream);
}
