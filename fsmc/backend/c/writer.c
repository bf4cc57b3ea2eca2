/* Writing C text. Whatever comes from the user passes through comment_text or write_code, so it
 * cannot change the meaning of what surrounds it. */
#include "backend/c/writer.h"

#include "base/c_names.h"
#include "platform/path.h"
#include "syntax/print.h"

#include <string.h>

/* Keeps one table row to a line that an editor can still show. */
enum { QUOTE_LIMIT = 160 };

/* A function's body is written before its place in the file is known, so this stands in for the
 * directive that ends a stretch of the user's source. C does not allow it, so no user's code has
 * it.
 */
#define LEAVE_SOURCE "#line 0\n"

CWriter new_writer(Arena *arena, const Machine *machine)
{
    return (CWriter){
        .arena = arena, .machine = machine, .upper = c_name_upper(arena, machine->name)};
}

static void expand(CWriter *writer, Buffer *out, const char *pattern, va_list arguments)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz_";
    const char *machine = writer->machine->name;
    const bool is_plain = strpbrk(pattern, "@^$") == NULL;
    Buffer expanded = {0};
    for (const char *at = pattern; !is_plain && *at != '\0';) {
        size_t length = strcspn(at, "@^$");
        if (length > 0) {
            buffer_add_bytes(&expanded, at, length);
        } else if (*at == '$') {
            length = strspn(++at, letters);
            buffer_add_bytes(&expanded, at, length);
            if (strncmp(machine, at, length) == 0 && machine[length] == '\0') {
                buffer_add_char(&expanded, '_');
            }
        } else {
            buffer_add(&expanded, *at == '@' ? machine : writer->upper);
            length = 1;
        }
        at += length;
    }
/* The compiler has checked the pattern, and expanding it adds only identifiers. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    buffer_vprintf(out, is_plain ? pattern : buffer_text(&expanded), arguments);
#pragma GCC diagnostic pop
    buffer_free(&expanded);
}

const char *format(CWriter *writer, const char *pattern, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    expand(writer, &text, pattern, arguments);
    va_end(arguments);
    return buffer_finish(&text, writer->arena);
}

static const char *string_literal(CWriter *writer, const char *text)
{
    Buffer literal = {0};
    for (const char *at = text; *at != '\0'; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte < ' ') {
            buffer_printf(&literal, "\\%03o", byte);
        } else {
            buffer_printf(&literal, "%s%c", strchr("\"\\?", *at) != NULL ? "\\" : "", *at);
        }
    }
    return format(writer, "\"%s\"", buffer_finish(&literal, writer->arena));
}

/* Files go by their bare names, so that the output does not depend on where it was made. Only a
 * debugger has to find them. */
static void enter_source(CWriter *writer, Span span)
{
    const char *path = path_with_slashes(writer->arena, span.source->path);
    buffer_printf(writer->out, "#line %u %s\n", span_line(span),
                  string_literal(writer, writer->tables->keeps_lines ? path : path_name(path)));
}

void set_origin(CWriter *writer, Span span)
{
    writer->origin = writer->tables->keeps_lines ? span : (Span){0};
}

void open_debug_block(CWriter *writer)
{
    const Span origin = writer->origin;
    if (writer->tables->keeps_lines) {
        writer->origin = (Span){0};
        line(writer, "{");
        line(writer, "bool fsm_block%u; (void)&fsm_block%u;", writer->indent, writer->indent);
        writer->origin = origin;
    }
}

void close_debug_block(CWriter *writer)
{
    if (writer->tables->keeps_lines) {
        line(writer, "}");
    }
}

void number_lines(CWriter *writer)
{
    const char *file = string_literal(writer, writer->file);
    Buffer numbered = {0};
    size_t number = 1;
    for (const char *at = buffer_text(writer->out); *at != '\0'; number++) {
        const size_t length = strcspn(at, "\n") + 1;
        if (strncmp(at, LEAVE_SOURCE, length) == 0) {
            buffer_printf(&numbered, "#line %zu %s\n", number + 1, file);
        } else {
            buffer_add_bytes(&numbered, at, length);
        }
        at += length;
    }
    buffer_free(writer->out);
    *writer->out = numbered;
}

void line(CWriter *writer, const char *pattern, ...)
{
    const bool is_label = strncmp(pattern, "case ", 5) == 0 || strncmp(pattern, "default:", 8) == 0;
    const bool has_origin = writer->origin.source != NULL && !is_label;
    if (has_origin) {
        enter_source(writer, writer->origin);
        writer->origin = (Span){0};
    }
    if (pattern[0] == '}') {
        writer->indent--;
    }
    for (unsigned i = is_label; i < writer->indent && pattern[0] != '#'; i++) {
        buffer_add(writer->out, "    ");
    }
    va_list arguments;
    va_start(arguments, pattern);
    expand(writer, writer->out, pattern, arguments);
    va_end(arguments);
    buffer_add(writer->out, has_origin ? "\n" LEAVE_SOURCE : "\n");
    if (pattern[strlen(pattern) - 1] == '{') {
        writer->indent++;
    }
}

void blank_line(CWriter *writer)
{
    const Buffer *out = writer->out;
    if (out->length >= 2 && out->bytes[out->length - 2] != '\n') {
        buffer_add_char(writer->out, '\n');
    }
}

/* U+202A to U+202E and U+2066 to U+2069 reorder text on screen, so compilers warn of them. */
static bool reorders_text(const unsigned char *at)
{
    return at[0] == 0xE2 && ((at[1] == 0x80 && at[2] >= 0xAA && at[2] <= 0xAE) ||
                             (at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9));
}

