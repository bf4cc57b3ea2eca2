/* File names as the file: URIs of RFC 8089. Nothing here looks at the file system. */
#ifndef FSMC_PLATFORM_URI_H
#define FSMC_PLATFORM_URI_H

#include "base/arena.h"

/* Windows has drive letters, "\" as a second separator, and "//server/share". */
typedef enum PathStyle { PATHS_POSIX, PATHS_WINDOWS } PathStyle;

#if defined(_WIN32)
#define NATIVE_PATHS PATHS_WINDOWS
#else
#define NATIVE_PATHS PATHS_POSIX
#endif

/* "file:///c%3A/a%20b" gives "c:/a b" on Windows. NULL if the URI names no file here. */
char *uri_to_path(Arena *arena, const char *uri, PathStyle style);
/* The path must be absolute. */
char *uri_from_path(Arena *arena, const char *path, PathStyle style);

#endif
