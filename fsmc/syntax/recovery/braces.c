/* Missing and extra braces. The grammar notices them late, so the count over the whole file says
 * whether one is to blame, and the indentation says which. */
#include "syntax/recovery/fault.h"

#include "syntax/grammar.h"
#include "syntax/recovery/recover.h"

enum { DEEPEST_BRACE = STATE_DEPTH_LIMIT + NESTING_LIMIT + 2, CONVINCING = 3 };

/* A "{" may end a head that takes several lines, of which the later are indented further. */
static unsigned head_indent(const Fault *fault, size_t opener)
{
    return fault_indent(fault, find_item(&(Fault){.tokens = fault->tokens, .stop = opener}));
}

/* The first "{" whose "}" seems to belong further out, or 0. */
static size_t find_suspect(const Fault *fault)
{
    size_t open[DEEPEST_BRACE] = {0};
    size_t depth = 0;
    for (size_t i = 0; i < fault->stop; i++) {
        TokenKind kind = fault_kind(fault, i);
        if (kind == TOKEN_OPEN_BRACE && depth < DEEPEST_BRACE) {
            open[depth++] = i;
        } else if (kind == TOKEN_CLOSE_BRACE && depth > 0) {
            depth--;
            if (fault_starts_line(fault, i) &&
                fault_indent(fault, i) < head_indent(fault, open[depth])) {
                return open[depth];
            }
        }
    }
    return 0;
}

void close_by_indentation(TokenList *tokens)
{
    /* Each costs a pass over the file, and few are ever missing at once. */
    enum { MOST_CLOSED = 8 };
    for (unsigned closed = 0; closed < MOST_CLOSED && tokens->open_braces > 0; closed++) {
        const Fault fault = {.tokens = tokens, .stop = tokens->count - 1};
        const size_t opener = find_suspect(&fault);
        if (opener == 0) {
            return;
        }
        const unsigned indent = head_indent(&fault, opener);
        size_t at = opener + 1;
        while (at < fault.stop &&
               !(token_ends_phrase(fault_kind(&fault, at - 1)) && fault_starts_line(&fault, at) &&
                 fault_indent(&fault, at) <= indent)) {
            at++;
        }
        repair_apply(&(Repair){.at = at, .added = {TOKEN_CLOSE_BRACE}}, tokens);
    }
}

static size_t find_opener(const Fault *fault, size_t at)
{
    for (size_t depth = 1; at > 0 && depth > 0;) {
        TokenKind kind = fault_kind(fault, --at);
        depth += (size_t)(kind == TOKEN_CLOSE_BRACE) - (size_t)(kind == TOKEN_OPEN_BRACE);
    }
    return at;
}

Repair explain_early_end(const Fault *fault)
{
    if (fault_kind(fault, fault->stop) != TOKEN_END || !fault->expected[TOKEN_CLOSE_BRACE]) {
        return (Repair){0};
    }
    size_t suspect = find_suspect(fault);
    return (Repair){
        .drops_item = true,
        .span = fault_gap(fault, fault->stop),
        .message = "expected '}' before the end of the file",
        .note_span = token_span(fault->tokens, suspect ? suspect : find_opener(fault, fault->stop)),
        .note = !suspect ? "this '{' is never closed"
                         : "to judge by the indentation, this '{' is never closed",
    };
}

static void offer_closing(const Fault *fault, BestRepair *best, size_t at)
{
    Repair repair = {
        .at = at,
        .added = {TOKEN_CLOSE_BRACE},
        .span = fault_gap(fault, at),
        .message = arena_printf(fault->arena, "expected '}' before %s", describe_token(fault, at)),
        .note_span = token_span(fault->tokens, find_opener(fault, at)),
        .note = "this '{' is never closed",
        .fix = " }",
    };
    fault_offer(fault, best, repair, CONVINCING);
}

static void offer_surplus(const Fault *fault, BestRepair *best)
{
    size_t stop = fault->stop;
    Repair repair = {.at = stop, .removed = 1, .span = token_span(fault->tokens, stop)};
    if (fault_kind(fault, stop) == TOKEN_CLOSE_BRACE && stop == fault->item) {
        repair.message = "this '}' closes nothing";
        repair.fix = "";
    } else if (stop == fault->item && fault_kind(fault, stop - 1) == TOKEN_CLOSE_BRACE) {
        repair.at = stop - 1;
        repair.message =
            arena_printf(fault->arena, "%s is outside the %s", describe_token(fault, stop),
                         fault->place == PLACE_FILE ? "machine" : "block");
        repair.note_span = token_span(fault->tokens, stop - 1);
        repair.note = "which ends here, and the file has more '}' than '{'";
    } else {
        repair = (Repair){
            .at = stop,
            .added = {TOKEN_OPEN_BRACE},
            .span = fault_gap(fault, stop),
            .message = arena_printf(fault->arena, "expected '{' after %s",
                                    describe_token(fault, stop - 1)),
            .fix = " {",
        };
    }
    fault_offer(fault, best, repair, repair.removed ? 1 : CONVINCING);
}

void offer_braces(const Fault *fault, BestRepair *best)
{
    if (fault->tokens->open_braces < 0) {
        offer_surplus(fault, best);
    }
    if (fault->tokens->open_braces > 0) {
        offer_closing(fault, best, fault->item);
        if (fault->stop > fault->item && fault->expected[TOKEN_CLOSE_BRACE]) {
            offer_closing(fault, best, fault->stop);
        }
    }
}
