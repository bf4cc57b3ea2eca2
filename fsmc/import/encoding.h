/* From the bytes of an XML file to a Source, whatever encoding the file declares. */
#ifndef FSMC_IMPORT_ENCODING_H
#define FSMC_IMPORT_ENCODING_H

#include "base/diagnostics.h"

/* Returns NULL after reporting why the bytes are not text in their encoding. */
Source *xml_decode(Arena *arena, Diagnostics *diagnostics, const char *path, const char *bytes,
                   size_t length);

#endif