/* Splits the pairs that would end a comment, open another, or begin a trigraph. */
static const char *make_safe(CWriter *writer, const char *text, size_t length)
{
    Buffer safe = {0};
    char last = '\0';
    for (size_t i = 0; i < length; i++) {
        const unsigned char *at = (const unsigned char *)text + i;
        if (reorders_text(at)) {
            i += 2;
            continue;
        }
        const char next = (char)(*at < ' ' ? ' ' : *at);
        if ((last == '*' && next == '/') || (last == '/' && next == '*') ||
            (last == '?' && next == '?')) {
            buffer_add_char(&safe, ' ');
        }
        buffer_add_char(&safe, next);
        last = next;
    }
    /* A backslash at the end of a line would join it to the next. */
    while (safe.length > 0 && safe.bytes[safe.length - 1] == ' ') {
        buffer_truncate(&safe, safe.length - 1);
    }
    if (safe.length > 0 && safe.bytes[safe.length - 1] == '\\') {
        buffer_add(&safe, " .");
    }
    return buffer_finish(&safe, writer->arena);
}

const char *comment_text(CWriter *writer, const char *text)
{
    size_t length = strnlen(text, QUOTE_LIMIT + 1);
    if (length <= QUOTE_LIMIT) {
        return make_safe(writer, text, length);
    }
    length = QUOTE_LIMIT;
    while (((unsigned char)text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return format(writer, "%s...", make_safe(writer, text, length));
}

const char *quote(CWriter *writer, Span span)
{
    /* A long span may be quoted once for each use of a submachine, so only its start is read. */
    enum { READ_LIMIT = 8 * QUOTE_LIMIT };
    if (span.source == NULL) {
        return "";
    }
    if (span.end - span.start > READ_LIMIT) {
        span.end = span.start + READ_LIMIT;
        while (((unsigned char)span.source->text[span.end] & 0xC0U) == 0x80U) {
            span.end--;
        }
    }
    return comment_text(writer, print_excerpt(writer->arena, span));
}

void write_doc(CWriter *writer, const char *doc)
{
    if (doc == NULL) {
        return;
    }
    const char *opening = "/**";
    for (const char *at = doc;; at = strchr(at, '\n') + 1) {
        const size_t length = strcspn(at, "\n");
        const bool is_last = at[length] == '\0';
        line(writer, "%s%s%s%s", opening, length > 0 ? " " : "", make_safe(writer, at, length),
             is_last ? " */" : "");
        if (is_last) {
            return;
        }
        opening = " *";
    }
}

void write_code(CWriter *writer, Code code)
{
    Buffer *out = writer->out;
    enter_source(writer, code.span);
    buffer_add(out, code.text);
    while (out->bytes[out->length - 1] == ' ' || out->bytes[out->length - 1] == '\t') {
        buffer_truncate(out, out->length - 1);
    }
    if (out->bytes[out->length - 1] != '\n') {
        buffer_add_char(out, '\n');
    }
    if (out->bytes[out->length - 2] == '\\') {
        buffer_add_char(out, '\n');
    }
    buffer_add(out, LEAVE_SOURCE);
}

void write_banner(CWriter *writer)
{
    line(writer, "/* Generated by fsmc from %s. Change that file, not this one. */",
         comment_text(writer, path_name(writer->machine->sources.items[0]->path)));
}

const char *number_list(CWriter *writer, const size_t *numbers, size_t count)
{
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&text, "%s%3zu", i > 0 ? "," : "", numbers[i]);
    }
    return buffer_finish(&text, writer->arena);
}

void write_state_column(CWriter *writer, const char *type, const char *name, const char *comment,
                        const size_t *numbers)
{
    enum { TO_A_LINE = 20 };
    const size_t count = writer->machine->states.count;
    line(writer, "/* %s */", comment);
    line(writer, "static const FSMRT_ROM %s @_fsm_%s[%zu] = {", type, name, count);
    for (size_t i = 0; i < count; i += TO_A_LINE) {
        line(writer, "%s,",
             number_list(writer, &numbers[i], count - i < TO_A_LINE ? count - i : TO_A_LINE));
    }
    line(writer, "};");
    blank_line(writer);
}

void open_function(CWriter *writer, const char *signature)
{
    line(writer, "%s", signature);
    line(writer, "{");
}

void close_function(CWriter *writer)
{
    line(writer, "}");
    blank_line(writer);
}

void begin_body(CWriter *writer, Body *body)
{
    *body = (Body){.outer = writer->out};
    writer->out = &body->text;
    writer->needs = (Needs){0};
    writer->indent++;
}

void end_body(CWriter *writer, Body *body)
{
    writer->out = body->outer;
    writer->indent--;
}

void write_body(CWriter *writer, Body *body)
{
    for (size_t i = 0; i < writer->needs.temporaries.count; i++) {
        const Temporary *temporary = &writer->needs.temporaries.items[i];
        line(writer, "%s %s;", temporary->type, temporary->name);
    }
    for (size_t i = 0; i < writer->needs.locals.count; i++) {
        const LocalVariable *variable = writer->needs.locals.items[i];
        line(writer, "%s %s;", variable->type, variable->name);
        if (!variable->is_read) {
            line(writer, "(void)%s;", variable->name);
        }
    }
    buffer_add_bytes(writer->out, buffer_text(&body->text), body->text.length);
    buffer_free(&body->text);
    close_function(writer);
}
