/* Mermaid's state diagrams, of either version. */
#ifndef FSMC_IMPORT_MERMAID_MERMAID_H
#define FSMC_IMPORT_MERMAID_MERMAID_H

#include "import/diagram/outline.h"

/* Adds the one diagram that is the span, whose bytes are `text`. */
void mermaid_find(Arena *arena, Span span, const char *text, FigureList *figures);

/* From scanner.l, for the grammar. Each scan must be finished. */
void *mermaid_scan_start(OutlineScan *scan, const char *input);
int mermaid_scan(void *scanner);
void mermaid_scan_finish(void *scanner);

/* From mermaid.c, for the grammar. Warns if Mermaid would cut the label short. */
void mermaid_check_label(DiagramOutline *outline, Span label);
/* What follows "class": some states, and their class. */
void mermaid_set_class(DiagramOutline *outline, Span text);

#endif
