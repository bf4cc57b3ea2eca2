#include "import/diagram/outline.h"

enum { CLOSER_SIZE = 32 };

OutlineScan outline_scan(const Figure *figure)
{
    return (OutlineScan){.whole = figure->span, .text = figure->content, .token = figure->span};
}

const char *outline_scanner_input(Arena *arena, const Figure *figure)
{
    char *input = arena_printf(arena, "%.*s\n", (int)(figure->span.end - figure->span.start),
                               (const char *)figure->content);
    /* Text that is copied from a web page has no-break spaces, of two bytes each. */
    for (char *at = input; *at; at++) {
        if (at[0] == '\xC2' && at[1] == '\xA0') {
            at[0] = at[1] = ' ';
        }
    }
    return input;
}

/* The line end that was added has no place of its own. */
static uint32_t place_of_offset(const OutlineScan *scan, size_t offset)
{
    const size_t place = scan->whole.start + offset;
    return place < scan->whole.end ? (uint32_t)place : scan->whole.end;
}

void outline_scan_match(OutlineScan *scan, size_t length)
{
    scan->token.start = place_of_offset(scan, scan->offset);
    scan->offset += length;
    scan->token.end = place_of_offset(scan, scan->offset);
}

void outline_scan_shorten(OutlineScan *scan, size_t length)
{
    scan->offset = scan->token.start - scan->whole.start;
    outline_scan_match(scan, length);
}

void outline_scan_open_block(OutlineScan *scan, int token, const char *closers)
{
    scan->block = (Span){scan->whole.source, scan->token.end, scan->token.end};
    scan->block_token = token;
    scan->closers = closers;
    scan->braces = 0;
}

bool outline_scan_block_line(OutlineScan *scan)
{
    const char *line = scan->text + (scan->token.start - scan->whole.start);
    char squeezed[CLOSER_SIZE] = "";
    size_t length = 0;
    char last = '\0';
    for (size_t i = 0; i < scan->token.end - scan->token.start; i++) {
        if (!phrase_is_blank(line[i])) {
            last = line[i];
            squeezed[length] = line[i];
            length += length < CLOSER_SIZE - 2;
        }
    }
    const bool ends_with_brace = strcmp(scan->closers, "}") == 0;
    const bool closes = ends_with_brace
                            ? last == '}' && !memchr(line, '{', scan->token.end - scan->token.start)
                            : phrase_is(squeezed, scan->closers);
    if (closes && scan->braces == 0) {
        scan->token = scan->block;
        return true;
    }
    if (ends_with_brace) {
        scan->braces = scan->braces + (last == '{') - closes;
    }
    scan->block.end = scan->token.end;
    return false;
}
