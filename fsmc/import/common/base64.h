/* Editors keep layout and pictures in a document as base64, which is of no use in a comment. */
#ifndef FSMC_IMPORT_COMMON_BASE64_H
#define FSMC_IMPORT_COMMON_BASE64_H

#include "base/arena.h"

/* The text with "…" in place of each long run of base64, on one line or wrapped over many; or an
 * empty text if it holds nothing else. */
const char *base64_elide(Arena *arena, const char *text);

#endif
