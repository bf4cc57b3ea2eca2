/* Recognises what people bring from C and UML, and items that stand in the wrong place. None of
 * these can be mended by an edit, so the item is dropped, with advice on how to write it. */
#include "syntax/recovery/fault.h"

#include "syntax/grammar.h"
#include "syntax/number.h"
#include "syntax/type_names.h"

#include <string.h>

static const char transition_form[] =
    "a transition is written 'on event if guard -> Target { action(); }'";

static const char unguarded_comes_last[] = "the branch with no guard must come last, after 'else'";

static Repair drop(const Fault *fault, size_t first, size_t last, const char *message,
                   const char *advice)
{
    return (Repair){.drops_item = true,
                    .span = fault_span(fault, first, last),
                    .message = message,
                    .advice = advice};
}

static Repair drop_at_stop(const Fault *fault, const char *message, const char *advice)
{
    return drop(fault, fault->stop, fault->stop, message, advice);
}

static bool text_is(const Fault *fault, size_t index, const char *word)
{
    return strcmp(fault_text(fault, index), word) == 0;
}

static bool holds_members(const Fault *fault)
{
    return fault->place == PLACE_MACHINE || fault->place == PLACE_STATE;
}

static bool in_transition(const Fault *fault)
{
    TokenKind first = fault_kind(fault, fault->item);
    return holds_members(fault) && (token_is_trigger(first) || first == TOKEN_ELSE);
}

/* Where the item that a keyword starts belongs; PLACE_OTHER if it starts none. */
static ItemPlace home_of(TokenKind kind)
{
    switch (kind) {
    case TOKEN_IMPORT:
    case TOKEN_HEADER:
    case TOKEN_CODE:
    case TOKEN_MACHINE:
    case TOKEN_SUBMACHINE:
        return PLACE_FILE;
    case TOKEN_CONST:
    case TOKEN_ENUM:
    case TOKEN_TYPE:
    case TOKEN_DEF:
    case TOKEN_VAR:
    case TOKEN_INPUT:
    case TOKEN_EVENT:
    case TOKEN_PRIVATE:
    case TOKEN_TIMER:
    case TOKEN_ACTION:
    case TOKEN_QUERY:
    case TOKEN_CLOCK:
    case TOKEN_QUEUE:
        return PLACE_MACHINE;
    case TOKEN_STATE:
    case TOKEN_PARALLEL:
    case TOKEN_FINAL:
    case TOKEN_CHOICE:
    case TOKEN_DEEP:
    case TOKEN_HISTORY:
    case TOKEN_INITIAL:
    case TOKEN_ENTRY:
    case TOKEN_DURING:
    case TOKEN_EXIT:
    case TOKEN_DEFER:
    case TOKEN_ASSERT:
    case TOKEN_ASSUME:
    case TOKEN_CONNECT:
        return PLACE_STATE;
    case TOKEN_RAISE:
    case TOKEN_SEND:
    case TOKEN_CANCEL:
    case TOKEN_LET:
    case TOKEN_IF:
        return PLACE_BLOCK;
    default:
        return token_is_trigger(kind) ? PLACE_STATE : PLACE_OTHER;
    }
}

/* Whether the grammar stopped as early in the item as it could: in a block any word can start. */
static bool stopped_at_once(const Fault *fault)
{
    bool is_name = fault->place == PLACE_BLOCK && token_is_word(fault_kind(fault, fault->item));
    return fault->place != PLACE_OTHER && fault->stop == fault->item + is_name;
}

static Repair misplaced_item(const Fault *fault)
{
    static const char *const places[] = {"outside a machine", "inside a machine", "inside a state",
                                         "among statements"};
    static const char *const homes[] = {
        "move it to the top level of the file",
        "declarations stand directly inside 'machine name { }'",
        "it belongs in a state, or directly inside 'machine name { }'",
        "statements belong in a block, such as 'entry { }'",
    };
    size_t item = fault->item;
    ItemPlace home = home_of(fault_kind(fault, item));
    if (home == PLACE_OTHER || home == fault->place || !stopped_at_once(fault)) {
        return (Repair){0};
    }
    const char *advice = homes[home];
    if (fault_kind(fault, item) == TOKEN_IF && holds_members(fault)) {
        advice = "a transition that waits for a condition starts with 'always if' or 'when'";
    } else if (fault_kind(fault, item) == TOKEN_CODE && fault->place == PLACE_BLOCK) {
        advice = "declare 'action name() %{ ... %}' in the machine, and call it here";
    } else if (fault_kind(fault, item) == TOKEN_CONNECT) {
        advice = "it belongs in the braces of a use, as in 'state Link = link { }'";
    }
    return drop(fault, item, item,
                arena_printf(fault->arena, "%s cannot stand %s", describe_token(fault, item),
                             places[fault->place]),
                advice);
}

