/* Why a move may be recalled: a run depends only on its decisions, on the states, histories and
 * deferred events, and on the cells that the code it runs touches. Where two situations agree on
 * all of those, for every run of a move, the runs go alike and leave the other cells as they were.
 *
 * An entry holds the bits that it spares and all the others as they were, and is checked against
 * both. The rest is only how it is found: a move in like states is guessed to spare what it has
 * always spared, and what remains is hashed. A full memo is emptied, and doubled up to a limit. */
#include "verify/memo.h"

#include <string.h>

enum {
    FIRST_WORDS = 1 << 8,
    /* It serves situations that are near each other in the search, and should stay in the cache. */
    MOST_WORDS = 1 << 18,
    WORDS_PER_SLOT = 8,
    /* Moves that share a guess spare only what both do. */
    GUESS_WORDS = 1 << 14,
};

/* An entry in the pool: these, the spared bits, the situation without them, and the outcomes. */
enum { ENTRY_MOVE, ENTRY_COUNT, ENTRY_HEAD };

struct Memo {
    Arena *arena;
    const Footprints *footprints;
    size_t words;
    Word *cells; /* the bits of them all */
    Word *touched;

    Word *pool;
    size_t capacity;
    size_t used;
    uint32_t *slots; /* one more than where an entry begins, or 0 */
    Word *guesses;   /* the bits that a move has always spared */
    size_t guess_count;

    const Word *from;
    uint64_t states_hash;
    uint32_t move;
    Word *guess;  /* for this move; NULL if it spares nothing, and so is not worth noting */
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
        copy_situation(&memo->guesses[i * memo->words], memo->cells, memo->words);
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
    const Word *spared = &entry[ENTRY_HEAD];
    Word difference = entry[ENTRY_MOVE] ^ memo->move;
    for (size_t i = 0; i < memo->words; i++) {
        difference |= (memo->from[i] & ~spared[i]) ^ spared[memo->words + i];
    }
    return difference == 0;
}

bool memo_recall(Memo *memo, uint32_t move, Recollection *recollection)
{
    const size_t words = memo->words;
    Word *guess =
        &memo->guesses[hash_place(hash_step(memo->states_hash, move), memo->guess_count) * words];
    Word spares = 0;
    for (size_t i = 0; i < words; i++) {
        spares |= guess[i];
    }
    memo->move = move;
    memo->guess = spares != 0 ? guess : NULL;
    memo->noted = memo->used + ENTRY_HEAD + 2 * words;
    const uint32_t slot = memo->guess ? *slot_for(memo) : 0;
    if (slot == 0 || !applies(memo, &memo->pool[slot - 1])) {
        return false;
    }
    const Word *entry = &memo->pool[slot - 1];
    *recollection =
        (Recollection){&entry[ENTRY_HEAD], &entry[ENTRY_HEAD + 2 * words], entry[ENTRY_COUNT]};
    return true;
}

void memo_note(Memo *memo, const Word *reached, bool tag)
{
    const size_t start = memo->noted;
    memo->noted += 1 + memo->words;
    if (memo->guess && memo->noted <= memo->capacity) {
        memo->pool[start] = tag ? 1 : 0;
        copy_situation(&memo->pool[start + 1], reached, memo->words);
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
