/* A run as one file that needs no server. */
#ifndef FSMC_VIEW_EXPORT_H
#define FSMC_VIEW_EXPORT_H

#include "draw/draw.h"
#include "view/history.h"
#include "view/json.h"

/* Each takes the history as far as it has been played. What fails in the run goes into the file.
 * Without Graphviz, a page lists the states in place of a diagram, and a warning says so. */
void export_page(Buffer *out, Diagnostics *diagnostics, History *history, const char *name);
/* Trace-event JSON, for Perfetto and chrome://tracing. */
void export_perfetto(Buffer *out, History *history);

/* The viewer's page. It takes over `bundle`; with NULL, the page asks a server for its run. */
void write_page(Buffer *out, json_t *bundle);
/* SVG as a string, which is empty after an error. */
json_t *render_diagram(Diagnostics *diagnostics, const Machine *machine,
                       const DrawOptions *options);

#endif
