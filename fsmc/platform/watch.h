/* Files that change while they are in use. Nothing here waits. */
#ifndef FSMC_PLATFORM_WATCH_H
#define FSMC_PLATFORM_WATCH_H

#include "base/source.h"

/* It differs once a file has been written or replaced. Zeroed for all but a regular file. */
typedef struct FileStamp {
    uint64_t inode;
    int64_t size;
    int64_t changed; /* nanoseconds */
} FileStamp;

typedef struct WatchedFile {
    const char *path;
    FileStamp stamp;
} WatchedFile;

/* Reads as disk_loader does, and remembers each file that it was asked for, found or not. */
typedef struct FileWatch {
    Loader loader;
    struct FileWatch *self; /* a Loader is const to its functions */
    Arena arena;
    VECTOR(WatchedFile) files;
} FileWatch;

/* Begins with no files. The watch must be zeroed the first time, and must not be moved. */
void watch_reset(FileWatch *watch);
void watch_free(FileWatch *watch);
bool watch_has_changed(const FileWatch *watch);
/* Resets the watch to this one file, and reads it as file_read does. */
int watch_read_one(FileWatch *watch, const char *path, size_t limit, Buffer *bytes);

/* A growing file, a pipe or a device. */
typedef struct Follower {
    const char *path;
    int descriptor;
    int64_t offset;
} Follower;

typedef enum FollowResult {
    FOLLOW_OPEN,      /* more may come */
    FOLLOW_RESTARTED, /* the file was cut short or replaced, and will be read from its start */
    FOLLOW_ENDED,
} FollowResult;

/* "-" is standard input. Returns an errno value or 0. */
int follower_open(Follower *follower, const char *path);
void follower_close(Follower *follower);
/* Adds some or all of the bytes that have come. A named pipe never ends, since it may be opened
 * again. */
FollowResult follower_read(Follower *follower, Buffer *bytes);

#endif
