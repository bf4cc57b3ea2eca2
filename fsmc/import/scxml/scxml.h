/* From an SCXML document to a syntax tree. */
#ifndef FSMC_IMPORT_SCXML_SCXML_H
#define FSMC_IMPORT_SCXML_SCXML_H

#include "base/diagnostics.h"
#include "import/options.h"
#include "syntax/tree.h"

/* `diagnostics` starts without errors. Warns of whatever is not carried over, and returns NULL
 * after reporting errors. The tree's spans are places in the XML, so checking it as a machine
 * locates the document's remaining faults. */
Tree *scxml_import(Arena *arena, Diagnostics *diagnostics, const Source *source,
                   const ImportOptions *options);

#endif
