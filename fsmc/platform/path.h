/* File names as text. Nothing here looks at the file system. On Windows "\" is a second separator,
 * and a path may begin with a drive. */
#ifndef FSMC_PLATFORM_PATH_H
#define FSMC_PLATFORM_PATH_H

#include "base/arena.h"

/* "a/b.fsm" gives "b.fsm". */
const char *path_name(const char *path);
/* "a/b.fsm" gives "b". */
char *path_stem(Arena *arena, const char *path);
/* "a/b.fsm" gives "a/", and "b.fsm" gives "". */
char *path_folder(Arena *arena, const char *path);
/* "a/b/c" and "a/b//c" give "a/b". A root, such as "/" or "C:\", is its own parent. */
char *path_parent(Arena *arena, const char *path);
/* 2 for "C:\a" on Windows, and otherwise 0. */
size_t path_drive_length(const char *path);
/* With "/" for each separator, which is how a generated file spells a path on every system. */
char *path_with_slashes(Arena *arena, const char *path);
/* `name` itself if it is absolute or the folder is "". */
char *path_join(Arena *arena, const char *folder, const char *name);

#endif
