/* Every command. Each is defined in the file of its name. */
#ifndef FSMC_CLI_COMMANDS_H
#define FSMC_CLI_COMMANDS_H

#include "cli/command.h"

/* In the order of the help; ends with NULL. */
extern const Command *const all_commands[];

extern const Command build_command;
extern const Command check_command;
extern const Command draw_command;
extern const Command fmt_command;
extern const Command lsp_command;
extern const Command help_command;
extern const Command import_command;
extern const Command info_command;
extern const Command run_command;
extern const Command runtime_command;
extern const Command replay_command;
extern const Command verify_command;
extern const Command view_command;

/* Returns NULL after a usage error with a suggestion. */
const Command *find_command(const Invocation *invocation, const char *name);

#endif
