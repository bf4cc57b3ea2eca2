/* The part of the world that a pane shows. */
#ifndef ARENA_VIEW_CAMERA_H
#define ARENA_VIEW_CAMERA_H

#include "view/canvas.h"
#include "world/terrain.h"

/* A tile is two columns wide and one row high, which is about square. */
typedef struct Camera {
    Pane pane;
    int left, top; /* the world's column and row at the pane's origin */
} Camera;

/* Centres on a place, as far as the edges of the terrain allow. */
Camera camera_at(Pane pane, const Terrain *terrain, Vec centre);
/* The place that a cell of the pane shows. */
Vec camera_place(const Camera *camera, int column, int row);
int camera_column(const Camera *camera, Vec place);
int camera_row(const Camera *camera, Vec place);

#endif
