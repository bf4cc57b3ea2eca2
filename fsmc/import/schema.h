/* Which SCXML elements and attributes may stand where. */
#ifndef FSMC_IMPORT_SCHEMA_H
#define FSMC_IMPORT_SCHEMA_H

#include "import/xml.h"

/* Reports an error for each element that is unknown, misplaced or incomplete, and a warning for
 * each attribute or text that means nothing. Later passes rely on a document without errors. */
void schema_check(Arena *arena, Diagnostics *diagnostics, const Element *root);

#endif
