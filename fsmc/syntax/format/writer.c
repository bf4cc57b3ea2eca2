/* The blanks between tokens, the places of comments, and the widths of both. */
#include "syntax/format/writer.h"

#include "base/unicode.h"
#include "syntax/grammar.h"

#include <string.h>

/* Deeper nesting shares one margin, which keeps the output in proportion to the input. */
enum { DEEPEST_INDENT = 80 };

static const char *text_at(const TokenWriter *writer, uint32_t offset)
{
    return writer->tokens->source->text + offset;
}

/* As far as the end of the first line. */
static size_t width_of(const TokenWriter *writer, uint32_t start, uint32_t end)
{
    unsigned cells = 0;
    while (start < end && *text_at(writer, start) != '\n' && cells < UINT8_MAX) {
        uint32_t character = 0;
        start += (uint32_t)utf8_decode(text_at(writer, start), end - start, &character);
        cells += character_cells(character, cells);
    }
    return cells;
}

static size_t count_newlines(const TokenWriter *writer, uint32_t start, uint32_t end)
{
    size_t count = 0;
    for (; start < end; start++) {
        count += *text_at(writer, start) == '\n';
    }
    return count;
}

static bool ends_its_line(const TokenWriter *writer, Comment comment)
{
    return text_at(writer, comment.start)[1] == '/' ||
           count_newlines(writer, comment.start, comment.end) > 0;
}

static bool is_prefix(const TokenWriter *writer, size_t index)
{
    TokenKind kind = writer->tokens->items[index].kind;
    return kind == TOKEN_NOT || kind == TOKEN_COMPLEMENT ||
           (kind == TOKEN_MINUS && !writer->boxes[index].is_infix);
}

static bool ends_operand(const Token *token)
{
    return token->is_name || token->kind == TOKEN_CLOSE_PAREN || token->kind == TOKEN_TRUE ||
           token->kind == TOKEN_FALSE || token->kind == TOKEN_INTEGER ||
           token->kind == TOKEN_FLOAT || token->kind == TOKEN_DURATION;
}

static bool clings_to_previous(TokenKind kind)
{
    return kind == TOKEN_SEMICOLON || kind == TOKEN_COMMA || kind == TOKEN_CLOSE_PAREN;
}

static bool needs_blank(const TokenWriter *writer, size_t index)
{
    const Token *token = &writer->tokens->items[index];
    TokenKind before = token[-1].kind;
    if (clings_to_previous(token->kind)) {
        return before == TOKEN_OPEN_BRACE;
    }
    if (is_prefix(writer, index - 1)) {
        return before == TOKEN_MINUS && token->kind == TOKEN_MINUS;
    }
    if (before == TOKEN_OPEN_PAREN || before == TOKEN_DOT || before == TOKEN_RANGE) {
        return false;
    }
    switch (token->kind) {
    case TOKEN_DOT:
    case TOKEN_RANGE:
        return false;
    case TOKEN_OPEN_PAREN:
        return !token[-1].is_name;
    case TOKEN_CLOSE_BRACE:
        return before != TOKEN_OPEN_BRACE;
    case TOKEN_COLON:
        return writer->boxes[index].is_infix;
    default:
        return true;
    }
}

static bool follows_item(const TokenWriter *writer, size_t index)
{
    const Token *token = &writer->tokens->items[index];
    return index > 0 && token_ends_phrase(token[-1].kind) && token[-1].kind != TOKEN_OPEN_BRACE &&
           token->kind != TOKEN_ELSE;
}

static bool is_closer(const TokenWriter *writer, size_t index)
{
    TokenKind kind = writer->tokens->items[index].kind;
    return kind == TOKEN_CLOSE_BRACE || kind == TOKEN_END;
}

static bool has_comment_before(const TokenWriter *writer, size_t comment, size_t token)
{
    const TokenList *tokens = writer->tokens;
    return comment < tokens->comment_count &&
           tokens->comments[comment].start < tokens->items[token].start;
}

static uint8_t saturate(size_t width)
{
    return width < UINT8_MAX ? (uint8_t)width : UINT8_MAX;
}

