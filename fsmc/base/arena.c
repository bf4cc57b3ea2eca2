/* A bump allocator over a list of zeroed chunks. Under AddressSanitizer every byte that has not
 * been handed out is poisoned, with a gap after each piece, so overruns are caught as on the heap.
 */
#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZER 1
#endif
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { CHUNK_SIZE = 64 * 1024, LARGE_PIECE = CHUNK_SIZE / 4, ALIGNMENT = alignof(max_align_t) };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    size_t used;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} ArenaChunk;

_Noreturn void out_of_memory(void)
{
    fputs("fsmc: error: out of memory\n", stderr);
    exit(2);
}

static ArenaChunk *insert_chunk(ArenaChunk **link, size_t size)
{
    ArenaChunk *chunk = calloc(1, sizeof(ArenaChunk) + size);
    if (!chunk)
        out_of_memory();
    chunk->size = size;
    chunk->next = *link;
    *link = chunk;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    return chunk;
}

static ArenaChunk *chunk_with_room(Arena *arena, size_t room)
{
    ArenaChunk *first = arena->chunks;
    if (first && first->size - first->used >= room)
        return first;
    if (room < LARGE_PIECE)
        return insert_chunk(&arena->chunks, CHUNK_SIZE);
    /* A large piece goes second, so that the rest of the first chunk still gets used. */
    return insert_chunk(first ? &first->next : &arena->chunks, room);
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size)
        out_of_memory();
    size_t length = count * size;
    size_t room = (length + GAP + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    ArenaChunk *chunk = chunk_with_room(arena, room);
    void *piece = chunk->bytes + chunk->used;
    chunk->used += room;
    arena->size += room;
    ASAN_UNPOISON_MEMORY_REGION(piece, length);
    return piece;
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    arena->size = 0;
}

void arena_adopt(Arena *arena, Arena *other)
{
    ArenaChunk **end = &other->chunks;
    while (*end)
        end = &(*end)->next;
    *end = arena->chunks;
    *arena = (Arena){other->chunks, arena->size + other->size};
    *other = (Arena){0};
}

char *arena_copy_text(Arena *arena, const char *text, size_t length)
{
    char *copy = NEW_ARRAY(arena, char, length + 1);
    if (length > 0)
        memcpy(copy, text, length);
    return copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0)
        out_of_memory();
    char *text = NEW_ARRAY(arena, char, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0)
        return arena_allocate(arena, 1, size);
    if ((count & (count - 1)) != 0)
        return items;
    return memcpy(arena_allocate(arena, count * 2, size), items, count * size);
}
