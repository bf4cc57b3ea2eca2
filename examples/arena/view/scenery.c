/* The terrain in characters: indoors, under water, or beneath a sky. */
#include "view/picture.h"

typedef struct Theme {
    Ground open, solid;
} Theme;

static Theme theme_of(const World *world)
{
    if (world->zone_count > 0) {
        return (Theme){GROUND_WATER, GROUND_ROCK};
    }
    return world->scene->is_side_view ? (Theme){GROUND_SKY, GROUND_TURF}
                                      : (Theme){GROUND_FLOOR, GROUND_WALL};
}

static bool is_left_half(Vec place)
{
    return place.x - floorf(place.x) < 0.5F;
}

static Cell plant_cell(const World *world, Vec place, Ground ground)
{
    const int x = (int)place.x;
    const int y = (int)place.y;
    if (ground == GROUND_FLOOR) {
        return (Cell){L'"', GREEN, ground, false};
    }
    if (!is_left_half(place)) {
        return (Cell){L' ', GREEN, ground, false};
    }
    if (ground == GROUND_SKY && terrain_tile(&world->terrain, x, y - 1) != TILE_PLANT) {
        return (Cell){L'*', x % 2 ? PINK : YELLOW, ground, true};
    }
    const bool sways = ((uint64_t)(x + y) + world_time(world) / 600) % 2;
    return (Cell){sways ? L'(' : L')', GREEN, ground, false};
}

static bool is_in_ellipse(Vec place, Vec centre, Vec radii)
{
    const Vec offset = vec_from_to(centre, place);
    return vec_length((Vec){offset.x / radii.x, offset.y / radii.y}) < 1;
}

/* Clouds drift past the sun. */
static Ground sky_at(const World *world, Vec place)
{
    enum { CLOUD_GAP = 23, DRIFT_TIME = 3000 }; /* tiles; milliseconds for one */
    const float drift =
        (float)(world_time(world) % ((uint64_t)CLOUD_GAP * DRIFT_TIME)) / DRIFT_TIME;
    const Vec in_pattern = {fmodf(place.x + CLOUD_GAP - drift, CLOUD_GAP), place.y};
    if (is_in_ellipse(in_pattern, (Vec){13, 2.5F}, (Vec){3.5F, 0.9F}) ||
        is_in_ellipse(in_pattern, (Vec){12.5F, 1.5F}, (Vec){1.7F, 0.9F})) {
        return GROUND_CLOUD;
    }
    return is_in_ellipse(place, (Vec){4, 2.5F}, (Vec){1.6F, 1.5F}) ? GROUND_SUN : GROUND_SKY;
}

static Cell scenery_cell(const World *world, Vec place, bool overlay, bool has_grounds)
{
    const Theme theme = theme_of(world);
    const bool shows_zones = overlay && world->zone_count > 0;
    const Ground open = shows_zones && fsmrt_pool_frozen(&world->pool, world_zone(world, place))
                            ? GROUND_DEEP
                            : theme.open;
    switch (terrain_tile(&world->terrain, (int)place.x, (int)place.y)) {
    case TILE_WALL:
        return (Cell){has_grounds ? L' ' : L'#', GREY, theme.solid, false};
    case TILE_GLASS:
        return (Cell){L':', CYAN, GROUND_BAR, false};
    case TILE_STATION:
        return (Cell){L'+', CYAN, GROUND_TURF, true};
    case TILE_PLANT:
        return plant_cell(world, place, open);
    default: {
        const bool is_border = shows_zones && is_left_half(place) && (int)place.x % ZONE_WIDTH == 0;
        return (Cell){is_border ? L':' : L' ', BLUE,
                      open == GROUND_SKY ? sky_at(world, place) : open, false};
    }
    }
}

void draw_scenery(const Camera *camera, const World *world, bool overlay)
{
    for (int row = 0; row < camera->pane.rows; row++) {
        for (int column = 0; column < camera->pane.columns; column++) {
            const Vec place = camera_place(camera, column, row);
            Cell *cell = pane_cell(camera->pane, column, row);
            if (cell && terrain_contains(&world->terrain, place)) {
                *cell = scenery_cell(world, place, overlay, camera->pane.canvas->has_grounds);
            }
        }
    }
}
