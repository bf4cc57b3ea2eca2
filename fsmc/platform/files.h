/* Reading from the file system. */
#ifndef FSMC_PLATFORM_FILES_H
#define FSMC_PLATFORM_FILES_H

#include "base/source.h"

#include <stdio.h>

/* Reads real files, and standard input for "-". */
extern const Loader disk_loader;

/* True for a folder too. */
bool file_exists(const char *path);
bool folder_exists(const char *path);
/* Adds the rest of a stream to `bytes`, stopping soon after they pass `limit`. Returns an errno
 * value or 0. */
int stream_read(FILE *stream, size_t limit, Buffer *bytes);
/* The same for a file, or standard input for "-". */
int file_read(const char *path, size_t limit, Buffer *bytes);

#endif
