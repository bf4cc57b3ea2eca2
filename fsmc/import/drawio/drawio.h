/* draw.io's files. pages.c unpacks them into pages of cells, and shapes.c and statesmith.c make a
 * diagram of those. A cell's span leads to the nearest place in the file, and says which cell it
 * is, because people do not read this XML, and often cannot. */
#ifndef FSMC_IMPORT_DRAWIO_DRAWIO_H
#define FSMC_IMPORT_DRAWIO_DRAWIO_H

#include "import/diagram/figure.h"

typedef struct DrawioCell DrawioCell;
typedef VECTOR(DrawioCell *) DrawioCellList;

typedef struct DrawioBounds {
    double x; /* on the page */
    double y;
    double width;
    double height;
} DrawioBounds;

/* A shape, an arrow, or if it is neither a layer. */
struct DrawioCell {
    bool is_shape;
    bool is_arrow;
    bool is_hidden;    /* it is in a layer that is not shown */
    const char *label; /* as plain text; an arrow's includes those of the cells on it */
    const char *style;
    Span span;
    DrawioCell *parent; /* NULL at the top; chains of parents are short */
    DrawioCell *source; /* NULL for a loose end */
    DrawioCell *target;
    DrawioCellList children;
    DrawioBounds bounds;
    size_t arrows_in;
    size_t arrows_out;
    Vertex *vertex; /* that it is or belongs to, once it has been read; or NULL */
    bool is_note;
};

typedef struct DrawioPage {
    const char *name;
    Span span;
    DrawioCellList cells;
} DrawioPage;

typedef VECTOR(DrawioPage *) DrawioPageList;

/* Adds each page, or each machine of a file for StateSmith. Reports what keeps it from being read.
 */
void drawio_find(Arena *arena, Diagnostics *diagnostics, const Source *source, FigureList *figures);

/* pages.c */
DrawioPageList drawio_read_pages(Arena *arena, Diagnostics *diagnostics, const Source *source);
/* Whether the style has one of some entries, as in "ellipse|shape=ellipse". */
bool drawio_has_style(const DrawioCell *cell, const char *entries);

/* shapes.c: a page that was drawn freely. */
void drawio_read_page(const Figure *figure, Diagram *diagram);
bool drawio_is_note(const DrawioCell *cell);
/* Whether it is only words, with no outline. */
bool drawio_is_text(const DrawioCell *cell);
/* Warns of an arrow that has a loose end, and returns whether it has. */
bool drawio_check_loose(Diagram *diagram, const DrawioCell *arrow);

/* statesmith.c: adds a figure for each $STATEMACHINE. */
void drawio_find_machines(Arena *arena, DrawioPageList pages, FigureList *figures);

#endif
