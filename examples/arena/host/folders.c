/* The search for files. The build defines ARENA_BINDIR, ARENA_DATADIR and ARENA_PLUGINDIR. */
#include "host/folders.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_folder(Folders *folders, char *path)
{
    folders->paths = grow(folders->paths, folders->count, sizeof(char *));
    folders->paths[folders->count++] = path;
}

static void drop_last_part(char *path)
{
    char *slash = strrchr(path, '/');
    *(slash ? slash : path) = '\0';
}

/* Where an installed folder is now, given where the program is: the tree may have been moved. */
static char *relocate(const char *installed, const char *home)
{
    char *then = format_text("%s", ARENA_BINDIR);
    char *now = format_text("%s", home);
    while (strncmp(installed, then, strlen(then)) != 0 ||
           (then[0] != '\0' && installed[strlen(then)] != '/')) {
        drop_last_part(then);
        drop_last_part(now);
    }
    char *path = format_text("%s%s", now, installed + strlen(then));
    free(then);
    free(now);
    if (access(path, F_OK) != 0) {
        free(path);
        return format_text("%s", installed);
    }
    return path;
}

static char *folder_of(const char *program)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path && strchr(program, '/')) {
        path = realpath(program, NULL);
    }
    if (!path) {
        return format_text("%s", ARENA_BINDIR);
    }
    drop_last_part(path);
    return path;
}

Folders folders_make(const char *program)
{
    Folders folders = {0};
    for (const char *list = getenv("FSM_ARENA_PATH"); list && *list;) {
        const size_t length = strcspn(list, ":");
        if (length > 0) {
            add_folder(&folders, copy_text(list, length));
        }
        list += length + (list[length] == ':');
    }
    char *home = folder_of(program);
    char *beside = format_text("%s/arena-data", home);
    if (access(beside, F_OK) == 0) {
        add_folder(&folders, beside);
    } else {
        free(beside);
        add_folder(&folders, relocate(ARENA_DATADIR, home));
        add_folder(&folders, relocate(ARENA_PLUGINDIR, home));
    }
    folders.home = home;
    return folders;
}

void folders_free(Folders *folders)
{
    for (size_t i = 0; i < folders->count; i++) {
        free(folders->paths[i]);
    }
    free(folders->paths);
    free(folders->home);
    *folders = (Folders){0};
}

char *folders_find(const Folders *folders, const char *stem, const char *ending, Problem *problem)
{
    fail(problem, "there is no %s%s in", stem, ending);
    for (size_t i = 0; i < folders->count; i++) {
        char *path = format_text("%s/%s%s", folders->paths[i], stem, ending);
        if (access(path, F_OK) == 0) {
            return path;
        }
        free(path);
        fail(problem, "%s%s %s", problem->text, i ? " or" : "", folders->paths[i]);
    }
    fail(problem, "%s; FSM_ARENA_PATH adds folders to look in", problem->text);
    return NULL;
}

bool folders_read(const Folders *folders, const char *stem, const char *ending, Bytes *bytes,
                  Problem *problem)
{
    *bytes = (Bytes){0};
    char *path = folders_find(folders, stem, ending, problem);
    const bool ok = path && file_read(path, bytes, problem);
    free(path);
    return ok;
}
