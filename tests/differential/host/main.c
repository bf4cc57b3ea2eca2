/* Usage: host SUBJECT [CROWD-SIZE] < COMMANDS */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMMANDS = 4096, MAX_LINE = 512 };

/* An action is given only its instance, which in a crowd may be a copy. */
static Listener current; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

void host_listen(const Listener *listener)
{
    current = *listener;
}

void host_action(void *self, unsigned action, unsigned count, const double *arguments)
{
    current.action(current.job, self, action, count, arguments);
}

double host_query(const void *self, unsigned query)
{
    return current.query(current.job, self, query);
}

void host_trace(fsmrt_trace what, unsigned id)
{
    current.trace(current.job, what, id);
}

void *host_allocate(size_t size)
{
    void *memory = malloc(size);
    if (memory == NULL) {
        abort();
    }
    return memset(memory, GARBAGE, size);
}

fsmrt_result host_gravest(fsmrt_result a, fsmrt_result b)
{
    const fsmrt_result lower = a < b ? a : b;
    const fsmrt_result higher = a < b ? b : a;
    return lower < 0 ? lower : higher;
}

static size_t read_commands(Command *commands)
{
    size_t length = 0;
    char line[MAX_LINE];
    while (length < MAX_COMMANDS && fgets(line, sizeof line, stdin) != NULL) {
        Command *command = &commands[length++];
        char *rest = line;
        command->verb = (Verb)strtoul(rest, &rest, 0);
        command->subject = (unsigned)strtoul(rest, &rest, 0);
        for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
            command->values[i] = strtod(rest, &rest);
        }
    }
    return length;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        return EXIT_FAILURE;
    }
    Command *commands = host_allocate(MAX_COMMANDS * sizeof *commands);
    const Script script = {subjects[strtoul(argv[1], NULL, 0)], commands, read_commands(commands)};
    bool passed = true;
    if (argc > 2) {
        passed = race_crowd(&script, strtoul(argv[2], NULL, 0));
    } else {
        play_script(&script);
    }
    free(commands);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
