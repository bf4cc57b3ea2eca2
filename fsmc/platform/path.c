/* Splitting and joining file names at "/". */
#include "platform/path.h"

#include <string.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return arena_copy_text(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

char *path_folder(Arena *arena, const char *path)
{
    return arena_copy_text(arena, path, (size_t)(path_name(path) - path));
}

char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0') {
        return arena_copy_text(arena, name, strlen(name));
    }
    return arena_printf(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}
