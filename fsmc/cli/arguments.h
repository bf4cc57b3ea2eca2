/* From the words of a command line to an invocation. */
#ifndef FSMC_CLI_ARGUMENTS_H
#define FSMC_CLI_ARGUMENTS_H

#include "cli/command.h"

extern const Option color_option;
extern const Option help_option;
extern const Option version_option;

typedef VECTOR(const Option *) OptionList;

/* A command's own options and then the common ones; for NULL, the common ones alone. */
OptionList options_of(Arena *arena, const Command *command);

/* Fills in the command, options and operands from the words after the program's name, which end
 * with NULL. Returns false after a usage error. If help or the version was asked for, the command
 * may be NULL and the operands are not counted. */
bool parse_arguments(Invocation *invocation, char *const *words);

#endif
