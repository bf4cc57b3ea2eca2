/* The table of commands. */
#include "cli/commands.h"

#include "base/spelling.h"
#include "platform/files.h"

#include <string.h>

/* clang-format off */
const Command *const all_commands[] = {
    &build_command,
    &check_command,
    &draw_command,
    &run_command,
    &replay_command,
    &view_command,
    &verify_command,
    &fmt_command,
    &lsp_command,
    &import_command,
    &info_command,
    &runtime_command,
    &help_command,
    NULL,
};
/* clang-format on */

const Command *find_command(const Invocation *invocation, const char *name)
{
    Spelling spelling = {.typed = name};
    for (const Command *const *command = all_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        spelling_offer(&spelling, (*command)->name);
    }
    usage_error(invocation, "there is no command '%s'", name);
    const char *machine = arena_printf(invocation->arena, "%s.fsm", name);
    if (file_exists(machine)) {
        report_suggestion(invocation->diagnostics, machine);
    } else if (spelling.best) {
        report_suggestion(invocation->diagnostics, spelling.best);
    } else {
        report_note(invocation->diagnostics, (Span){0}, "'fsmc --help' lists the commands");
    }
    return NULL;
}
