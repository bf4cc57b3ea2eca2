/* An input file, read whole, and places in it. Places are byte offsets; lines and columns are
 * worked out only when they are printed. */
#ifndef FSMC_BASE_SOURCE_H
#define FSMC_BASE_SOURCE_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

struct Diagnostics;

enum { SOURCE_SIZE_LIMIT = 16 * 1024 * 1024 };

#define STANDARD_INPUT_NAME "<stdin>"

typedef VECTOR(struct SourceOrigin) SourceOriginList;

typedef struct Source {
    const char *path; /* as the user wrote it; STANDARD_INPUT_NAME for "-" */
    /* UTF-8 with no byte-order mark, no NUL, and only "\n" line ends. Two NULs follow it, which is
     * what flex needs to scan it in place. */
    char *text;
    size_t length;
    VECTOR(uint32_t) line_starts;
    /* Only for text that was made from another source, such as a decompressed page. */
    SourceOriginList origins;
} Source;

/* Bytes start..end of a source, without end. A zeroed Span is no place. */
typedef struct Span {
    const Source *source;
    uint32_t start;
    uint32_t end;
} Span;

/* From `start` up to the next origin, the text stands for `place` in another source. */
typedef struct SourceOrigin {
    uint32_t start;
    Span place;
    const char *subject; /* what is there, if the place does not show it; or NULL */
} SourceOrigin;

typedef struct Position {
    unsigned line;   /* from 1 */
    unsigned column; /* from 1, in display cells */
} Position;

typedef struct Loader Loader;

/* Where the compiler gets its files. A loader with state of its own embeds this first. */
struct Loader {
    /* Adds the file's bytes, and returns 0 or an errno value. It may stop once they are more than
     * SOURCE_SIZE_LIMIT. */
    int (*read)(const Loader *loader, const char *path, Buffer *bytes);
    /* A text that all names of one file share, or NULL if there is no such file to import. */
    const char *(*identify)(const Loader *loader, Arena *arena, const char *path);
};

/* Reads a file and normalises it as Source.text describes, converting UTF-16. Reports the reason
 * and returns NULL if it is unreadable, too large or not text. */
Source *source_read(Arena *arena, struct Diagnostics *diagnostics, const Loader *loader,
                    const char *path);
/* The same for bytes that are already in memory. */
Source *source_from_bytes(Arena *arena, struct Diagnostics *diagnostics, const char *path,
                          const void *bytes, size_t length);
/* Only reads, for a format that declares its own encoding. Returns the name for Source.path, or
 * NULL after reporting why not. The caller frees `bytes`. */
const char *source_read_bytes(struct Diagnostics *diagnostics, const Loader *loader,
                              const char *path, Buffer *bytes);
/* The place for a fault that keeps a file from being read as text. */
Span source_start(Arena *arena, const char *path);

/* Origins are added in the order of their starts. */
void source_add_origin(Arena *arena, Source *source, uint32_t start, Span place,
                       const char *subject);
/* The place in a user's file that the span stands for, which is most often the span itself. */
Span span_place(Span span);
/* The subject of the first origin on the way there that has one, or NULL. */
const char *span_subject(Span span);

/* These two are of the span's place. */
Position span_position(Span span);
/* The line alone, which costs the same however long that line is. */
unsigned span_line(Span span);
Span span_join(Span first, Span last);
char *span_text(Arena *arena, Span span);

#endif
