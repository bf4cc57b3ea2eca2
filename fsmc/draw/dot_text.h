/* Labels and tooltips as DOT attributes, safe for any text. */
#ifndef FSMC_DRAW_DOT_TEXT_H
#define FSMC_DRAW_DOT_TEXT_H

#include "draw/chart.h"

#define DOT_PATH_COLOR "#dc2626"

/* label=<...> with a box's title over its lines: centred for a node, at the left for a cluster. */
void dot_box_label(Buffer *out, Arena *arena, const Box *box);
/* label=<...> for an arrow or a waypoint. */
void dot_caption_label(Buffer *out, Arena *arena, const Caption *caption);
/* A quoted string for a tooltip: the heading, then the doc comment if there is one. */
void dot_tooltip(Buffer *out, Arena *arena, const char *heading, const char *doc);

#endif
