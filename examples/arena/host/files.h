/* Reading files, and replacing them whole. */
#ifndef ARENA_HOST_FILES_H
#define ARENA_HOST_FILES_H

#include "world/support.h"

#include <stdio.h>

typedef struct Bytes {
    char *data; /* with a NUL after the last; the caller frees it */
    size_t length;
} Bytes;

bool file_read(const char *path, Bytes *bytes, Problem *problem);

/* A file that takes the place of `path` only once it is complete. A zeroed one is closed. */
typedef struct Draft {
    FILE *stream;
    const char *path;
    char *target;    /* where `path` leads */
    char *temporary; /* NULL for a device or a pipe, which is written directly */
} Draft;

bool draft_open(Draft *draft, const char *path, Problem *problem);
bool draft_commit(Draft *draft, Problem *problem);
/* Does nothing to a closed draft. */
void draft_discard(Draft *draft);

#endif
