/* The world and the selected agent, drawn in characters. */
#ifndef ARENA_VIEW_PICTURE_H
#define ARENA_VIEW_PICTURE_H

#include "view/canvas.h"
#include "world/world.h"

/* A tile is two columns wide and one row high, which is about square. */
typedef struct Camera {
    Pane pane;
    int left, top; /* the world's column and row at the pane's origin */
} Camera;

/* Centres on a place, as far as the edges of the terrain allow. */
Camera camera_at(Pane pane, const Terrain *terrain, Vec centre);
/* The place that a cell of the pane shows. */
Vec camera_place(const Camera *camera, int column, int row);

/* `selected` may be NULL. */
void draw_world(const Camera *camera, const World *world, const Agent *selected, bool overlay);
void draw_panel(Pane pane, const Agent *agent);

#endif
