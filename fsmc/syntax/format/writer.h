/* Writes tokens in order, each after its comments and its blank, and measures what would fit. It
 * changes nothing but white space; layout.c decides where lines break.
 *
 * Formatting twice gives the same text because the writer looks only at what it preserves: whether
 * a comment starts its line, and whether a blank line lies between two items. */
#ifndef FSMC_SYNTAX_FORMAT_WRITER_H
#define FSMC_SYNTAX_FORMAT_WRITER_H

#include "base/buffer.h"
#include "syntax/token.h"

enum { LINE_WIDTH = 100, INDENT = 4 };

/* A token as the layout sees it. Widths stop counting at UINT8_MAX. */
typedef struct TokenBox {
    uint32_t partner; /* of an opening bracket, the closing one; of any other token, itself */
    uint8_t width;
    uint8_t gap; /* the blank and comments before it; too wide for any line if they need a break */
    bool spaced;
    bool is_infix; /* a binary operator, or half of "?:" */
} TokenBox;

typedef struct TrailingComment {
    size_t offset; /* in the text so far */
    size_t line;
    size_t column;
} TrailingComment;

typedef struct TokenWriter {
    Arena *arena;
    const TokenList *tokens;
    TokenBox *boxes;
    Buffer text;
    size_t line;
    size_t column;
    size_t next_comment;
    bool gap_written; /* before the next token */
    size_t next;      /* token */
    VECTOR(TrailingComment) trailing;
} TokenWriter;

/* The tokens must have been parsed without an error. */
TokenWriter writer_start(Arena *arena, const TokenList *tokens);
void writer_finish(TokenWriter *writer, Buffer *out);

/* Whether the tokens from the next up to `end`, and `tail` more columns, fit on this line. */
bool writer_fits(const TokenWriter *writer, size_t end, size_t tail);
/* The same, on a new line. */
bool writer_fits_below(const TokenWriter *writer, size_t end, size_t tail, size_t indent);

/* Writes the tokens up to `end` on this line; `indent` is for a break that a comment forces. */
void writer_put(TokenWriter *writer, size_t end, size_t indent);
/* Starts a new line for the next token. */
void writer_break(TokenWriter *writer, size_t indent);
/* The same for a "}", whose comments are indented like what it closes. */
void writer_break_to_close(TokenWriter *writer, size_t indent);

#endif
