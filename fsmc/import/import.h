/* From a file in another format to a syntax tree. No other file is ever read. */
#ifndef FSMC_IMPORT_IMPORT_H
#define FSMC_IMPORT_IMPORT_H

#include "base/diagnostics.h"
#include "import/options.h"
#include "syntax/tree.h"

/* The one of IMPORT_FORMATS that the path's ending stands for, or NULL. */
const char *import_format_of(const char *path);
/* As path_stem, but "a.drawio.svg" gives "a". */
const char *import_stem(Arena *arena, const char *path);

/* These warn of whatever is not carried over, and return NULL after reporting errors. The tree's
 * spans are places in the file, so checking it as a machine locates the file's remaining faults. */
Tree *import_file(Arena *arena, Diagnostics *diagnostics, const Loader *loader, const char *path,
                  const ImportOptions *options);
Tree *import_bytes(Arena *arena, Diagnostics *diagnostics, const char *path, const char *bytes,
                   size_t length, const ImportOptions *options);

/* The same tree as a .fsm file would give it, for the passes that quote the source. Its spans are
 * in the text that `fsmc import` writes, whose origins are the places in the file. */
Tree *import_as_source(Arena *arena, Diagnostics *diagnostics, const Tree *imported);

#endif
