/* A situation is all that a slice remembers while it rests, packed into as few bits as its ranges
 * allow, behind marks that say what the last call showed. Inputs are no part of it: the host may
 * change them all before the next call. */
#ifndef FSMC_VERIFY_SITUATION_H
#define FSMC_VERIFY_SITUATION_H

#include "sim/instance.h"
#include "verify/slice.h"

typedef uint32_t Word;

enum { WORD_BITS = 32 };

enum { MARK_OVERFLOW, MARK_RUNAWAY, FIRST_CLAIM_MARK };

/* The claim's state is active and its condition is false. */
static inline size_t mark_unmet(size_t claim)
{
    return FIRST_CLAIM_MARK + 2 * claim;
}

/* The condition of an `eventually` or a `possible` is true, wherever the machine is. */
static inline size_t mark_met(size_t claim)
{
    return mark_unmet(claim) + 1;
}

static inline bool has_mark(const Word *situation, size_t mark)
{
    return (situation[mark / WORD_BITS] >> (mark % WORD_BITS) & 1U) != 0;
}

static inline void set_mark(Word *situation, size_t mark)
{
    situation[mark / WORD_BITS] |= (Word)1 << (mark % WORD_BITS);
}

/* Situations are mostly a word or two, for which a loop is quicker than a call. */
static inline bool same_situation(const Word *a, const Word *b, size_t words)
{
    size_t same = 0;
    while (same < words && a[same] == b[same]) {
        same++;
    }
    return same == words;
}

static inline void copy_situation(Word *to, const Word *from, size_t words)
{
    for (size_t i = 0; i < words; i++) {
        to[i] = from[i];
    }
}

/* A var, or a parameter of a deferred event. */
typedef struct Cell {
    size_t index;
    bool is_float;
    unsigned bits;
    int64_t low;
} Cell;

typedef VECTOR(Cell) CellList;

typedef struct Layout {
    size_t words;
    size_t marks;
    unsigned state_bits;
    unsigned *timer_bits;
    bool untimed; /* a timer keeps only whether it has time left */
    CellList vars;
    unsigned count_bits; /* of the deferred queue; the others are empty at rest */
    unsigned event_bits;
    CellList *payloads; /* by Event.index */
} Layout;

const Layout *layout_new(Arena *arena, const Slice *slice);

/* Leaves every mark clear. */
void situation_pack(const Layout *layout, const Instance *instance, Word *situation);
void situation_unpack(const Layout *layout, Instance *instance, const Word *situation);

#endif
