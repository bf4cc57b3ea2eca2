/* From places in the world to cells of a pane, and back. */
#include "view/camera.h"

#include <fsmrt_math.h>

static int clamp_origin(float centre, int shown, int size)
{
    if (size <= shown) {
        return (size - shown) / 2;
    }
    return (int)fsmrt_clamp_f32(centre - (float)shown / 2, 0, (float)(size - shown));
}

Camera camera_at(Pane pane, const Terrain *terrain, Vec centre)
{
    return (Camera){pane, clamp_origin(centre.x * 2, pane.columns, terrain->width * 2),
                    clamp_origin(centre.y, pane.rows, terrain->height)};
}

Vec camera_place(const Camera *camera, int column, int row)
{
    return (Vec){((float)(camera->left + column) + 0.5F) / 2, (float)(camera->top + row) + 0.5F};
}

int camera_column(const Camera *camera, Vec place)
{
    return (int)floorf(place.x * 2) - camera->left;
}

int camera_row(const Camera *camera, Vec place)
{
    return (int)floorf(place.y) - camera->top;
}
