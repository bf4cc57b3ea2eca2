/* Labels and tooltips as DOT attributes, safe for any text. */
#ifndef FSMC_DRAW_DOT_TEXT_H
#define FSMC_DRAW_DOT_TEXT_H

#include "draw/layout.h"

#define DOT_PATH_COLOR "#dc2626"

/* label=<...> with a box's title over its lines: centred for a node, at the left for a cluster. */
void dot_box_label(Buffer *out, Arena *arena, const Box *box);
/* The same for a state with ports, which are named by their side's letter and their number. */
void dot_ported_label(Buffer *out, Arena *arena, const Box *box, const Layout *layout,
                      bool sideways);
/* The page's title, if it has one, over the legend, if there is one. */
void dot_page_label(Buffer *out, Arena *arena, const Chart *chart);
/* label=<...> for an arrow or a waypoint. */
void dot_caption_label(Buffer *out, Arena *arena, const Caption *caption);
/* A tooltip as a quoted string. */
void dot_tooltip(Buffer *out, const char *text);

static inline char dot_port_letter(BoxSide side)
{
    return side == SIDE_ABOVE ? 'a' : 'b';
}

#endif