static Repair uml_transition(const Fault *fault)
{
    TokenKind first = fault_kind(fault, fault->item);
    TokenKind kind = fault_kind(fault, fault->stop);
    bool in_block_head = first == TOKEN_ENTRY || first == TOKEN_EXIT || first == TOKEN_DURING;
    if (holds_members(fault) && in_block_head && (kind == TOKEN_SLASH || kind == TOKEN_COLON)) {
        return drop_at_stop(
            fault,
            arena_printf(fault->arena, "actions go in braces, not after '%s'",
                         token_spelling(kind)),
            arena_printf(fault->arena, "write '%s { action(); }'", token_spelling(first)));
    }
    if (!in_transition(fault) || fault->stop == fault->item) {
        return (Repair){0};
    }
    if (kind == TOKEN_OPEN_BRACKET && fault->expected[TOKEN_IF]) {
        return drop_at_stop(fault, "a guard follows 'if', without brackets", transition_form);
    }
    if (kind == TOKEN_SLASH && fault->expected[TOKEN_OPEN_BRACE]) {
        return drop_at_stop(fault, "actions go in braces, not after '/'", transition_form);
    }
    if ((kind == TOKEN_IF || kind == TOKEN_OPEN_BRACKET) && fault->expected[TOKEN_REENTER]) {
        return drop_at_stop(fault, "a guard comes before the arrow", transition_form);
    }
    if (kind == TOKEN_COLON && first == TOKEN_ON && fault->expected[TOKEN_RANGE] &&
        fault->expected[TOKEN_IN]) {
        return drop_at_stop(fault, "a transition only names the event's arguments",
                            "their types stand in the event's declaration");
    }
    return (Repair){0};
}

static Repair wrong_trigger(const Fault *fault)
{
    TokenKind first = fault_kind(fault, fault->item);
    TokenKind kind = fault_kind(fault, fault->stop);
    TokenKind before = fault_kind(fault, fault->stop - 1);
    if (first == TOKEN_WHEN && kind == TOKEN_OPEN_BRACE && fault->expected[TOKEN_ARROW] &&
        holds_members(fault)) {
        return drop_at_stop(fault, "a 'when' needs an arrow before its block",
                            "to act and stay in the state, put an 'if' in 'during'");
    }
    if (first != TOKEN_ON || fault->expected[TOKEN_QUESTION] || fault->expected[TOKEN_TRUE]) {
        return (Repair){0};
    }
    if (kind == TOKEN_DURATION && fault->stop <= fault->item + 3) {
        return drop_at_stop(fault, "a timer is a trigger of its own",
                            arena_printf(fault->arena,
                                         "write 'after %s' in place of the 'on' and its event",
                                         fault_text(fault, fault->stop)));
    }
    if (kind == TOKEN_COMMA && before == TOKEN_CLOSE_PAREN) {
        return drop_at_stop(fault, "a transition that names arguments has only one event",
                            "write a transition for each");
    }
    return (Repair){0};
}

static Repair stray_arrow_or_else(const Fault *fault)
{
    TokenKind first = fault_kind(fault, fault->item);
    if (fault->place == PLACE_BLOCK && stopped_at_once(fault) &&
        (first == TOKEN_ARROW || text_is(fault, fault->item, "goto"))) {
        return drop(fault, fault->item, fault->item, "a statement cannot change the state",
                    "put the arrow before the block, or 'raise' an event that a transition takes");
    }
    if (fault->stop != fault->item || fault->place == PLACE_FILE) {
        return (Repair){0};
    }
    if (first == TOKEN_ELSE) {
        return drop_at_stop(fault, "this 'else' does not follow an 'if'",
                            holds_members(fault) ? unguarded_comes_last : NULL);
    }
    if (first == TOKEN_ARROW && fault_kind(fault, fault->item - 1) == TOKEN_CLOSE_BRACE &&
        !fault_starts_line(fault, fault->item)) {
        return drop_at_stop(fault, "the arrow comes before the block", transition_form);
    }
    if (first == TOKEN_ARROW && holds_members(fault)) {
        return drop_at_stop(
            fault, "an arrow needs a trigger",
            "start with 'initial', 'always', 'on event', 'after 1s' or 'when condition'");
    }
    return (Repair){0};
}

