/* Scans, and then runs the grammar until it gets through, repairing one fault after each run. */
#include "syntax/parse.h"

#include "syntax/grammar.h"
#include "syntax/recovery/recover.h"

/* Faults that follow from others are not reported, so the cap on messages is no bound on them. */
enum { REPAIR_LIMIT = 3 * MESSAGE_LIMIT };

/* Of the runs over a file, only the one that gives the tree keeps its memory. */
static bool run_once(Parser *parser, Arena *arena, Diagnostics *diagnostics, bool *may_go_on)
{
    Arena own = {0};
    parser->arena = parser->goal == TOKEN_START_FILE ? &own : arena;
    bool parsed = parser_run(parser);
    *may_go_on = parsed || recover(parser, diagnostics);
    if (parsed && !parser->resumes) {
        arena_adopt(arena, &own);
    }
    arena_free(&own);
    parser->arena = NULL;
    return parsed;
}

static bool parse(Parser *result, Arena *arena, Diagnostics *diagnostics)
{
    const Parser fresh = *result;
    bool may_go_on = true;
    bool parsed = run_once(result, arena, diagnostics, &may_go_on);
    if (parsed) {
        return !fresh.tokens->damaged;
    }
    for (unsigned repairs = 1; !parsed && may_go_on && repairs < REPAIR_LIMIT; repairs++) {
        Parser parser = fresh;
        parser.resumes = true;
        parsed = run_once(&parser, arena, diagnostics, &may_go_on);
    }
    *result = fresh;
    restore_strays(fresh.tokens);
    return parsed && !fresh.tokens->damaged && run_once(result, arena, diagnostics, &may_go_on);
}

Tree *parse_tokens(Arena *arena, Diagnostics *diagnostics, TokenList *tokens)
{
    Parser parser = {.tokens = tokens, .goal = TOKEN_START_FILE};
    if (!parse(&parser, arena, diagnostics)) {
        return NULL;
    }
    Tree *tree = NEW(arena, Tree);
    *tree = (Tree){.source = tokens->source, .items = parser.items};
    return tree;
}

Tree *parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    TokenList tokens = tokens_scan(diagnostics, (Span){source, 0, (uint32_t)source->length});
    Tree *tree = parse_tokens(arena, diagnostics, &tokens);
    tokens_free(&tokens);
    return tree;
}

/* Parses silently, giving up on the end of the file until the rest gets through. */
static ItemList salvage(Arena *arena, TokenList *tokens)
{
    /* One cut is enough, and a second where the first has left a choice empty. */
    enum { MOST_CUTS = 3 };
    close_by_indentation(tokens);
    size_t kept = tokens->count;
    for (unsigned cuts = 0; cuts <= MOST_CUTS && !tokens->refused; cuts++) {
        Arena own = {0};
        Parser parser = {.arena = &own, .tokens = tokens, .goal = TOKEN_START_FILE};
        if (parser_run(&parser)) {
            arena_adopt(arena, &own);
            return parser.items;
        }
        arena_free(&own);
        if (parser.refusal || kept == 0) {
            break;
        }
        kept = abandon_rest(tokens, parser.stop < kept ? parser.stop : kept - 1);
    }
    return (ItemList){0};
}

Tree *parse_surviving_tokens(Arena *arena, Diagnostics *diagnostics, TokenList *tokens)
{
    Tree *tree = parse_tokens(arena, diagnostics, tokens);
    if (!tree) {
        tree = NEW(arena, Tree);
        *tree = (Tree){tokens->source, salvage(arena, tokens), .partial = true};
    }
    return tree;
}

Tree *parse_what_survives(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    TokenList tokens = tokens_scan(diagnostics, (Span){source, 0, (uint32_t)source->length});
    Tree *tree = parse_surviving_tokens(arena, diagnostics, &tokens);
    tokens_free(&tokens);
    return tree;
}

static bool parse_part(Arena *arena, Diagnostics *diagnostics, Span span, TokenKind goal,
                       ExprNodeList *list)
{
    size_t errors_before = diagnostics->errors;
    TokenList tokens = tokens_scan(diagnostics, span);
    Parser parser = {.tokens = &tokens, .goal = goal};
    bool parsed = parse(&parser, arena, diagnostics) && diagnostics->errors == errors_before;
    tokens_free(&tokens);
    *list = parser.expressions;
    return parsed;
}

ExprNode *parse_expression(Arena *arena, Diagnostics *diagnostics, Span span)
{
    ExprNodeList list;
    return parse_part(arena, diagnostics, span, TOKEN_START_EXPRESSION, &list) ? list.items[0]
                                                                               : NULL;
}

bool parse_expression_list(Arena *arena, Diagnostics *diagnostics, Span span, ExprNodeList *list)
{
    return parse_part(arena, diagnostics, span, TOKEN_START_LIST, list);
}
