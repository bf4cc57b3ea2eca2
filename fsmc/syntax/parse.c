/* Scans and parses. */
#include "syntax/parse.h"

#include "syntax/grammar.h"

static bool parse(Parser *parser, Diagnostics *diagnostics, Span span)
{
    TokenList tokens = tokens_scan(diagnostics, span);
    parser->tokens = &tokens;
    bool parsed = parser_run(parser);
    if (parser->refusal)
        report_error(diagnostics, parser->refusal_span, "%s", parser->refusal);
    else if (!parsed)
        report_error(diagnostics, token_span(&tokens, parser->stop), "syntax error");
    parsed = parsed && !tokens.damaged;
    tokens_free(&tokens);
    parser->tokens = NULL;
    return parsed;
}

Tree *parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    Parser parser = {.arena = arena, .goal = TOKEN_START_FILE};
    if (!parse(&parser, diagnostics, (Span){source, 0, (uint32_t)source->length}))
        return NULL;
    Tree *tree = NEW(arena, Tree);
    *tree = (Tree){source, parser.items};
    return tree;
}

ExprNode *parse_expression(Arena *arena, Diagnostics *diagnostics, Span span)
{
    Parser parser = {.arena = arena, .goal = TOKEN_START_EXPRESSION};
    return parse(&parser, diagnostics, span) ? parser.expressions.items[0] : NULL;
}

bool parse_expression_list(Arena *arena, Diagnostics *diagnostics, Span span, ExprNodeList *list)
{
    Parser parser = {.arena = arena, .goal = TOKEN_START_LIST};
    bool parsed = parse(&parser, diagnostics, span);
    *list = parser.expressions;
    return parsed;
}
