/* What the code of every crowd shares: laying out columns, and noting which members a pass over
 * them has left to the ordinary tick. Private, like the tables. */
#ifndef FSMRT_CROWD_H
#define FSMRT_CROWD_H

#include "fsmrt_lanes.h"

/* Columns start on a cache line, so that no vector straddles two. */
#define FSMRT_COLUMN_ALIGNMENT 64U

/* Vectors in one pass. Their members are still in the cache when the woken ones are ticked. */
#define FSMRT_BATCH 256U

/* Inlines a member's tick into the code that copies it, where its fields can stay in registers. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FSMRT_IN_ONE_PIECE __attribute__((flatten, noinline))
#else
#define FSMRT_IN_ONE_PIECE
#endif

static inline void fsmrt_prefetch(const void *address)
{
#if defined(__GNUC__)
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

static inline bool fsmrt_is_range(size_t first, size_t count, size_t members)
{
    return (first <= members) && (count <= (members - first));
}

/* The result of many calls: the lowest negative one, or else the highest. */
static inline fsmrt_result fsmrt_gravest(fsmrt_result a, fsmrt_result b)
{
    const fsmrt_result lower = (a < b) ? a : b;
    const fsmrt_result higher = (a < b) ? b : a;
    return (lower < FSMRT_IGNORED) ? lower : higher;
}

/* Adds a vector of the batch to the `found` that have woken lanes, if it has any, and returns how
 * many there are now. An entry holds the vector's place, and below it a bit for each woken lane.
 * Wide vectors have some too often for a branch to pay. */
static inline size_t fsmrt_note_woken(uint32_t *woken, size_t found, size_t vector, unsigned lanes)
{
    if ((FSMRT_LANES > 1U) || (lanes != 0U)) {
        woken[found] = ((uint32_t)vector << 16U) | lanes;
    }
    return found + ((lanes != 0U) ? 1U : 0U);
}

static inline size_t fsmrt_first_of_vector(uint32_t woken)
{
    return (size_t)(woken >> 16U) * FSMRT_LANES;
}

static inline bool fsmrt_has_woken(uint32_t woken)
{
    return (woken & UINT16_MAX) != 0U;
}

/* Takes the first of them out, and returns its member's place in the batch. */
static inline size_t fsmrt_take_woken(uint32_t *woken)
{
    size_t member = fsmrt_first_of_vector(*woken);
#if FSMRT_LANES > 1
    member += (size_t)__builtin_ctz(*woken);
#endif
    *woken &= *woken - 1U;
    return member;
}

#endif
