/* The canonical layout for a file that is being edited, and so may have syntax errors. */
#ifndef FSMC_SYNTAX_FORMAT_TOLERANT_H
#define FSMC_SYNTAX_FORMAT_TOLERANT_H

#include "base/source.h"

/* As layout_source, but a line with a syntax error stays as it is, and so does all within the
 * braces that it opens or closes. Returns false, and adds nothing, if the rest cannot be parsed
 * without them. */
bool layout_around_errors(Buffer *out, const Source *source);

#endif
