/* fsmc runtime: the runtime's sources, for a project that keeps its own copy. */
#include "base/embedded.h"
#include "cli/commands.h"
#include "cli/folder.h"
#include "cli/replace.h"
#include "platform/path.h"

/* A build may list these files of release 1.0 by name, or compile all that a folder still holds. */
static const char *const retired[] = {"fsmrt_basic16.c", "fsmrt_basic8.c", "fsmrt_build.h",
                                      "fsmrt_full16.c",  "fsmrt_full32.c", "fsmrt_queue.c",
                                      "fsmrt_tiny8.c"};
static const char placeholder[] = "/* Empty. It is here for builds that name it. */\n"
                                  "#include \"fsmrt_machine.h\"\n";

static void add_source(Invocation *invocation, const char *folder, const char *name,
                       const void *bytes, size_t length)
{
    const char *path = path_join(invocation->arena, folder, name);
    check_replaceable(invocation, path, OWN_RUNTIME);
    output_add(invocation->output, path, bytes, length);
}

static Status run_runtime(Invocation *invocation)
{
    if (!option_given(invocation, &folder_option)) {
        return usage_error(invocation, "say where the sources go: fsmc runtime -o DIR");
    }
    const char *folder = output_folder(invocation);
    for (const EmbeddedFile *file = runtime_files; folder && file->name; file++) {
        add_source(invocation, folder, file->name, file->bytes, file->length);
    }
    for (size_t i = 0; folder && i < COUNT_OF(retired); i++) {
        add_source(invocation, folder, retired[i], placeholder, sizeof placeholder - 1);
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
