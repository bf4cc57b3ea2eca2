/* Repairs that change a token or two. Each is only an offer, which the grammar has to bear out. */
#include "syntax/recovery/fault.h"

#include "base/spelling.h"
#include "syntax/grammar.h"
#include "syntax/number.h"

#include <string.h>

/* The tokens that must parse after a repair: few for a slip that is known by sight, more for a
 * blind edit. */
enum { KNOWN = 1, LIKELY = 2, BLIND = 8 };

/* Tokens between a fault and the "{" that it is worth skipping to. */
enum { LONGEST_HEAD = 32 };

/* One token, or two in a row, that stand for another. */
static const struct {
    TokenKind first;
    TokenKind second;
    TokenKind meant;
    const char *message;
} wrong_symbols[] = {
    {TOKEN_ASSIGN, TOKEN_GREATER, TOKEN_ARROW, "an arrow is written '->', not '=>'"},
    {TOKEN_MINUS, TOKEN_ARROW, TOKEN_ARROW, "an arrow is written '->', not '-->'"},
    {TOKEN_MINUS, TOKEN_GREATER, TOKEN_ARROW, "an arrow is written '->', without a blank"},
    {TOKEN_ASSIGN, TOKEN_GREATER, TOKEN_GREATER_EQUAL, "'at least' is written '>=', not '=>'"},
    {TOKEN_ASSIGN, TOKEN_LESS, TOKEN_LESS_EQUAL, "'at most' is written '<=', not '=<'"},
    {TOKEN_LESS, TOKEN_GREATER, TOKEN_NOT_EQUAL, "'not equal' is written '!=', not '<>'"},
    {TOKEN_NOT_EQUAL, TOKEN_ASSIGN, TOKEN_NOT_EQUAL, "'not equal' is written '!=', not '!=='"},
    {TOKEN_EQUAL, TOKEN_ASSIGN, TOKEN_EQUAL, "a comparison is written '==', not '==='"},
    {TOKEN_COLON, TOKEN_ASSIGN, TOKEN_ASSIGN, "an assignment is written '=', not ':='"},
    {TOKEN_COLON, TOKEN_COLON, TOKEN_DOT, "the names of a path are joined by '.', not '::'"},
    {TOKEN_RANGE, TOKEN_DOT, TOKEN_RANGE, "a range is written with two dots"},
    {TOKEN_RANGE, TOKEN_ASSIGN, TOKEN_RANGE, "a range is written '..', and includes both ends"},
    {TOKEN_ASSIGN, TOKEN_END, TOKEN_EQUAL, "a comparison is written '==', not '='"},
    {TOKEN_EQUAL, TOKEN_END, TOKEN_ASSIGN, "an assignment is written '=', not '=='"},
};

/* What other languages call things. */
static const struct {
    const char *word;
    TokenKind meant;
} foreign_words[] = {
    {"and", TOKEN_AND},
    {"or", TOKEN_OR},
    {"not", TOKEN_NOT},
    {"xor", TOKEN_BIT_XOR},
    {"mod", TOKEN_PERCENT},
    {"is", TOKEN_EQUAL},
    {"goto", TOKEN_ARROW},
    {"to", TOKEN_ARROW},
    {"to", TOKEN_RANGE},
    {"when", TOKEN_IF},
    {"otherwise", TOKEN_ELSE},
    {"enter", TOKEN_ENTRY},
    {"onentry", TOKEN_ENTRY},
    {"on_entry", TOKEN_ENTRY},
    {"on_enter", TOKEN_ENTRY},
    {"leave", TOKEN_EXIT},
    {"onexit", TOKEN_EXIT},
    {"on_exit", TOKEN_EXIT},
    {"do", TOKEN_DURING},
    {"tick", TOKEN_DURING},
    {"update", TOKEN_DURING},
    {"start", TOKEN_INITIAL},
    {"init", TOKEN_INITIAL},
    {"region", TOKEN_STATE},
    {"let", TOKEN_VAR},
    {"signal", TOKEN_EVENT},
    {"emit", TOKEN_RAISE},
    {"timeout", TOKEN_AFTER},
    {"include", TOKEN_IMPORT},
    {"fsm", TOKEN_MACHINE},
    {"statechart", TOKEN_MACHINE},
    {"statemachine", TOKEN_MACHINE},
};

/* A repair that gets to the end of its item's head has done its job, whatever is wrong next. */
static void offer(const Fault *fault, BestRepair *best, Repair repair, size_t needed)
{
    size_t from =
        repair.at + repair.removed > fault->stop ? repair.at + repair.removed : fault->stop;
    for (size_t i = 0; i + 1 < needed; i++) {
        if (token_ends_phrase(fault_kind(fault, from + i))) {
            needed = i + 1;
        }
    }
    fault_offer(fault, best, repair, needed);
}

