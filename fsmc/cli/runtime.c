/* fsmc runtime: the runtime's sources, for a project that keeps its own copy. */
#include "cli/commands.h"
#include "cli/embedded.h"
#include "cli/folder.h"
#include "cli/replace.h"
#include "platform/path.h"

static Status run_runtime(Invocation *invocation)
{
    if (!option_given(invocation, &folder_option)) {
        return usage_error(invocation, "say where the sources go: fsmc runtime -o DIR");
    }
    const char *folder = output_folder(invocation);
    for (const EmbeddedFile *file = runtime_files; folder && file->name; file++) {
        const char *path = path_join(invocation->arena, folder, file->name);
        check_replaceable(invocation, path, OWN_RUNTIME);
        output_add(invocation->output, path, file->bytes, file->length);
    }
    return commit_output(invocation);
}

static const Option *const options[] = {&folder_option, &force_option, NULL};

const Command runtime_command = {
    .name = "runtime",
    .operands = "-o DIR",
    .summary = "write the runtime's sources, for vendoring",
    .options = options,
    .run = run_runtime,
};
