/* The terrain, the overlay, the effects and the agents, in that order. */
#include "view/picture.h"

#include <fsmrt_math.h>
#include <stdlib.h>
#include <string.h>

enum { WAY_CORNERS = 12, RING_TIME = 450, FLASH_TIME = 140 };

static const float MARGIN = 10; /* tiles: an agent this far out of the picture may reach into it */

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

static int column_of(const Camera *camera, Vec place)
{
    return (int)floorf(place.x * 2) - camera->left;
}

static int row_of(const Camera *camera, Vec place)
{
    return (int)floorf(place.y) - camera->top;
}

static bool is_near_picture(const Camera *camera, Vec place)
{
    const Vec first = camera_place(camera, 0, 0);
    const Vec last = camera_place(camera, camera->pane.columns, camera->pane.rows);
    return place.x > first.x - MARGIN && place.x < last.x + MARGIN && place.y > first.y - MARGIN &&
           place.y < last.y + MARGIN;
}

/* Walls stay as they are. */
static void dot(const Camera *camera, const World *world, Vec place, wchar_t glyph, Colour colour)
{
    if (terrain_is_open(&world->terrain, place)) {
        pane_put(camera->pane, column_of(camera, place), row_of(camera, place), glyph, colour,
                 false);
    }
}

static void dotted_line(const Camera *camera, const World *world, Vec from, Vec to, wchar_t glyph,
                        Colour colour)
{
    const Vec line = vec_from_to(from, to);
    const int steps = (int)fminf(fmaxf(fabsf(line.x), fabsf(line.y)) + 1, LEVEL_MAX_SIDE);
    for (int i = 1; i <= steps; i++) {
        dot(camera, world, vec_advance(from, line, (float)i / (float)steps), glyph, colour);
    }
}

static void ring(const Camera *camera, const World *world, Vec centre, float radius, Colour colour)
{
    const int count = 6 + (int)(radius * 4);
    for (int i = 0; i < count; i++) {
        const Vec way = vec_from_bearing(360 * (float)i / (float)count);
        dot(camera, world, vec_advance(centre, way, radius), L'.', colour);
    }
}

static Ground open_ground(const World *world, Vec place, bool overlay)
{
    if (world->zone_count > 0) {
        const bool frozen = fsmrt_pool_frozen(&world->pool, world_zone(world, place));
        return overlay && frozen ? GROUND_DEEP : GROUND_WATER;
    }
    return world->scene->is_side_view ? GROUND_SKY : GROUND_FLOOR;
}

static Ground solid_ground(const World *world)
{
    if (world->zone_count > 0) {
        return GROUND_ROCK;
    }
    return world->scene->is_side_view ? GROUND_TURF : GROUND_WALL;
}

static Cell terrain_cell(const Camera *camera, const World *world, Vec place, bool overlay)
{
    const Ground open = open_ground(world, place, overlay);
    const bool is_left_half = place.x - floorf(place.x) < 0.5F;
    const bool sways = ((uint64_t)place.y + (uint64_t)place.x + world_time(world) / 600) % 2;
    switch (terrain_tile(&world->terrain, (int)place.x, (int)place.y)) {
    case TILE_WALL:
        return (Cell){camera->pane.canvas->has_grounds ? L' ' : L'#', GREY, solid_ground(world),
                      false};
    case TILE_GLASS:
        return (Cell){L':', CYAN, GROUND_BAR, false};
    case TILE_STATION:
        return (Cell){L'+', CYAN, GROUND_TURF, true};
    case TILE_PLANT:
        if (world->scene->is_side_view) {
            return (Cell){is_left_half ? (sways ? L'(' : L')') : L' ', GREEN, open, false};
        }
        return (Cell){L'"', GREEN, open, false};
    default: {
        const bool is_border =
            world->zone_count > 0 && is_left_half && (int)place.x % ZONE_WIDTH == 0;
        return (Cell){overlay && is_border ? L':' : L' ', BLUE, open, false};
    }
    }
}

