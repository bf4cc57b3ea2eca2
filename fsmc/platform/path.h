/* File names as text. Nothing here looks at the file system. */
#ifndef FSMC_PLATFORM_PATH_H
#define FSMC_PLATFORM_PATH_H

#include "base/arena.h"

/* "a/b.fsm" gives "b.fsm". */
const char *path_name(const char *path);
/* "a/b.fsm" gives "b". */
char *path_stem(Arena *arena, const char *path);
/* "a/b.fsm" gives "a/", and "b.fsm" gives "". */
char *path_folder(Arena *arena, const char *path);
/* `name` itself if it is absolute or the folder is "". */
char *path_join(Arena *arena, const char *folder, const char *name);

#endif
