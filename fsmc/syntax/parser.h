/* One run of the grammar over a list of tokens. A run reports nothing: it ends with a result, with
 * the token that did not fit, or with a limit that was passed. */
#ifndef FSMC_SYNTAX_PARSER_H
#define FSMC_SYNTAX_PARSER_H

#include "syntax/token.h"
#include "syntax/tree.h"

/* Tokens first..end, without end. */
typedef struct TokenRange {
    uint32_t first;
    uint32_t end;
} TokenRange;

typedef enum Nest { NEST_STATES, NEST_BLOCKS, NEST_PARENTHESES, NEST_OPERATORS, NESTS } Nest;

/* Start with the members above the first gap, and the rest zeroed. */
typedef struct Parser {
    Arena *arena;
    TokenList *tokens;
    TokenKind goal; /* TOKEN_START_FILE or one of its kin */
    bool resumes;   /* leaves out the items that earlier runs passed, so its tree is incomplete */

    bool started;
    uint32_t next;
    size_t arena_size_before;
    unsigned depth[NESTS];

    ItemList items;
    ExprNodeList expressions;
    uint32_t stop;                   /* the token that did not fit */
    bool expected[TOKEN_KIND_LIMIT]; /* those that would have */
    const char *refusal;             /* names the limit; NULL if none was passed */
    Span refusal_span;
} Parser;

/* True if all the tokens were parsed. */
bool parser_run(Parser *parser);

/* For the grammar. */
TokenKind parser_next_token(Parser *parser, TokenRange *range);
Span parser_span(const Parser *parser, TokenRange range);
/* The last item of a list is never among these: a repair may yet add an "else" to it. */
void parser_passed(Parser *parser, TokenRange items);
void parser_enter(Parser *parser, Nest nest, TokenRange opener);
void parser_check_depth(Parser *parser, Nest nest, unsigned depth, Span span);
/* Ends the run before its next token. */
void parser_refuse(Parser *parser, Span span, const char *message);

#endif
