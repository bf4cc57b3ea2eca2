/* fsmc import: SCXML to .fsm. What it writes has passed the same checks as any other machine. */
#include "cli/commands.h"
#include "compiler/compile.h"
#include "import/common/xml.h"
#include "import/scxml/scxml.h"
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

static const Source *read_document(const Invocation *invocation, const char *path)
{
    Buffer bytes = {0};
    const char *name = source_read_bytes(invocation->diagnostics, &disk_loader, path, &bytes);
    const Source *source = name ? xml_decode(invocation->arena, invocation->diagnostics, name,
                                             buffer_text(&bytes), bytes.length)
                                : NULL;
    buffer_free(&bytes);
    return source;
}

/* The tree's spans are in the XML, so the language's rules point at the document. */
static bool translate(Diagnostics *diagnostics, const Source *source, const ImportOptions *options,
                      Buffer *text)
{
    const CompileOptions checking = {.warnings = {.none = true}, .checks_c_names = true};
    Arena *arena = diagnostics->arena;
    const Tree *tree = scxml_import(arena, diagnostics, source, options);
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
    const char *namesake = strcmp(path, "-") != 0 ? path : out;
    WordList events = option_values(invocation, &event_option);
    ImportOptions options = {path_stem(invocation->arena, namesake),
                             {events.items, events.count},
                             option_given(invocation, &actions_option)};
    for (size_t i = 0; i < events.count; i++) {
        if (!*events.items[i] || strpbrk(events.items[i], XML_BLANKS "*")) {
            return usage_error(invocation, "'%s' is not one event's name", events.items[i]);
        }
    }

    const Source *source = read_document(invocation, path);
    Buffer text = {0};
    if (!source || !translate(invocation->diagnostics, source, &options, &text)) {
        return status_so_far(invocation);
    }
    check_text(invocation, &text);
    output_protect(invocation->output, source->path);
    output_add_buffer(invocation->output, out, &text);
    return commit_output(invocation);
}

const Command import_command = {
    .name = "import",
    .operands = "FILE",
    .summary = "translate SCXML to a .fsm file",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = (const Option *const[]){&output_option, &event_option, &actions_option, NULL},
    .run = run_import,
};
