/* Puts a token at the caret, repairs the faults before it, and asks the grammar how to go on. */
#include "syntax/caret.h"

#include "syntax/grammar.h"
#include "syntax/parse.h"
#include "syntax/recovery/recover.h"

#include <string.h>

static bool is_in_comment(const TokenList *tokens, uint32_t offset)
{
    const size_t next = tokens_find_comment(tokens, offset);
    if (next == 0) {
        return false;
    }
    const Comment comment = tokens->comments[next - 1];
    const bool is_line = tokens->source->text[comment.start + 1] == '/';
    return offset < comment.end || (is_line && offset == comment.end);
}

static bool is_spelt_as_word(TokenKind kind)
{
    return kind == TOKEN_NAME || token_is_keyword(kind);
}

/* The first token that does not lie wholly before the caret. Typing would extend a word, a number
 * or a string that ends there, so those count. */
static size_t token_at(const TokenList *tokens, uint32_t offset)
{
    size_t at = 0;
    for (const Token *token = tokens->items; token->kind != TOKEN_END; token++, at++) {
        if (token->end > offset || (token->end == offset && token->kind <= TOKEN_TRUE)) {
            break;
        }
    }
    return at;
}

/* In place of the word there, and of the rest of its path. */
static void insert_caret(TokenList *tokens, size_t at, Span typed)
{
    const Token *items = tokens->items;
    size_t end = at + (is_spelt_as_word(items[at].kind) && items[at].start <= typed.end);
    while (items[end].kind == TOKEN_DOT && token_is_word(items[end + 1].kind)) {
        end += 2;
    }
    const Token caret = {
        .kind = TOKEN_NAME, .is_caret = true, .start = typed.start, .end = typed.end};
    tokens_splice(tokens, at, end - at, &caret, 1);
}

static size_t find_caret(const TokenList *tokens)
{
    size_t at = 0;
    while (at < tokens->count && !tokens->items[at].is_caret) {
        at++;
    }
    return at;
}

/* Gives the token at which the grammar then stops. False if a repair took the caret away. */
static bool repair_up_to_caret(TokenList *tokens, Diagnostics *diagnostics, size_t *stop)
{
    for (unsigned repairs = 0; repairs < MESSAGE_LIMIT; repairs++) {
        const size_t caret = find_caret(tokens);
        Arena scratch = {0};
        Parser parser = {
            .arena = &scratch, .tokens = tokens, .goal = TOKEN_START_FILE, .resumes = true};
        *stop = parser_run(&parser) ? tokens->count - 1 : parser.stop;
        const bool has_arrived = parser.refusal == NULL && *stop >= caret;
        const bool goes_on = !has_arrived && caret < tokens->count && recover(&parser, diagnostics);
        arena_free(&scratch);
        if (!goes_on) {
            return has_arrived;
        }
    }
    return false;
}

typedef struct Followers {
    bool fits[TOKEN_KIND_LIMIT];
} Followers;

static void append(TokenList *list, TokenKind kind, uint32_t offset)
{
    const Token token = {.kind = (uint8_t)kind, .start = offset, .end = offset};
    tokens_splice(list, list->count, 0, &token, 1);
}

/* What the grammar would take after these tokens. No rule takes a "[", so it must stop there. */
static Followers followers_of(TokenList *prefix, uint32_t offset)
{
    append(prefix, TOKEN_OPEN_BRACKET, offset);
    Arena scratch = {0};
    Parser parser = {
        .arena = &scratch, .tokens = prefix, .goal = TOKEN_START_FILE, .resumes = true};
    (void)parser_run(&parser);
    arena_free(&scratch);
    prefix->count--;
    Followers followers;
    memcpy(followers.fits, parser.expected, sizeof followers.fits);
    return followers;
}

static Followers followers_with(TokenList *prefix, TokenKind kind, uint32_t offset)
{
    append(prefix, kind, offset);
    const Followers followers = followers_of(prefix, offset);
    prefix->count--;
    return followers;
}

/* Where a name fits, so does almost every keyword, as a name. It is a keyword there only if the
 * grammar goes on differently after it. Returns whether a name fits. */
static bool list_keywords(Arena *arena, Caret *caret, TokenList *prefix)
{
    const uint32_t offset = caret->typed.end;
    const Followers here = followers_of(prefix, offset);
    const Followers after_name = followers_with(prefix, TOKEN_NAME, offset);
    for (TokenKind kind = TOKEN_ACTION; kind <= TOKEN_TRUE; kind++) {
        /* These two are values, and only the model knows whether a value is wanted. */
        if (!here.fits[kind] || kind == TOKEN_TRUE || kind == TOKEN_FALSE) {
            continue;
        }
        const Followers after = followers_with(prefix, kind, offset);
        if (!here.fits[TOKEN_NAME] || !token_is_word(kind) ||
            memcmp(after.fits, after_name.fits, sizeof after.fits) != 0) {
            PUSH(arena, caret->keywords, token_spelling(kind));
        }
    }
    return here.fits[TOKEN_NAME];
}

/* The token that brings an item's end nearest, or TOKEN_END. */
static TokenKind choose_ending(const Followers *followers)
{
    static const TokenKind endings[] = {
        TOKEN_SEMICOLON, TOKEN_CLOSE_BRACE, TOKEN_CLOSE_PAREN, TOKEN_OPEN_BRACE, TOKEN_RANGE,
        TOKEN_COLON,     TOKEN_ARROW,       TOKEN_ASSIGN,      TOKEN_TRUE,       TOKEN_NAME,
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (followers->fits[endings[i]]) {
            return endings[i];
        }
    }
    return TOKEN_END;
}

