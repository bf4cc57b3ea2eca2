/* Folders through dirent.h, and real paths through realpath. */
#include "platform/folders.h"

#include "platform/path.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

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
        struct stat status;
        if (found->d_name[0] != '.' && lstat(path_join(arena, path, found->d_name), &status) == 0) {
            const FolderEntry entry = {arena_printf(arena, "%s", found->d_name),
                                       S_ISDIR(status.st_mode)};
            PUSH(arena, listing, entry);
        }
    }
    (void)closedir(folder);
    if (listing.count > 0) {
        qsort(listing.items, listing.count, sizeof(FolderEntry), compare_entries);
    }
    return listing;
}

static const char *real_path(Arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = real != NULL ? arena_copy_text(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

const char *path_resolve(Arena *arena, const char *path)
{
    const char *real = real_path(arena, path);
    const char *folder = real == NULL ? real_path(arena, path_folder(arena, path)) : NULL;
    return real != NULL ? real : folder != NULL ? path_join(arena, folder, path_name(path)) : path;
}
