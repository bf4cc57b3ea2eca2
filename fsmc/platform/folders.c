/* Folders through dirent.h, which MinGW has too. */
#include "platform/folders.h"

#include "platform/files.h"
#include "platform/path.h"
#include "platform/system.h"

#include <dirent.h>
#include <string.h>

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

FolderListing folder_list(Arena *arena, const char *path)
{
    FolderListing listing = {0};
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return listing;
    }
    for (const struct dirent *found; (found = readdir(folder)) != NULL;) {
        if (found->d_name[0] != '.') {
            const char *inner = path_join(arena, path, found->d_name);
            const FolderEntry entry = {arena_printf(arena, "%s", found->d_name),
                                       !is_link(inner) && folder_exists(inner)};
            PUSH(arena, listing, entry);
        }
    }
    (void)closedir(folder);
    if (listing.count > 0) {
        qsort(listing.items, listing.count, sizeof(FolderEntry), compare_entries);
    }
    return listing;
}

const char *path_resolve(Arena *arena, const char *path)
{
    const char *real = real_path(arena, path);
    const char *folder = real == NULL ? real_path(arena, path_folder(arena, path)) : NULL;
    return real != NULL ? real : folder != NULL ? path_join(arena, folder, path_name(path)) : path;
}
