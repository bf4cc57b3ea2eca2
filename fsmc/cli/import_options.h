/* The options that say how to read a file in another format, for every command that can. */
#ifndef FSMC_CLI_IMPORT_OPTIONS_H
#define FSMC_CLI_IMPORT_OPTIONS_H

#include "cli/command.h"
#include "import/options.h"

extern const Option from_option;
extern const Option diagram_option;

/* Sets what --from and --diagram give. Returns false after a usage error. */
bool read_import_options(const Invocation *invocation, ImportOptions *options);

#endif
