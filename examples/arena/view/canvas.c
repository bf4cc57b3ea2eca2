/* The canvas, and its colours in curses. */
#include "view/canvas.h"

#include <curses.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static short pair_of(Colour colour, Ground ground)
{
    return (short)(1 + (int)ground * COLOURS + (int)colour);
}

Canvas canvas_make(void)
{
    static const short inks[COLOURS] = {244, 255, 203, 215, 227, 114, 87, 111, 213};
    static const short plain_inks[COLOURS] = {COLOR_WHITE,  COLOR_WHITE,  COLOR_RED,
                                              COLOR_YELLOW, COLOR_YELLOW, COLOR_GREEN,
                                              COLOR_CYAN,   COLOR_BLUE,   COLOR_MAGENTA};
    static const short grounds[GROUNDS] = {
        [GROUND_PLAIN] = 233, [GROUND_FLOOR] = 234, [GROUND_WALL] = 60,     [GROUND_VIEW] = 237,
        [GROUND_WARY] = 58,   [GROUND_ALARM] = 52,  [GROUND_WATER] = 24,    [GROUND_DEEP] = 17,
        [GROUND_ROCK] = 95,   [GROUND_SKY] = 25,    [GROUND_CLOUD] = 110,   [GROUND_SUN] = 220,
        [GROUND_TURF] = 22,   [GROUND_BAR] = 236,   [GROUND_COLLIDER] = 23, [GROUND_CURSOR] = 233};
    static const short plain_ground = COLOR_BLACK;
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && *no_colour) || !has_colors() || start_color() == ERR) {
        return (Canvas){0};
    }
    const bool is_rich = COLORS >= 256 && COLOR_PAIRS > GROUNDS * COLOURS;
    const short *ink = is_rich ? inks : plain_inks;
    const short *paper = is_rich ? grounds : &plain_ground;
    for (int ground = 0; ground < (is_rich ? GROUNDS : 1); ground++) {
        for (int colour = 0; colour < COLOURS; colour++) {
            init_pair(pair_of((Colour)colour, (Ground)ground), ink[colour], paper[ground]);
        }
    }
    return (Canvas){.has_grounds = is_rich};
}

void canvas_clear(Canvas *canvas)
{
    getmaxyx(stdscr, canvas->rows, canvas->columns);
    const size_t count = (size_t)canvas->rows * (size_t)canvas->columns;
    canvas->cells = reallocate(canvas->cells, count, sizeof(Cell));
    for (size_t i = 0; i < count; i++) {
        canvas->cells[i] = (Cell){L' ', WHITE, GROUND_PLAIN, false};
    }
}

void canvas_show(const Canvas *canvas)
{
    const Cell *cell = canvas->cells;
    for (int row = 0; row < canvas->rows; row++) {
        for (int column = 0; column < canvas->columns; column++, cell++) {
            if (cell->glyph != L'\0') { /* the second half of a wide one */
                const Ground ground = canvas->has_grounds ? cell->ground : GROUND_PLAIN;
                const short pair = (short)(COLOR_PAIRS > 0 ? pair_of(cell->colour, ground) : 0);
                cchar_t glyph;
                const attr_t style = (cell->is_bold ? A_BOLD : A_NORMAL) |
                                     (cell->ground == GROUND_CURSOR ? A_REVERSE : A_NORMAL);
                setcchar(&glyph, (wchar_t[]){cell->glyph, L'\0'}, style, pair, NULL);
                mvadd_wch(row, column, &glyph);
            }
        }
    }
    refresh();
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Cell *pane_cell(Pane pane, int column, int row)
{
    const int x = pane.left + column;
    const int y = pane.top + row;
    if (column < 0 || row < 0 || column >= pane.columns || row >= pane.rows || x < 0 || y < 0 ||
        x >= pane.canvas->columns || y >= pane.canvas->rows) {
        return NULL;
    }
    return &pane.canvas->cells[y * pane.canvas->columns + x];
}

void pane_put(Pane pane, int column, int row, wchar_t glyph, Colour colour, bool is_bold)
{
    Cell *cell = pane_cell(pane, column, row);
    if (cell) {
        *cell = (Cell){glyph, colour, cell->ground, is_bold};
    }
}

int pane_print(Pane pane, int column, int row, Colour colour, bool is_bold, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    for (const char *next = text; *next;) {
        wchar_t glyph = L'?';
        const size_t length = mbrtowc(&glyph, next, strlen(next), &(mbstate_t){0});
        next += length <= strlen(next) ? length : 1;
        const bool is_wide = wcwidth(glyph) == 2 && pane_cell(pane, column + 1, row);
        pane_put(pane, column++, row, is_wide || wcwidth(glyph) == 1 ? glyph : L'?', colour,
                 is_bold);
        if (is_wide) {
            pane_put(pane, column++, row, L'\0', colour, is_bold);
        }
    }
    return column;
}
