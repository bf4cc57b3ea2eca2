/* Caches the successors of recent moves, so that a move need not be run again in a global state
 * that differs only in timers and vars that it does not touch. */
#ifndef FSMC_VERIFY_SEARCH_MEMO_H
#define FSMC_VERIFY_SEARCH_MEMO_H

#include "verify/search/footprint.h"

typedef struct Memo Memo;

/* The outcomes of one move that are still to be handed out. */
typedef struct MemoHit {
    const Word *untouched; /* the bits that the move leaves alone */
    const Word *next;      /* a tag, then a global state with those bits clear */
    size_t left;
} MemoHit;

Memo *memo_new(Arena *arena, const Footprints *footprints);

/* Says where the next moves are made. The global state has no labels, and stays in place meanwhile.
 */
void memo_move_to(Memo *memo, const Word *from);

/* A move is any number that always stands for the same call. After a miss, the caller may add
 * each outcome, and then finish with the footprint of all the move's runs. */
bool memo_look_up(Memo *memo, uint32_t move, MemoHit *hit);
void memo_add_outcome(Memo *memo, const Word *reached, bool tag);
void memo_finish(Memo *memo, Footprint touched);

/* Writes the next outcome of a move from `from`, and returns its tag. */
static inline bool memo_next_outcome(MemoHit *hit, const Word *from, Word *reached, size_t words)
{
    const Word *outcome = hit->next;
    for (size_t i = 0; i < words; i++) {
        reached[i] = (from[i] & hit->untouched[i]) | outcome[1 + i];
    }
    hit->next += 1 + words;
    hit->left--;
    return outcome[0] != 0;
}

#endif
