/* The one canonical layout of source. */
#ifndef FSMC_SYNTAX_FORMAT_LAYOUT_H
#define FSMC_SYNTAX_FORMAT_LAYOUT_H

#include "base/buffer.h"
#include "base/diagnostics.h"

/* Adds the same tokens and comments to `out`, with only the white space between them changed.
 * Returns false, and adds nothing, after reporting syntax errors. */
bool layout_source(Buffer *out, Diagnostics *diagnostics, const Source *source);

#endif
