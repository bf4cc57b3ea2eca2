/* Splitting and joining file names. */
#include "platform/path.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#ifdef _WIN32
static const bool is_windows = true;
#else
static const bool is_windows = false;
#endif

static bool is_separator(char character)
{
    return character == '/' || (is_windows && character == '\\');
}

size_t path_drive_length(const char *path)
{
    return is_windows && isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
}

const char *path_name(const char *path)
{
    const char *name = path + path_drive_length(path);
    for (const char *at = name; *at != '\0'; at++) {
        name = is_separator(*at) ? at + 1 : name;
    }
    return name;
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

char *path_parent(Arena *arena, const char *path)
{
    const size_t root = path_drive_length(path) + 1;
    size_t length = (size_t)(path_name(path) - path);
    while (length > root && is_separator(path[length - 1])) {
        length--;
    }
    return arena_copy_text(arena, path, length);
}

char *path_with_slashes(Arena *arena, const char *path)
{
    char *copy = arena_copy_text(arena, path, strlen(path));
    for (char *at = copy; *at != '\0'; at++) {
        *at = (char)(is_separator(*at) ? '/' : *at);
    }
    return copy;
}

char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (is_separator(name[0]) || path_drive_length(name) > 0 || folder[0] == '\0') {
        return arena_copy_text(arena, name, strlen(name));
    }
    return arena_printf(arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}
