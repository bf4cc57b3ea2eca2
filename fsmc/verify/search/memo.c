/* A cache of successors. A move often reads and writes only a few of the timers and vars (the
 * cells). If it is made again in a global state that differs only in the other cells, it runs
 * the same way and leaves those as they were. So its successors can be copied from the first
 * time, without running the machine.
 *
 * An entry holds a mask of the cells that the move left untouched, the rest of the state vector,
 * and the successors. A look-up compares all of that, so a hash collision cannot give a wrong
 * result.
 *
 * To find an entry we must hash the state vector without its untouched cells, before we know
 * which they are. So for each move and set of active states we keep a guess: the cells that it
 * has never touched so far. A full memo is emptied, and doubled up to a limit. */
#include "verify/search/memo.h"

#include <string.h>

enum {
    FIRST_WORDS = 1 << 8,
    /* It serves global states that are near each other in the search, and should stay in the cache.
     */
    MOST_WORDS = 1 << 18,
    WORDS_PER_SLOT = 8,
    /* The size of the table of guesses. Moves that collide in it only make the guess smaller. */
    GUESS_WORDS = 1 << 14,
};

/* An entry in the pool: these, the untouched bits, the global state without them, and the outcomes.
 */
enum { ENTRY_MOVE, ENTRY_COUNT, ENTRY_HEAD };

struct Memo {
    Arena *arena;
    const Footprints *footprints;
    size_t words;
    Word *cells; /* the bits of every cell */
    Word *touched;

    Word *pool;
    size_t capacity;
    size_t used;
    uint32_t *slots; /* one more than where an entry begins, or 0 */
    Word *guesses;   /* the bits that a move has never touched */
    size_t guess_count;

    const Word *from;
    uint64_t states_hash;
    uint32_t move;
    Word *guess;  /* for this move; NULL if it touches every cell, and is not cached */
    size_t noted; /* where its entry would end so far, which may be beyond the pool */
};

static uint64_t hash_without(const Memo *memo, uint64_t hash, const Word *left_out)
{
    for (size_t i = 0; i < memo->words; i++) {
        hash = hash_step(hash, memo->from[i] & ~left_out[i]);
    }
    return hash;
}

static uint32_t *slot_for(const Memo *memo)
{
    const uint64_t hash = hash_without(memo, hash_step(0, memo->move), memo->guess);
    return &memo->slots[hash_place(hash, memo->capacity / WORDS_PER_SLOT)];
}

static void make_room(Memo *memo)
{
    if (memo->capacity < MOST_WORDS) {
        memo->capacity = memo->capacity > 0 ? 2 * memo->capacity : FIRST_WORDS;
        memo->pool = NEW_ARRAY(memo->arena, Word, memo->capacity);
        memo->slots = NEW_ARRAY(memo->arena, uint32_t, memo->capacity / WORDS_PER_SLOT);
    } else if (memo->used > 0) {
        memset(memo->slots, 0, memo->capacity / WORDS_PER_SLOT * sizeof(uint32_t));
    }
    memo->used = 0;
}

Memo *memo_new(Arena *arena, const Footprints *footprints)
{
    Memo *memo = NEW(arena, Memo);
    *memo = (Memo){.arena = arena,
                   .footprints = footprints,
                   .words = footprints->words,
                   .cells = NEW_ARRAY(arena, Word, footprints->words),
                   .touched = NEW_ARRAY(arena, Word, footprints->words)};
    footprint_mask(footprints, ~(Footprint)0, memo->cells);
    memo->guess_count = GUESS_WORDS / (memo->words + 1) + 1;
    memo->guesses = NEW_ARRAY(arena, Word, memo->guess_count * memo->words);
    for (size_t i = 0; i < memo->guess_count; i++) {
        state_vector_copy(&memo->guesses[i * memo->words], memo->cells, memo->words);
    }
    make_room(memo);
    return memo;
}

void memo_move_to(Memo *memo, const Word *from)
{
    memo->from = from;
    memo->states_hash = hash_without(memo, 0, memo->cells);
}

static bool applies(const Memo *memo, const Word *entry)
{
    const Word *untouched = &entry[ENTRY_HEAD];
    Word difference = entry[ENTRY_MOVE] ^ memo->move;
    for (size_t i = 0; i < memo->words; i++) {
        difference |= (memo->from[i] & ~untouched[i]) ^ untouched[memo->words + i];
    }
    return difference == 0;
}

bool memo_look_up(Memo *memo, uint32_t move, MemoHit *hit)
{
    const size_t words = memo->words;
    Word *guess =
        &memo->guesses[hash_place(hash_step(memo->states_hash, move), memo->guess_count) * words];
    Word any_untouched = 0;
    for (size_t i = 0; i < words; i++) {
        any_untouched |= guess[i];
    }
    memo->move = move;
    memo->guess = any_untouched != 0 ? guess : NULL;
    memo->noted = memo->used + ENTRY_HEAD + 2 * words;
    const uint32_t slot = memo->guess ? *slot_for(memo) : 0;
    if (slot == 0 || !applies(memo, &memo->pool[slot - 1])) {
        return false;
    }
    const Word *entry = &memo->pool[slot - 1];
    *hit = (MemoHit){&entry[ENTRY_HEAD], &entry[ENTRY_HEAD + 2 * words], entry[ENTRY_COUNT]};
    return true;
}

void memo_add_outcome(Memo *memo, const Word *reached, bool tag)
{
    const size_t start = memo->noted;
    memo->noted += 1 + memo->words;
    if (memo->guess && memo->noted <= memo->capacity) {
        memo->pool[start] = tag ? 1 : 0;
        state_vector_copy(&memo->pool[start + 1], reached, memo->words);
    }
}

static void add_entry(Memo *memo)
{
    const size_t words = memo->words;
    Word *entry = &memo->pool[memo->used];
    entry[ENTRY_MOVE] = memo->move;
    entry[ENTRY_COUNT] = 0;
    for (size_t i = 0; i < words; i++) {
        entry[ENTRY_HEAD + i] = memo->guess[i];
        entry[ENTRY_HEAD + words + i] = memo->from[i] & ~memo->guess[i];
    }
    for (Word *outcome = &entry[ENTRY_HEAD + 2 * words]; outcome < &memo->pool[memo->noted];
         outcome += 1 + words) {
        for (size_t i = 0; i < words; i++) {
            outcome[1 + i] &= ~memo->guess[i];
        }
        entry[ENTRY_COUNT]++;
    }
    *slot_for(memo) = (uint32_t)memo->used + 1;
    memo->used = memo->noted;
}

void memo_finish(Memo *memo, Footprint touched)
{
    if (!memo->guess) {
        return;
    }
    footprint_mask(memo->footprints, touched, memo->touched);
    for (size_t i = 0; i < memo->words; i++) {
        memo->guess[i] &= ~memo->touched[i];
    }
    (memo->noted <= memo->capacity ? add_entry : make_room)(memo);
}
