/* The world and the selected agent, drawn in characters. */
#ifndef ARENA_VIEW_PICTURE_H
#define ARENA_VIEW_PICTURE_H

#include "view/camera.h"
#include "view/properties.h"

/* `selected` may be NULL. */
void draw_world(const Camera *camera, const World *world, const Agent *selected, bool overlay);
/* What lies behind the agents, which draw_world begins with. */
void draw_scenery(const Camera *camera, const World *world, bool overlay);
/* For the editor, what the game does not show: spawn points, waypoints, agents that have no body,
 * and the route of one line of the map, which may be NULL. */
void draw_marks(const Camera *camera, const World *world, const Entity *line);
/* With a line of the map, the values that it gives stand in place of the agent's own. */
void draw_panel(Pane pane, const Agent *agent, Properties properties, const Entity *line);

#endif
