/* The world and the selected agent, drawn in characters. */
#ifndef ARENA_VIEW_PICTURE_H
#define ARENA_VIEW_PICTURE_H

#include "view/camera.h"
#include "world/world.h"

/* `selected` may be NULL. */
void draw_world(const Camera *camera, const World *world, const Agent *selected, bool overlay);
/* What lies behind the agents, which draw_world begins with. */
void draw_scenery(const Camera *camera, const World *world, bool overlay);
void draw_panel(Pane pane, const Agent *agent);

#endif
