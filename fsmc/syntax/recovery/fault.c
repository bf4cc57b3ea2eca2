/* Looks around a fault, and tries repairs. A trial parses only what is unfinished at the fault and
 * a few tokens beyond, so its cost does not grow with the file. */
#include "syntax/recovery/fault.h"

#include "syntax/grammar.h"

enum {
    LOOKAHEAD = 16,           /* a repair that carries this far is as good as any */
    UNFINISHED_LIMIT = 10000, /* tokens; only an endless list or else chain has more */
    QUOTE_LIMIT = 64,         /* bytes of a token that a message shows */
};

TokenKind fault_kind(const Fault *fault, size_t index)
{
    return index < fault->tokens->count ? fault->tokens->items[index].kind : TOKEN_END;
}

const char *fault_text(const Fault *fault, size_t index)
{
    if (fault_kind(fault, index) == TOKEN_END) {
        return "";
    }
    const Token *token = &fault->tokens->items[index];
    if (token->kind > TOKEN_CODE) {
        return token_spelling(token->kind);
    }
    const char *text = fault->tokens->source->text + token->start;
    int length = (int)(token->end - token->start);
    if (length > QUOTE_LIMIT) {
        return arena_printf(fault->arena, "%.*s...", QUOTE_LIMIT, text);
    }
    return arena_copy_text(fault->arena, text, (size_t)length);
}

Span fault_span(const Fault *fault, size_t first, size_t last)
{
    return span_join(token_span(fault->tokens, first), token_span(fault->tokens, last));
}

Span fault_gap(const Fault *fault, size_t index)
{
    const Token *tokens = fault->tokens->items;
    uint32_t offset = index > 0 ? tokens[index - 1].end : tokens[0].start;
    return (Span){fault->tokens->source, offset, offset};
}

bool fault_starts_line(const Fault *fault, size_t index)
{
    return index == 0 ||
           span_line(fault_gap(fault, index)) < span_line(token_span(fault->tokens, index));
}

bool fault_touches_next(const Fault *fault, size_t index)
{
    const TokenList *tokens = fault->tokens;
    return index < tokens->count - 1 && tokens->items[index].end == tokens->items[index + 1].start;
}

unsigned fault_indent(const Fault *fault, size_t index)
{
    enum { TAB_WIDTH = 4, DEEPEST = 2000 };
    const Source *source = fault->tokens->source;
    unsigned line = span_line(token_span(fault->tokens, index));
    unsigned indent = 0;
    for (const char *at = source->text + source->line_starts.items[line - 1];
         (*at == ' ' || *at == '\t') && indent < DEEPEST; at++) {
        indent += *at == '\t' ? TAB_WIDTH : 1;
    }
    return indent;
}

/* The tokens before `end` that the grammar needs to get back to it, up to the limit. */
static TokenList unfinished_before(const Fault *fault, size_t end)
{
    const Token *tokens = fault->tokens->items;
    TokenList list = {.source = fault->tokens->source};
    for (size_t i = 0; i < end && list.count <= UNFINISHED_LIMIT;) {
        if (tokens[i].passed > 0 && i + tokens[i].passed <= end) {
            i += tokens[i].passed;
        } else {
            tokens_splice(&list, list.count, 0, &tokens[i++], 1);
        }
    }
    return list;
}

bool run_trial(const Fault *fault, TokenList *list, Parser *parser)
{
    Arena scratch = {0};
    tokens_splice(list, list->count, 0, &fault->tokens->items[fault->tokens->count - 1], 1);
    *parser = (Parser){.arena = &scratch, .tokens = list, .goal = fault->goal};
    bool parsed = parser_run(parser);
    parser->arena = NULL;
    arena_free(&scratch);
    tokens_free(list);
    return parsed;
}

/* An added token takes the place of what was removed, or else that of the token before. */
void repair_apply(const Repair *repair, TokenList *tokens)
{
    size_t first = repair->removed > 0 || repair->at == 0 ? repair->at : repair->at - 1;
    size_t last = repair->removed > 0 ? first + repair->removed - 1 : first;
    Token added[COUNT_OF(repair->added)];
    size_t count = 0;
    for (; count < COUNT_OF(added) && repair->added[count] != TOKEN_END; count++) {
        added[count] = (Token){.kind = (uint8_t)repair->added[count],
                               .start = tokens->items[first].start,
                               .end = tokens->items[last].end};
    }
    tokens_splice(tokens, repair->at, repair->removed, added, count);
}

/* How many tokens the grammar takes after the repair, counted from the stop or the repair's end. */
static size_t reach_of(const Fault *fault, Repair repair)
{
    size_t last = fault->tokens->count - 1;
    size_t from =
        repair.at + repair.removed > fault->stop ? repair.at + repair.removed : fault->stop;
    if (fault->costly || repair.at > last || from > last) {
        return 0;
    }
    size_t end = from + LOOKAHEAD < last ? from + LOOKAHEAD : last;

    TokenList list = unfinished_before(fault, repair.at);
    size_t copied = list.count;
    tokens_splice(&list, copied, 0, fault->tokens->items + repair.at, end + 1 - repair.at);
    repair.at = copied;
    repair_apply(&repair, &list);
    size_t trial_end = --list.count;
    size_t trial_from = trial_end - (end - from);

    Parser parser;
    if (run_trial(fault, &list, &parser)) {
        return LOOKAHEAD;
    }
    if (parser.refusal || parser.stop < trial_from) {
        return 0;
    }
    /* That the file ends too early is a fault of its own. */
    return parser.stop == trial_end && from < last ? LOOKAHEAD : parser.stop - trial_from;
}

void fault_offer(const Fault *fault, BestRepair *best, Repair repair, size_t needed)
{
    if (best->reach == LOOKAHEAD) {
        return;
    }
    size_t reach = reach_of(fault, repair);
    if (reach >= needed && reach > best->reach) {
        *best = (BestRepair){repair, reach};
    }
}

static bool opens_enum(const Fault *fault, size_t index)
{
    return fault_kind(fault, index) == TOKEN_OPEN_BRACE &&
           fault_kind(fault, index - 2) == TOKEN_ENUM && !fault->tokens->items[index - 2].is_name;
}

size_t find_item(const Fault *fault)
{
    size_t item = fault->stop;
    while (item > 0 &&
           (!token_ends_phrase(fault_kind(fault, item - 1)) || opens_enum(fault, item - 1))) {
        item--;
    }
    return item;
}

static ItemPlace find_place(const Fault *fault)
{
    if (fault->goal != TOKEN_START_FILE) {
        return PLACE_OTHER;
    }
    TokenList list = unfinished_before(fault, fault->item);
    Parser parser;
    if (run_trial(fault, &list, &parser)) {
        return PLACE_FILE;
    }
    if (parser.expected[TOKEN_NAME]) {
        return PLACE_BLOCK;
    }
    if (parser.expected[TOKEN_VAR]) {
        return PLACE_MACHINE;
    }
    return parser.expected[TOKEN_STATE] ? PLACE_STATE : PLACE_OTHER;
}

Fault fault_of(Arena *arena, const Parser *stopped)
{
    Fault fault = {
        .arena = arena,
        .tokens = stopped->tokens,
        .goal = stopped->goal,
        .expected = stopped->expected,
        .stop = stopped->stop,
    };
    TokenList unfinished = unfinished_before(&fault, fault.stop);
    fault.costly = unfinished.count > UNFINISHED_LIMIT;
    tokens_free(&unfinished);
    fault.item = find_item(&fault);
    fault.place = fault.costly ? PLACE_OTHER : find_place(&fault);
    return fault;
}
