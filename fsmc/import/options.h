/* What the user can say about an import. */
#ifndef FSMC_IMPORT_OPTIONS_H
#define FSMC_IMPORT_OPTIONS_H

#include "base/arena.h"

#include <stdbool.h>

#define IMPORT_FORMATS "scxml|plantuml|mermaid|drawio|markdown"

/* Zeroed, these read the one diagram of a file whose ending gives its format. */
typedef struct ImportOptions {
    const char *format;          /* one of IMPORT_FORMATS, or NULL */
    size_t diagram;              /* which of several, from 1; or 0 */
    const char *name;            /* for a machine that is given none; NULL for the file's stem */
    VECTOR(const char *) events; /* further events that the host will send */
    bool sends_as_actions;       /* for each <send> that no transition handles */
    bool leaves_out_c;           /* a diagram's C becomes stand-ins, not bodies */
} ImportOptions;

#endif
