/* The compiler's front half, in order: read, parse, build the model, warn. */
#include "cli/load.h"

#include "checks/checks.h"
#include "model/model.h"
#include "syntax/parse.h"

const Option import_folder_option = {"-I", "DIR", "also look for imports in DIR", NULL};
const Option warning_option = {
    "-W", "NAME", "turn on a warning, or 'all'; no-NAME turns it off; 'error' makes them errors",
    NULL};

static bool read_warning_options(const Invocation *invocation, WarningChoice *choice)
{
    WordList words = option_values(invocation, &warning_option);
    choice->none = !invocation->command->warns && words.count == 0;
    for (size_t i = 0; i < words.count; i++) {
        if (!choose_warning(choice, words.items[i])) {
            usage_error(invocation, "there is no warning '-W%s'", words.items[i]);
            const char *meant = suggest_warning(invocation->arena, words.items[i]);
            if (meant) {
                report_suggestion(invocation->diagnostics,
                                  arena_printf(invocation->arena, "-W%s", meant));
            } else {
                report_note(invocation->diagnostics, (Span){0}, "'fsmc check --help' lists them");
            }
            return false;
        }
    }
    invocation->diagnostics->warnings_are_errors = choice->are_errors;
    return true;
}

static const Machine *run_passes(Invocation *invocation, const char *path, bool library_allowed)
{
    Arena *arena = invocation->arena;
    Diagnostics *diagnostics = invocation->diagnostics;
    size_t errors_before = diagnostics->errors;
    WarningChoice warnings = {0};
    if (!read_warning_options(invocation, &warnings)) {
        return NULL;
    }
    const Source *source = source_read(arena, diagnostics, path);
    const Tree *tree = source ? parse_file(arena, diagnostics, source) : NULL;
    if (!tree) {
        return NULL;
    }

    WordList folders = option_values(invocation, &import_folder_option);
    const Machine *machine =
        model_build(arena, diagnostics, tree, (FolderList){folders.items, folders.count});
    if (diagnostics->errors > errors_before) {
        return NULL;
    }
    if (!machine) {
        if (!library_allowed) {
            report_error(diagnostics, (Span){source, 0, 0}, "this file holds no machine");
        }
        return NULL;
    }
    for (size_t i = 0; i < machine->sources.count; i++) {
        output_protect(invocation->output, machine->sources.items[i]->path);
    }
    run_checks(diagnostics, machine, &warnings);
    return diagnostics->errors > errors_before ? NULL : machine;
}

static const Machine *load(Invocation *invocation, const char *path, bool library_allowed)
{
    diagnostics_hold(invocation->diagnostics);
    const Machine *machine = run_passes(invocation, path, library_allowed);
    diagnostics_release(invocation->diagnostics);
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
