/* The situations found so far, numbered in the order of finding, each with the one that it was
 * first reached from. It is on the heap, and running out of room is an answer, not an exit. */
#ifndef FSMC_VERIFY_STORE_H
#define FSMC_VERIFY_STORE_H

#include "verify/situation.h"

#define NO_SITUATION UINT32_MAX

/* An edge keeps three bits of its own beside a situation's number. */
enum { SITUATION_LIMIT = 1 << 29 };

/* Start with {.words = ..., .identity = ..., .room = ...}. */
typedef struct Store {
    size_t words;         /* of a situation */
    const Word *identity; /* the bits by which situations are told apart */
    size_t room;          /* the bytes that may still be taken */
    uint32_t count;
    Word *records; /* a parent's number, then the situation */
    size_t capacity;
    uint64_t *slots; /* half a hash and one more than a number, or 0 */
    size_t slot_count;
} Store;

static inline uint64_t store_hash(const Store *store, const Word *situation)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < store->words; i++) {
        hash = hash_step(hash, situation[i] & store->identity[i]);
    }
    return hash_step(hash, 0);
}

/* Starts fetching what store_add will look at first. */
static inline void store_prefetch(const Store *store, uint64_t hash)
{
#if defined(__GNUC__)
    if (store->slots) {
        __builtin_prefetch(&store->slots[hash_place(hash, store->slot_count)]);
    }
#else
    (void)store;
    (void)hash;
#endif
}

/* The situation's number, which is the old count if it is new; NO_SITUATION if there is no room. */
uint32_t store_add(Store *store, const Word *situation, uint64_t hash, uint32_t parent);
void store_free(Store *store);

/* Makes a heap array larger, out of the store's room. Returns NULL, leaving it alone, if it cannot.
 */
void *store_grow(Store *store, void *items, size_t *capacity, size_t item_size);

/* It moves when the store grows. */
static inline Word *store_situation(const Store *store, uint32_t number)
{
    return &store->records[number * (store->words + 1) + 1];
}

static inline bool store_matches(const Store *store, uint32_t number, const Word *situation)
{
    const Word *stored = store_situation(store, number);
    Word difference = 0;
    for (size_t i = 0; i < store->words; i++) {
        difference |= (stored[i] ^ situation[i]) & store->identity[i];
    }
    return difference == 0;
}

static inline uint32_t store_parent(const Store *store, uint32_t number)
{
    return store->records[number * (store->words + 1)];
}

#endif