static uint8_t measure_gap(const TokenWriter *writer, size_t index, size_t *next_comment)
{
    const Token *token = &writer->tokens->items[index];
    uint32_t from = index > 0 ? token[-1].end : 0;
    size_t width = writer->boxes[index].spaced;
    for (; has_comment_before(writer, *next_comment, index); ++*next_comment) {
        Comment comment = writer->tokens->comments[*next_comment];
        bool breaks = ends_its_line(writer, comment) || count_newlines(writer, from, comment.start);
        width += breaks ? UINT8_MAX : width_of(writer, comment.start, comment.end) + 2;
        from = comment.end;
    }
    if (follows_item(writer, index) && !is_closer(writer, index) &&
        count_newlines(writer, from, token->start) > 1) {
        return UINT8_MAX;
    }
    return saturate(width);
}

static void match_brackets(TokenWriter *writer)
{
    /* While a bracket is open, its partner is the one around it. */
    uint32_t open = 0;
    for (uint32_t i = 0; i < writer->tokens->count; i++) {
        TokenKind kind = writer->tokens->items[i].kind;
        writer->boxes[i].partner = i;
        if (kind == TOKEN_OPEN_BRACE || kind == TOKEN_OPEN_PAREN) {
            writer->boxes[i].partner = open;
            open = i;
        } else if (kind == TOKEN_CLOSE_BRACE || kind == TOKEN_CLOSE_PAREN) {
            uint32_t outer = writer->boxes[open].partner;
            writer->boxes[open].partner = i;
            open = outer;
        }
    }
}

TokenWriter writer_start(Arena *arena, const TokenList *tokens)
{
    TokenWriter writer = {
        .arena = arena, .tokens = tokens, .boxes = NEW_ARRAY(arena, TokenBox, tokens->count)};
    match_brackets(&writer);
    size_t open_questions = 0;
    size_t next_comment = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        TokenBox *box = &writer.boxes[i];
        box->is_infix = token_is_infix(token->kind) && ends_operand(token - 1);
        open_questions += token->kind == TOKEN_QUESTION;
        if (token->kind == TOKEN_COLON && open_questions > 0) {
            box->is_infix = true;
            open_questions--;
        }
        box->spaced = i > 0 && needs_blank(&writer, i);
        box->width = saturate(width_of(&writer, token->start, token->end));
        box->gap = measure_gap(&writer, i, &next_comment);
    }
    return writer;
}

static bool fits_from(const TokenWriter *writer, size_t column, size_t end)
{
    for (size_t i = writer->next; i < end && column <= LINE_WIDTH; i++) {
        column += (size_t)(i > writer->next ? writer->boxes[i].gap : 0) + writer->boxes[i].width;
    }
    return column <= LINE_WIDTH;
}

static size_t margin(size_t indent)
{
    return indent < DEEPEST_INDENT ? indent : DEEPEST_INDENT;
}

bool writer_fits(const TokenWriter *writer, size_t end, size_t tail)
{
    size_t gap = writer->gap_written ? 0 : writer->boxes[writer->next].gap;
    return fits_from(writer, writer->column + gap + tail, end);
}

bool writer_fits_below(const TokenWriter *writer, size_t end, size_t tail, size_t indent)
{
    return fits_from(writer, margin(indent) + tail, end);
}

static void write_blank(TokenWriter *writer)
{
    buffer_add_char(&writer->text, ' ');
    writer->column++;
}

static void write_text(TokenWriter *writer, uint32_t start, uint32_t end)
{
    buffer_add_bytes(&writer->text, text_at(writer, start), end - start);
    writer->column += width_of(writer, start, end);
    writer->line += 2 * count_newlines(writer, start, end); /* never next to the line before */
}

static void write_newline(TokenWriter *writer, size_t indent, bool after_blank_line)
{
    if (writer->text.length == 0) {
        return;
    }
    buffer_add(&writer->text, after_blank_line ? "\n\n" : "\n");
    writer->line += 1 + (size_t)after_blank_line;
    for (writer->column = 0; writer->column < margin(indent);) {
        write_blank(writer);
    }
}

