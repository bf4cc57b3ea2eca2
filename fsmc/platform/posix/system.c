/* Files, on POSIX. */
#include "platform/system.h"

#include "platform/path.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINK_LIMIT = 40, LINK_SIZE = 4096, NANOSECONDS = 1000000000 };

static FileStatus translate(const struct stat *status)
{
    const struct timespec changed = status->st_ctim;
    return (FileStatus){.kind = S_ISREG(status->st_mode)   ? FILE_IS_REGULAR
                                : S_ISDIR(status->st_mode) ? FILE_IS_FOLDER
                                                           : FILE_IS_STREAM,
                        .device = (uint64_t)status->st_dev,
                        .inode = status->st_ino,
                        .size = status->st_size,
                        .changed = ((int64_t)changed.tv_sec * NANOSECONDS) + changed.tv_nsec,
                        .permissions = status->st_mode & 0777U};
}

bool status_of_path(const char *path, FileStatus *status)
{
    struct stat found;
    if (stat(path, &found) != 0) {
        return false;
    }
    *status = translate(&found);
    return true;
}

bool status_of_descriptor(int descriptor, FileStatus *status)
{
    struct stat found;
    if (fstat(descriptor, &found) != 0) {
        return false;
    }
    *status = translate(&found);
    return true;
}

bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

const char *follow_links(Arena *arena, const char *path)
{
    for (int i = 0; i < LINK_LIMIT; i++) {
        char linked[LINK_SIZE];
        ssize_t length = readlink(path, linked, sizeof linked - 1);
        if (length < 0) {
            break;
        }
        linked[length] = '\0';
        path = path_join(arena, path_folder(arena, path), linked);
    }
    return path;
}

const char *real_path(Arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_copy_text(arena, real, strlen(real)) : NULL;
    free(real);
    return copy;
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool rename_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool make_hard_link(const char *path, const char *second)
{
    return link(path, second) == 0;
}

void set_permissions(int descriptor, unsigned permissions)
{
    (void)fchmod(descriptor, (mode_t)permissions);
}

FILE *open_temporary(void)
{
    return tmpfile();
}

int open_to_follow(const char *path)
{
    return strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

bool is_ready_to_read(int descriptor)
{
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    return poll(&input, 1, 0) > 0;
}

void wait_to_read(int descriptor)
{
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    (void)poll(&input, 1, -1);
}

bool get_random_bytes(unsigned char *bytes, size_t count)
{
    FILE *source = fopen("/dev/urandom", "rb");
    const bool has_bytes = source && fread(bytes, count, 1, source) == 1;
    if (source) {
        (void)fclose(source);
    }
    return has_bytes;
}
