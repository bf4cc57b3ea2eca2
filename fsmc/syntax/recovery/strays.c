/* A declaration that stands in a state is moved to the top of its machine, so that later passes
 * know its name and can go on. It waits in a list of its own until recovery is over, behind a copy
 * of the machine's "{" whose `passed` is its length. */
#include "syntax/grammar.h"
#include "syntax/recovery/fault.h"
#include "syntax/recovery/recover.h"

static size_t outermost_brace(const TokenList *tokens, size_t inside)
{
    size_t brace = 0;
    size_t depth = 0;
    for (size_t i = 0; i < inside; i++) {
        const TokenKind kind = tokens->items[i].kind;
        brace = depth == 0 && kind == TOKEN_OPEN_BRACE ? i : brace;
        depth += (size_t)(kind == TOKEN_OPEN_BRACE) - (size_t)(kind == TOKEN_CLOSE_BRACE);
    }
    return brace;
}

static bool parses_in_a_machine(const Fault *fault, size_t count)
{
    const Token *item = &fault->tokens->items[fault->item];
    const Token head[] = {
        {.kind = TOKEN_MACHINE}, {.kind = TOKEN_NAME}, {.kind = TOKEN_OPEN_BRACE}};
    const Token tail[] = {
        {.kind = TOKEN_CLOSE_BRACE, .start = item[count - 1].end, .end = item[count - 1].end}};
    TokenList trial = {.source = fault->tokens->source};
    tokens_splice(&trial, trial.count, 0, head, COUNT_OF(head));
    tokens_splice(&trial, trial.count, 0, item, count);
    tokens_splice(&trial, trial.count, 0, tail, COUNT_OF(tail));
    Parser parser;
    return run_trial(fault, &trial, &parser);
}

bool keep_stray(const Fault *fault, size_t count)
{
    TokenList *tokens = fault->tokens;
    if (fault->place != PLACE_STATE || count == 0 || !parses_in_a_machine(fault, count)) {
        return false;
    }
    tokens->strays = tokens->strays ? tokens->strays : calloc(1, sizeof(TokenList));
    if (!tokens->strays) {
        out_of_memory();
    }
    Token marker = tokens->items[outermost_brace(tokens, fault->item)];
    marker.passed = (uint32_t)count;
    tokens_splice(tokens->strays, tokens->strays->count, 0, &marker, 1);
    tokens_splice(tokens->strays, tokens->strays->count, 0, &tokens->items[fault->item], count);
    return true;
}

void restore_strays(TokenList *tokens)
{
    const TokenList *strays = tokens->strays;
    size_t place = 0;
    for (size_t i = 0; strays && i < strays->count; i += 1 + strays->items[i].passed) {
        const Token *marker = &strays->items[i];
        while (place + 1 < tokens->count && tokens->items[place].start <= marker->start) {
            place++;
        }
        tokens_splice(tokens, place, 0, marker + 1, marker->passed);
        place += marker->passed;
    }
}
