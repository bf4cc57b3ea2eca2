/* PlantUML's state diagrams. Its preprocessor is not run, so no other file is ever read. */
#ifndef FSMC_IMPORT_PLANTUML_PLANTUML_H
#define FSMC_IMPORT_PLANTUML_PLANTUML_H

#include "import/diagram/outline.h"

/* Adds each diagram in the span, whose bytes are `text`; with no "@start" line, it is all one. */
void plantuml_find(Arena *arena, Span span, const char *text, FigureList *figures);

/* From scanner.l, for the grammar. Each scan must be finished. */
void *plantuml_scan_start(OutlineScan *scan, const char *input);
int plantuml_scan(void *scanner);
void plantuml_scan_finish(void *scanner);

/* From plantuml.c, for the grammar: a line that begins with '!', and a block comment. */
void plantuml_directive(DiagramOutline *outline, Span line);
void plantuml_block_comment(DiagramOutline *outline, Span comment);

#endif