/* "coin [paid] / vend()", "Idle -> Busy" or "beep();" directly in a state. */
static Repair bare_name(const Fault *fault)
{
    size_t item = fault->item;
    TokenKind next = fault_kind(fault, item + 1);
    if (!holds_members(fault) || fault->stop != item || fault_kind(fault, item) != TOKEN_NAME) {
        return (Repair){0};
    }
    if (next == TOKEN_OPEN_BRACKET || next == TOKEN_SLASH || next == TOKEN_ARROW ||
        next == TOKEN_IF) {
        return drop_at_stop(fault,
                            "a transition starts with 'on', and stands in the state that it leaves",
                            transition_form);
    }
    if (next == TOKEN_OPEN_PAREN || token_is_assignment(next)) {
        return drop_at_stop(fault, "a statement must be inside a block",
                            "such as 'entry { }', or the one that ends a transition");
    }
    if (next == TOKEN_OPEN_BRACE) {
        return drop_at_stop(fault, plain_complaint(fault).message,
                            arena_printf(fault->arena, "a state is written 'state %s { }'",
                                         fault_text(fault, item)));
    }
    return (Repair){0};
}

/* "uint8_t x;", "static unsigned int x = 0;" or "void f();". */
static Repair c_declaration(const Fault *fault)
{
    enum { MOST_WORDS = 5 };
    const char *type = NULL;
    size_t name = fault->item;
    for (; name < fault->item + MOST_WORDS && fault_kind(fault, name) == TOKEN_NAME &&
           token_is_word(fault_kind(fault, name + 1));
         name++) {
        type = type ? type : nearest_type_name(fault_text(fault, name));
    }
    if (!stopped_at_once(fault) || name == fault->item ||
        (!type && !text_is(fault, name - 1, "void"))) {
        return (Repair){0};
    }
    if (fault->place == PLACE_BLOCK) {
        return drop(
            fault, fault->item, name, "a statement does not start with a type",
            arena_printf(fault->arena,
                         "name a value with 'let %s = ...;', or declare a 'var' in the machine",
                         fault_text(fault, name)));
    }

    const char *text = fault_text(fault, name);
    const char *advice = arena_printf(fault->arena, "write 'action %s();'", text);
    if (type) {
        advice =
            arena_printf(fault->arena,
                         fault_kind(fault, name + 1) == TOKEN_OPEN_PAREN ? "write 'query %s(): %s;'"
                                                                         : "write 'var %s: %s;'",
                         text, type);
    }
    return drop(fault, fault->item, name, "a declaration starts with a keyword, not with a type",
                advice);
}

static Repair misplaced_type(const Fault *fault)
{
    size_t stop = fault->stop;
    TokenKind first = fault_kind(fault, fault->item);
    TokenKind kind = fault_kind(fault, stop);
    const char *type = nearest_type_name(fault_text(fault, stop - 1));
    if (stop < fault->item + 2 || fault->place == PLACE_BLOCK) {
        return (Repair){0};
    }
    if ((first == TOKEN_CONST || first == TOKEN_DEF) && stop == fault->item + 2 &&
        (kind == TOKEN_COLON || (type && token_is_word(kind)))) {
        return drop(fault, stop - (kind != TOKEN_COLON), stop - (kind != TOKEN_COLON),
                    arena_printf(fault->arena, "a '%s' takes its type from its value",
                                 token_spelling(first)),
                    arena_printf(fault->arena, "write '%s %s = ...;'", token_spelling(first),
                                 fault_text(fault, stop - (kind == TOKEN_COLON))));
    }
    if (!fault->expected[TOKEN_COLON] || fault->expected[TOKEN_QUESTION]) {
        return (Repair){0};
    }
    if (type && token_is_word(kind)) {
        return drop(fault, stop - 1, stop, "the type comes after the name",
                    arena_printf(fault->arena, "write '%s: %s'", fault_text(fault, stop), type));
    }
    if (text_is(fault, stop - 1, "void") && kind == TOKEN_CLOSE_PAREN) {
        return drop(fault, stop - 1, stop - 1, "an empty list of parameters is written '()'", NULL);
    }
    if (first == TOKEN_QUERY && !fault->expected[TOKEN_OPEN_PAREN] &&
        fault_kind(fault, stop - 1) == TOKEN_CLOSE_PAREN) {
        return drop_at_stop(fault, "expected ':' and the type of the query's answer",
                            "as in 'query ready(): bool;'");
    }
    if (token_is_word(kind) || first == TOKEN_QUERY) {
        return (Repair){0};
    }
    const char *name = fault_text(fault, stop - 1);
    return drop(fault, stop - 1, stop - 1, arena_printf(fault->arena, "'%s' needs a type", name),
                arena_printf(fault->arena, "as in '%s: u8'", name));
}

