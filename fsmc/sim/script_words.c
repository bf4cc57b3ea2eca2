/* Finds only the words and brackets of a line. Every expression goes through the parser and the
 * checker of .fsm files, so it means what it would mean there. */
#include "sim/script_reader.h"

#include "model/model.h"
#include "syntax/parse.h"

bool script_is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

bool script_starts_name(char character)
{
    return character == '_' || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

bool script_continues_name(char character)
{
    return script_starts_name(character) || (character >= '0' && character <= '9');
}

uint32_t script_step_over(const char *text, uint32_t at)
{
    uint32_t end = at + 1;
    const char quote = text[at];
    while ((quote == '\'' || quote == '"') && text[end] != '\n' && text[end] != '\0') {
        if (text[end] == quote) {
            return end + 1;
        }
        end += text[end] == '\\' && (text[end + 1] == quote || text[end + 1] == '\\') ? 2 : 1;
    }
    return at + 1;
}

Span script_trimmed(const Source *source, uint32_t start, uint32_t end)
{
    while (start < end && script_is_blank(source->text[start])) {
        start++;
    }
    while (start < end && script_is_blank(source->text[end - 1])) {
        end--;
    }
    return (Span){source, start, end};
}

char script_peek(const ScriptReader *reader)
{
    if (reader->rest.start == reader->rest.end) {
        return '\0';
    }
    return reader->text[reader->rest.start];
}

Span script_advance(ScriptReader *reader, uint32_t length)
{
    const Span rest = reader->rest;
    reader->rest = script_trimmed(rest.source, rest.start + length, rest.end);
    return (Span){rest.source, rest.start, rest.start + length};
}

bool script_accept(ScriptReader *reader, char character)
{
    const bool found = script_peek(reader) == character;
    (void)script_advance(reader, found ? 1 : 0);
    return found;
}

bool script_expected(const ScriptReader *reader, const char *what)
{
    if ((unsigned char)script_peek(reader) > 0x7F) {
        /* The scanner knows such characters by name. */
        if (!parse_expression(reader->arena, reader->diagnostics, reader->rest)) {
            return false;
        }
    }
    report_error(reader->diagnostics, reader->rest, "expected %s", what);
    return false;
}

bool script_read_name(ScriptReader *reader, const char *what, Name *name)
{
    if (!script_starts_name(script_peek(reader))) {
        return script_expected(reader, what);
    }
    uint32_t end = reader->rest.start;
    while (end < reader->rest.end && script_continues_name(reader->text[end])) {
        end++;
    }
    name->span = script_advance(reader, end - reader->rest.start);
    name->text = span_text(reader->arena, name->span);
    return true;
}

bool script_read_path(ScriptReader *reader, const char *what, Path *path)
{
    do {
        Name name = {0};
        if (!script_read_name(reader, what, &name)) {
            return false;
        }
        PUSH(reader->arena, path->names, name);
        path->span = span_join(path->names.items[0].span, name.span);
    } while (script_accept(reader, '.'));
    return true;
}

bool script_read_end(const ScriptReader *reader)
{
    return script_peek(reader) == '\0' || script_expected(reader, "the end of the line");
}

const Expr *script_read_value(ScriptReader *reader, const char *what, const Slot *destination)
{
    if (script_peek(reader) == '\0') {
        (void)script_expected(reader, what);
        return NULL;
    }
    const Span span = script_advance(reader, reader->rest.end - reader->rest.start);
    const ExprNode *node = parse_expression(reader->arena, reader->diagnostics, span);
    return node ? model_check_expression(reader->arena, reader->diagnostics, reader->machine, node,
                                         destination)
                : NULL;
}

const Event *script_read_event(ScriptReader *reader, Span *span)
{
    Path path = {0};
    if (!script_read_path(reader, "an event", &path)) {
        return NULL;
    }
    const Event *event =
        model_find_event(reader->arena, reader->diagnostics, reader->machine, &path);
    *span = path.span;
    if (event && event->is_private) {
        report_error(reader->diagnostics, path.span, "'%s' is %s, so only the machine can send it",
                     event->name, event->is_timer ? "the event of a timer" : "a private event");
        report_note(reader->diagnostics, event->span, "it is declared here");
        return NULL;
    }
    return event;
}