static Repair replacement(const Fault *fault, size_t at, size_t removed, TokenKind meant,
                          const char *message)
{
    return (Repair){.at = at,
                    .removed = removed,
                    .added = {meant},
                    .trusted = true,
                    .span = fault_span(fault, at, at + removed - 1),
                    .message = message,
                    .fix = meant == TOKEN_END ? "" : token_spelling(meant)};
}

static Repair insertion(const Fault *fault, TokenKind kind)
{
    return (Repair){
        .at = fault->stop,
        .added = {kind},
        .trusted = kind != TOKEN_COMMA && kind != TOKEN_IF,
        .span = fault_gap(fault, fault->stop),
        .message = arena_printf(fault->arena, "expected '%s' after %s", token_spelling(kind),
                                describe_token(fault, fault->stop - 1)),
        .fix = arena_printf(fault->arena, kind == TOKEN_ARROW || kind == TOKEN_IF ? " %s" : "%s",
                            token_spelling(kind)),
    };
}

static void offer_symbols(const Fault *fault, BestRepair *best, size_t at)
{
    for (size_t i = 0; i < COUNT_OF(wrong_symbols); i++) {
        size_t length = wrong_symbols[i].second == TOKEN_END ? 1 : 2;
        if (at + length > fault->stop && fault_kind(fault, at) == wrong_symbols[i].first &&
            (length == 1 || fault_kind(fault, at + 1) == wrong_symbols[i].second)) {
            offer(fault, best,
                  replacement(fault, at, length, wrong_symbols[i].meant, wrong_symbols[i].message),
                  KNOWN);
        }
    }
}

static void offer_foreign_words(const Fault *fault, BestRepair *best, size_t at)
{
    const char *word = fault_text(fault, at);
    bool is_keyword_on_new_line =
        fault_kind(fault, at) != TOKEN_NAME && fault_starts_line(fault, at) &&
        (fault_kind(fault, at) != TOKEN_LET || fault->place != PLACE_MACHINE);
    for (size_t i = 0; i < COUNT_OF(foreign_words) && !is_keyword_on_new_line; i++) {
        if (strcmp(word, foreign_words[i].word) != 0) {
            continue;
        }
        const char *message = arena_printf(fault->arena, "write '%s' in place of '%s'",
                                           token_spelling(foreign_words[i].meant), word);
        offer(fault, best, replacement(fault, at, 1, foreign_words[i].meant, message), KNOWN);
    }
    if (strcmp(word, "elif") == 0 || strcmp(word, "elsif") == 0 || strcmp(word, "elseif") == 0) {
        const char *message = arena_printf(fault->arena, "write 'else if' in place of '%s'", word);
        Repair repair = replacement(fault, at, 1, TOKEN_ELSE, message);
        repair.added[1] = TOKEN_IF;
        repair.fix = "else if";
        offer(fault, best, repair, KNOWN);
    }
}

/* The closest keyword is offered first, and so wins unless another fits better. */
static void offer_keywords(const Fault *fault, BestRepair *best, size_t at)
{
    const char *word = fault_text(fault, at);
    bool offered[TOKEN_KIND_LIMIT] = {false};
    for (;;) {
        Spelling spelling = {.typed = word};
        TokenKind closest = TOKEN_END;
        for (TokenKind kind = TOKEN_ACTION; token_is_keyword(kind); kind++) {
            if (!offered[kind]) {
                spelling_offer(&spelling, token_spelling(kind));
            }
            if (spelling.best == token_spelling(kind)) {
                closest = kind;
            }
        }
        if (closest == TOKEN_END) {
            return;
        }
        offered[closest] = true;
        Repair repair = replacement(fault, at, 1, closest,
                                    arena_printf(fault->arena, "unknown keyword '%s'", word));
        repair.advice = arena_printf(fault->arena, "did you mean '%s'?", spelling.best);
        offer(fault, best, repair, LIKELY);
    }
}

