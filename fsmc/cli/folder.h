/* The -o of the commands that write several files. */
#ifndef FSMC_CLI_FOLDER_H
#define FSMC_CLI_FOLDER_H

#include "cli/command.h"

extern const Option folder_option;

/* The folder that -o names, or "" without one. Returns NULL after a usage error. */
const char *output_folder(const Invocation *invocation);

#endif
