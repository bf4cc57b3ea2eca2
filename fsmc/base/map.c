/* Open addressing with linear probing. The capacity is a power of two, and at most three quarters
 * of it is in use, so a probe always ends. */
#include "base/map.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_CAPACITY = 4 }; /* most scopes hold a handful of names */

typedef struct MapEntry {
    const char *key; /* NULL for a free entry */
    void *value;
} MapEntry;

/* FNV-1a, with the well-mixed high half folded into the low bits that pick an entry. */
static size_t hash(const char *key)
{
    uint64_t value = UINT64_C(0xcbf29ce484222325);
    for (; *key; key++) {
        value = (value ^ (unsigned char)*key) * UINT64_C(0x100000001b3);
    }
    return (size_t)(value ^ (value >> 32));
}

/* The key's entry, or the free one where it belongs. */
static MapEntry *find(const Map *map, const char *key)
{
    size_t mask = map->capacity - 1;
    size_t index = hash(key) & mask;
    while (map->entries[index].key && strcmp(map->entries[index].key, key) != 0) {
        index = (index + 1) & mask;
    }
    return &map->entries[index];
}

static void grow(Map *map, Arena *arena)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key) {
            *find(map, old.entries[i].key) = old.entries[i];
        }
    }
}

void *map_get(const Map *map, const char *key)
{
    return map->count > 0 ? find(map, key)->value : NULL;
}

void map_put(Map *map, Arena *arena, const char *key, void *value)
{
    if (map->count >= map->capacity / 4 * 3) {
        grow(map, arena);
    }
    MapEntry *entry = find(map, key);
    if (!entry->key) {
        map->count++;
    }
    *entry = (MapEntry){key, value};
}