/* Replaces the rest of the caret's line, as far as a ";" or a brace, with a short ending. */
static void finish_item(TokenList *tokens, size_t caret, TokenList *prefix)
{
    enum { LONGEST_ENDING = 32 };
    const uint32_t offset = tokens->items[caret].end;
    const unsigned line = span_line(token_span(tokens, caret));
    size_t rest = caret + 1;
    while (rest + 1 < tokens->count && !token_ends_phrase(tokens->items[rest].kind) &&
           span_line(token_span(tokens, rest)) == line) {
        rest++;
    }
    const TokenKind next = tokens->items[rest].kind;
    append(prefix, TOKEN_NAME, offset);
    const size_t first = prefix->count;
    for (TokenKind added = TOKEN_NAME; added != TOKEN_SEMICOLON && added != TOKEN_CLOSE_BRACE &&
                                       prefix->count - first < LONGEST_ENDING;) {
        const Followers followers = followers_of(prefix, offset);
        added = choose_ending(&followers);
        if (added == TOKEN_END ||
            (token_ends_phrase(next) && next != TOKEN_CLOSE_BRACE && followers.fits[next])) {
            break;
        }
        append(prefix, added, offset);
    }
    tokens_splice(tokens, caret + 1, rest - caret - 1, prefix->items + first,
                  prefix->count - first);
}

static bool stops_in_same_phrase(const TokenList *tokens, size_t caret, size_t stop)
{
    while (caret < stop && !token_ends_phrase(tokens->items[caret].kind)) {
        caret++;
    }
    return caret == stop;
}

static bool awaits_name(TokenKind kind)
{
    return kind == TOKEN_ARROW || kind == TOKEN_DOT || kind == TOKEN_ON || kind == TOKEN_RAISE ||
           kind == TOKEN_SEND || kind == TOKEN_CANCEL || kind == TOKEN_DEFER ||
           kind == TOKEN_CONNECT;
}

/* For an item that is past repair: keeps only its last trigger, guard or arrow. */
static void trim_item(TokenList *tokens, size_t caret)
{
    size_t first = caret;
    size_t kept = 0;
    for (; first > 0 && !token_ends_phrase(tokens->items[first - 1].kind); first--) {
        const TokenKind kind = tokens->items[first - 1].kind;
        if (kept == 0 && (kind == TOKEN_ARROW || kind == TOKEN_IF || token_is_trigger(kind))) {
            kept = first - 1;
        }
    }
    if (kept > first) {
        Token trigger = tokens->items[first];
        trigger.kind = TOKEN_ALWAYS;
        const bool has_trigger = token_is_trigger(tokens->items[kept].kind);
        tokens_splice(tokens, first, kept - first, &trigger, has_trigger ? 0 : 1);
    }
}

/* False if the caret lies in an item that is past repair. */
static bool explore(Arena *arena, Diagnostics *diagnostics, Caret *caret, TokenList *tokens)
{
    size_t stop = 0;
    if (!repair_up_to_caret(tokens, diagnostics, &stop)) {
        return false;
    }
    const size_t at = find_caret(tokens);
    TokenList prefix = {.source = tokens->source};
    tokens_splice(&prefix, 0, 0, tokens->items, at);
    for (size_t i = 0; i < at; i++) {
        prefix.items[i].passed = 0; /* it may have counted tokens beyond the caret */
    }
    caret->awaits_name = at > 0 && awaits_name(tokens->items[at - 1].kind);
    if (list_keywords(arena, caret, &prefix)) {
        if (stops_in_same_phrase(tokens, at, stop)) {
            finish_item(tokens, at, &prefix);
        }
        Tree *tree = parse_surviving_tokens(arena, diagnostics, tokens);
        tree->partial = true;
        caret->tree = tree;
    }
    tokens_free(&prefix);
    return true;
}

Caret parse_at_caret(Arena *arena, const Source *source, uint32_t offset)
{
    Diagnostics diagnostics = {.arena = arena};
    TokenList tokens = tokens_scan(&diagnostics, (Span){source, 0, (uint32_t)source->length});
    Caret caret = {.typed = {source, offset, offset}};
    const size_t at = token_at(&tokens, offset);
    const Token token = tokens.items[at];
    const bool is_inside = token.start < offset;
    if (is_inside && token.kind == TOKEN_STRING) {
        caret.in_import = offset == token.start + 1 || source->text[offset - 1] != '"';
        caret.typed.start = token.start + 1;
    } else if ((!is_inside || is_spelt_as_word(token.kind)) && !is_in_comment(&tokens, offset) &&
               !(tokens.truncated && token.kind == TOKEN_END)) {
        caret.typed.start = is_inside ? token.start : offset;
        insert_caret(&tokens, at, caret.typed);
        TokenList trimmed = {.source = source};
        tokens_splice(&trimmed, 0, 0, tokens.items, tokens.count);
        trim_item(&trimmed, at);
        if (!explore(arena, &diagnostics, &caret, &tokens)) {
            explore(arena, &diagnostics, &caret, &trimmed);
        }
        tokens_free(&trimmed);
    }
    tokens_free(&tokens);
    return caret;
}
