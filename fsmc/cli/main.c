/* The process around a command: signals, colour and the last check of standard output. The locale
 * is never set, so numbers are read and written the same way everywhere. */
#include "config.h"

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "platform/interrupts.h"
#include "platform/terminal.h"

#include <errno.h>
#include <string.h>

static bool wants_color(const Invocation *invocation)
{
    const char *when = option_value(invocation, &color_option, "auto");
    return strcmp(when, "auto") == 0 ? terminal_has_color(stderr) : strcmp(when, "always") == 0;
}

static Status run(Invocation *invocation, MessagePrinter *printer, char *const *words)
{
    if (!parse_arguments(invocation, words)) {
        return STATUS_TROUBLE;
    }
    printer->color = wants_color(invocation);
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
    MessagePrinter printer = message_printer(stderr);
    Diagnostics diagnostics = {.arena = &arena, .handler = &printer.handler};
    Output output = {.arena = &arena, .diagnostics = &diagnostics};
    Invocation invocation = {.arena = &arena, .diagnostics = &diagnostics, .output = &output};

    terminal_set_up();
    interrupts_set_up();
    Status status = run(&invocation, &printer, argv + (argc > 0));
    diagnostics_flush(&diagnostics);
    if (!flush_standard_output(&diagnostics)) {
        status = STATUS_TROUBLE;
    }
    diagnostics_flush(&diagnostics);
    arena_free(&arena);
    return (int)status;
}
