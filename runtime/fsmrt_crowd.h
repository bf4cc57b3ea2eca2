/* What the code of every crowd shares: laying out columns, and noting which members a pass over
 * them has left to the ordinary tick. Private, like the tables. */
#ifndef FSMRT_CROWD_H
#define FSMRT_CROWD_H

#include "fsmrt_lanes.h"

/* Columns start on a cache line, so that no vector straddles two. */
#define FSMRT_COLUMN_ALIGNMENT 64U

/* Members in one pass: few, so that the woken ones are ticked from the nearest cache. */
#define FSMRT_BATCH 256U

/* Inlines a member's tick into the code that copies it, where its fields can stay in registers. */
#if (defined(__GNUC__) || defined(__clang__)) && defined(__OPTIMIZE__) && \
    !defined(__OPTIMIZE_SIZE__)
#define FSMRT_IN_ONE_PIECE __attribute__((flatten, noinline))
#else
#define FSMRT_IN_ONE_PIECE
#endif

static inline void fsmrt_prefetch(const void *address)
{
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* Hands out columns from the host's memory, or with none only adds up their sizes. */
typedef struct fsmrt_columns {
    unsigned char *memory;
    size_t members;
    size_t used; /* SIZE_MAX once it has overflowed */
} fsmrt_columns;

static inline fsmrt_columns fsmrt_begin_columns(void *memory, size_t members)
{
    const size_t past_line = (size_t)((uintptr_t)memory % FSMRT_COLUMN_ALIGNMENT);
    fsmrt_columns columns;
    columns.memory = (unsigned char *)memory;
    columns.members = members;
    columns.used = FSMRT_COLUMN_ALIGNMENT - past_line;
    return columns;
}

/* A spare line follows each column. Otherwise, with a round number of members, every column would
 * compete for the same sets of the cache. */
static inline void *fsmrt_next_column(fsmrt_columns *columns, size_t size)
{
    const size_t start = columns->used;
    const size_t slack = (size_t)2U * FSMRT_COLUMN_ALIGNMENT;
    if ((start > (SIZE_MAX - slack)) || (columns->members > ((SIZE_MAX - slack - start) / size))) {
        columns->used = SIZE_MAX;
        return NULL;
    }
    const size_t lines = ((columns->members * size) + slack - 1U) / FSMRT_COLUMN_ALIGNMENT;
    columns->used = start + (lines * FSMRT_COLUMN_ALIGNMENT);
    return (columns->memory == NULL) ? NULL : &columns->memory[start];
}

/* A struct assignment could call memcpy, which a freestanding program may lack. */
static inline void fsmrt_copy_instance(void *to, const void *from, size_t size)
{
    for (size_t i = 0U; i < size; i++) {
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
}

static inline bool fsmrt_is_range(size_t first, size_t count, size_t members)
{
    return (first <= members) && (count <= (members - first));
}

/* A batch of a machine whose `when`s take steps on the vector path gets two passes. The quiet pass
 * leaves out the code for steps, and the second visits only the vectors in which a `when` held. So
 * rare steps cost little, with no branch to guess. While most vectors need the second pass, it does
 * all the work. With a single lane there is one pass, which branches. */
typedef struct fsmrt_steps {
    uint32_t pending; /* a bit for each vector of the batch that awaits the second pass */
    unsigned busy;    /* how many vectors of the batch have taken a step */
    unsigned taken;   /* not 0 once any member has */
} fsmrt_steps;

#define FSMRT_ALL_LANES ((unsigned)((1UL << FSMRT_LANES) - 1U))

FSMRT_LANE_INLINE bool fsmrt_v_may_step(fsmrt_mask fired)
{
    return (FSMRT_LANES > 1U) || (fsmrt_v_bits(fired) != 0U);
}

/* A bit for each woken lane, and above those a bit for each other lane in which a `when` held. */
FSMRT_LANE_INLINE unsigned fsmrt_v_report(fsmrt_mask woken, fsmrt_mask fired)
{
    return fsmrt_v_bits(woken) | ((fsmrt_v_bits(fired) & ~fsmrt_v_bits(woken)) << FSMRT_LANES);
}

/* The members of a batch that the pass has woken, by their places in it. */
typedef struct fsmrt_woken {
    uint16_t members[FSMRT_BATCH + 4U]; /* fsmrt_list_woken writes a little past the last */
#if FSMRT_LANES > 1
    unsigned char bits[FSMRT_BATCH / 8U];
    uint16_t fired[FSMRT_BATCH / FSMRT_LANES]; /* for each vector, its lanes for the second pass */
#endif
} fsmrt_woken;

#if FSMRT_LANES > 1

/* Vectors have a woken lane too often for a branch to pay. Their bits go to a fixed place, because
 * a store whose address depended on them would hold up the next vector's loads. */
static inline size_t fsmrt_note_woken(fsmrt_woken *woken, size_t found, size_t at, unsigned lanes)
{
    __builtin_memcpy(&woken->bits[at / 8U], &lanes, FSMRT_LANES / 8U);
    return found;
}

/* Fills in `members` after a pass over `size`, and returns how many there are. */
static inline size_t fsmrt_list_woken(fsmrt_woken *woken, size_t found, size_t size)
{
    for (size_t at = size; (at % 64U) != 0U; at += FSMRT_LANES) {
        (void)fsmrt_note_woken(woken, found, at, 0U);
    }
    for (size_t at = 0U; at < size; at += 64U) {
        uint64_t word = 0U;
        __builtin_memcpy(&word, &woken->bits[at / 8U], sizeof word);
        uint16_t *next = &woken->members[found];
        found += (size_t)__builtin_popcountll(word);
        /* Four at a time, wanted or not, so that the loop seldom repeats and is well predicted. */
        do {
#pragma GCC unroll 4
            for (unsigned i = 0U; i < 4U; i++) {
                *next++ = (uint16_t)(at + (size_t)__builtin_ctzll(word | (1ULL << 63U)));
                word &= word - 1U;
            }
        } while (word != 0U);
    }
    return found;
}

/* Begins a batch. If the last was busy, leaves every lane to the second pass and returns true. */
static inline bool fsmrt_skip_quiet_pass(fsmrt_steps *steps, fsmrt_woken *woken, size_t size)
{
    const bool skips = steps->busy > (FSMRT_BATCH / FSMRT_LANES / 2U);
    steps->busy = 0U;
    if (skips) {
        steps->pending = (uint32_t)((1ULL << (size / FSMRT_LANES)) - 1U);
        __builtin_memset(woken->bits, 0, sizeof woken->bits);
        for (size_t i = 0U; i < (FSMRT_BATCH / FSMRT_LANES); i++) {
            woken->fired[i] = FSMRT_ALL_LANES;
        }
    }
    return skips;
}

static inline void fsmrt_note_fired(fsmrt_steps *steps, fsmrt_woken *woken, size_t at,
                                    unsigned report)
{
    woken->fired[at / FSMRT_LANES] = (uint16_t)(report >> FSMRT_LANES);
    steps->pending |= (uint32_t)(report > FSMRT_ALL_LANES) << (at / FSMRT_LANES);
}

static inline size_t fsmrt_next_pending(fsmrt_steps *steps)
{
    const size_t vector = (size_t)__builtin_ctz(steps->pending);
    steps->pending &= steps->pending - 1U;
    return vector * FSMRT_LANES;
}

/* The second pass reports the lanes that were not wanted as woken too. */
static inline void fsmrt_note_stepped(fsmrt_steps *steps, fsmrt_woken *woken, size_t at,
                                      unsigned report)
{
    uint16_t lanes = 0U;
    __builtin_memcpy(&lanes, &woken->bits[at / 8U], FSMRT_LANES / 8U);
    (void)fsmrt_note_woken(woken, 0U, at, lanes | (report & woken->fired[at / FSMRT_LANES]));
    steps->busy += (unsigned)(report > FSMRT_ALL_LANES);
    steps->taken |= report >> FSMRT_LANES;
}

#else

static inline bool fsmrt_skip_quiet_pass(const fsmrt_steps *steps, const fsmrt_woken *woken,
                                         size_t size)
{
    (void)steps;
    (void)woken;
    (void)size;
    return false;
}

static inline void fsmrt_note_fired(fsmrt_steps *steps, const fsmrt_woken *woken, size_t at,
                                    unsigned report)
{
    (void)woken;
    (void)at;
    steps->taken |= report >> FSMRT_LANES;
}

static inline size_t fsmrt_note_woken(fsmrt_woken *woken, size_t found, size_t at, unsigned lanes)
{
    if (lanes == 0U) {
        return found;
    }
    woken->members[found] = (uint16_t)at;
    return found + 1U;
}

static inline size_t fsmrt_list_woken(const fsmrt_woken *woken, size_t found, size_t size)
{
    (void)woken;
    (void)size;
    return found;
}

#endif

#endif