static Repair c_operator(const Fault *fault)
{
    size_t stop = fault->stop;
    for (size_t at = stop >= fault->item + 2 ? stop - 2 : fault->item; at <= stop; at++) {
        TokenKind kind = fault_kind(fault, at);
        TokenKind next = fault_touches_next(fault, at) ? fault_kind(fault, at + 1) : TOKEN_END;
        const char *sign = fault_text(fault, at);
        bool is_prefix = at == fault->item;
        size_t operand = is_prefix ? at + 2 : at - 1;
        const char *name =
            token_is_word(fault_kind(fault, operand)) ? fault_text(fault, operand) : "x";
        if ((kind == TOKEN_PLUS || kind == TOKEN_MINUS) && next == kind) {
            return drop(fault, at, at + 1,
                        arena_printf(fault->arena, "there is no '%s%s'", sign, sign),
                        arena_printf(fault->arena, "write the statement '%s %s= 1;'", name, sign));
        }
        if ((kind == TOKEN_SHIFT_LEFT || kind == TOKEN_SHIFT_RIGHT) && next == TOKEN_ASSIGN) {
            return drop(fault, at, at + 1, arena_printf(fault->arena, "there is no '%s='", sign),
                        arena_printf(fault->arena, "write '%s = %s %s ...;'", name, name, sign));
        }
    }
    return (Repair){0};
}

static Repair c_statement(const Fault *fault)
{
    static const char *const missing[][2] = {
        {"for", "repeat with an 'every' transition, or loop in the C of an action"},
        {"while", "repeat with an 'every' transition, or loop in the C of an action"},
        {"switch", "use 'if' and 'else if'"},
        {"return", "put the rest of the block under an 'if'"},
    };
    size_t item = fault->item;
    TokenKind first = fault_kind(fault, item);
    if (fault->place != PLACE_BLOCK) {
        return (Repair){0};
    }
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (text_is(fault, item, missing[i][0]) &&
            !token_is_assignment(fault_kind(fault, item + 1))) {
            return drop(fault, item, item,
                        arena_printf(fault->arena, "there is no '%s' statement", missing[i][0]),
                        missing[i][1]);
        }
    }
    if (first == TOKEN_NAME && fault_kind(fault, item + 1) == TOKEN_SEMICOLON) {
        const char *name = fault_text(fault, item);
        return drop(fault, item, item,
                    arena_printf(fault->arena, "'%s' alone is no statement", name),
                    arena_printf(fault->arena,
                                 "call an action with '%s();', or raise an event with 'raise %s;'",
                                 name, name));
    }
    TokenKind after = fault_kind(fault, fault->stop + 1);
    bool starts_statement = home_of(fault_kind(fault, fault->stop)) == PLACE_BLOCK ||
                            (token_is_word(fault_kind(fault, fault->stop)) &&
                             (after == TOKEN_OPEN_PAREN || token_is_assignment(after)));
    if ((first == TOKEN_IF || first == TOKEN_ELSE) && fault->expected[TOKEN_OPEN_BRACE] &&
        starts_statement) {
        return drop_at_stop(
            fault,
            arena_printf(fault->arena, "the body of an '%s' needs braces", token_spelling(first)),
            NULL);
    }
    return (Repair){0};
}

