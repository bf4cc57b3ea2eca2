/* Looking through folders, and telling which file a path leads to. */
#ifndef FSMC_PLATFORM_FOLDERS_H
#define FSMC_PLATFORM_FOLDERS_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct FolderEntry {
    const char *name;
    bool is_folder; /* never for a link, so a walk cannot go round in circles */
} FolderEntry;

typedef VECTOR(FolderEntry) FolderListing;

/* In the order of their names, without those that start with a dot. Empty if it cannot be read. */
FolderListing folder_list(Arena *arena, const char *path);

/* The one absolute spelling of a path, with no links, "." or "..". It stays the same when the file
 * is made or replaced. What does not exist is kept as it is written. */
const char *path_resolve(Arena *arena, const char *path);

#endif
