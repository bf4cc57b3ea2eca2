/* Each line that must stay is masked by a comment, the result is laid out, and the lines are put
 * back. Masking keeps the lines' numbers, so an error in the masked text names a line of the file.
 */
#include "syntax/format/tolerant.h"

#include "syntax/format/layout.h"
#include "syntax/grammar.h"

/* Masking one line can break its neighbour, such as an "else", so it takes several rounds. */
enum { MOST_ROUNDS = 16 };

static const char mask[] = "//\x01";

typedef struct LineFacts {
    ptrdiff_t depth;  /* of braces, at its start */
    ptrdiff_t lowest; /* the least depth on it */
    bool continues;   /* it starts inside a comment or C code */
    bool is_masked;
} LineFacts;

static size_t line_index(const Source *source, uint32_t offset)
{
    return span_line((Span){source, offset, offset}) - 1;
}

static void note_extent(LineFacts *lines, const Source *source, uint32_t start, uint32_t end)
{
    for (size_t line = line_index(source, end); line > line_index(source, start); line--) {
        lines[line].continues = true;
    }
}

/* One for each line and one for the end; NULL if the braces do not balance. */
static LineFacts *study_lines(Arena *arena, const Source *source)
{
    Diagnostics diagnostics = {.arena = arena};
    TokenList tokens = tokens_scan(&diagnostics, (Span){source, 0, (uint32_t)source->length});
    const size_t count = source->line_starts.count;
    LineFacts *lines = NEW_ARRAY(arena, LineFacts, count + 1);
    ptrdiff_t depth = 0;
    for (size_t line = 0, next = 0; line < count; line++) {
        lines[line].depth = lines[line].lowest = depth;
        for (; next < tokens.count && line_index(source, tokens.items[next].start) == line;
             next++) {
            const Token token = tokens.items[next];
            depth += (token.kind == TOKEN_OPEN_BRACE) - (token.kind == TOKEN_CLOSE_BRACE);
            lines[line].lowest = depth < lines[line].lowest ? depth : lines[line].lowest;
            note_extent(lines, source, token.start, token.end);
        }
    }
    for (size_t i = 0; i < tokens.comment_count; i++) {
        note_extent(lines, source, tokens.comments[i].start, tokens.comments[i].end);
    }
    const bool is_balanced = depth == 0 && !tokens.truncated;
    tokens_free(&tokens);
    return is_balanced ? lines : NULL;
}

/* Masks the fewest whole lines around this one in which the braces balance. */
static void mask_around(LineFacts *lines, size_t count, size_t line)
{
    size_t first = line;
    size_t end = line + 1;
    ptrdiff_t lowest = lines[line].lowest;
    for (;;) {
        size_t added = 0;
        if (first > 0 && (lines[first].continues || lines[first].depth > lowest)) {
            added = --first;
        } else if (end < count && (lines[end].continues || lines[end].depth > lowest)) {
            added = end++;
        } else {
            break;
        }
        lowest = lines[added].lowest < lowest ? lines[added].lowest : lowest;
    }
    while (first < end) {
        lines[first++].is_masked = true;
    }
}

static void add_line(Buffer *out, const char *start)
{
    buffer_add_bytes(out, start, strcspn(start, "\n"));
    buffer_add_char(out, '\n');
}

/* Lays out the masked text, or else masks the lines of its errors. */
static bool try_layout(Buffer *out, const Source *source, LineFacts *lines)
{
    const size_t count = source->line_starts.count;
    Buffer text = {0};
    for (size_t line = 0; line < count; line++) {
        add_line(&text,
                 lines[line].is_masked ? mask : source->text + source->line_starts.items[line]);
    }
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const Source *masked =
        source_from_bytes(&arena, &diagnostics, source->path, text.bytes, text.length - 1);
    const bool is_sound = masked != NULL && layout_source(out, &diagnostics, masked);
    for (size_t i = 0; i < diagnostics.records.count; i++) {
        const unsigned line = span_line(diagnostics.records.items[i]->span);
        if (line > 0) {
            mask_around(lines, count, line - 1);
        }
    }
    arena_free(&arena);
    buffer_free(&text);
    return is_sound;
}

static void unmask(Buffer *out, const char *text, const Source *source, const LineFacts *lines)
{
    size_t line = 0;
    for (; *text != '\0'; text = strchr(text, '\n') + 1) {
        if (strncmp(text + strspn(text, " "), mask, strlen(mask)) != 0) {
            add_line(out, text);
            continue;
        }
        while (!lines[line].is_masked) {
            line++;
        }
        add_line(out, source->text + source->line_starts.items[line++]);
    }
}

bool layout_around_errors(Buffer *out, const Source *source)
{
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    bool is_done = layout_source(out, &diagnostics, source);
    LineFacts *lines =
        is_done || strstr(source->text, mask) != NULL ? NULL : study_lines(&arena, source);
    for (unsigned round = 0; lines != NULL && !is_done && round < MOST_ROUNDS; round++) {
        Buffer text = {0};
        is_done = try_layout(&text, source, lines);
        unmask(out, buffer_text(&text), source, lines);
        buffer_free(&text);
    }
    arena_free(&arena);
    return is_done;
}
