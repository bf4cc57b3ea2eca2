/* A diagnostic and its notes are written in one piece, so that compilers running side by side do
 * not mix their lines. */
#include "cli/messages.h"

#include "cli/excerpt.h"

typedef struct MessageLabel {
    const char *word;
    const char *style;
} MessageLabel;

static const MessageLabel error_label = {"error", "\033[1;31m"};
static const MessageLabel warning_label = {"warning", "\033[1;35m"};
static const MessageLabel note_label = {"note", "\033[1;36m"};
static const char bold[] = "\033[1m";
static const char plain[] = "\033[0m";

enum { GUTTER_WIDTH = 5 };

static const char *paint(const MessagePrinter *printer, const char *style)
{
    return printer->color ? style : "";
}

static void add_excerpt(const MessagePrinter *printer, Buffer *out, const MessageLabel *label,
                        Span span)
{
    Excerpt excerpt = excerpt_of(span);
    if (excerpt.line.length > 0) {
        size_t line_start = out->length;
        buffer_printf(out, "%*u", GUTTER_WIDTH, span_line(span));
        int gutter = (int)(out->length - line_start);
        buffer_printf(out, " | %s\n%*s | %*s%s^", buffer_text(&excerpt.line), gutter, "",
                      (int)excerpt.indent, "", paint(printer, label->style));
        for (unsigned i = 1; i < excerpt.width; i++) {
            buffer_add_char(out, '~');
        }
        buffer_printf(out, "%s\n", paint(printer, plain));
    }
    buffer_free(&excerpt.line);
}

static void add_message(const MessagePrinter *printer, Buffer *out, const MessageLabel *label,
                        Span span, const char *message)
{
    buffer_add(out, paint(printer, bold));
    if (span.source) {
        Position position = span_position(span);
        buffer_printf(out, "%s:%u:%u: ", span.source->path, position.line, position.column);
    } else if (label == &note_label) {
        buffer_printf(out, "%*s = ", GUTTER_WIDTH, "");
    } else {
        buffer_add(out, "fsmc: ");
    }
    buffer_printf(out, "%s%s:%s ", paint(printer, label->style), label->word,
                  paint(printer, plain));
    add_printable(out, message);
    buffer_add_char(out, '\n');
    if (span.source) {
        add_excerpt(printer, out, label, span_place(span));
    }
    if (span_subject(span)) {
        buffer_printf(out, "%*s = this is ", GUTTER_WIDTH, "");
        add_printable(out, span_subject(span));
        buffer_add_char(out, '\n');
    }
}

static void print(DiagnosticHandler *handler, const Diagnostic *diagnostic)
{
    const MessagePrinter *printer = (const MessagePrinter *)handler;
    Buffer message = {0};
    buffer_add(&message, diagnostic->message);
    if (diagnostic->has_option) {
        buffer_printf(&message, " [-W%s]", diagnostic->code);
    }
    for (size_t i = 0; i < diagnostic->omitted.count; i++) {
        const CodeCount *kind = &diagnostic->omitted.items[i];
        buffer_printf(&message, "%s %zu %s", i == 0 ? "; the rest are" : ",", kind->count,
                      kind->code);
    }
    Buffer out = {0};
    if (diagnostic->severity == SEVERITY_REMARK) {
        buffer_printf(&out, "fsmc: %s\n", buffer_text(&message));
    } else {
        add_message(printer, &out,
                    diagnostic->severity == SEVERITY_ERROR ? &error_label : &warning_label,
                    diagnostic->span, buffer_text(&message));
    }
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const Note *note = &diagnostic->notes.items[i];
        add_message(printer, &out, &note_label, note->span, note->message);
    }
    (void)fputs(buffer_text(&out), printer->stream);
    buffer_free(&out);
    buffer_free(&message);
}

MessagePrinter message_printer(FILE *stream)
{
    return (MessagePrinter){.handler = {print}, .stream = stream};
}
