/* The rule that tells make, ninja or CMake what a machine's files were made from. */
#ifndef FSMC_CLI_DEPFILE_H
#define FSMC_CLI_DEPFILE_H

#include "cli/command.h"
#include "model/machine.h"

extern const Option depfile_tool_option;

/* Adds a file at `path` whose targets are the files already in invocation->output. Reports a name
 * that such a file cannot hold. */
void add_depfile(Invocation *invocation, const Machine *machine, const char *path);

#endif
