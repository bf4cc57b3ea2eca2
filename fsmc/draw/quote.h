/* Quotes the source for a diagram. A diagram shows what the author wrote rather than the model, so
 * that it keeps the names of consts and defs. Every quotation is of bounded length, with an
 * ellipsis where it was cut, which keeps a diagram linear in the size of its machine. */
#ifndef FSMC_DRAW_QUOTE_H
#define FSMC_DRAW_QUOTE_H

#include "model/machine.h"

enum { QUOTE_LIMIT = 400 };

typedef VECTOR(const char *) TextList;

typedef struct Quoter {
    Arena *arena;
    const Machine *machine;
    /* While a submachine is drawn once for all its `uses`: the one that is quoted. Events then keep
     * the submachine's names, and a value is given only if all the uses agree on it. */
    const State *definition;
    StateList uses;
    Mention **mentions; /* by state: its own, sorted by place once they are needed */
} Quoter;

Quoter quoter_new(Arena *arena, const Machine *machine);

/* `text`, or as much as fits in `limit` bytes and an ellipsis. */
const char *shorten(Arena *arena, const char *text, size_t limit);

/* Some of a state's source on one line, in `scratch`. Each event goes by its own name, even where a
 * submachine names a parameter. Adds "price = 75" to `notes` for each constant that it names. */
const char *quote_source(Quoter *quoter, Arena *scratch, const State *state, Span span,
                         TextList *notes);

/* What a submachine takes: "submachine(limit: u8, event answer)". */
const char *quote_signature(Arena *arena, const State *use);

/* "price = 75" for each const. One that is the same in all uses of its submachine is listed once.
 */
TextList quote_constants(Arena *arena, const Machine *machine);

/* Whether the span is part of the submachine that the state uses, and not of the use's braces. */
static inline bool is_in_definition(const State *use, Span span)
{
    const Span whole = use->definition;
    return whole.source && span.source == whole.source && whole.start <= span.start &&
           span.end <= whole.end;
}

#endif
