/* Decides where lines break. It works on tokens rather than on the tree, so that no comment can be
 * lost. An item is a chain of links joined by "else", and a link is a head that ends in ";", C code
 * or braces. Each function starts at the writer's next token. */
#include "syntax/format/layout.h"

#include "syntax/format/writer.h"
#include "syntax/grammar.h"
#include "syntax/parse.h"

#include <limits.h>
#include <string.h>

/* More than this on one line is hard to read, however short. */
enum { MOST_STATEMENTS_ON_A_LINE = 3, MOST_LINKS_ON_A_LINE = 2 };

/* What a pair of braces holds. */
typedef enum BraceContents {
    CONTENTS_ITEMS,
    CONTENTS_STATEMENTS,
    CONTENTS_BRANCHES,
    CONTENTS_NAMES
} BraceContents;

/* A head breaks first where it is held together most loosely. An operator adds its precedence. */
enum { BOND_ARROW, BOND_GUARD, BOND_COMMA, BOND_VALUE, BOND_OPERATOR, BOND_NONE = INT_MAX };

static void lay_list(TokenWriter *writer, size_t end, BraceContents contents, size_t indent);

/* A keyword that serves as a name counts as one. */
static TokenKind kind_at(const TokenWriter *writer, size_t index)
{
    const Token *token = &writer->tokens->items[index];
    return token->is_name ? TOKEN_NAME : token->kind;
}

/* The token after this one, or after the brackets that it opens. */
static size_t skip(const TokenWriter *writer, size_t index)
{
    return (size_t)writer->boxes[index].partner + 1;
}

static int precedence_of(TokenKind kind)
{
    for (Operator op = OPERATOR_MULTIPLY; op <= OPERATOR_OR; op++) {
        if (strcmp(operator_spelling(op), token_spelling(kind)) == 0) {
            return operator_precedence(op);
        }
    }
    return 0;
}

/* Between a token and the one before it. */
static int bond_before(const TokenWriter *writer, size_t index)
{
    TokenKind kind = kind_at(writer, index);
    TokenKind before = kind_at(writer, index - 1);
    if (before == TOKEN_ELSE || before == TOKEN_INITIAL) {
        return BOND_NONE;
    }
    if (kind == TOKEN_ARROW || kind == TOKEN_FOR || kind == TOKEN_AFTER || kind == TOKEN_WITHIN) {
        return BOND_ARROW;
    }
    if (kind == TOKEN_IF) {
        return BOND_GUARD;
    }
    if (before == TOKEN_COMMA) {
        return BOND_COMMA;
    }
    if (token_is_assignment(before)) {
        return BOND_VALUE;
    }
    return writer->boxes[index].is_infix ? BOND_OPERATOR + precedence_of(kind) : BOND_NONE;
}

static void lay_head(TokenWriter *writer, size_t end, size_t tail, size_t indent);

/* With nowhere else to break, what is in parentheses lines up after them, if there is room. */
static void lay_parentheses(TokenWriter *writer, size_t end, size_t tail, size_t indent)
{
    enum { LAST_COLUMN_TO_ALIGN = 48 };
    while (writer->next < end) {
        size_t close = skip(writer, writer->next) - 1;
        bool has_contents = close > writer->next + 1;
        writer_put(writer, writer->next + 1, indent);
        if (!has_contents) {
            continue;
        }
        size_t after = close + 1 == end ? tail + 1 : 1;
        size_t inner = writer->column <= LAST_COLUMN_TO_ALIGN ? writer->column : indent;
        if (inner < writer->column && !writer_fits(writer, close, after)) {
            writer_break(writer, inner);
        }
        lay_head(writer, close, after, inner);
    }
}

/* Fills lines with the tokens up to `end`, leaving `tail` columns free after them. */
static void lay_head(TokenWriter *writer, size_t end, size_t tail, size_t indent)
{
    if (writer->next == end || writer_fits(writer, end, tail)) {
        writer_put(writer, end, indent);
        return;
    }
    int loosest = BOND_NONE;
    for (size_t i = skip(writer, writer->next); i < end; i = skip(writer, i)) {
        loosest = bond_before(writer, i) < loosest ? bond_before(writer, i) : loosest;
    }
    if (loosest == BOND_NONE) {
        lay_parentheses(writer, end, tail, indent);
        return;
    }

    size_t first = writer->next;
    size_t line = writer->line;
    while (writer->next < end) {
        size_t part_end = skip(writer, writer->next);
        while (part_end < end && bond_before(writer, part_end) != loosest) {
            part_end = skip(writer, part_end);
        }
        size_t after = part_end == end ? tail : 0;
        /* An arrow is easily missed at the end of a wrapped guard. */
        bool breaks =
            !writer_fits(writer, part_end, after) || (loosest == BOND_ARROW && writer->line > line);
        /* What has to wrap anyway may as well start here. */
        if (loosest == BOND_GUARD || loosest == BOND_VALUE) {
            breaks = breaks && writer_fits_below(writer, part_end, after, indent);
        }
        if (breaks && writer->next > first) {
            writer_break(writer, indent);
        }
        lay_head(writer, part_end, after, loosest >= BOND_OPERATOR ? indent + INDENT : indent);
    }
}

static size_t find_head_end(const TokenWriter *writer, size_t index)
{
    while (!token_ends_phrase(kind_at(writer, index))) {
        index++;
    }
    return index;
}

static size_t find_item_end(const TokenWriter *writer, size_t index)
{
    do {
        index = skip(writer, find_head_end(writer, index));
    } while (kind_at(writer, index) == TOKEN_ELSE);
    return index;
}

