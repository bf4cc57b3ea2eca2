/* The process around a command: signals, colour and the last check of standard output. The locale
 * is never set, so numbers are read and written the same way everywhere. */
#include "config.h"

#include "cli/arguments.h"
#include "cli/help.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Dying of the signal, rather than exiting, is what makes a calling shell or make stop too. */
static void announce_interrupt(int number)
{
    static const char message[] = "fsmc: interrupted\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    signal(number, SIG_DFL);
    raise(number);
}

static void set_up_signals(void)
{
    /* These become write errors, which are reported and cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    static const int interrupts[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        if (signal(interrupts[i], announce_interrupt) == SIG_IGN) {
            signal(interrupts[i], SIG_IGN);
        }
    }
}

static bool wants_color(const Invocation *invocation)
{
    const char *when = option_value(invocation, &color_option, "auto");
    if (strcmp(when, "auto") != 0) {
        return strcmp(when, "always") == 0;
    }
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return (!no_color || !*no_color) && terminal && strcmp(terminal, "dumb") != 0 &&
           isatty(STDERR_FILENO);
}

static Status run(Invocation *invocation, char *const *words)
{
    if (!parse_arguments(invocation, words)) {
        return STATUS_TROUBLE;
    }
    invocation->diagnostics->color = wants_color(invocation);
    if (option_given(invocation, &help_option)) {
        print_help(invocation->arena, invocation->command);
    } else if (option_given(invocation, &version_option)) {
        puts(PACKAGE_STRING);
    } else {
        return invocation->command->run(invocation);
    }
    return STATUS_OK;
}

static bool flush_standard_output(Diagnostics *diagnostics)
{
    if (fflush(stdout) != 0) {
        report_io_error(diagnostics, "cannot write to standard output: %s", strerror(errno));
    } else if (ferror(stdout) && !diagnostics->io_failed) {
        report_io_error(diagnostics, "cannot write to standard output");
    }
    return !ferror(stdout);
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena, .stream = stderr};
    Output output = {.arena = &arena, .diagnostics = &diagnostics};
    Invocation invocation = {.arena = &arena, .diagnostics = &diagnostics, .output = &output};

    set_up_signals();
    Status status = run(&invocation, argv + (argc > 0));
    if (!flush_standard_output(&diagnostics)) {
        status = STATUS_TROUBLE;
    }
    arena_free(&arena);
    return (int)status;
}
