/* The global states found so far, numbered in the order of finding, each with the one that it
 * was first reached from. The store is on the heap, so that running out of memory ends the
 * search and not the program. */
#ifndef FSMC_VERIFY_SEARCH_STORE_H
#define FSMC_VERIFY_SEARCH_STORE_H

#include "verify/search/state_vector.h"

#define NO_GLOBAL_STATE UINT32_MAX

/* An edge keeps three bits of its own beside a global state's number. */
enum { STORE_LIMIT = 1 << 29 };

/* Start with {.words = ..., .identity = ..., .room = ...}. */
typedef struct Store {
    size_t words;         /* of a global state */
    const Word *identity; /* the bits by which global states are told apart */
    size_t room;          /* the bytes that may still be taken */
    uint32_t count;
    Word *records; /* a parent's number, then the global state */
    size_t capacity;
    uint64_t *slots; /* half a hash and one more than a number, or 0 */
    size_t slot_count;
} Store;

static inline uint64_t store_hash(const Store *store, const Word *state)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < store->words; i++) {
        hash = hash_step(hash, state[i] & store->identity[i]);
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

/* The global state's number, which is the old count if it is new; NO_GLOBAL_STATE if there is no
 * room. */
uint32_t store_add(Store *store, const Word *state, uint64_t hash, uint32_t parent);
void store_free(Store *store);

/* Makes a heap array larger, out of the store's room. Returns NULL, leaving it alone, if it cannot.
 */
void *store_grow(Store *store, void *items, size_t *capacity, size_t item_size);

/* It moves when the store grows. */
static inline Word *store_state(const Store *store, uint32_t number)
{
    return &store->records[number * (store->words + 1) + 1];
}

static inline bool store_matches(const Store *store, uint32_t number, const Word *state)
{
    const Word *stored = store_state(store, number);
    Word difference = 0;
    for (size_t i = 0; i < store->words; i++) {
        difference |= (stored[i] ^ state[i]) & store->identity[i];
    }
    return difference == 0;
}

static inline uint32_t store_parent(const Store *store, uint32_t number)
{
    return store->records[number * (store->words + 1)];
}

#endif