static void write_comment(TokenWriter *writer, Comment comment, bool trails)
{
    if (trails && text_at(writer, comment.start)[1] == '/') {
        TrailingComment place = {writer->text.length, writer->line, writer->column};
        PUSH(writer->arena, writer->trailing, place);
    }
    while (strchr(" \t\f\v", *text_at(writer, comment.end - 1))) {
        comment.end--;
    }
    write_text(writer, comment.start, comment.end);
}

/* Writes what lies before the next token. Blank lines are kept only where an item may start. */
static void write_gap(TokenWriter *writer, bool breaks, size_t comment_indent, size_t indent)
{
    size_t index = writer->next;
    const Token *token = &writer->tokens->items[index];
    uint32_t from = index > 0 ? token[-1].end : 0;
    bool in_list = breaks && (index == 0 || token_ends_phrase(token[-1].kind));
    bool keeps_blank = breaks && follows_item(writer, index);
    bool blank = writer->boxes[index].spaced;
    for (; has_comment_before(writer, writer->next_comment, index); writer->next_comment++) {
        Comment comment = writer->tokens->comments[writer->next_comment];
        size_t newlines = count_newlines(writer, from, comment.start);
        bool starts_line = newlines > 0 || from == 0;
        if (starts_line) {
            write_newline(writer, comment_indent, keeps_blank && newlines > 1);
        } else if (*text_at(writer, from - 1) != '(' || ends_its_line(writer, comment)) {
            write_blank(writer);
        }
        write_comment(writer, comment, !starts_line);
        breaks |= starts_line || ends_its_line(writer, comment);
        keeps_blank |= in_list && starts_line;
        blank = !clings_to_previous(token->kind);
        from = comment.end;
    }
    if (breaks) {
        write_newline(writer, indent,
                      keeps_blank && !is_closer(writer, index) &&
                          count_newlines(writer, from, token->start) > 1);
    } else if (blank) {
        write_blank(writer);
    }
    writer->gap_written = true;
}

void writer_put(TokenWriter *writer, size_t end, size_t indent)
{
    for (; writer->next < end; writer->next++) {
        if (!writer->gap_written) {
            write_gap(writer, false, indent, indent);
        }
        const Token *token = &writer->tokens->items[writer->next];
        write_text(writer, token->start, token->end);
        writer->gap_written = false;
    }
}

void writer_break(TokenWriter *writer, size_t indent)
{
    write_gap(writer, true, indent, indent);
}

void writer_break_to_close(TokenWriter *writer, size_t indent)
{
    write_gap(writer, true, indent + INDENT, indent);
}

/* Comments at the ends of neighbouring lines share a column, unless that would move one far. */
static size_t find_aligned_run(const TokenWriter *writer, size_t first, size_t *column)
{
    enum { WIDEST_PADDING = 32 };
    const TrailingComment *comments = writer->trailing.items;
    size_t least = *column = comments[first].column;
    size_t end = first + 1;
    for (; end < writer->trailing.count && comments[end].line == comments[end - 1].line + 1;
         end++) {
        size_t own = comments[end].column;
        if (own > least + WIDEST_PADDING || own + WIDEST_PADDING < *column) {
            break;
        }
        least = own < least ? own : least;
        *column = own > *column ? own : *column;
    }
    return end;
}

void writer_finish(TokenWriter *writer, Buffer *out)
{
    writer_break(writer, 0);
    const char *text = buffer_text(&writer->text);
    size_t copied = 0;
    for (size_t i = 0; i < writer->trailing.count;) {
        size_t column = 0;
        for (size_t end = find_aligned_run(writer, i, &column); i < end; i++) {
            TrailingComment comment = writer->trailing.items[i];
            buffer_add_bytes(out, text + copied, comment.offset - copied);
            buffer_printf(out, "%*s", (int)(column - comment.column), "");
            copied = comment.offset;
        }
    }
    buffer_add_bytes(out, text + copied, writer->text.length - copied);
    buffer_free(&writer->text);
}
