/* A figure is one of the diagrams in a file, which has been found but not yet read. */
#ifndef FSMC_IMPORT_DIAGRAM_FIGURE_H
#define FSMC_IMPORT_DIAGRAM_FIGURE_H

#include "import/diagram/diagram.h"

/* Each is scanned to learn its kind, which costs more than its few bytes. */
enum { FIGURE_LIMIT = 1000 };

typedef struct Figure Figure;

struct Figure {
    Span head;              /* where a message about all of it points */
    Span span;              /* what there is to read */
    const char *title;      /* or NULL */
    const char *heading;    /* above it in Markdown, or NULL */
    const char *other_kind; /* such as "a sequence diagram"; NULL for a state diagram */
    /* Reports any errors in it. */
    void (*read)(const Figure *figure, Diagram *diagram);
    /* For a text format, the span's bytes with blanks in place of Markdown's own marks. Otherwise
     * whatever the reader needs. */
    const void *content;
};

typedef VECTOR(Figure) FigureList;

#endif
