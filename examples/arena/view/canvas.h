/* A screenful of characters to draw on. Whatever falls outside it is dropped, so no drawing code
 * needs to know how small the terminal is. */
#ifndef ARENA_VIEW_CANVAS_H
#define ARENA_VIEW_CANVAS_H

#include "world/kind.h"
#include "world/support.h"

#include <wchar.h>

typedef enum Ground {
    GROUND_PLAIN,
    GROUND_FLOOR,
    GROUND_WALL,
    GROUND_VIEW,  /* in a calm agent's cone */
    GROUND_WARY,  /* in a suspicious one's */
    GROUND_ALARM, /* in a fighting one's */
    GROUND_WATER,
    GROUND_DEEP, /* a frozen zone */
    GROUND_ROCK,
    GROUND_SKY,
    GROUND_CLOUD,
    GROUND_SUN,
    GROUND_TURF,
    GROUND_COLLIDER,
    GROUND_BAR,
    GROUND_CURSOR, /* reverse video, which every terminal has */
    GROUNDS
} Ground;

typedef struct Cell {
    wchar_t glyph;
    Colour colour;
    Ground ground;
    bool is_bold;
} Cell;

typedef struct Canvas {
    int columns, rows;
    Cell *cells;
    bool has_grounds; /* the terminal can show them; if not, drawing must use glyphs */
} Canvas;

/* A rectangle of a canvas, with its own origin. */
typedef struct Pane {
    Canvas *canvas;
    int left, top, columns, rows;
} Pane;

/* After curses has started. */
Canvas canvas_make(void);
/* Blanks the canvas, at the terminal's present size. */
void canvas_clear(Canvas *canvas);
void canvas_show(const Canvas *canvas);
void canvas_free(Canvas *canvas);

/* NULL outside the pane. */
Cell *pane_cell(Pane pane, int column, int row);
/* Both keep the ground. Printing returns the next column, and shows the unprintable as '?'. */
void pane_put(Pane pane, int column, int row, wchar_t glyph, Colour colour, bool is_bold);
int pane_print(Pane pane, int column, int row, Colour colour, bool is_bold, const char *format, ...)
    FORMAT(6, 7);

#endif
