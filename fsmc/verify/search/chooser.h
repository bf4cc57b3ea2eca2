/* Resolves the nondeterminism of one call lazily. An unknown is decided when it is read, and
 * only as far as the read needs: a comparison narrows it to an interval, and a plain read picks
 * a value from what is left. Running the call again and again, with chooser_next between, goes
 * through every combination. */
#ifndef FSMC_VERIFY_SEARCH_CHOOSER_H
#define FSMC_VERIFY_SEARCH_CHOOSER_H

#include "verify/reduce/slice.h"

/* The most decisions in one call; a runaway that decides at each repetition would go far beyond. */
enum { DECISION_LIMIT = 2048 };

typedef struct Branching {
    uint32_t taken;
    uint32_t count;
} Branching;

typedef struct Narrowed {
    Interval interval;
    uint64_t since; /* the moment at which it was first read */
} Narrowed;

typedef struct Chooser {
    uint64_t listed_values; /* an exact unknown that has more is sampled */
    const Unknown *sampled; /* the widest that has been, or NULL */
    uint64_t sampled_span;
    bool too_deep;

    Branching trail[DECISION_LIMIT];
    size_t length; /* of the trail */
    size_t depth;  /* how much of it this run has followed */

    Narrowed *known; /* by Unknown.index */
    uint64_t began;  /* the moment at which this run did */
    uint64_t now;    /* a new moment begins when answers may change */

    Narrowed *answers; /* by Function.index: what all of a query's answers in this run could be */
    bool inconsistent; /* in this run, some query's answers cannot all be the same */

    Value draws[DECISION_LIMIT]; /* of this run, in order */
    size_t draw_count;
} Chooser;

Chooser *chooser_new(Arena *arena, const Slice *slice, uint64_t listed_values);

/* Begins a run of the call with nothing known. */
void chooser_begin(Chooser *chooser);
/* Moves to the next combination. After the last it returns false, ready for another call. */
bool chooser_next(Chooser *chooser);
void chooser_forget_answers(Chooser *chooser);

/* One of 0 to count - 1. */
uint32_t chooser_pick(Chooser *chooser, uint32_t count);
Value chooser_read(Chooser *chooser, const Unknown *unknown);
Value chooser_draw(Chooser *chooser, const Unknown *unknown, Value a, Value b);
/* "unknown op operand", where the unknown is somewhere in `*interval`, which it narrows. */
bool chooser_compare(Chooser *chooser, const Unknown *unknown, Interval *interval, Operator op,
                     Value operand);
/* After each probe of a query's answer. */
void chooser_note_answer(Chooser *chooser, const Unknown *unknown);
/* What is known of it in this run: its whole range, until it is read. */
Interval *chooser_interval(Chooser *chooser, const Unknown *unknown);

#endif