static void draw_terrain(const Camera *camera, const World *world, bool overlay)
{
    for (int row = 0; row < camera->pane.rows; row++) {
        for (int column = 0; column < camera->pane.columns; column++) {
            const Vec place = camera_place(camera, column, row);
            Cell *cell = pane_cell(camera->pane, column, row);
            if (cell && terrain_contains(&world->terrain, place)) {
                *cell = terrain_cell(camera, world, place, overlay);
            }
        }
    }
}

static void draw_cone(const Camera *camera, const Agent *agent, Colour colour)
{
    const Ground milder = colour == ORANGE || colour == YELLOW ? GROUND_WARY : GROUND_VIEW;
    const Ground ground = colour == RED ? GROUND_ALARM : milder;
    const int reach = (int)agent->kind->sight + 1;
    const int middle = column_of(camera, agent->position);
    const int level = row_of(camera, agent->position);
    for (int row = level - reach; row <= level + reach; row++) {
        for (int column = middle - 2 * reach; column <= middle + 2 * reach; column++) {
            Cell *cell = pane_cell(camera->pane, column, row);
            const Vec place = camera_place(camera, column, row);
            if (cell && vec_distance(agent->position, place) <= agent->kind->sight &&
                agent_perceives(agent, place, IN_VIEW)) {
                cell->ground = cell->ground == GROUND_ALARM ? GROUND_ALARM : ground;
                if (!camera->pane.canvas->has_grounds && cell->glyph == L' ') {
                    *cell = (Cell){L'\'', colour, ground, false};
                }
            }
        }
    }
}

/* A ray for every fish would hide the fish, so only the selected one and those that meet a wall
 * show theirs. */
static void draw_overlay(const Camera *camera, const Agent *agent, bool is_selected)
{
    const Kind *kind = agent->kind;
    const Colour colour = agent_mood(agent).colour;
    if (agent->hidden || world_is_frozen(agent)) {
        return;
    }
    if (kind->cone > 0) {
        draw_cone(camera, agent, colour);
    }
    const float clear = agent_feel(agent, 0, kind->ray);
    if (clear < kind->ray || (is_selected && kind->ray > 0)) {
        dotted_line(camera, agent->world, agent->position,
                    vec_advance(agent->position, agent->facing, clear), L'-',
                    clear < kind->ray ? RED : WHITE);
    }
    if (is_selected && kind->ray > 0) {
        ring(camera, agent->world, agent->position, kind->sight, WHITE);
    }
    Vec corners[WAY_CORNERS];
    const size_t count = agent_way(agent, corners, WAY_CORNERS);
    for (size_t i = 0; i < count; i++) {
        dotted_line(camera, agent->world, i ? corners[i - 1] : agent->position, corners[i], L'.',
                    kind->shape == SHAPE_NONE ? PINK : colour);
    }
}

static void draw_effect(const Camera *camera, const World *world, const Effect *effect)
{
    const uint64_t age = world_time(world) - effect->time;
    const Vec line = vec_from_to(effect->from, effect->to);
    if (effect->kind == EFFECT_SHOT && age < FLASH_TIME) {
        const wchar_t slanted = line.x * line.y > 0 ? L'\\' : L'/';
        const wchar_t steep = fabsf(line.y) > 2 * fabsf(line.x) ? L'|' : slanted;
        dotted_line(camera, world, effect->from, effect->to,
                    fabsf(line.x) > 2 * fabsf(line.y) ? L'-' : steep, YELLOW);
    } else if (effect->kind == EFFECT_SPARK && age < 2 * FLASH_TIME) {
        ring(camera, world, effect->from, 1, YELLOW);
    } else if (effect->kind <= EFFECT_CALL && age < RING_TIME) {
        ring(camera, world, effect->from, vec_length(line) * (float)age / RING_TIME,
             effect->kind == EFFECT_CALL ? ORANGE : GREY);
    }
}

