/* Decides which messages are shown, and lays them out. Each is written in one piece, so that
 * compilers running side by side do not mix their lines. */
#include "base/diagnostics.h"

#include "base/excerpt.h"

#include <stdlib.h>

typedef struct Severity {
    const char *name;
    const char *style;
} Severity;

static const Severity error_severity = {"error", "\033[1;31m"};
static const Severity warning_severity = {"warning", "\033[1;35m"};
static const Severity note_severity = {"note", "\033[1;36m"};
static const char bold[] = "\033[1m";
static const char plain[] = "\033[0m";

enum { GUTTER_WIDTH = 5 };

static const char *paint(const Diagnostics *diagnostics, const char *style)
{
    return diagnostics->color ? style : "";
}

static void add_excerpt(const Diagnostics *diagnostics, Buffer *out, const Severity *severity,
                        Span span)
{
    Excerpt excerpt = excerpt_of(span);
    if (excerpt.line.length > 0) {
        size_t line_start = out->length;
        buffer_printf(out, "%*u", GUTTER_WIDTH, span_line(span));
        int gutter = (int)(out->length - line_start);
        buffer_printf(out, " | %s\n%*s | %*s%s^", buffer_text(&excerpt.line), gutter, "",
                      (int)excerpt.indent, "", paint(diagnostics, severity->style));
        for (unsigned i = 1; i < excerpt.width; i++) {
            buffer_add_char(out, '~');
        }
        buffer_printf(out, "%s\n", paint(diagnostics, plain));
    }
    buffer_free(&excerpt.line);
}

static void hold(Diagnostics *diagnostics, Span span, const char *text)
{
    HeldMessage message = {span, span.source ? diagnostics->held.count : SIZE_MAX,
                           diagnostics->held.count, text};
    for (size_t i = 0; i < diagnostics->held.count; i++) {
        if (diagnostics->held.items[i].span.source == span.source) {
            message.file_rank = diagnostics->held.items[i].file_rank;
        }
    }
    PUSH(diagnostics->arena, diagnostics->held, message);
}

/* Frees `text`. */
static void deliver(Diagnostics *diagnostics, const Severity *severity, Span span, Buffer *text)
{
    if (diagnostics->holding && severity != &note_severity) {
        hold(diagnostics, span, buffer_finish(text, diagnostics->arena));
    } else if (diagnostics->held.count > 0) {
        HeldMessage *last = &diagnostics->held.items[diagnostics->held.count - 1];
        last->text = arena_printf(diagnostics->arena, "%s%s", last->text, buffer_text(text));
    } else {
        fputs(buffer_text(text), diagnostics->stream);
    }
    buffer_free(text);
}

static void print(Diagnostics *diagnostics, const Severity *severity, Span span,
                  const char *message)
{
    if (!diagnostics->stream) {
        return;
    }
    Buffer out = {0};
    buffer_add(&out, paint(diagnostics, bold));
    if (span.source) {
        Position position = span_position(span);
        buffer_printf(&out, "%s:%u:%u: ", span.source->path, position.line, position.column);
    } else if (severity == &note_severity) {
        buffer_printf(&out, "%*s = ", GUTTER_WIDTH, "");
    } else {
        buffer_add(&out, "fsmc: ");
    }
    buffer_printf(&out, "%s%s:%s ", paint(diagnostics, severity->style), severity->name,
                  paint(diagnostics, plain));
    add_printable(&out, message);
    buffer_add_char(&out, '\n');
    if (span.source) {
        add_excerpt(diagnostics, &out, severity, span);
    }
    deliver(diagnostics, severity, span, &out);
}

/* Remembers the message, and says whether it had been reported before. */
static bool is_repeat(Diagnostics *diagnostics, Span span, const char *message)
{
    Buffer key = {0};
    buffer_printf(&key, "%p:%lu:%s", (const void *)span.source, (unsigned long)span.start, message);
    bool repeat = map_get(&diagnostics->reported, buffer_text(&key)) != NULL;
    if (!repeat) {
        char *kept = buffer_finish(&key, diagnostics->arena);
        map_put(&diagnostics->reported, diagnostics->arena, kept, kept);
    }
    buffer_free(&key);
    return repeat;
}

static void report_limit(Diagnostics *diagnostics, const Severity *severity)
{
    if (!diagnostics->stream) {
        return;
    }
    Buffer text = {0};
    buffer_printf(&text, "fsmc: only the first %d %ss are shown\n", MESSAGE_LIMIT, severity->name);
    deliver(diagnostics, severity, (Span){0}, &text);
}

PRINTF_LIKE(5, 0)
static void report(Diagnostics *diagnostics, const Severity *severity, const char *check, Span span,
                   const char *format, va_list arguments)
{
    bool is_error = severity == &error_severity;
    size_t *distinct = is_error ? &diagnostics->distinct_errors : &diagnostics->distinct_warnings;
    ++*(is_error ? &diagnostics->errors : &diagnostics->warnings);
    diagnostics->muted = true;
    if (*distinct > MESSAGE_LIMIT) {
        return;
    }

    Buffer message = {0};
    buffer_vprintf(&message, format, arguments);
    if (check) {
        buffer_printf(&message, " [-W%s]", check);
    }
    if (!is_repeat(diagnostics, span, buffer_text(&message))) {
        diagnostics->muted = ++*distinct > MESSAGE_LIMIT;
        if (diagnostics->muted) {
            report_limit(diagnostics, severity);
        } else {
            print(diagnostics, severity, span, buffer_text(&message));
        }
    }
    buffer_free(&message);
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, &error_severity, NULL, span, format, arguments);
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, const char *check, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, diagnostics->warnings_are_errors ? &error_severity : &warning_severity,
           check, span, format, arguments);
    va_end(arguments);
}

void report_io_error(Diagnostics *diagnostics, const char *format, ...)
{
    diagnostics->io_failed = true;
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, &error_severity, NULL, (Span){0}, format, arguments);
    va_end(arguments);
}

void report_note(Diagnostics *diagnostics, Span span, const char *format, ...)
{
    if (diagnostics->muted) {
        return;
    }
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    print(diagnostics, &note_severity, span, buffer_text(&message));
    buffer_free(&message);
}

void report_suggestion(Diagnostics *diagnostics, const char *name)
{
    if (name) {
        report_note(diagnostics, (Span){0}, "did you mean '%s'?", name);
    }
}

void diagnostics_hold(Diagnostics *diagnostics)
{
    diagnostics->holding = true;
}

static int compare_messages(const void *left, const void *right)
{
    const HeldMessage *a = left;
    const HeldMessage *b = right;
    if (a->file_rank != b->file_rank) {
        return a->file_rank < b->file_rank ? -1 : 1;
    }
    if (a->span.start != b->span.start) {
        return a->span.start < b->span.start ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

void diagnostics_release(Diagnostics *diagnostics)
{
    if (diagnostics->held.count > 1) {
        qsort(diagnostics->held.items, diagnostics->held.count, sizeof(HeldMessage),
              compare_messages);
    }
    for (size_t i = 0; i < diagnostics->held.count; i++) {
        fputs(diagnostics->held.items[i].text, diagnostics->stream);
    }
    diagnostics->held.count = 0;
    diagnostics->holding = false;
}

bool diagnostics_full(const Diagnostics *diagnostics)
{
    return diagnostics->distinct_errors > MESSAGE_LIMIT;
}
