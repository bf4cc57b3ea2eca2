#include "platform/watch.h"

#include "platform/files.h"
#include "platform/system.h"

#include <errno.h>
#include <unistd.h>

static FileStamp stamp_of(const char *path)
{
    FileStatus status;
    if (strcmp(path, "-") == 0 || !status_of_path(path, &status) ||
        status.kind != FILE_IS_REGULAR) {
        return (FileStamp){0};
    }
    return (FileStamp){status.inode, status.size, status.changed};
}

/* The stamp is taken first, so a write during the reading shows as a change. */
static void remember(const Loader *loader, const char *path)
{
    FileWatch *watch = ((const FileWatch *)loader)->self;
    for (size_t i = 0; i < watch->files.count; i++) {
        if (strcmp(watch->files.items[i].path, path) == 0) {
            return;
        }
    }
    const WatchedFile file = {arena_copy_text(&watch->arena, path, strlen(path)), stamp_of(path)};
    PUSH(&watch->arena, watch->files, file);
}

static int read_watched(const Loader *loader, const char *path, Buffer *bytes)
{
    remember(loader, path);
    return disk_loader.read(&disk_loader, path, bytes);
}

static const char *identify_watched(const Loader *loader, Arena *arena, const char *path)
{
    remember(loader, path);
    return disk_loader.identify(&disk_loader, arena, path);
}

void watch_reset(FileWatch *watch)
{
    watch_free(watch);
    *watch = (FileWatch){.loader = {read_watched, identify_watched}, .self = watch};
}

void watch_free(FileWatch *watch)
{
    arena_free(&watch->arena);
}

bool watch_has_changed(const FileWatch *watch)
{
    for (size_t i = 0; i < watch->files.count; i++) {
        const FileStamp then = watch->files.items[i].stamp;
        const FileStamp now = stamp_of(watch->files.items[i].path);
        if (now.inode != then.inode || now.size != then.size || now.changed != then.changed) {
            return true;
        }
    }
    return false;
}

int watch_read_one(FileWatch *watch, const char *path, size_t limit, Buffer *bytes)
{
    watch_reset(watch);
    remember(&watch->loader, path);
    return file_read(path, limit, bytes);
}

int follower_open(Follower *follower, const char *path)
{
    const int descriptor = open_to_follow(path);
    FileStatus status;
    *follower = (Follower){path, descriptor, 0};
    if (descriptor < 0 || !status_of_descriptor(descriptor, &status)) {
        return errno;
    }
    return status.kind == FILE_IS_FOLDER ? EISDIR : 0;
}

void follower_close(Follower *follower)
{
    if (follower->descriptor >= 0) {
        (void)close(follower->descriptor);
    }
    follower->descriptor = -1;
}

FollowResult follower_read(Follower *follower, Buffer *bytes)
{
    enum { CHUNK = 65536, MOST_CHUNKS = 256 };
    FileStatus status;
    if (!status_of_descriptor(follower->descriptor, &status)) {
        return FOLLOW_ENDED;
    }
    const FileStamp named = stamp_of(follower->path);
    if (named.inode != 0 && (named.inode != status.inode || named.size < follower->offset)) {
        follower_close(follower);
        return follower_open(follower, follower->path) == 0 ? FOLLOW_RESTARTED : FOLLOW_ENDED;
    }
    const bool may_resume = status.kind == FILE_IS_REGULAR || strcmp(follower->path, "-") != 0;
    for (int chunks = 0; chunks < MOST_CHUNKS && is_ready_to_read(follower->descriptor); chunks++) {
        char chunk[CHUNK];
        const ssize_t count = read(follower->descriptor, chunk, sizeof chunk);
        if (count <= 0) {
            const bool goes_on = count == 0 ? may_resume : errno == EAGAIN || errno == EINTR;
            return goes_on ? FOLLOW_OPEN : FOLLOW_ENDED;
        }
        buffer_add_bytes(bytes, chunk, (size_t)count);
        follower->offset += count;
    }
    return FOLLOW_OPEN;
}
