/* Reading files, replacing them whole, and finding those that come with the program. */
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

/* Where maps, plugins, diagrams and the page's parts are looked for: the folders of
 * FSM_ARENA_PATH, then those of the build tree or the installation that the program is in. */
typedef struct Folders {
    char **paths;
    size_t count;
} Folders;

/* `program` is argv[0]. */
Folders folders_make(const char *program);
void folders_free(Folders *folders);
/* Returns a path for the caller to free, or NULL. */
char *folders_find(const Folders *folders, const char *stem, const char *ending, Problem *problem);
bool folders_read(const Folders *folders, const char *stem, const char *ending, Bytes *bytes,
                  Problem *problem);

#endif
