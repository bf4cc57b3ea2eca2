/* A file is known by its device and inode, so that two spellings of its path are one file. */
#include "platform/files.h"

#include "platform/system.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool folder_exists(const char *path)
{
    FileStatus status;
    return status_of_path(path, &status) && status.kind == FILE_IS_FOLDER;
}

int stream_read(FILE *stream, size_t limit, Buffer *bytes)
{
    char block[16 * 1024];
    size_t size = sizeof block;
    while (size == sizeof block && bytes->length <= limit) {
        size = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            return errno;
        }
        buffer_add_bytes(bytes, block, size);
    }
    return 0;
}

int file_read(const char *path, size_t limit, Buffer *bytes)
{
    if (strcmp(path, "-") == 0) {
        return stream_read(stdin, limit, bytes);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        const int refusal = errno; /* Windows says only that access to a folder is denied */
        return folder_exists(path) ? EISDIR : refusal;
    }
    const int error = stream_read(stream, limit, bytes);
    (void)fclose(stream);
    return error;
}

static int read_from_disk(const Loader *loader, const char *path, Buffer *bytes)
{
    (void)loader;
    return file_read(path, SOURCE_SIZE_LIMIT, bytes);
}

static const char *identify_on_disk(const Loader *loader, Arena *arena, const char *path)
{
    (void)loader;
    FileStatus status;
    if (!status_of_path(path, &status) || status.kind != FILE_IS_REGULAR) {
        return NULL;
    }
    return arena_printf(arena, "%jx:%jx", (uintmax_t)status.device, (uintmax_t)status.inode);
}

const Loader disk_loader = {.read = read_from_disk, .identify = identify_on_disk};
