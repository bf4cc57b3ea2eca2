/* Tabs become spaces, so that the underline fits whatever the terminal's tab stops are. */
#include "cli/excerpt.h"

#include "base/unicode.h"

#include <string.h>

/* In bytes: how much of a long line is shown, and how much of that precedes the span. */
enum { WINDOW = 160, WINDOW_LEAD = 60 };
/* In bytes: what is kept at each end of a long message. */
enum { MESSAGE_END = 400 };

static const char ellipsis[] = "...";

/* Characters that would move the cursor, restyle the terminal or reorder the line. */
static bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Adds start..end, which begins after `cells` cells, and returns the cells after it. */
static unsigned add_cells(Buffer *buffer, const char *start, const char *end, unsigned cells)
{
    while (start < end) {
        uint32_t character = 0;
        size_t size = utf8_decode(start, (size_t)(end - start), &character);
        if (character != '\t' && is_control(character)) {
            character = '?';
        }
        unsigned width = character_cells(character, cells);
        if (character == '\t') {
            buffer_printf(buffer, "%*s", (int)width, "");
        } else {
            utf8_encode(buffer, character);
        }
        cells += width;
        start += size ? size : 1;
    }
    return cells;
}

static const char *character_start(const char *byte, const char *text)
{
    while (byte > text && utf8_is_continuation(*byte)) {
        byte--;
    }
    return byte;
}

static const char *earlier(const char *a, const char *b)
{
    return a < b ? a : b;
}

Excerpt excerpt_of(Span span)
{
    const char *text = span.source->text;
    const char *line = text + span.source->line_starts.items[span_line(span) - 1];
    const char *line_end = line + strcspn(line, "\n");
    const char *start = earlier(text + span.start, line_end);

    const char *first = line;
    if (line_end - line > WINDOW && start - line > WINDOW_LEAD) {
        first = character_start(start - WINDOW_LEAD, line);
    }
    const char *last = line_end;
    if (line_end - first > WINDOW) {
        last = character_start(first + WINDOW, line);
    }
    const char *end = span.end > span.start ? earlier(text + span.end, last) : start;

    Excerpt excerpt = {0};
    if (first > line) {
        buffer_add(&excerpt.line, ellipsis);
    }
    excerpt.indent = add_cells(&excerpt.line, first, start, (unsigned)excerpt.line.length);
    unsigned cells = add_cells(&excerpt.line, start, end, excerpt.indent);
    excerpt.width = cells > excerpt.indent ? cells - excerpt.indent : 1;
    add_cells(&excerpt.line, end, last, cells);
    if (last < line_end) {
        buffer_add(&excerpt.line, ellipsis);
    }
    return excerpt;
}

static void add_lines(Buffer *buffer, const char *start, const char *end)
{
    const char *line_end = NULL;
    while ((line_end = memchr(start, '\n', (size_t)(end - start)))) {
        add_cells(buffer, start, line_end, 0);
        buffer_add_char(buffer, '\n');
        start = line_end + 1;
    }
    add_cells(buffer, start, end, 0);
}

void add_printable(Buffer *buffer, const char *text)
{
    const char *end = text + strlen(text);
    if ((end - text) / 2 > MESSAGE_END) {
        add_lines(buffer, text, character_start(text + MESSAGE_END, text));
        buffer_add(buffer, ellipsis);
        text = character_start(end - MESSAGE_END, text);
    }
    add_lines(buffer, text, end);
}