static char mirrored(char c)
{
    static const char pairs[] = "<>()/\\[]{}";
    const char *found = strchr(pairs, c);
    return found ? pairs[(size_t)(found - pairs) ^ 1U] : c;
}

/* Stands the sprite on its last line, centred. Returns how many lines it has. */
static int draw_sprite(Pane pane, int column, int row, const char *sprite, bool mirror,
                       Colour colour)
{
    int width = 0;
    int height = 0;
    for (const char *line = sprite; *line; line += *line == '\n', height++) {
        const int length = (int)strcspn(line, "\n");
        width = length > width ? length : width;
        line += length;
    }
    int x = 0;
    int y = row - height + 1;
    for (const char *c = sprite; *c; c++) {
        if (*c > ' ') {
            pane_put(pane, column - width / 2 + (mirror ? width - 1 - x : x), y,
                     mirror ? mirrored(*c) : *c, colour, colour != GREY);
        }
        x = *c == '\n' ? 0 : x + 1;
        y += *c == '\n';
    }
    return height;
}

static wchar_t arrow(Vec facing)
{
    static const wchar_t arrows[] = L"\u2192\u2198\u2193\u2199\u2190\u2196\u2191\u2197";
    const long eighth = (lroundf(vec_bearing(facing) / 45) + 8) % 8;
    return MB_CUR_MAX > 1 ? arrows[eighth] : L">\\v/<\\^/"[eighth];
}

static void draw_agent(const Camera *camera, const Agent *agent, bool is_selected)
{
    const Kind *kind = agent->kind;
    const Mood mood = agent_mood(agent);
    if (!kind->sprite || mood.pose == POSE_GONE) {
        return;
    }
    const bool side_view = agent->world->scene->is_side_view;
    const Colour colour = world_is_frozen(agent) ? GREY : mood.colour;
    const int column = column_of(camera, agent->position) - (side_view ? 0 : 1);
    const int row = row_of(camera, agent->position);
    const char *sprite =
        mood.pose == POSE_LOW && kind->low_sprite ? kind->low_sprite : kind->sprite;
    const int height =
        draw_sprite(camera->pane, column, row, sprite, side_view && agent->facing.x < 0, colour);
    if (!side_view && kind->sight > 0) {
        pane_put(camera->pane, column + 1, row,
                 mood.pose == POSE_FALLEN ? L'x' : arrow(agent->facing), colour, true);
    }
    if (mood.says && !world_is_frozen(agent)) {
        pane_print(camera->pane, column + 1 - (int)(strlen(mood.says) + 1) / 2, row - height,
                   colour, false, "%s", mood.says);
    }
    if (is_selected && !side_view) {
        pane_put(camera->pane, column - 1, row, L'[', WHITE, true);
        pane_put(camera->pane, column + 2, row, L']', WHITE, true);
    } else if (is_selected && !mood.says) {
        pane_put(camera->pane, column, row - height, L'v', WHITE, true);
    }
}

static void draw_each(const Camera *camera, const World *world, const Agent *selected,
                      void (*draw)(const Camera *, const Agent *, bool))
{
    for (uint32_t i = world->pool.capacity; i-- > 0;) {
        const Agent *agent = world_agent_at(world, i);
        if (agent && agent != selected && is_near_picture(camera, agent->position)) {
            draw(camera, agent, false);
        }
    }
    if (selected && is_near_picture(camera, selected->position)) {
        draw(camera, selected, true);
    }
}

void draw_world(const Camera *camera, const World *world, const Agent *selected, bool overlay)
{
    draw_terrain(camera, world, overlay);
    if (overlay) {
        draw_each(camera, world, selected, draw_overlay);
    }
    for (uint64_t i = 0; i < world->effect_count && i < RECENT; i++) {
        draw_effect(camera, world, &world->effects[i]);
    }
    draw_each(camera, world, selected, draw_agent);
}
