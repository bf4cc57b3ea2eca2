/* Turns LOAD_OPTIONS into the compiler's options, and shows what it reports. */
#include "cli/load.h"

#include "platform/files.h"

const Option import_folder_option = {"-I", "DIR", "also look for imports in DIR", NULL};
const Option define_option = {"-D", "NAME=VALUE", "replace the expression of the const NAME", NULL};
const Option warning_option = {"-W", "NAME",
                               "turn on a warning, or 'all'; no-NAME turns it off; error=NAME "
                               "makes it an error, and 'error' all those of release 1.0",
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
    return true;
}

bool read_compile_options(const Invocation *invocation, CompileOptions *options)
{
    const WordList folders = option_values(invocation, &import_folder_option);
    const WordList overrides = option_values(invocation, &define_option);
    options->model = (ModelOptions){.loader = &disk_loader,
                                    .import_folders = {folders.items, folders.count},
                                    .overrides = {overrides.items, overrides.count}};
    return read_import_options(invocation, &options->import) &&
           read_warning_options(invocation, &options->warnings);
}

const Machine *load_machine(Invocation *invocation, const char *path, LoadPurpose purpose)
{
    CompileOptions options = {
        .allows_library = purpose == LOAD_TO_CHECK,
        .checks_c_names = purpose != LOAD_TO_STUDY,
    };
    const Machine *machine = NULL;
    if (read_compile_options(invocation, &options)) {
        machine = compile_file(invocation->arena, invocation->diagnostics, path, &options).machine;
    }
    for (size_t i = 0; machine && i < machine->sources.count; i++) {
        output_protect(invocation->output, machine->sources.items[i]->path);
    }
    diagnostics_flush(invocation->diagnostics);
    return machine;
}
