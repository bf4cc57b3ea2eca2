/* Error recovery by local repair, in the manner of Burke and Fisher. It chooses among the
 * explanations of a fault, from the most specific to the plainest. Where none fits it falls back on
 * panic mode and drops the item, which always makes progress. */
#include "syntax/recovery/recover.h"

#include "syntax/grammar.h"
#include "syntax/recovery/fault.h"

/* Where its ";" is missing too, an item ends at the next word that is indented no further. */
static bool starts_next_item(const Fault *fault, size_t index)
{
    return index > fault->item && index >= fault->stop && token_is_word(fault_kind(fault, index)) &&
           fault_starts_line(fault, index) &&
           fault_indent(fault, index) <= fault_indent(fault, fault->item);
}

static size_t find_item_end(const Fault *fault)
{
    bool in_loop_head = fault_kind(fault, fault->item) == TOKEN_FOR;
    size_t depth = 0;
    size_t at = fault->item;
    for (TokenKind kind; (kind = fault_kind(fault, at)) != TOKEN_END; at++) {
        if (depth == 0 && (kind == TOKEN_CLOSE_BRACE || starts_next_item(fault, at))) {
            return at;
        }
        depth += (size_t)(kind == TOKEN_OPEN_BRACE) - (size_t)(kind == TOKEN_CLOSE_BRACE);
        in_loop_head &= kind != TOKEN_CLOSE_PAREN && kind != TOKEN_OPEN_BRACE;
        TokenKind next = fault_kind(fault, at + 1);
        if (depth == 0 && at >= fault->stop && token_ends_phrase(kind) && !in_loop_head &&
            next != TOKEN_ELSE && next != TOKEN_SEMICOLON) {
            return at + 1;
        }
    }
    return at;
}

/* A statement or a transition declares nothing, so no later pass will miss it. */
static bool is_dispensable(const Fault *fault, size_t end)
{
    TokenKind first = fault_kind(fault, fault->item);
    if (fault->place == PLACE_BLOCK) {
        return !token_is_word(first) || !token_is_word(fault_kind(fault, fault->item + 1));
    }
    for (size_t i = fault->item + 1; i < end; i++) {
        if (token_is_keyword(fault_kind(fault, i)) && token_is_word(fault_kind(fault, i)) &&
            fault_starts_line(fault, i)) {
            return false;
        }
    }
    return fault->place != PLACE_FILE && (token_is_trigger(first) || first == TOKEN_ASSERT);
}

/* A line that is half typed, such as "on go ->", takes the first word of the next for a name, and
 * the grammar stops only after that. */
static void offer_unfinished_line(const Fault *fault, BestRepair *best)
{
    enum { CONVINCING = 3 };
    const size_t next = fault->stop - 1;
    const TokenKind kind = fault_kind(fault, next);
    if (fault->goal != TOKEN_START_FILE || fault->stop <= fault->item + 1 || !token_is_word(kind) ||
        !fault_starts_line(fault, next) ||
        (kind == TOKEN_NAME && fault_indent(fault, next) > fault_indent(fault, fault->item))) {
        return;
    }
    const Repair repair = {
        .at = fault->item,
        .removed = next - fault->item,
        .trusted = is_dispensable(fault, next),
        .span = fault_span(fault, next - 1, next - 1),
        .message = arena_printf(fault->arena, "this line is unfinished: more must follow %s",
                                describe_token(fault, next - 1)),
    };
    fault_offer(fault, best, repair, CONVINCING);
}

static Repair choose_repair(const Fault *fault)
{
    Repair repair = explain_early_end(fault);
    repair = repair.message ? repair : explain_branch_order(fault);
    if (repair.message) {
        return repair;
    }
    BestRepair best = {0};
    offer_braces(fault, &best);
    offer_unfinished_line(fault, &best);
    offer_known_typos(fault, &best);
    if (best.repair.message) {
        return best.repair;
    }
    repair = explain_foreign_syntax(fault);
    if (repair.message) {
        return repair;
    }
    offer_small_edits(fault, &best);
    return best.repair.message ? best.repair : plain_complaint(fault);
}

static Repair drop_item(const Fault *fault)
{
    size_t end = find_item_end(fault);
    if (end == fault->item && fault->place == PLACE_FILE) {
        end++; /* a "}" that closes nothing */
    }
    Repair repair = {.at = fault->item, .removed = end - fault->item};
    repair.trusted = is_dispensable(fault, end) || keep_stray(fault, repair.removed);
    /* A choice cannot do without a branch. */
    if (fault->place == PLACE_OTHER && fault_kind(fault, fault->item - 1) == TOKEN_OPEN_BRACE &&
        fault_kind(fault, end) != TOKEN_WEIGHT && fault_kind(fault, end) != TOKEN_SCORE) {
        repair.added[0] = TOKEN_SEMICOLON;
    }
    return repair;
}

/* Whether the fault follows from text that the scanner has reported. */
static bool is_explained(const Fault *fault)
{
    const Token *tokens = fault->tokens->items;
    if (fault_kind(fault, fault->stop) == TOKEN_END && fault->tokens->truncated) {
        return true;
    }
    return tokens[fault->stop].suspect ||
           (fault->stop > fault->item && tokens[fault->stop - 1].suspect);
}

static bool machine_follows(const Fault *fault)
{
    size_t at = fault->stop;
    while (fault_kind(fault, at) != TOKEN_END && fault_kind(fault, at) != TOKEN_MACHINE) {
        at++;
    }
    return fault_kind(fault, at) == TOKEN_MACHINE;
}

static void report(Diagnostics *diagnostics, const Repair *repair)
{
    report_error(diagnostics, repair->span, "%s", repair->message);
    if (repair->advice) {
        report_note(diagnostics, (Span){0}, "%s", repair->advice);
    }
    if (repair->fix) {
        report_fix(diagnostics, repair->span, repair->fix);
    }
    if (repair->note) {
        report_note(diagnostics, repair->note_span, "%s", repair->note);
    }
}

bool recover(const Parser *stopped, Diagnostics *diagnostics)
{
    if (stopped->refusal) {
        report_error(diagnostics, stopped->refusal_span, "%s", stopped->refusal);
        stopped->tokens->refused = true;
        return false;
    }
    Fault fault = fault_of(stopped->arena, stopped);
    Repair repair = choose_repair(&fault);
    if (!is_explained(&fault)) {
        report(diagnostics, &repair);
    }
    if (fault.costly || fault.goal != TOKEN_START_FILE) {
        return false;
    }

    if (repair.drops_item) {
        /* Outside a machine, every further state or declaration would be the same mistake. */
        bool is_adrift = fault.place == PLACE_FILE && fault.stop == fault.item &&
                         token_is_keyword(fault_kind(&fault, fault.stop)) &&
                         !machine_follows(&fault);
        if (is_adrift || fault_kind(&fault, fault.stop) == TOKEN_END) {
            return false;
        }
        repair = drop_item(&fault);
        fault.tokens->truncated |= repair.at + repair.removed == fault.tokens->count - 1;
    }
    fault.tokens->damaged |= !repair.trusted;
    repair_apply(&repair, fault.tokens);
    return !diagnostics_full(diagnostics);
}

size_t abandon_rest(TokenList *tokens, size_t at)
{
    const size_t kept = find_item(&(Fault){.tokens = tokens, .stop = at});
    tokens_splice(tokens, kept, tokens->count - 1 - kept, NULL, 0);
    while (tokens->open_braces > 0) {
        repair_apply(&(Repair){.at = tokens->count - 1, .added = {TOKEN_CLOSE_BRACE}}, tokens);
    }
    return kept;
}
