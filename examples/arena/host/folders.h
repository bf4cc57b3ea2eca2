/* Where maps, plugins, diagrams and the page's parts are looked for: the folders of
 * FSM_ARENA_PATH, then those of the build tree or the installation that the program is in. */
#ifndef ARENA_HOST_FOLDERS_H
#define ARENA_HOST_FOLDERS_H

#include "host/files.h"

typedef struct Folders {
    char **paths;
    size_t count;
    char *home; /* where the program is */
} Folders;

/* `program` is argv[0]. */
Folders folders_make(const char *program);
void folders_free(Folders *folders);
/* Returns a path for the caller to free, or NULL. */
char *folders_find(const Folders *folders, const char *stem, const char *ending, Problem *problem);
bool folders_read(const Folders *folders, const char *stem, const char *ending, Bytes *bytes,
                  Problem *problem);

#endif
