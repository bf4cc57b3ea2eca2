/* Growing text. Once anything has been added, capacity > length and bytes[length] is NUL. */
#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };
/* Text from this length on is handed to an arena as it lies, rather than copied. */
enum { LONG_TEXT = 64 * 1024 };

static void resize(Buffer *buffer, size_t capacity)
{
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        out_of_memory();
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
}

static void grow(Buffer *buffer, size_t extra)
{
    if (extra >= SIZE_MAX / 2 - buffer->length) {
        out_of_memory();
    }
    size_t capacity = FIRST_CAPACITY;
    while (capacity <= buffer->length + extra) {
        capacity *= 2;
    }
    resize(buffer, capacity);
}

/* Makes room for `extra` bytes and a NUL, and returns where they go. */
static inline char *reserve(Buffer *buffer, size_t extra)
{
    if (!buffer->bytes || extra >= buffer->capacity - buffer->length) {
        grow(buffer, extra);
    }
    return buffer->bytes + buffer->length;
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length)
{
    char *end = reserve(buffer, length);
    if (length > 0) {
        memcpy(end, bytes, length);
    }
    end[length] = '\0';
    buffer->length += length;
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    char *end = reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    va_list first_try;
    va_copy(first_try, arguments);
    const int written = vsnprintf(end, room, format, first_try);
    va_end(first_try);
    if (written < 0) {
        out_of_memory();
    }
    const size_t length = (size_t)written;
    if (length >= room) {
        vsnprintf(reserve(buffer, length), length + 1, format, arguments);
    }
    buffer->length += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_finish(Buffer *buffer, Arena *arena)
{
    if (buffer->length < LONG_TEXT) {
        char *copy = arena_copy_text(arena, buffer_text(buffer), buffer->length);
        buffer_free(buffer);
        return copy;
    }
    resize(buffer, buffer->length + 1);
    char *text = buffer->bytes;
    arena_adopt_block(arena, text, buffer->capacity);
    *buffer = (Buffer){0};
    return text;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