static BraceContents contents_of(TokenKind first)
{
    switch (first) {
    case TOKEN_MACHINE:
    case TOKEN_SUBMACHINE:
    case TOKEN_STATE:
    case TOKEN_PARALLEL:
    case TOKEN_FINAL:
        return CONTENTS_ITEMS;
    case TOKEN_CHOICE:
        return CONTENTS_BRANCHES;
    case TOKEN_ENUM:
        return CONTENTS_NAMES;
    default:
        return CONTENTS_STATEMENTS;
    }
}

/* A state may share its line with one member, unless that is a state too. */
static bool has_short_body(const TokenWriter *writer, size_t end)
{
    TokenKind first = kind_at(writer, writer->next);
    size_t member = find_head_end(writer, writer->next) + 1;
    if (contents_of(first) != CONTENTS_ITEMS || member + 1 >= end) {
        return true;
    }
    return first != TOKEN_MACHINE && first != TOKEN_SUBMACHINE &&
           contents_of(kind_at(writer, member)) == CONTENTS_STATEMENTS &&
           find_item_end(writer, member) == end - 1;
}

static bool suits_one_line(const TokenWriter *writer, size_t end)
{
    if (!writer_fits(writer, end, 0)) {
        return false;
    }
    size_t statements = 0;
    size_t links = 1;
    for (size_t i = writer->next; i < end; i++) {
        statements += kind_at(writer, i) == TOKEN_SEMICOLON;
        const TokenKind kind = kind_at(writer, i);
        /* The options of a choice read best as a table. */
        links +=
            i > writer->next && (kind == TOKEN_ELSE || kind == TOKEN_WEIGHT || kind == TOKEN_SCORE);
    }
    return statements <= MOST_STATEMENTS_ON_A_LINE && links <= MOST_LINKS_ON_A_LINE &&
           has_short_body(writer, end);
}

/* Returns whether the link ends in a "}" that has its line to itself. */
static bool lay_link(TokenWriter *writer, size_t indent)
{
    BraceContents contents = contents_of(kind_at(writer, writer->next));
    size_t last = find_head_end(writer, writer->next);
    size_t end = skip(writer, last);
    TokenKind ending = kind_at(writer, last);
    bool is_empty = end == last + 2 && writer->boxes[last + 1].gap == 0;
    if (ending != TOKEN_OPEN_BRACE || is_empty) {
        bool has_head = last > writer->next;
        lay_head(writer, last, ending == TOKEN_SEMICOLON ? strlen(";") : strlen(" {}"),
                 indent + INDENT);
        if (ending == TOKEN_CODE && has_head && !writer_fits(writer, end, 0) &&
            writer_fits_below(writer, end, 0, indent + INDENT)) {
            writer_break(writer, indent + INDENT);
        }
        writer_put(writer, end, indent + INDENT);
        return false;
    }
    /* A wrapped head is indented further than the body, so that the two can be told apart. */
    lay_head(writer, last, strlen(" {"), indent + INDENT + INDENT);
    writer_put(writer, last + 1, indent);
    lay_list(writer, end - 1, contents, indent + INDENT);
    writer_break_to_close(writer, indent);
    writer_put(writer, end, indent);
    return true;
}

/* The blocks of an "if" open all together; each branch of a transition decides for itself. */
static void lay_item(TokenWriter *writer, BraceContents among, size_t indent)
{
    size_t end = find_item_end(writer, writer->next);
    if (among != CONTENTS_BRANCHES && suits_one_line(writer, end)) {
        writer_put(writer, end, indent + INDENT);
        return;
    }
    size_t else_indent = among == CONTENTS_ITEMS ? indent + INDENT : indent;
    while (writer->next < end) {
        size_t link_end = skip(writer, find_head_end(writer, writer->next));
        bool opened = false;
        if (among != CONTENTS_STATEMENTS && suits_one_line(writer, link_end)) {
            writer_put(writer, link_end, indent + INDENT);
        } else {
            opened = lay_link(writer, indent);
        }
        if (writer->next < end && (!opened || writer->boxes[writer->next].gap > LINE_WIDTH)) {
            indent = opened ? indent : else_indent;
            writer_break(writer, indent);
        }
    }
}

static void lay_list(TokenWriter *writer, size_t end, BraceContents contents, size_t indent)
{
    while (writer->next < end) {
        writer_break(writer, indent);
        if (contents == CONTENTS_NAMES) {
            size_t comma = writer->next;
            while (comma < end && kind_at(writer, comma) != TOKEN_COMMA) {
                comma = skip(writer, comma);
            }
            lay_head(writer, comma, strlen(","), indent + INDENT);
            writer_put(writer, comma < end ? comma + 1 : end, indent);
        } else {
            lay_item(writer, contents, indent);
        }
    }
}

bool layout_source(Buffer *out, Diagnostics *diagnostics, const Source *source)
{
    Arena scratch = {0};
    size_t errors_before = diagnostics->errors;
    TokenList tokens = tokens_scan(diagnostics, (Span){source, 0, (uint32_t)source->length});
    bool is_sound =
        parse_tokens(&scratch, diagnostics, &tokens) && diagnostics->errors == errors_before;
    arena_free(&scratch);
    if (is_sound) {
        TokenWriter writer = writer_start(&scratch, &tokens);
        lay_list(&writer, tokens.count - 1, CONTENTS_ITEMS, 0);
        writer_finish(&writer, out);
        arena_free(&scratch);
    }
    tokens_free(&tokens);
    return is_sound;
}
