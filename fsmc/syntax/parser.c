/* Feeds tokens to the grammar, and holds it to the limits. */
#include "syntax/parser.h"

#include "syntax/grammar.h"

/* No real machine comes near this, but 16 MiB of one-letter operands would take gigabytes. */
enum { MEBIBYTE = 1024 * 1024, TREE_MEBIBYTES_LIMIT = 512 };

bool parser_run(Parser *parser)
{
    parser->arena_size_before = parser->arena->size;
    return grammar_parse(parser) == 0 && !parser->refusal;
}

TokenKind parser_next_token(Parser *parser, TokenRange *range)
{
    if (!parser->started) {
        parser->started = true;
        *range = (TokenRange){0, 0};
        return parser->goal;
    }
    const Token *tokens = parser->tokens->items;
    while (parser->resumes && tokens[parser->next].passed > 0) {
        parser->next += tokens[parser->next].passed;
    }
    *range = (TokenRange){parser->next, parser->next + 1};

    if ((parser->arena->size - parser->arena_size_before) / MEBIBYTE >= TREE_MEBIBYTES_LIMIT) {
        parser_refuse(parser, parser_span(parser, *range),
                      arena_printf(parser->arena,
                                   "this file has too many parts: the limit is %d MiB once parsed",
                                   TREE_MEBIBYTES_LIMIT));
    }
    if (parser->refusal) {
        return TOKEN_GRAMMAR_error;
    }
    return tokens[parser->next++].kind;
}

Span parser_span(const Parser *parser, TokenRange range)
{
    const Token *tokens = parser->tokens->items;
    return (Span){parser->tokens->source, tokens[range.first].start, tokens[range.end - 1].end};
}

void parser_passed(Parser *parser, TokenRange items)
{
    if (items.end > items.first) {
        parser->tokens->items[items.first].passed = items.end - items.first;
    }
}

void parser_enter(Parser *parser, Nest nest, TokenRange opener)
{
    parser_check_depth(parser, nest, ++parser->depth[nest], parser_span(parser, opener));
}

void parser_check_depth(Parser *parser, Nest nest, unsigned depth, Span span)
{
    static const struct {
        unsigned limit;
        const char *what;
        const char *remark;
    } nests[NESTS] = {
        [NEST_STATES] = {STATE_DEPTH_LIMIT, "states are", ""},
        [NEST_BLOCKS] = {NESTING_LIMIT, "blocks are", ", counting each 'else if'"},
        [NEST_PARENTHESES] = {NESTING_LIMIT, "this expression is", ""},
        [NEST_OPERATORS] = {NESTING_LIMIT, "this expression is", ", counting each operator"},
    };
    if (depth > nests[nest].limit && !parser->refusal) {
        parser_refuse(parser, span,
                      arena_printf(parser->arena, "%s nested too deep: the limit is %u levels%s",
                                   nests[nest].what, nests[nest].limit, nests[nest].remark));
    }
}

void parser_refuse(Parser *parser, Span span, const char *message)
{
    if (!parser->refusal) {
        parser->refusal = message;
        parser->refusal_span = span;
    }
}
