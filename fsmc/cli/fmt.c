/* fsmc fmt: lays source files out in the canonical way. */
#include "cli/commands.h"

#include "platform/files.h"
#include "syntax/format/layout.h"

#include <string.h>

static const Option check_option = {"--check", NULL,
                                    "change nothing, and fail if a file would change", NULL};

static void report_difference(Invocation *invocation, const Source *source, const char *formatted)
{
    uint32_t at = 0;
    while (source->text[at] == formatted[at]) {
        at++;
    }
    report_error(invocation->diagnostics, (Span){source, at, at}, "this file is not formatted");
    report_note(invocation->diagnostics, (Span){0}, "'fsmc fmt' would change it from here on");
}

/* With the byte-order mark and the line ends that the file came with. */
static void add_output(Invocation *invocation, const char *path, const Buffer *original,
                       const char *formatted)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const char *bytes = buffer_text(original);
    bool has_crlf = strncmp(bytes + strcspn(bytes, "\r\n"), "\r\n", 2) == 0;
    Buffer file = {0};
    buffer_add(&file, strncmp(bytes, mark, strlen(mark)) == 0 ? mark : "");
    for (; *formatted; formatted++) {
        if (*formatted == '\n' && has_crlf) {
            buffer_add_char(&file, '\r');
        }
        buffer_add_char(&file, *formatted);
    }
    output_add_buffer(invocation->output, path, &file);
}

static void format_file(Invocation *invocation, const char *path)
{
    Diagnostics *diagnostics = invocation->diagnostics;
    Buffer original = {0};
    Buffer formatted = {0};
    const char *name = source_read_bytes(diagnostics, &disk_loader, path, &original);
    const Source *source = name ? source_from_bytes(invocation->arena, diagnostics, name,
                                                    buffer_text(&original), original.length)
                                : NULL;
    bool is_sound = source && layout_source(&formatted, diagnostics, source);
    diagnostics_sort(diagnostics);
    if (is_sound) {
        bool differs = strcmp(source->text, buffer_text(&formatted)) != 0;
        bool only_checks = option_given(invocation, &check_option);
        if (only_checks && differs) {
            report_difference(invocation, source, buffer_text(&formatted));
        } else if (!only_checks && (differs || strcmp(path, "-") == 0)) {
            add_output(invocation, path, &original, buffer_text(&formatted));
        }
    }
    diagnostics_flush(diagnostics);
    buffer_free(&original);
    buffer_free(&formatted);
}

static Status run_fmt(Invocation *invocation)
{
    for (size_t i = 0; i < invocation->operands.count; i++) {
        format_file(invocation, invocation->operands.items[i]);
    }
    return commit_output(invocation);
}

const Command fmt_command = {
    .name = "fmt",
    .operands = "FILE...",
    .summary = "lay source files out in the standard way",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .options = (const Option *const[]){&check_option, NULL},
    .run = run_fmt,
};
