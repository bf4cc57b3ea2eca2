/* Linked in place of fsmc/verify/search/memo.c. That one forgets, as its hash has it, and so may
 * hide a footprint that is too small. This one recalls every move that the footprints allow it to.
 */
#include "verify/search/memo.h"

typedef struct Entry {
    uint32_t move;
    Word *from;
    Word *untouched;
    VECTOR(Word) outcomes; /* as in a MemoHit, once it is finished */
} Entry;

struct Memo {
    Arena *arena;
    const Footprints *footprints;
    size_t words;
    const Word *from;
    VECTOR(Entry) entries;
    Entry noted;
};

Memo *memo_new(Arena *arena, const Footprints *footprints)
{
    Memo *memo = NEW(arena, Memo);
    *memo = (Memo){.arena = arena, .footprints = footprints, .words = footprints->words};
    return memo;
}

void memo_move_to(Memo *memo, const Word *from)
{
    memo->from = from;
}

bool memo_look_up(Memo *memo, uint32_t move, MemoHit *hit)
{
    for (size_t e = 0; e < memo->entries.count; e++) {
        const Entry *entry = &memo->entries.items[e];
        bool applies = entry->move == move;
        for (size_t i = 0; applies && i < memo->words; i++) {
            applies = ((entry->from[i] ^ memo->from[i]) & ~entry->untouched[i]) == 0;
        }
        if (applies) {
            *hit = (MemoHit){entry->untouched, entry->outcomes.items,
                             entry->outcomes.count / (1 + memo->words)};
            return true;
        }
    }
    memo->noted = (Entry){.move = move,
                          .from = NEW_ARRAY(memo->arena, Word, memo->words),
                          .untouched = NEW_ARRAY(memo->arena, Word, memo->words)};
    state_vector_copy(memo->noted.from, memo->from, memo->words);
    return false;
}

void memo_add_outcome(Memo *memo, const Word *reached, bool tag)
{
    PUSH(memo->arena, memo->noted.outcomes, tag ? 1 : 0);
    for (size_t i = 0; i < memo->words; i++) {
        PUSH(memo->arena, memo->noted.outcomes, reached[i]);
    }
}

void memo_finish(Memo *memo, Footprint touched)
{
    Entry *entry = &memo->noted;
    footprint_mask(memo->footprints, ~touched, entry->untouched);
    for (size_t start = 0; start < entry->outcomes.count; start += 1 + memo->words) {
        for (size_t i = 0; i < memo->words; i++) {
            entry->outcomes.items[start + 1 + i] &= ~entry->untouched[i];
        }
    }
    PUSH(memo->arena, memo->entries, *entry);
}
