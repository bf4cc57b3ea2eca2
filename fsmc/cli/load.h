/* From a path to a checked machine, for every command that reads one. */
#ifndef FSMC_CLI_LOAD_H
#define FSMC_CLI_LOAD_H

#include "cli/command.h"
#include "model/machine.h"

extern const Option import_folder_option;
extern const Option warning_option;

/* For the option table of each command that loads a machine. */
#define LOAD_OPTIONS &import_folder_option, &warning_option

/* Reads, parses and checks a file as -I and -W say, and protects all that it read from being
 * overwritten. Returns NULL after reporting errors: the command then returns status_so_far(). */
const Machine *load_machine(Invocation *invocation, const char *path);
/* The same, except that a sound library gives NULL and no error. */
const Machine *load_machine_or_library(Invocation *invocation, const char *path);

#endif
