/* A hash map from strings to pointers, in an arena. A zeroed Map is empty and ready. It cannot be
 * iterated, so no output can come to depend on its order. */
#ifndef FSMC_BASE_MAP_H
#define FSMC_BASE_MAP_H

#include "base/arena.h"

typedef struct Map {
    struct MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const char *key);
/* Adds or replaces. The key is not copied. */
void map_put(Map *map, Arena *arena, const char *key, void *value);

#endif
