/* The one way from source to a checked machine. It prints nothing, reads files only through the
 * caller's loader, and keeps no state: all that it makes lies in the caller's arena, so it can be
 * called any number of times in one process. It is not installed, and is no promise to users. */
#ifndef FSMC_COMPILER_COMPILE_H
#define FSMC_COMPILER_COMPILE_H

#include "checks/checks.h"
#include "import/options.h"
#include "model/model.h"

/* Zeroed but for the loader, these give a machine with the default warnings. */
typedef struct CompileOptions {
    ModelOptions model;
    ImportOptions import; /* for a file in another format */
    WarningChoice warnings;
    bool allows_library; /* a file that holds no machine is no error */
    bool checks_c_names; /* a name that would break the generated C is an error */
} CompileOptions;

/* Each part is NULL or empty if an error came before it could be made. */
typedef struct Compilation {
    const Source *source;
    const Tree *tree;
    Model model;
    const Machine *machine; /* the model's, if there was no error: the one for all later passes */
} Compilation;

/* Adds its diagnostics to `diagnostics`, in the order of their places, and does not flush them.
 * A file in another format is imported first: its spans are then in text that has origins. */
Compilation compile_file(Arena *arena, Diagnostics *diagnostics, const char *path,
                         const CompileOptions *options);
/* The same for a tree that an importer made. Messages point wherever its spans do. */
Compilation compile_tree(Arena *arena, Diagnostics *diagnostics, const Tree *tree,
                         const CompileOptions *options);

#endif
