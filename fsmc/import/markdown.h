/* The diagrams in a Markdown file. */
#ifndef FSMC_IMPORT_MARKDOWN_H
#define FSMC_IMPORT_MARKDOWN_H

#include "import/diagram/figure.h"

/* Adds each fenced block of Mermaid or PlantUML, and any "@startuml" outside those. A figure with
 * no title of its own gets that of the heading above it. */
void markdown_find(Arena *arena, const Source *source, FigureList *figures);

#endif
