/* Memory and error messages, for every part of the arena. */
#ifndef ARENA_WORLD_SUPPORT_H
#define ARENA_WORLD_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
#define FORMAT(string, first) __attribute__((format(printf, string, first)))
#else
#define FORMAT(string, first)
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Why something failed, in words for the user. */
typedef struct Problem {
    char text[1024];
    bool is_located; /* the text begins with a file, a line and a column */
} Problem;

/* Fills in the problem and returns false. The arguments may include the problem's present text.
 * Control characters, which could come from a file and command a terminal, become '?'. */
bool fail(Problem *problem, const char *format, ...) FORMAT(2, 3);

static inline const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

/* These exit with status 2 when memory runs out. `allocate` zeroes. */
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);
char *copy_text(const char *text, size_t length);
char *format_text(const char *format, ...) FORMAT(1, 2);

/* Makes room in an array of `count` items for one more. The array's capacity is implied: the next
 * power of two. */
void *grow(void *items, size_t count, size_t size);

/* Real time, from some fixed moment. Nothing that happens in a world may depend on it. */
double seconds_now(void);

/* 64-bit FNV-1a. */
uint64_t hash_bytes(const char *bytes, size_t length);

#endif
