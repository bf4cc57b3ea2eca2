/* What commands ask of their invocation. */
#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

bool option_given(const Invocation *invocation, const Option *option)
{
    return option_values(invocation, option).count > 0;
}

const char *option_value(const Invocation *invocation, const Option *option, const char *fallback)
{
    WordList values = option_values(invocation, option);
    return values.count > 0 ? values.items[values.count - 1] : fallback;
}

WordList option_values(const Invocation *invocation, const Option *option)
{
    WordList values = {0};
    for (size_t i = 0; i < invocation->options.count; i++) {
        if (invocation->options.items[i].option == option) {
            PUSH(invocation->arena, values, invocation->options.items[i].value);
        }
    }
    return values;
}

bool option_number(const Invocation *invocation, const Option *option, uint64_t low, uint64_t high,
                   uint64_t *number)
{
    const char *text = option_value(invocation, option, NULL);
    if (!text) {
        return true;
    }
    char *end = NULL;
    errno = 0;
    uintmax_t value = strtoumax(text, &end, 10);
    if (*text < '0' || *text > '9' || *end != '\0' || errno != 0 || value < low || value > high) {
        usage_error(invocation, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    option->name, low, high, text);
        return false;
    }
    *number = value;
    return true;
}

Status usage_error(const Invocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_io_error(invocation->diagnostics, "%s",
                    arena_vprintf(invocation->arena, format, arguments));
    va_end(arguments);
    return STATUS_TROUBLE;
}

Status status_so_far(const Invocation *invocation)
{
    if (invocation->diagnostics->io_failed) {
        return STATUS_TROUBLE;
    }
    return invocation->diagnostics->errors > 0 ? STATUS_FAILED : STATUS_OK;
}

Status commit_output(Invocation *invocation)
{
    diagnostics_flush(invocation->diagnostics);
    if (status_so_far(invocation) == STATUS_OK) {
        output_commit(invocation->output);
    }
    return status_so_far(invocation);
}
