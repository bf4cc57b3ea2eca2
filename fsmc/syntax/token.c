/* The list of tokens, and the classes that they fall into. */
#include "syntax/token.h"

#include "syntax/grammar.h"

#include <stdlib.h>
#include <string.h>

static void *reserve(void *items, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity) {
        return items;
    }
    *capacity = 2 * count + 16;
    void *larger = realloc(items, *capacity * size);
    if (!larger) {
        out_of_memory();
    }
    return larger;
}

void tokens_free(TokenList *tokens)
{
    if (tokens->strays) {
        tokens_free(tokens->strays);
        free(tokens->strays);
    }
    free(tokens->items);
    free(tokens->comments);
    *tokens = (TokenList){0};
}

static ptrdiff_t count_open_braces(const Token *tokens, size_t first, size_t count)
{
    ptrdiff_t open = 0;
    for (size_t i = first; i < first + count; i++) {
        open += (tokens[i].kind == TOKEN_OPEN_BRACE) - (tokens[i].kind == TOKEN_CLOSE_BRACE);
    }
    return open;
}

void tokens_splice(TokenList *tokens, size_t at, size_t removed, const Token *added, size_t count)
{
    tokens->open_braces +=
        count_open_braces(added, 0, count) - count_open_braces(tokens->items, at, removed);
    size_t after = tokens->count - at - removed;
    tokens->count = at + count + after;
    tokens->items = reserve(tokens->items, &tokens->capacity, tokens->count, sizeof(Token));
    if (after > 0) {
        memmove(tokens->items + at + count, tokens->items + at + removed, after * sizeof(Token));
    }
    for (size_t i = 0; i < count; i++) {
        tokens->items[at + i] = added[i];
    }
}

void tokens_add_comment(TokenList *tokens, Comment comment)
{
    tokens->comments = reserve(tokens->comments, &tokens->comment_capacity,
                               tokens->comment_count + 1, sizeof(Comment));
    tokens->comments[tokens->comment_count++] = comment;
}

size_t tokens_find_comment(const TokenList *tokens, uint32_t offset)
{
    size_t low = 0;
    size_t high = tokens->comment_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tokens->comments[middle].start < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Span token_span(const TokenList *tokens, size_t index)
{
    return (Span){tokens->source, tokens->items[index].start, tokens->items[index].end};
}

bool token_is_keyword(TokenKind kind)
{
    return kind >= TOKEN_ACTION && kind <= TOKEN_TRUE;
}

bool token_is_word(TokenKind kind)
{
    return kind == TOKEN_NAME || (kind >= TOKEN_ACTION && kind < TOKEN_ELSE);
}

bool word_is_reserved(const char *text)
{
    for (TokenKind kind = TOKEN_ELSE; kind <= TOKEN_TRUE; kind++) {
        if (strcmp(text, token_spelling(kind)) == 0) {
            return true;
        }
    }
    return false;
}

bool token_is_trigger(TokenKind kind)
{
    return kind == TOKEN_ON || kind == TOKEN_AFTER || kind == TOKEN_EVERY || kind == TOKEN_DONE ||
           kind == TOKEN_ALWAYS || kind == TOKEN_WHEN;
}

bool token_ends_phrase(TokenKind kind)
{
    return kind == TOKEN_SEMICOLON || kind == TOKEN_OPEN_BRACE || kind == TOKEN_CLOSE_BRACE ||
           kind == TOKEN_CODE;
}

bool token_is_assignment(TokenKind kind)
{
    return kind >= TOKEN_ASSIGN && kind <= TOKEN_XOR_ASSIGN;
}

bool token_is_infix(TokenKind kind)
{
    return kind >= TOKEN_QUESTION && kind <= TOKEN_PERCENT;
}
