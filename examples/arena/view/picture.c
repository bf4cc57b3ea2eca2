/* The terrain, the overlay, the effects, speech and the agents, in that order. */
#include "view/picture.h"

#include <stdlib.h>
#include <string.h>

enum { WAY_CORNERS = 12 };
enum { RING_TIME = 450, SPARK_TIME = 280, FLASH_TIME = 140 }; /* milliseconds */

static const float MARGIN = 10; /* tiles: an agent this far out of the picture may reach into it */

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
        pane_put(camera->pane, camera_column(camera, place), camera_row(camera, place), glyph,
                 colour, false);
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

static void draw_cone(const Camera *camera, const Agent *agent, Colour colour)
{
    const Ground milder = colour == ORANGE || colour == YELLOW ? GROUND_WARY : GROUND_VIEW;
    const Ground ground = colour == RED ? GROUND_ALARM : milder;
    const int reach = (int)agent->kind->sight + 1;
    const int middle = camera_column(camera, agent->position);
    const int level = camera_row(camera, agent->position);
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

/* Shades the cells that the circle covers. */
static void draw_collider(const Camera *camera, const Agent *agent, bool is_selected)
{
    (void)is_selected;
    const float radius = fminf(agent->kind->radius, MAX_RADIUS);
    const int middle = camera_column(camera, agent->position);
    const int level = camera_row(camera, agent->position);
    /* Seen from above, a figure takes its own column and the one to the left. */
    const float shift = agent->world->scene->is_side_view ? 0 : 0.5F;
    if (radius <= 0 || agent->hidden || world_is_frozen(agent)) {
        return;
    }
    for (int dy = -MAX_RADIUS; dy <= MAX_RADIUS; dy++) {
        for (int dx = -2 * MAX_RADIUS; dx <= 2 * MAX_RADIUS; dx++) {
            Cell *cell = pane_cell(camera->pane, middle + dx, level + dy);
            const Vec place = camera_place(camera, middle + dx, level + dy);
            const Vec offset = {((float)dx + shift) / 2, (float)dy};
            if (!cell || !terrain_is_open(&agent->world->terrain, place) ||
                vec_length(offset) > radius) {
                continue;
            }
            cell->ground = GROUND_COLLIDER;
            if (!camera->pane.canvas->has_grounds) {
                *cell = (Cell){L':', CYAN, GROUND_COLLIDER, false};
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
    } else if (effect->kind == EFFECT_SPARK && age < SPARK_TIME) {
        ring(camera, world, effect->from, 1, YELLOW);
    } else if (effect->kind <= EFFECT_CALL && age < RING_TIME) {
        ring(camera, world, effect->from, vec_length(line) * (float)age / RING_TIME,
             effect->kind == EFFECT_CALL ? ORANGE : GREY);
    }
}

static wchar_t mirrored(char c)
{
    static const char pairs[] = "<>()/\\[]{}";
    const char *found = strchr(pairs, c);
    return found ? pairs[(size_t)(found - pairs) ^ 1U] : c;
}

/* Where an agent's sprite goes: it stands on its last line, centred. */
typedef struct Figure {
    const char *sprite; /* NULL if there is nothing to draw */
    int column, row;    /* of its feet */
    int width, height;
    Colour colour;
} Figure;

static Figure figure_of(const Camera *camera, const Agent *agent)
{
    const Kind *kind = agent->kind;
    const Mood mood = agent_mood(agent);
    if (!kind->sprite || mood.pose == POSE_GONE) {
        return (Figure){0};
    }
    /* Seen from above, it leaves a column for the arrow that shows where it faces. */
    const int shift = agent->world->scene->is_side_view ? 0 : 1;
    Figure figure = {.sprite = mood.pose == POSE_LOW && kind->low_sprite ? kind->low_sprite
                                                                         : kind->sprite,
                     .column = camera_column(camera, agent->position) - shift,
                     .row = camera_row(camera, agent->position),
                     .colour = world_is_frozen(agent) ? GREY : mood.colour};
    for (const char *line = figure.sprite; *line; line += *line == '\n', figure.height++) {
        const int length = (int)strcspn(line, "\n");
        figure.width = length > figure.width ? length : figure.width;
        line += length;
    }
    return figure;
}

static void draw_sprite(Pane pane, Figure figure, bool mirror)
{
    const int left = figure.column - figure.width / 2;
    int x = 0;
    int y = figure.row - figure.height + 1;
    for (const char *c = figure.sprite; *c; c++) {
        if (*c > ' ') {
            pane_put(pane, left + (mirror ? figure.width - 1 - x : x), y,
                     mirror ? mirrored(*c) : *c, figure.colour, figure.colour != GREY);
        }
        x = *c == '\n' ? 0 : x + 1;
        y += *c == '\n';
    }
}

static wchar_t arrow(Vec facing)
{
    static const wchar_t arrows[] = L"\u2192\u2198\u2193\u2199\u2190\u2196\u2191\u2197";
    const long eighth = (lroundf(vec_bearing(facing) / 45) + 8) % 8;
    return MB_CUR_MAX > 1 ? arrows[eighth] : L">\\v/<\\^/"[eighth];
}

static void draw_speech(const Camera *camera, const Agent *agent, bool is_selected)
{
    const Figure figure = figure_of(camera, agent);
    const char *says = world_is_frozen(agent) ? NULL : agent_mood(agent).says;
    const int row = figure.row - figure.height;
    if (figure.sprite && says) {
        pane_print(camera->pane, figure.column + 1 - (int)(strlen(says) + 1) / 2, row,
                   figure.colour, false, "%s", says);
    } else if (figure.sprite && is_selected && agent->world->scene->is_side_view) {
        pane_put(camera->pane, figure.column, row, L'v', WHITE, true);
    }
}

static void draw_agent(const Camera *camera, const Agent *agent, bool is_selected)
{
    const Figure figure = figure_of(camera, agent);
    const bool side_view = agent->world->scene->is_side_view;
    if (!figure.sprite) {
        return;
    }
    /* A sprite that is more than a letter is drawn in profile, in any scene. */
    const bool is_letter = !side_view && figure.width == 1;
    const int left = figure.column - figure.width / 2;
    draw_sprite(camera->pane, figure, !is_letter && agent->facing.x < 0);
    if (is_letter && agent->kind->sight > 0) {
        pane_put(camera->pane, figure.column + 1, figure.row,
                 agent_mood(agent).pose == POSE_FALLEN ? L'x' : arrow(agent->facing), figure.colour,
                 true);
    }
    if (!side_view && is_selected) {
        pane_put(camera->pane, left - 1, figure.row, L'[', WHITE, true);
        pane_put(camera->pane, left + figure.width + is_letter, figure.row, L']', WHITE, true);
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
    draw_scenery(camera, world, overlay);
    if (overlay) {
        draw_each(camera, world, selected, draw_overlay);
        draw_each(camera, world, selected, draw_collider);
    }
    for (uint64_t i = 0; i < world->effect_count && i < RECENT; i++) {
        draw_effect(camera, world, &world->effects[i]);
    }
    draw_each(camera, world, selected, draw_speech);
    draw_each(camera, world, selected, draw_agent);
}

/* On the left half of a tile, if no sprite is there. */
static void label(const Camera *camera, Vec place, wchar_t glyph, Colour colour)
{
    const int column = camera_column(camera, place) - 1;
    const Cell *cell = pane_cell(camera->pane, column, camera_row(camera, place));
    if (cell && !cell->is_bold) {
        pane_put(camera->pane, column, camera_row(camera, place), glyph, colour, true);
    }
}

void draw_marks(const Camera *camera, const World *world, const Entity *line)
{
    for (size_t i = 0; i < world->terrain.spawn_point_count; i++) {
        label(camera, world->terrain.spawn_points[i], L'*', YELLOW);
    }
    for (size_t i = 0; line && line->mark_count > 1 && i < line->mark_count; i++) {
        const Vec leg = vec_from_to(line->route[i], line->route[(i + 1) % line->mark_count]);
        const int steps = (int)fmaxf(fabsf(leg.x), fabsf(leg.y));
        for (int step = 1; step < steps; step++) {
            const Vec place = vec_advance(line->route[i], leg, (float)step / (float)steps);
            const Cell *cell =
                pane_cell(camera->pane, camera_column(camera, place), camera_row(camera, place));
            if (cell && !cell->is_bold) {
                dot(camera, world, place, L'.', PINK);
            }
        }
        label(camera, line->route[i], line->marks[i].text[0], PINK);
    }
    for (size_t i = 0; i < world->level.mark_count; i++) {
        label(camera, world->level.marks[i].position, world->level.marks[i].name, GREY);
    }
}
