/* A character's first byte says how many UTF-16 code units it takes. */
#include "lsp/positions.h"

#include "base/unicode.h"

static size_t units_of(char byte)
{
    return utf8_is_continuation(byte) ? 0 : (unsigned char)byte >= 0xF0 ? 2 : 1;
}

bool position_read(const json_t *json, TextPosition *position)
{
    const json_t *line = json_object_get(json, "line");
    const json_t *character = json_object_get(json, "character");
    if (!json_is_integer(line) || !json_is_integer(character) || json_integer_value(line) < 0 ||
        json_integer_value(character) < 0) {
        return false;
    }
    *position =
        (TextPosition){(size_t)json_integer_value(line), (size_t)json_integer_value(character)};
    return true;
}

size_t position_offset(const char *text, size_t length, TextPosition position)
{
    size_t at = 0;
    for (size_t line = 0; line < position.line && at < length; at++) {
        line += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
    }
    for (size_t units = 0; at < length && text[at] != '\n' && text[at] != '\r'; at++) {
        units += units_of(text[at]);
        if (units > position.character) {
            break;
        }
    }
    return at;
}

uint32_t position_in_source(const Source *source, bool has_mark, TextPosition position)
{
    position.character -= has_mark && position.line == 0 && position.character > 0;
    return (uint32_t)position_offset(source->text, source->length, position);
}

static json_t *position_at(const Source *source, bool has_mark, uint32_t offset)
{
    const unsigned line = span_line((Span){source, offset, offset}) - 1;
    size_t units = has_mark && line == 0;
    for (size_t at = source->line_starts.items[line]; at < offset && at < source->length; at++) {
        units += units_of(source->text[at]);
    }
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)units);
}

json_t *range_of_span(Span span, bool has_mark)
{
    return json_pack("{so so}", "start", position_at(span.source, has_mark, span.start), "end",
                     position_at(span.source, has_mark, span.end));
}
