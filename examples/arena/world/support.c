/* Memory and error messages. */
#include "world/support.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

bool fail(Problem *problem, const char *format, ...)
{
    Problem fresh = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    for (char *c = fresh.text; *c; c++) {
        *c = iscntrl((unsigned char)*c) ? '?' : *c;
    }
    *problem = fresh;
    return false;
}

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("fsm-arena: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return or_exit(count <= SIZE_MAX / size ? realloc(memory, (count ? count : 1) * size) : NULL);
}

char *copy_text(const char *text, size_t length)
{
    char *copy = allocate(length + 1, 1);
    memcpy(copy, text, length);
    return copy;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *grow(void *items, size_t count, size_t size)
{
    const bool full = (count & (count - 1)) == 0;
    return full ? reallocate(items, count ? count * 2 : 1, size) : items;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3U;
    }
    return hash;
}
