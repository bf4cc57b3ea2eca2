/* Text that grows, on the heap. A zeroed Buffer is empty and ready. Like an arena, it exits with
 * status 2 when memory runs out. */
#ifndef FSMC_BASE_BUFFER_H
#define FSMC_BASE_BUFFER_H

#include "base/arena.h"

#include <string.h>

typedef struct Buffer {
    char *bytes; /* NULL until something is added, then always NUL-terminated */
    size_t length;
    size_t capacity;
} Buffer;

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void buffer_truncate(Buffer *buffer, size_t length);

/* Inline, so that a literal's length is known at compile time. */
static inline void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

/* Inline, because it is called for each byte of most names and comments. */
static inline void buffer_add_char(Buffer *buffer, char character)
{
    if (buffer->length + 1 >= buffer->capacity) {
        buffer_add_bytes(buffer, &character, 1);
        return;
    }
    char *end = buffer->bytes + buffer->length++;
    end[0] = character;
    end[1] = '\0';
}

/* The text so far; never NULL. */
const char *buffer_text(const Buffer *buffer);
/* Moves the text into the arena and frees the buffer. */
char *buffer_finish(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);

#endif
