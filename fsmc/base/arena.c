/* A bump allocator over a list of zeroed chunks. Under AddressSanitizer every byte that has not
 * been handed out is poisoned, with a gap after each piece, so overruns are caught as on the heap.
 */
#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define ADDRESS_SANITIZER 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESS_SANITIZER 1
#endif
#endif

#ifdef ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
enum { GAP = 16, TEXT_ALIGNMENT = 8 }; /* it poisons in units of eight bytes */
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0, TEXT_ALIGNMENT = 1 };
#endif

/* Chunks grow with their arena, so one that serves a moment's work costs little. */
enum { SMALLEST_CHUNK = 512, USUAL_CHUNK = 64 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    void *adopted; /* a block from malloc, freed with the chunk; or NULL */
    size_t used;
    size_t size;
    alignas(ARENA_ALIGNMENT) unsigned char bytes[];
} ArenaChunk;

_Noreturn void out_of_memory(void)
{
    fputs("fsmc: error: out of memory\n", stderr);
    exit(2);
}

static ArenaChunk *insert_chunk(ArenaChunk **link, size_t size)
{
    ArenaChunk *chunk = calloc(1, sizeof(ArenaChunk) + size);
    if (!chunk) {
        out_of_memory();
    }
    chunk->size = size;
    chunk->next = *link;
    *link = chunk;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    return chunk;
}

/* A chunk that serves one piece goes second, so that the rest of the first still gets used. */
static ArenaChunk *insert_private_chunk(Arena *arena, size_t size)
{
    return insert_chunk(arena->chunks ? &arena->chunks->next : &arena->chunks, size);
}

static ArenaChunk *add_chunk(Arena *arena, size_t room)
{
    if (room >= USUAL_CHUNK / 4) {
        return insert_private_chunk(arena, room);
    }
    size_t size = SMALLEST_CHUNK + room + arena->size;
    return insert_chunk(&arena->chunks, size < USUAL_CHUNK ? size : USUAL_CHUNK);
}

static void *take(Arena *arena, size_t length, size_t alignment)
{
    ArenaChunk *chunk = arena->chunks;
    size_t room = length + GAP;
    size_t start = chunk ? (chunk->used + alignment - 1) & ~(alignment - 1) : 0;
    if (!chunk || start + room > chunk->size) {
        chunk = add_chunk(arena, room);
        start = 0;
    }
    arena->size += start + room - chunk->used;
    chunk->used = start + room;
    ASAN_UNPOISON_MEMORY_REGION(chunk->bytes + start, length);
    return chunk->bytes + start;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        out_of_memory();
    }
    return take(arena, count * size, ARENA_ALIGNMENT);
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk->adopted);
        free(chunk);
    }
    arena->size = 0;
}

void arena_clear(Arena *arena)
{
    ArenaChunk *kept = arena->chunks;
    if (!kept || kept->adopted) {
        arena_free(arena);
        return;
    }
    arena->chunks = kept->next;
    arena_free(arena);
    ASAN_UNPOISON_MEMORY_REGION(kept->bytes, kept->used);
    memset(kept->bytes, 0, kept->used);
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->size);
    kept->used = 0;
    kept->next = NULL;
    arena->chunks = kept;
}

void arena_adopt_block(Arena *arena, void *block, size_t size)
{
    insert_private_chunk(arena, 0)->adopted = block;
    arena->size += size;
}

void arena_adopt(Arena *arena, Arena *other)
{
    ArenaChunk **end = &other->chunks;
    while (*end) {
        end = &(*end)->next;
    }
    *end = arena->chunks;
    *arena = (Arena){other->chunks, arena->size + other->size};
    *other = (Arena){0};
}

char *arena_copy_text(Arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1, TEXT_ALIGNMENT);
    if (length > 0) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    char short_text[256];
    va_list first_try;
    va_copy(first_try, arguments);
    const int written = vsnprintf(short_text, sizeof short_text, format, first_try);
    va_end(first_try);
    if (written < 0) {
        out_of_memory();
    }
    const size_t length = (size_t)written;
    if (length < sizeof short_text) {
        return arena_copy_text(arena, short_text, length);
    }
    char *text = take(arena, length + 1, TEXT_ALIGNMENT);
    vsnprintf(text, length + 1, format, arguments);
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
    if (count == 0) {
        return arena_allocate(arena, 1, size);
    }
    if ((count & (count - 1)) != 0) {
        return items;
    }
    return memcpy(arena_allocate(arena, count * 2, size), items, count * size);
}
