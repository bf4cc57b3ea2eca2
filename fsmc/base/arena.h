/* Memory for one compilation: allocated piece by piece and freed all at once. Allocation never
 * returns NULL; when memory runs out the program says so and exits with status 2. */
#ifndef FSMC_BASE_ARENA_H
#define FSMC_BASE_ARENA_H

#include "base/macros.h"

#include <stdarg.h>
#include <stddef.h>

/* A zeroed Arena is empty and ready. */
typedef struct Arena {
    struct ArenaChunk *chunks;
    size_t size; /* the bytes handed out so far */
} Arena;

/* Enough for any pointer, integer or double. Most pieces are small, so more would be waste. */
enum { ARENA_ALIGNMENT = 8 };

/* Zeroed, aligned memory for `count` items. */
void *arena_allocate(Arena *arena, size_t count, size_t size);
void arena_free(Arena *arena);
/* Frees every piece, but keeps some memory for the next ones. */
void arena_clear(Arena *arena);
/* Takes over all of another arena's memory, and leaves that one empty. */
void arena_adopt(Arena *arena, Arena *other);
/* Takes over a block from malloc. */
void arena_adopt_block(Arena *arena, void *block, size_t size);
/* Says that memory ran out and exits with status 2. */
_Noreturn void out_of_memory(void);

char *arena_copy_text(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#define NEW(arena, type) ((type *)arena_allocate((arena), 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_allocate((arena), (count), sizeof(type)))

/* A growing array in an arena; zeroed is empty. Growing moves the items. */
#define VECTOR(type)  \
    struct {          \
        type *items;  \
        size_t count; \
    }

/* Returns `items`, or a larger copy, with room for one more. The capacity is not stored: it is the
 * next power of two, so only a vector that PUSH built from empty may be pushed to. */
void *arena_make_room(Arena *arena, void *items, size_t count, size_t size);

/* `vector` is evaluated more than once, and `item` must not push to it. */
#define PUSH(arena, vector, item)                                                              \
    do {                                                                                       \
        (vector).items =                                                                       \
            arena_make_room((arena), (vector).items, (vector).count, sizeof(*(vector).items)); \
        (vector).items[(vector).count] = (item);                                               \
        (vector).count++;                                                                      \
    } while (0)

#endif
