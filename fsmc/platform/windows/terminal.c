/* The console, and the C library's text mode. */
#include "platform/terminal.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

/* Windows' shells leave wildcards to the program. This has MinGW expand those that are not quoted.
 */
extern int _dowildcard; /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int _dowildcard = -1;

/* The console outlives the process, and atexit passes no argument. */
static UINT code_page_before;

static void restore_code_page(void)
{
    (void)fflush(stdout);
    (void)SetConsoleOutputCP(code_page_before);
}

static void obey_escapes(FILE *stream)
{
    DWORD mode = 0;
    if (GetConsoleMode(handle_of_stream(stream), &mode)) {
        (void)SetConsoleMode(handle_of_stream(stream),
                             mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

void terminal_set_up(void)
{
    _fmode = _O_BINARY;
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stderr, NULL, _IONBF, 0); /* it would be buffered, unless it is a console */
    if (is_terminal(stdout) || is_terminal(stderr)) {
        obey_escapes(stdout);
        obey_escapes(stderr);
        code_page_before = GetConsoleOutputCP();
        (void)SetConsoleOutputCP(CP_UTF8);
        (void)atexit(restore_code_page);
    }
}

/* isatty would say yes to NUL. */
bool is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of_stream(stream), &mode);
}

bool terminal_has_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    DWORD mode = 0;
    return (!no_color || !*no_color) && GetConsoleMode(handle_of_stream(stream), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}
