/* The compiler's front half, in order: read, parse, build the model, warn. */
#include "cli/load.h"

#include "model/model.h"
#include "syntax/parse.h"

#include <string.h>

const Option import_folder_option = {"-I", "DIR", "also look for imports in DIR", NULL};
const Option warning_option = {"-W", "NAME", "-Werror makes warnings errors", NULL};

static bool apply_warning_options(const Invocation *invocation)
{
    WordList names = option_values(invocation, &warning_option);
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], "error") != 0) {
            usage_error(invocation, "there is no warning '-W%s'", names.items[i]);
            return false;
        }
        invocation->diagnostics->warnings_are_errors = true;
    }
    return true;
}

static const Machine *load(Invocation *invocation, const char *path, bool library_allowed)
{
    Arena *arena = invocation->arena;
    Diagnostics *diagnostics = invocation->diagnostics;
    size_t errors_before = diagnostics->errors;
    if (!apply_warning_options(invocation))
        return NULL;
    const Source *source = source_read(arena, diagnostics, path);
    const Tree *tree = source ? parse_file(arena, diagnostics, source) : NULL;
    if (!tree)
        return NULL;

    WordList folders = option_values(invocation, &import_folder_option);
    const Machine *machine =
        model_build(arena, diagnostics, tree, (FolderList){folders.items, folders.count});
    if (diagnostics->errors > errors_before)
        return NULL;
    if (!machine) {
        if (!library_allowed)
            report_error(diagnostics, (Span){source, 0, 0}, "this file holds no machine");
        return NULL;
    }
    for (size_t i = 0; i < machine->sources.count; i++)
        output_protect(invocation->output, machine->sources.items[i]->path);
    return machine;
}

const Machine *load_machine(Invocation *invocation, const char *path)
{
    return load(invocation, path, false);
}

const Machine *load_machine_or_library(Invocation *invocation, const char *path)
{
    return load(invocation, path, true);
}
