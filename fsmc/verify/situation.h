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
static inline void copy_situation(Word *to, const Word *from, size_t words)
{
    for (size_t i = 0; i < words; i++) {
        to[i] = from[i];
    }
}

static inline uint64_t hash_step(uint64_t hash, Word word)
{
    return ((hash ^ hash >> WORD_BITS) + word + 1) * UINT64_C(0x9E3779B97F4A7C15);
}

/* One of 0 to count - 1, by the top half of the hash alone. */
static inline size_t hash_place(uint64_t hash, size_t count)
{
    return (size_t)((hash >> WORD_BITS) * count >> WORD_BITS);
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
    bool claims_probe; /* some claim reads an unknown */
    /* The claims' marks follow from the rest, so they are worked out once, for a new situation. */
    bool marks_late;
    Word *unmarked; /* every bit but the marks */
    Word *identity; /* every bit but the late marks */
    unsigned state_bits;
    unsigned *timer_bits;
    bool untimed; /* a timer keeps only whether it has time left */
    CellList vars;
    VECTOR(size_t) cell_starts; /* the first bit of each timer, then of each var, then the end */
    unsigned count_bits;        /* of the deferred queue; the others are empty at rest */
    unsigned event_bits;
    CellList *payloads; /* by Event.index */
} Layout;

const Layout *layout_new(Arena *arena, const Slice *slice);

/* Leaves every mark clear. */
void situation_pack(const Layout *layout, const Instance *instance, Word *situation);
void situation_unpack(const Layout *layout, Instance *instance, const Word *situation);

#endif
