/* Runs Graphviz's dot. Its own messages go to standard error. */
#include "draw/draw.h"
#include "platform/process.h"

#include <string.h>

static const char how_to_install[] =
    "images need Graphviz: install the package 'graphviz' (apt, dnf or brew), or choose -T dot, "
    "mermaid or plantuml";
static const char how_to_go_on[] =
    "if the machine is too large for Graphviz, draw a part with --depth or --focus; -T dot writes "
    "what it was given";

bool draw_render(Buffer *image, Diagnostics *diagnostics, const RenderRequest *request)
{
    const char *const arguments[] = {
        "dot", arena_printf(diagnostics->arena, "-T%s", request->format), NULL};
    const ProcessRequest process = {.arguments = arguments,
                                    .input = request->dot,
                                    .keep_waiting = request->keep_waiting,
                                    .listener = request->listener};
    const ProcessEnd end = process_run(&process, image);
    switch (end.kind) {
    case PROCESS_EXITED:
        if (end.code != 0) {
            report_io_error(diagnostics, "'dot' failed with exit status %d", end.code);
        } else if (image->length == 0) {
            report_io_error(diagnostics, "'dot' gave no image");
        } else {
            return true;
        }
        break;
    case PROCESS_SIGNALLED:
        report_io_error(diagnostics, "'dot' was ended by signal %d", end.code);
        break;
    case PROCESS_STOPPED:
        report_io_error(diagnostics, "'dot' was stopped");
        break;
    case PROCESS_NOT_STARTED:
        report_io_error(diagnostics, "cannot run 'dot': %s", strerror(end.code));
        report_note(diagnostics, (Span){0}, "%s", how_to_install);
        return false;
    case PROCESS_NO_TEMPORARY_FILE:
        report_io_error(diagnostics, "cannot write a temporary file: %s", strerror(end.code));
        return false;
    }
    report_note(diagnostics, (Span){0}, "%s", how_to_go_on);
    return false;
}
