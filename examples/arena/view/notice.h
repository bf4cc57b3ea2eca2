/* Lines of text over the foot of the picture: what --watch has reloaded, or why it could not. */
#ifndef ARENA_VIEW_NOTICE_H
#define ARENA_VIEW_NOTICE_H

#include "view/canvas.h"

/* Takes at most half the pane, and wraps long lines. `text` may be NULL. */
void draw_notice(Pane pane, const char *text, Colour colour);

#endif
