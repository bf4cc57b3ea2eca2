/* A hash set with linear probing. It compares whole global states, never just hashes: a collision
 * that hid one could make a proof wrong. */
#include "verify/search/store.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 1024 };

/* By a quarter, so that little of the room is held and not used. */
void *store_grow(Store *store, void *items, size_t *capacity, size_t item_size)
{
    const size_t wanted = *capacity / 4 + FIRST_CAPACITY;
    const size_t added = wanted < store->room / item_size ? wanted : store->room / item_size;
    void *grown = added > 0 ? realloc(items, (*capacity + added) * item_size) : NULL;
    if (grown) {
        *capacity += added;
        store->room -= added * item_size;
    }
    return grown;
}

/* A slot keeps the half of a hash that places it, so no global state has to be read. */
static bool grow_slots(Store *store)
{
    const size_t old_count = store->slot_count;
    const size_t count = old_count > 0 ? 2 * old_count : FIRST_CAPACITY;
    uint64_t *old = store->slots;
    uint64_t *slots = count <= store->room / sizeof *slots ? calloc(count, sizeof *slots) : NULL;
    if (!slots) {
        return false;
    }
    store->room -= (count - old_count) * sizeof *slots;
    store->slots = slots;
    store->slot_count = count;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i] != 0) {
            size_t place = hash_place(old[i], count);
            while (slots[place] != 0) {
                place = (place + 1) & (count - 1);
            }
            slots[place] = old[i];
        }
    }
    free(old);
    return true;
}

static bool append(Store *store, const Word *state, uint32_t parent)
{
    const size_t record_words = store->words + 1;
    if (store->count == store->capacity) {
        Word *grown =
            store_grow(store, store->records, &store->capacity, record_words * sizeof(Word));
        if (!grown) {
            return false;
        }
        store->records = grown;
    }
    Word *record = &store->records[store->count++ * record_words];
    record[0] = parent;
    state_vector_copy(&record[1], state, store->words);
    return true;
}

uint32_t store_add(Store *store, const Word *state, uint64_t hash, uint32_t parent)
{
    assert(store->count < STORE_LIMIT);
    if (store->count >= store->slot_count / 4 * 3 && !grow_slots(store)) {
        return NO_GLOBAL_STATE;
    }
    size_t place = hash_place(hash, store->slot_count);
    for (; store->slots[place] != 0; place = (place + 1) & (store->slot_count - 1)) {
        const uint32_t number = (uint32_t)store->slots[place] - 1;
        if (store->slots[place] >> WORD_BITS == hash >> WORD_BITS &&
            store_matches(store, number, state)) {
            return number;
        }
    }
    if (!append(store, state, parent)) {
        return NO_GLOBAL_STATE;
    }
    store->slots[place] = (hash >> WORD_BITS << WORD_BITS) | store->count;
    return store->count - 1;
}

void store_free(Store *store)
{
    free(store->records);
    free(store->slots);
}
