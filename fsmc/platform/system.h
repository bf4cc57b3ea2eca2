/* The calls on files that POSIX and Windows make differently, for the rest of this folder. Each
 * that fails sets errno. */
#ifndef FSMC_PLATFORM_SYSTEM_H
#define FSMC_PLATFORM_SYSTEM_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A stream is a device or a pipe. */
typedef enum FileKind { FILE_IS_REGULAR, FILE_IS_FOLDER, FILE_IS_STREAM } FileKind;

typedef struct FileStatus {
    FileKind kind;
    uint64_t device;
    uint64_t inode; /* 0 for a stream on Windows, which has none */
    int64_t size;
    int64_t changed; /* in units that differ from system to system */
    unsigned permissions;
} FileStatus;

static inline bool is_same_file(const FileStatus *a, const FileStatus *b)
{
    return a->device == b->device && a->inode == b->inode && a->inode != 0;
}

/* This follows links. */
bool status_of_path(const char *path, FileStatus *status);
bool status_of_descriptor(int descriptor, FileStatus *status);
bool is_link(const char *path);
/* What the path's last name leads to. On POSIX that need not exist yet. */
const char *follow_links(Arena *arena, const char *path);
/* The one absolute spelling of an existing file's path, or NULL. */
const char *real_path(Arena *arena, const char *path);

bool make_folder(const char *path);
/* It replaces whatever file is at `to`. */
bool rename_over(const char *from, const char *to);
/* Gives a file a second name, if that can be done and undone safely. */
bool make_hard_link(const char *path, const char *second);
/* A file system without permissions ignores this. */
void set_permissions(int descriptor, unsigned permissions);
/* For reading and writing. It is gone once it is closed, however the process ends. */
FILE *open_temporary(void);

/* Opens for reading, without waiting for a writer or getting in its way. Returns a descriptor that
 * no child inherits, or -1. "-" gives a copy of standard input's. */
int open_to_follow(const char *path);
/* Whether a read would return at once, be it with bytes, the end or an error. */
bool is_ready_to_read(int descriptor);
/* For a descriptor whose read has failed with EAGAIN. */
void wait_to_read(int descriptor);

/* Fit for a secret. */
bool get_random_bytes(unsigned char *bytes, size_t count);

#endif
