/* Draws a notice. */
#include "view/notice.h"

#include <string.h>

enum { WIDEST = 200 }; /* what pane_print can take */

/* A compiler's excerpt of the source is cut off and not wrapped, so that its carets line up. */
static bool is_excerpt(const char *line)
{
    return line[0] == ' ' && line[strspn(line, " 0123456789")] == '|';
}

/* The bytes of the row that begins here. It ends after a space if it can, and never inside a
 * character of UTF-8. */
static int row_length(const char *text, int width)
{
    int length = (int)strcspn(text, "\n");
    if (length <= width) {
        return length;
    }
    for (length = width; !is_excerpt(text) && length > width / 2; length--) {
        if (text[length - 1] == ' ') {
            return length;
        }
    }
    for (length = width; length > 1 && (text[length] & 0xC0) == 0x80; length--) {
    }
    return length;
}

static const char *next_row(const char *text, int width)
{
    const char *end =
        text + (is_excerpt(text) ? (int)strcspn(text, "\n") : row_length(text, width));
    return end + (*end == '\n');
}

void draw_notice(Pane pane, const char *text, Colour colour)
{
    const int width = pane.columns - 2 < WIDEST ? pane.columns - 2 : WIDEST;
    int rows = 0;
    for (const char *row = text; row && *row && width > 0 && rows < pane.rows / 2; rows++) {
        row = next_row(row, width);
    }
    for (int row = pane.rows - rows; row < pane.rows; row++, text = next_row(text, width)) {
        for (int column = 0; pane_cell(pane, column, row); column++) {
            *pane_cell(pane, column, row) = (Cell){.glyph = L' ', .ground = GROUND_BAR};
        }
        const bool is_first = row == pane.rows - rows;
        pane_print(pane, 1, row, is_first ? colour : WHITE, is_first, "%.*s",
                   row_length(text, width), text);
    }
}