static void offer_joined_unit(const Fault *fault, BestRepair *best, size_t at)
{
    TokenKind kind = fault_kind(fault, at);
    const char *unit = fault_text(fault, at + 1);
    if ((kind != TOKEN_INTEGER && kind != TOKEN_FLOAT) || !number_is_unit(unit, strlen(unit))) {
        return;
    }
    Repair repair = replacement(fault, at, 2, TOKEN_DURATION,
                                "a duration has no blank between its number and its unit");
    Number joined = number_read(repair.span.source->text + repair.span.start,
                                repair.span.end - repair.span.start);
    repair.trusted = joined.kind == NODE_DURATION && (!joined.problem || joined.understood);
    repair.fix = arena_printf(fault->arena, "%s%s", fault_text(fault, at), unit);
    repair.advice = joined.understood && joined.advice
                        ? joined.advice
                        : arena_printf(fault->arena, "write '%s'", repair.fix);
    if (!fault_starts_line(fault, at + 1)) {
        offer(fault, best, repair, KNOWN);
    }
}

static void offer_semicolons(const Fault *fault, BestRepair *best)
{
    size_t stop = fault->stop;
    TokenKind kind = fault_kind(fault, stop);
    TokenKind before = fault_kind(fault, stop - 1);
    if (kind == TOKEN_SEMICOLON && stop == fault->item) {
        const char *message = "unexpected ';'";
        if (before == TOKEN_CLOSE_BRACE || before == TOKEN_CODE) {
            message = arena_printf(fault->arena, "no ';' is needed after '%s'",
                                   before == TOKEN_CODE ? "%}" : "}");
        }
        offer(fault, best, replacement(fault, stop, 1, TOKEN_END, message), KNOWN);
    } else if (stop > fault->item &&
               (kind == TOKEN_CLOSE_BRACE || fault_starts_line(fault, stop))) {
        offer(fault, best, insertion(fault, TOKEN_SEMICOLON), LIKELY);
    }
}

static void offer_parentheses(const Fault *fault, BestRepair *best)
{
    size_t stop = fault->stop;
    if (fault_kind(fault, fault->item) == TOKEN_ON && token_is_word(fault_kind(fault, stop - 2)) &&
        fault_kind(fault, stop - 1) == TOKEN_OPEN_PAREN &&
        fault_kind(fault, stop) == TOKEN_CLOSE_PAREN) {
        offer(fault, best,
              replacement(fault, stop - 1, 2, TOKEN_END,
                          "leave out the parentheses when no argument is named"),
              KNOWN);
    }
}

void offer_known_typos(const Fault *fault, BestRepair *best)
{
    /* A word may pass for a name, so that the grammar stops only at the token after it. */
    size_t first = fault->stop > fault->item ? fault->stop - 1 : fault->stop;
    for (size_t at = first; at <= fault->stop; at++) {
        offer_symbols(fault, best, at);
        offer_joined_unit(fault, best, at);
    }
    offer_semicolons(fault, best);
    offer_parentheses(fault, best);
    for (size_t at = first; at <= fault->stop; at++) {
        if (token_is_word(fault_kind(fault, at))) {
            offer_foreign_words(fault, best, at);
        }
        if (fault_kind(fault, at) == TOKEN_NAME && (at == fault->stop || at == fault->item)) {
            offer_keywords(fault, best, at);
        }
    }
}

static void offer_edit(const Fault *fault, BestRepair *best, size_t removed, TokenKind added)
{
    Repair repair = plain_complaint(fault);
    repair.drops_item = false;
    repair.at = fault->stop;
    repair.removed = removed;
    repair.added[0] = added;
    offer(fault, best, repair, BLIND);
}

/* These say no more than the plain complaint, but let the item's body be checked. */
static void offer_body_savers(const Fault *fault, BestRepair *best)
{
    size_t end = fault->stop;
    while (fault_kind(fault, end) != TOKEN_END && !token_ends_phrase(fault_kind(fault, end)) &&
           end < fault->stop + LONGEST_HEAD) {
        end++;
    }
    if (fault_kind(fault, end) != TOKEN_OPEN_BRACE) {
        return;
    }
    offer_edit(fault, best, 0, TOKEN_NAME);
    if (end > fault->stop) {
        offer_edit(fault, best, 1, TOKEN_NAME);
    }
    /* Not in a transition, where losing a guard would orphan its "else". */
    TokenKind first = fault_kind(fault, fault->item);
    if (!token_is_trigger(first) && first != TOKEN_ELSE) {
        offer_edit(fault, best, end - fault->stop, TOKEN_END);
    }
}

void offer_small_edits(const Fault *fault, BestRepair *best)
{
    static const TokenKind insertions[] = {TOKEN_CLOSE_PAREN, TOKEN_SEMICOLON, TOKEN_COLON,
                                           TOKEN_ARROW,       TOKEN_COMMA,     TOKEN_IF};
    if (fault->stop == fault->item) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(insertions); i++) {
        if (fault->expected[insertions[i]]) {
            offer(fault, best, insertion(fault, insertions[i]), BLIND);
        }
    }
    offer_body_savers(fault, best);
}
