/* A global state is all that a slice remembers between calls. Its state vector packs it into as
 * few bits as the ranges allow. The vector begins with labels, which say what the last call
 * showed: a fault, or a claim that was true or false. Inputs are no part of it, because the host
 * may change them all before the next call. */
#ifndef FSMC_VERIFY_SEARCH_STATE_VECTOR_H
#define FSMC_VERIFY_SEARCH_STATE_VECTOR_H

#include "sim/instance.h"
#include "verify/reduce/slice.h"

typedef uint32_t Word;

enum { WORD_BITS = 32 };

enum { LABEL_OVERFLOW, LABEL_RUNAWAY, LABEL_IN_TICK, FIRST_CLAIM_LABEL };

/* The claim's state is active and its condition is false; or the last call broke it. */
static inline size_t label_unmet(size_t claim)
{
    return FIRST_CLAIM_LABEL + 2 * claim;
}

/* The condition of an `eventually` or a `possible` is true, wherever the machine is. */
static inline size_t label_met(size_t claim)
{
    return label_unmet(claim) + 1;
}

static inline bool has_label(const Word *state, size_t label)
{
    return (state[label / WORD_BITS] >> (label % WORD_BITS) & 1U) != 0;
}

static inline void set_label(Word *state, size_t label)
{
    state[label / WORD_BITS] |= (Word)1 << (label % WORD_BITS);
}

/* Global states are mostly a word or two, for which a loop is quicker than a call. */
static inline void state_vector_copy(Word *to, const Word *from, size_t words)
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
typedef struct VectorCell {
    size_t index;
    bool is_float;
    unsigned bits;
    int64_t low;
} VectorCell;

typedef VECTOR(VectorCell) VectorCellList;

typedef struct VectorLayout {
    size_t words;
    size_t labels;
    bool claims_probe; /* some claim reads an unknown */
    /* The claims' labels depend on the state alone, so they are set once, when it is new. */
    bool labels_late;
    Word *unlabelled; /* every bit but the labels */
    Word *identity;   /* every bit but the late labels */
    unsigned state_bits;
    unsigned *timer_bits;
    bool untimed; /* a timer keeps only whether it has time left, and perhaps whether it is aged */
    bool labels_ticks;    /* an untimed global state in the middle of a tick has LABEL_IN_TICK */
    unsigned *clock_bits; /* by assertion: those of a `within`'s clock, or 0 */
    VectorCellList vars;
    VECTOR(size_t) cell_starts; /* the first bit of each timer, then of each var, then the end */
    unsigned count_bits;        /* of the deferred queue; the others are empty at rest */
    unsigned event_bits;
    VectorCellList *payloads; /* by Event.index */
} VectorLayout;

const VectorLayout *layout_new(Arena *arena, const Slice *slice);

/* Leaves every label clear. */
void state_vector_pack(const VectorLayout *layout, const Instance *instance, Word *state);
void state_vector_unpack(const VectorLayout *layout, Instance *instance, const Word *state);

#endif
