/* Remembers where recent moves led, so that a situation which differs only in timers and vars that
 * a move does not touch need not have it run again. */
#ifndef FSMC_VERIFY_MEMO_H
#define FSMC_VERIFY_MEMO_H

#include "verify/footprint.h"

typedef struct Memo Memo;

/* The outcomes of one move that are still to be handed out. */
typedef struct Recollection {
    const Word *spared; /* the bits that the move leaves alone */
    const Word *next;   /* a tag, then a situation with those bits clear */
    size_t left;
} Recollection;

Memo *memo_new(Arena *arena, const Footprints *footprints);

/* Says where the next moves are made. The situation has no marks, and stays in place meanwhile. */
void memo_move_to(Memo *memo, const Word *from);

/* A move is any number that always stands for the same call. If its outcomes are not known, the
 * caller may note each, and then finish with all that its runs touched. */
bool memo_recall(Memo *memo, uint32_t move, Recollection *recollection);
void memo_note(Memo *memo, const Word *reached, bool tag);
void memo_finish(Memo *memo, Footprint touched);

/* Writes the next outcome of a move from `from`, and returns its tag. */
static inline bool recollect(Recollection *recollection, const Word *from, Word *reached,
                             size_t words)
{
    const Word *outcome = recollection->next;
    for (size_t i = 0; i < words; i++) {
        reached[i] = (from[i] & recollection->spared[i]) | outcome[1 + i];
    }
    recollection->next += 1 + words;
    recollection->left--;
    return outcome[0] != 0;
}

#endif
