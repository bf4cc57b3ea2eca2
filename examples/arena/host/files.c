/* Files. The build defines ARENA_BINDIR, ARENA_DATADIR and ARENA_PLUGINDIR. */
#include "host/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* More than a save of the most agents, and an end to a file that has none. */
static const size_t MAX_FILE = (size_t)1 << 30;

static bool fail_to(const char *verb, const char *path, Problem *problem)
{
    return fail(problem, "cannot %s '%s': %s", verb, path, strerror(errno));
}

bool file_read(const char *path, Bytes *bytes, Problem *problem)
{
    *bytes = (Bytes){0};
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return fail_to("read", path, problem);
    }
    size_t capacity = 2048;
    do {
        capacity *= 2;
        bytes->data = reallocate(bytes->data, capacity + 1, 1);
        bytes->length += fread(bytes->data + bytes->length, 1, capacity - bytes->length, stream);
    } while (bytes->length == capacity && capacity < MAX_FILE);
    bytes->data[bytes->length] = '\0';

    const bool too_long = bytes->length == capacity;
    errno = too_long ? EFBIG : errno;
    const bool ok = (!too_long && !ferror(stream)) || fail_to("read", path, problem);
    fclose(stream);
    if (!ok) {
        free(bytes->data);
        *bytes = (Bytes){0};
    }
    return ok;
}

static mode_t usual_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(Draft *draft, mode_t mode)
{
    char *real = realpath(draft->path, NULL);
    draft->target = real ? real : format_text("%s", draft->path);
    char *name = format_text("%s.XXXXXX", draft->target);
    const int descriptor = mkstemp(name);
    if (descriptor < 0) {
        free(name);
        return NULL;
    }
    draft->temporary = name;
    fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

bool draft_open(Draft *draft, const char *path, Problem *problem)
{
    *draft = (Draft){.path = path};
    struct stat old;
    if (stat(path, &old) != 0) {
        draft->stream = *path ? open_temporary(draft, usual_mode()) : NULL;
    } else if (!S_ISREG(old.st_mode)) {
        draft->stream = fopen(path, "wb");
    } else if (access(path, W_OK) == 0) {
        draft->stream = open_temporary(draft, old.st_mode & 0777);
    }
    if (!draft->stream) {
        fail_to("write", path, problem);
        draft_discard(draft);
    }
    return draft->stream != NULL;
}

bool draft_commit(Draft *draft, Problem *problem)
{
    bool ok = fflush(draft->stream) == 0 && !ferror(draft->stream);
    if (ok && draft->temporary) {
        ok = fsync(fileno(draft->stream)) == 0 && rename(draft->temporary, draft->target) == 0;
    }
    if (ok) {
        free(draft->temporary);
        draft->temporary = NULL;
    } else {
        fail_to("write", draft->path, problem);
    }
    draft_discard(draft);
    return ok;
}

void draft_discard(Draft *draft)
{
    if (draft->stream) {
        fclose(draft->stream);
    }
    if (draft->temporary) {
        unlink(draft->temporary);
    }
    free(draft->temporary);
    free(draft->target);
    *draft = (Draft){0};
}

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
    char *home = realpath("/proc/self/exe", NULL);
    home = home || !strchr(program, '/') ? home : realpath(program, NULL);
    home = home ? home : format_text("%s/fsm-arena", ARENA_BINDIR);
    drop_last_part(home);

    char *beside = format_text("%s/arena-data", home);
    if (access(beside, F_OK) == 0) {
        add_folder(&folders, beside);
    } else {
        free(beside);
        add_folder(&folders, relocate(ARENA_DATADIR, home));
        add_folder(&folders, relocate(ARENA_PLUGINDIR, home));
    }
    free(home);
    return folders;
}

void folders_free(Folders *folders)
{
    for (size_t i = 0; i < folders->count; i++) {
        free(folders->paths[i]);
    }
    free(folders->paths);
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
