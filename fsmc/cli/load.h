/* From a path to a checked machine, for every command that reads one. */
#ifndef FSMC_CLI_LOAD_H
#define FSMC_CLI_LOAD_H

#include "cli/import_options.h"
#include "compiler/compile.h"

extern const Option import_folder_option;
extern const Option define_option;
extern const Option warning_option;

/* For the option table of each command that loads a machine. */
#define LOAD_OPTIONS \
    &import_folder_option, &define_option, &warning_option, &from_option, &diagram_option

/* Sets the options that LOAD_OPTIONS give. Returns false after a usage error. */
bool read_compile_options(const Invocation *invocation, CompileOptions *options);

typedef enum LoadPurpose {
    LOAD_TO_STUDY, /* to draw, run or verify it, for which its names need not suit C */
    LOAD_TO_BUILD,
    LOAD_TO_CHECK, /* as to build, but a sound library gives NULL and no error */
} LoadPurpose;

/* Compiles a file as LOAD_OPTIONS say, and protects all that it read from being overwritten.
 * Returns NULL after reporting errors: the command then returns status_so_far(). */
const Machine *load_machine(Invocation *invocation, const char *path, LoadPurpose purpose);

#endif
