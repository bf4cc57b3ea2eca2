/* A place where the grammar stopped, and the ways to get past it. A repair is an edit of the tokens
 * with the message that explains it; it is judged by how far the grammar then gets. */
#ifndef FSMC_SYNTAX_RECOVERY_FAULT_H
#define FSMC_SYNTAX_RECOVERY_FAULT_H

#include "syntax/parser.h"

/* What may start at a fault's item. */
typedef enum ItemPlace {
    PLACE_FILE,
    PLACE_MACHINE,
    PLACE_STATE,
    PLACE_BLOCK,
    PLACE_OTHER
} ItemPlace;

typedef struct Fault {
    Arena *arena;
    TokenList *tokens;
    TokenKind goal;
    const bool *expected; /* by TokenKind */
    size_t stop;          /* the token that did not fit */
    size_t item;          /* the first token of its item, statement or "else" */
    ItemPlace place;
    bool costly; /* so much is unfinished that no repair is tried */
} Fault;

typedef struct Repair {
    size_t at;
    size_t removed;
    TokenKind added[3]; /* ends with TOKEN_END unless it is full */
    bool drops_item;    /* in place of the edit above, the whole item goes */
    bool trusted;       /* the result is what was meant, so later passes may see it */

    Span span;
    const char *message; /* NULL where there is no repair */
    const char *advice;
    const char *fix; /* the text to put in place of `span`, if the message names it */
    Span note_span;
    const char *note;
} Repair;

/* The best of the repairs offered so far; among equals, the first. */
typedef struct BestRepair {
    Repair repair;
    size_t reach;
} BestRepair;

Fault fault_of(Arena *arena, const Parser *stopped);
/* The value for Fault.item; it needs only the tokens and the stop. */
size_t find_item(const Fault *fault);

/* An index out of range, such as 0 - 1, reads as TOKEN_END. */
TokenKind fault_kind(const Fault *fault, size_t index);
const char *fault_text(const Fault *fault, size_t index);
Span fault_span(const Fault *fault, size_t first, size_t last);
/* The empty span at the end of the token before. */
Span fault_gap(const Fault *fault, size_t index);
bool fault_starts_line(const Fault *fault, size_t index);
/* Whether nothing lies between a token and the next. */
bool fault_touches_next(const Fault *fault, size_t index);
/* Of the line that the token is on. */
unsigned fault_indent(const Fault *fault, size_t index);

/* Ends the list, parses it, and frees it. */
bool run_trial(const Fault *fault, TokenList *list, Parser *parser);
/* Tries the repair; it counts only if the grammar then takes `needed` tokens more than it did. */
void fault_offer(const Fault *fault, BestRepair *best, Repair repair, size_t needed);
void repair_apply(const Repair *repair, TokenList *tokens);

/* In expected.c. */
const char *describe_token(const Fault *fault, size_t index);
/* "expected ..., found ..." at the stop, dropping the item. */
Repair plain_complaint(const Fault *fault);

/* In typos.c: slips whose mending is plain, and then any edit of one token. */
void offer_known_typos(const Fault *fault, BestRepair *best);
void offer_small_edits(const Fault *fault, BestRepair *best);

/* In foreign_syntax.c: constructs from C and UML, and items in the wrong place. */
Repair explain_foreign_syntax(const Fault *fault);
Repair explain_branch_order(const Fault *fault);

/* In strays.c. Returns false unless the item's first `count` tokens are a declaration in a state.
 */
bool keep_stray(const Fault *fault, size_t count);

/* In braces.c. */
void offer_braces(const Fault *fault, BestRepair *best);
Repair explain_early_end(const Fault *fault);

#endif
