/* Names are quoted the way C compilers quote them, which make, ninja and CMake all read. */
#include "cli/depfile.h"

#include <string.h>

static void add_name(const Invocation *invocation, Buffer *rule, const char *name)
{
    if (strchr(name, '\n')) {
        usage_error(invocation, "a rule for make cannot name a file with a line break in its name");
    }
    size_t backslashes = 0;
    for (; *name; name++) {
        if (strchr(" \t#:", *name)) {
            for (size_t i = 0; i <= backslashes; i++) {
                buffer_add_char(rule, '\\');
            }
        } else if (*name == '$') {
            buffer_add_char(rule, '$');
        }
        backslashes = *name == '\\' ? backslashes + 1 : 0;
        buffer_add_char(rule, *name);
    }
}

void add_depfile(Invocation *invocation, const Machine *machine, const char *path)
{
    Output *output = invocation->output;
    Buffer rule = {0};
    for (size_t i = 0; i < output->files.count; i++) {
        add_name(invocation, &rule, output->files.items[i].path);
        buffer_add_char(&rule, i + 1 < output->files.count ? ' ' : ':');
    }
    bool from_standard_input = strcmp(machine->sources.items[0]->path, STANDARD_INPUT_NAME) == 0;
    for (size_t i = from_standard_input ? 1 : 0; i < machine->sources.count; i++) {
        buffer_add(&rule, " \\\n  ");
        add_name(invocation, &rule, machine->sources.items[i]->path);
    }
    buffer_add_char(&rule, '\n');

    /* An empty rule for each import keeps make going once that file has been deleted. */
    for (size_t i = 1; i < machine->sources.count; i++) {
        buffer_add_char(&rule, '\n');
        add_name(invocation, &rule, machine->sources.items[i]->path);
        buffer_add(&rule, ":\n");
    }
    output_add_buffer(output, path, &rule);
}