static Repair wrong_token(const Fault *fault)
{
    TokenKind kind = fault_kind(fault, fault->stop);
    TokenKind before = fault_kind(fault, fault->stop - 1);
    TokenKind first = fault_kind(fault, fault->item);
    if (fault->stop == 0 && kind == TOKEN_LESS && fault->place == PLACE_FILE) {
        return drop_at_stop(fault, "this looks like XML, not like a .fsm file",
                            "'fsmc import' translates SCXML");
    }
    if (fault->stop == fault->item) {
        return (Repair){0};
    }
    if (before == TOKEN_CLOSE_PAREN && fault_kind(fault, fault->stop - 3) == TOKEN_OPEN_PAREN &&
        fault->expected[TOKEN_QUESTION] && nearest_type_name(fault_text(fault, fault->stop - 2))) {
        return drop(fault, fault->stop - 3, fault->stop - 1, "there are no casts",
                    "storing clamps, an integer becomes an f32 by itself, and 'round' goes back");
    }
    if (kind == TOKEN_OPEN_BRACKET && token_is_word(before) &&
        fault_touches_next(fault, fault->stop - 1)) {
        return drop_at_stop(fault, "there are no arrays",
                            "keep the array in C, and reach it with an action or a query");
    }
    if (kind == TOKEN_NAME && (before == TOKEN_INTEGER || before == TOKEN_FLOAT) &&
        (first == TOKEN_AFTER || first == TOKEN_EVERY) && fault->stop == fault->item + 2) {
        return drop_at_stop(fault, "unknown unit of time", number_units_advice);
    }
    if (kind == TOKEN_STRING && fault->expected[TOKEN_TRUE]) {
        return drop_at_stop(fault, "there are no strings",
                            "use an enum, or keep the text in the C of an action");
    }
    if (kind == TOKEN_OPEN_BRACE && fault->expected[TOKEN_CODE]) {
        return drop_at_stop(fault, "C code goes between '%{' and '%}'", NULL);
    }
    if (kind == TOKEN_STATE && before == TOKEN_INITIAL) {
        return drop(fault, fault->stop - 1, fault->stop,
                    "'initial' is an arrow, not a kind of state",
                    "write 'initial -> Name;', or just put that state first");
    }
    if (token_is_keyword(kind) && !token_is_word(kind) && fault->expected[TOKEN_NAME] &&
        !fault->expected[TOKEN_TRUE] && !token_is_word(fault_kind(fault, fault->stop + 1))) {
        return drop_at_stop(fault,
                            arena_printf(fault->arena, "'%s' is reserved, and cannot be a name",
                                         token_spelling(kind)),
                            NULL);
    }
    return (Repair){0};
}

/* Between a choice's branches. Any guess about braces would fit as well, so this goes before them.
 */
Repair explain_branch_order(const Fault *fault)
{
    const TokenKind kind = fault_kind(fault, fault->stop);
    if (fault->place != PLACE_OTHER || fault->stop != fault->item ||
        !fault->expected[TOKEN_CLOSE_BRACE] ||
        (kind != TOKEN_IF && kind != TOKEN_ARROW && kind != TOKEN_ELSE)) {
        return (Repair){0};
    }
    if (!fault->expected[TOKEN_ELSE]) {
        return drop_at_stop(fault, "no branch can follow one that has no guard",
                            unguarded_comes_last);
    }
    BestRepair best = {0};
    const Span gap = fault_gap(fault, fault->stop);
    fault_offer(fault, &best,
                (Repair){.at = fault->stop,
                         .added = {TOKEN_ELSE},
                         .trusted = true,
                         .span = gap,
                         .message = "expected 'else' between a choice's branches",
                         .fix = " else"},
                2);
    return best.repair;
}

static Repair misused_keyword(const Fault *fault)
{
    TokenKind first = fault_kind(fault, fault->item);
    TokenKind kind = fault_kind(fault, fault->stop);
    if (first == TOKEN_ASSERT && fault->place == PLACE_BLOCK && stopped_at_once(fault) &&
        kind != TOKEN_EVENTUALLY && kind != TOKEN_POSSIBLE) {
        return drop(fault, fault->item, fault->item, "a claim among statements says 'always'",
                    "write 'assert always' before the condition");
    }
    if (first == TOKEN_ASSERT && kind == TOKEN_WITHIN && fault->expected[TOKEN_SEMICOLON]) {
        return drop_at_stop(fault, "only 'assert eventually' has a deadline", NULL);
    }
    if (first == TOKEN_CONNECT && kind == TOKEN_DOT && fault->stop == fault->item + 2) {
        return drop_at_stop(fault, "a 'connect' names what its own use declares, without a path",
                            "put it in the braces of that use; a machine in between passes it on "
                            "by connecting it to a name of its own");
    }
    if (first == TOKEN_TIMER && fault->place == PLACE_MACHINE &&
        (kind == TOKEN_ASSIGN || kind == TOKEN_COLON)) {
        return drop_at_stop(fault, "a timer is declared by its name alone",
                            "it holds a time, and is stopped until a block assigns to it");
    }
    return (Repair){0};
}

Repair explain_foreign_syntax(const Fault *fault)
{
    static Repair (*const explanations[])(const Fault *) = {
        misused_keyword, c_operator,    c_statement,         c_declaration,
        uml_transition,  wrong_trigger, stray_arrow_or_else, bare_name,
        misplaced_item,  wrong_token,   misplaced_type,
    };
    Repair repair = {0};
    for (size_t i = 0; i < COUNT_OF(explanations) && !repair.message; i++) {
        repair = explanations[i](fault);
    }
    return repair;
}
