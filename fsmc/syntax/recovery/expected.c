/* Says in a person's words what was expected and what was found. */
#include "syntax/recovery/fault.h"

#include "base/buffer.h"
#include "syntax/grammar.h"

static const char *describe_name(const Fault *fault)
{
    TokenKind before = fault_kind(fault, fault->stop - 1);
    if (before == TOKEN_COLON) {
        return "a type";
    }
    if (before == TOKEN_ARROW) {
        return "the name of a state";
    }
    if (before == TOKEN_ON || before == TOKEN_DEFER) {
        return "the name of an event";
    }
    return "a name";
}

static const char *describe_kind(const Fault *fault, TokenKind kind)
{
    switch (kind) {
    case TOKEN_END:
        return fault->goal == TOKEN_START_FILE ? "the end of the file"
                                               : "the end of the expression";
    case TOKEN_NAME:
        return describe_name(fault);
    case TOKEN_INTEGER:
        return "a whole number";
    case TOKEN_DURATION:
        return "a duration such as '1ms'";
    case TOKEN_STRING:
        return "a file name in double quotes";
    case TOKEN_CODE:
        return "C code in '%{ %}'";
    default:
        return arena_printf(fault->arena, "'%s'", token_spelling(kind));
    }
}

const char *describe_token(const Fault *fault, size_t index)
{
    switch (fault_kind(fault, index)) {
    case TOKEN_END:
        return fault->goal == TOKEN_START_FILE ? "the end of the file" : "nothing";
    case TOKEN_STRING:
        return "a string";
    case TOKEN_CODE:
        return "C code";
    default:
        return arena_printf(fault->arena, "'%s'", fault_text(fault, index));
    }
}

/* Leaves out what would only prolong the name or the expression that has just ended. */
static bool is_worth_listing(const bool *expected, TokenKind kind)
{
    if (!expected[kind] || token_is_infix(kind) || kind == TOKEN_DOT) {
        return false;
    }
    if (token_is_word(kind) && kind != TOKEN_NAME) {
        return !expected[TOKEN_NAME] && kind != TOKEN_REENTER;
    }
    if (kind == TOKEN_OPEN_PAREN) {
        return !expected[TOKEN_QUESTION];
    }
    return kind == TOKEN_ASSIGN || !token_is_assignment(kind);
}

static const char *describe_expected(const Fault *fault)
{
    static const char *const items[] = {
        [PLACE_FILE] =
            "'machine', 'submachine', 'import', 'const', 'def', 'enum', 'type' or C code",
        [PLACE_MACHINE] = "a declaration, a state or a transition",
        [PLACE_STATE] = "a state, a transition, 'entry', 'during' or 'exit'",
        [PLACE_BLOCK] = "a statement",
    };
    if (fault->stop == fault->item && fault->place != PLACE_OTHER) {
        return items[fault->place];
    }
    if (fault->expected[TOKEN_TRUE]) {
        return "an expression";
    }

    VECTOR(const char *) choices = {0};
    for (TokenKind kind = 0; kind < TOKEN_KIND_LIMIT; kind++) {
        if (is_worth_listing(fault->expected, kind)) {
            PUSH(fault->arena, choices, describe_kind(fault, kind));
        }
    }
    Buffer list = {0};
    for (size_t i = 0; i < choices.count; i++) {
        if (i > 0) {
            buffer_add(&list, i + 1 < choices.count ? ", " : " or ");
        }
        buffer_add(&list, choices.items[i]);
    }
    return buffer_finish(&list, fault->arena);
}

Repair plain_complaint(const Fault *fault)
{
    /* What is missing at the end of a line is missed there, not on the next. */
    bool is_cut_short = fault->stop > fault->item && (fault_starts_line(fault, fault->stop) ||
                                                      fault_kind(fault, fault->stop) == TOKEN_END);
    return (Repair){
        .drops_item = true,
        .span =
            is_cut_short ? fault_gap(fault, fault->stop) : token_span(fault->tokens, fault->stop),
        .message = arena_printf(fault->arena, "expected %s, found %s", describe_expected(fault),
                                describe_token(fault, fault->stop)),
    };
}
