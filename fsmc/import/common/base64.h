/* Editors keep layout, pictures and whole pages in a document as base64. */
#ifndef FSMC_IMPORT_COMMON_BASE64_H
#define FSMC_IMPORT_COMMON_BASE64_H

#include "base/buffer.h"

/* The text with "…" in place of each long run of base64, on one line or wrapped over many; or an
 * empty text if it holds nothing else. */
const char *base64_elide(Arena *arena, const char *text);

/* Adds the bytes that the text stands for, passing over whatever is not a digit of base64. */
void base64_decode(Buffer *bytes, const char *text);

#endif
