/* fsmc import: a diagram or SCXML to .fsm. What it writes has passed the same checks as any other
 * machine. */
#include "import/import.h"
#include "cli/commands.h"
#include "cli/import_options.h"
#include "compiler/compile.h"
#include "platform/files.h"
#include "platform/path.h"
#include "syntax/parse.h"
#include "syntax/print.h"

#include <string.h>

static const Option output_option = {"-o", "OUT", "write to OUT, not to standard output", NULL};
static const Option event_option = {"--event", "NAME",
                                    "declare a further event that the host will send", NULL};
static const Option actions_option = {"--sends-as-actions", NULL,
                                      "make each <send> that nothing handles an action", NULL};
static const Option stand_ins_option = {"--stand-ins", NULL,
                                        "leave a diagram's C for the host to define", NULL};

/* The tree's spans are in the file, so the language's rules point at it. */
static bool translate(Diagnostics *diagnostics, const char *path, const ImportOptions *options,
                      Buffer *text)
{
    const CompileOptions checking = {.warnings = {.none = true}, .checks_c_names = true};
    Arena *arena = diagnostics->arena;
    const Tree *tree = import_file(arena, diagnostics, &disk_loader, path, options);
    const bool sound = tree && compile_tree(arena, diagnostics, tree, &checking).machine;
    diagnostics_sort(diagnostics);
    diagnostics_flush(diagnostics);
    if (sound) {
        print_tree(text, tree);
    }
    return sound;
}

/* Only the text shows whether it is within the limits of a file. */
static void check_text(const Invocation *invocation, const Buffer *text)
{
    const Source *source = source_from_bytes(invocation->arena, invocation->diagnostics,
                                             "<imported machine>", text->bytes, text->length);
    if (source) {
        parse_file(invocation->arena, invocation->diagnostics, source);
    }
}

static Status run_import(Invocation *invocation)
{
    const char *path = invocation->operands.items[0];
    const char *out = option_value(invocation, &output_option, "-");
    WordList events = option_values(invocation, &event_option);
    ImportOptions options = {.name =
                                 strcmp(path, "-") == 0 ? path_stem(invocation->arena, out) : NULL,
                             .events = {events.items, events.count},
                             .sends_as_actions = option_given(invocation, &actions_option),
                             .leaves_out_c = option_given(invocation, &stand_ins_option)};
    if (!read_import_options(invocation, &options)) {
        return STATUS_TROUBLE;
    }
    for (size_t i = 0; i < events.count; i++) {
        if (!*events.items[i] || strpbrk(events.items[i], " \t\r\n*")) {
            return usage_error(invocation, "'%s' is not one event's name", events.items[i]);
        }
    }

    Buffer text = {0};
    if (!translate(invocation->diagnostics, path, &options, &text)) {
        return status_so_far(invocation);
    }
    check_text(invocation, &text);
    output_protect(invocation->output, strcmp(path, "-") == 0 ? STANDARD_INPUT_NAME : path);
    output_add_buffer(invocation->output, out, &text);
    return commit_output(invocation);
}

const Command import_command = {
    .name = "import",
    .operands = "FILE",
    .summary = "translate a diagram or SCXML to a .fsm file",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = (const Option *const[]){&output_option, &from_option, &diagram_option, &event_option,
                                       &actions_option, &stand_ins_option, NULL},
    .run = run_import,
};
