/* The editor's keys and screen. */
#include "view/editing.h"

#include <curses.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { LEAP = 8 }; /* tiles, with Shift */

static const Level *level_of(const Editing *editing)
{
    return &editing->editor.preview->level;
}

static int clamp(int value, int most)
{
    const int capped = value < most ? value : most;
    return capped > 0 ? capped : 0;
}

static void put_cursor(Editing *editing, Spot spot)
{
    const Level *level = level_of(editing);
    editing->cursor = (Spot){clamp(spot.x, level->width), clamp(spot.y, level->height)};
}

static void select_here(Editing *editing)
{
    Placement *selected = &editing->editor.now.selected;
    const uint32_t entity = entity_at(level_of(editing), editing->cursor, 0);
    if (entity != NO_ENTITY &&
        (selected->entity == NO_ENTITY || !spot_equals(selected->spot, editing->cursor))) {
        *selected = (Placement){entity, editing->cursor};
    }
}

bool editing_begin(Editing *editing, Vec place, Problem *problem)
{
    if (!editor_enter(&editing->editor, problem)) {
        return false;
    }
    editing->is_moving = false;
    put_cursor(editing, spot_of(place));
    select_here(editing);
    return true;
}

/* `stride` is 1, or the pool's capacity less 1 to go back. */
static void select_next(Editing *editing, uint32_t stride)
{
    const World *world = editing->editor.preview;
    const Agent *old = editor_agent(&editing->editor);
    uint32_t index = old ? old->handle.index : world->pool.capacity - 1;
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        index = (index + stride) % world->pool.capacity;
        const Agent *agent = world_agent_at(world, index);
        if (agent && agent->entity != NO_ENTITY) {
            editing->editor.now.selected = (Placement){agent->entity, spot_of(agent->home)};
            put_cursor(editing, spot_of(agent->home));
            return;
        }
    }
}

static void add_plugins(Words *words, const char *path)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name + strcspn(name, "."), ".so") == 0) {
            words_add(words, name, strcspn(name, "."));
        }
        free(entries[i]);
    }
    if (count >= 0) {
        free(entries);
    }
}

static Words machine_names(const Game *game)
{
    Words words = {0};
    for (const Kind *const *kind = game->world.scene->kinds; *kind; kind++) {
        const char *name = fsmrt_machine_name((*kind)->machine);
        words_add(&words, name, strlen(name));
    }
    for (size_t i = 0; i < game->folders.count; i++) {
        add_plugins(&words, game->folders.paths[i]);
    }
    return words;
}

/* At the cursor. */
static bool change(Editing *editing, Prompt *prompt, Change what)
{
    Problem problem;
    what.spot = editing->cursor;
    return prompt_check(prompt, editor_change(&editing->editor, what, &problem), &problem);
}

static void save(Editing *editing, Prompt *prompt)
{
    Editor *editor = &editing->editor;
    const char *path = prompt->text[0] ? prompt->text : editor->path;
    Problem problem;
    if (editing->question != ASK_TO_OVERWRITE && editor_would_overwrite(editor, path)) {
        editing->question = ASK_TO_OVERWRITE;
        fail(&problem, "'%s' holds something else; Enter again replaces it", path);
        prompt_check(prompt, false, &problem);
    } else if (prompt_check(prompt, editor_save(editor, path, &problem), &problem)) {
        prompt->is_open = false;
        prompt_say(prompt, "saved '%s'", editor->path);
    }
}

static void answer(Editing *editing, Prompt *prompt, int key)
{
    const bool is_machine = editing->question == ASK_MACHINE;
    Words words = is_machine ? machine_names(editing->editor.game) : (Words){0};
    if (!prompt_obey(prompt, key, &words)) {
        editing->question = is_machine ? ASK_MACHINE : ASK_PATH;
    } else if (is_machine) {
        prompt->is_open =
            prompt->text[0] &&
            !change(editing, prompt, (Change){.kind = CHANGE_PLACE, .name = prompt->text});
    } else {
        save(editing, prompt);
    }
    words_free(&words);
}

static bool write_field(void *context, const fsmrt_field *field, fsmrt_value value,
                        const char *text, Problem *problem)
{
    (void)value;
    return editor_change(context, (Change){.kind = CHANGE_SET, .name = field->name, .value = text},
                         problem);
}

static bool move_cursor(Editing *editing, int key)
{
    static const struct {
        int key;
        Spot way;
    } moves[] = {{KEY_LEFT, {-1, 0}},  {KEY_RIGHT, {1, 0}},     {KEY_UP, {0, -1}},
                 {KEY_DOWN, {0, 1}},   {KEY_SLEFT, {-LEAP, 0}}, {KEY_SRIGHT, {LEAP, 0}},
                 {KEY_SR, {0, -LEAP}}, {KEY_SF, {0, LEAP}}};
    const Spot cursor = editing->cursor;
    for (size_t i = 0; i < COUNT(moves); i++) {
        if (key == moves[i].key) {
            put_cursor(editing, (Spot){cursor.x + moves[i].way.x, cursor.y + moves[i].way.y});
            return true;
        }
    }
    MEVENT click;
    const Pane pane = editing->camera.pane;
    if (key == KEY_MOUSE && getmouse(&click) == OK &&
        pane_cell(pane, click.x - pane.left, click.y - pane.top)) {
        put_cursor(editing, spot_of(camera_place(&editing->camera, click.x - pane.left,
                                                 click.y - pane.top)));
    }
    return key == KEY_MOUSE;
}

static void carry(Editing *editing, Prompt *prompt, int key)
{
    if (key == 'm' || key_is_enter(key)) {
        editing->is_moving =
            !change(editing, prompt, (Change){.kind = CHANGE_MOVE, .from = editing->lifted});
    } else if (key == KEY_ESCAPE || key == 'q') {
        editing->is_moving = false;
    }
}

static bool command(Editing *editing, Prompt *prompt, int key)
{
    Editor *editor = &editing->editor;
    Problem problem;
    switch (key) {
    case TILE_WALL:
    case TILE_GLASS:
    case TILE_STATION:
    case TILE_SPAWN:
    case TILE_PLANT:
    case '.':
        change(editing, prompt,
               (Change){.kind = CHANGE_LAY, .tile = key == '.' ? TILE_FLOOR : (Tile)key});
        return true;
    case 'a':
        editing->question = ASK_MACHINE;
        prompt_open(prompt, "machine");
        return true;
    case 'w':
        change(editing, prompt, (Change){.kind = CHANGE_WAYPOINT});
        return true;
    case 'm':
        /* Moving a thing to where it is fails only if there is nothing to move. */
        editing->lifted = editing->cursor;
        editing->is_moving =
            change(editing, prompt, (Change){.kind = CHANGE_MOVE, .from = editing->cursor});
        return true;
    case 'x':
    case KEY_DC:
        change(editing, prompt, (Change){.kind = CHANGE_REMOVE});
        return true;
    case 'u':
        prompt_check(prompt, editor_undo(editor, &problem), &problem);
        put_cursor(editing, editing->cursor);
        return true;
    case 's':
        editing->question = ASK_PATH;
        prompt_open(prompt, "save as (%.150s)", editor->path);
        return true;
    case ' ':
        select_here(editing);
        return true;
    case '\t':
    case KEY_BTAB:
        select_next(editing, key == '\t' ? 1 : editor->preview->pool.capacity - 1);
        return true;
    default:
        return false;
    }
}

bool editing_obey(Editing *editing, Prompt *prompt, int key)
{
    Editor *editor = &editing->editor;
    if (editing->properties.is_open) {
        properties_obey(&editing->properties, prompt, editor_agent(editor), key, write_field,
                        editor);
    } else if (prompt->is_open) {
        answer(editing, prompt, key);
    } else if (move_cursor(editing, key)) {
        if (key == KEY_MOUSE && !editing->is_moving) {
            select_here(editing);
        }
    } else if (editing->is_moving) {
        carry(editing, prompt, key);
    } else if (key_is_enter(key)) {
        select_here(editing);
        properties_open(&editing->properties, prompt, editor_agent(editor));
    } else {
        return command(editing, prompt, key);
    }
    return true;
}

const char *const *editing_keys(const Editing *editing)
{
    static const char *const usual[] = {"e",       "play",   "a",     "agent",  "w", "waypoint",
                                        "#=+*\".", "tiles",  "m",     "move",   "x", "remove",
                                        "tab",     "select", "enter", "fields", "u", "undo",
                                        "s",       "save",   "q",     "quit",   NULL};
    static const char *const moving[] = {"arrows", "carry", "m", "put down", "esc", "cancel", NULL};
    static const char *const fields[] = {"arrows",  "choose", "enter", "change", "x",
                                         "default", "esc",    "back",  NULL};
    if (editing->properties.is_open) {
        return fields;
    }
    return editing->is_moving ? moving : usual;
}

static int print_what_is_here(Pane pane, int column, const Editing *editing)
{
    const Level *level = level_of(editing);
    const Spot here = editing->cursor;
    const uint32_t first = entity_at(level, here, 0);
    for (uint32_t i = first; i != NO_ENTITY; i = entity_at(level, here, i + 1)) {
        column = pane_print(pane, column, 0, WHITE, false, " %s", level->entities[i].machine.text);
    }
    if (first == NO_ENTITY && mark_at(level, here)) {
        column = pane_print(pane, column, 0, WHITE, false, " waypoint");
    }
    return column;
}

static void draw_status(Pane top, const Editing *editing)
{
    const Editor *editor = &editing->editor;
    int column = pane_print(top, 1, 0, WHITE, true, "%s", editor->preview->scene->name);
    column = pane_print(top, column, 0, YELLOW, true, "  editing%s",
                        editor_is_saved(editor) ? "" : ", not saved");
    column = pane_print(top, column, 0, WHITE, false, "  at %d,%d", editing->cursor.x,
                        editing->cursor.y);
    column = print_what_is_here(top, column, editing);
    pane_print(top, column + 2, 0, GREY, false, "%s", editor->path);
}

/* The highlight hides a wall's colour, so the wall gets its character. */
static void highlight(const Editing *editing, Spot spot)
{
    const Camera *camera = &editing->camera;
    const Terrain *terrain = &editing->editor.preview->terrain;
    const Vec corner = {(float)spot.x, (float)spot.y};
    const bool is_wall =
        terrain_contains(terrain, corner) && terrain_tile(terrain, spot.x, spot.y) == TILE_WALL;
    for (int half = 0; half < 2; half++) {
        Cell *cell = pane_cell(camera->pane, camera_column(camera, corner) + half,
                               camera_row(camera, corner));
        if (cell) {
            *cell = (Cell){is_wall ? L'#' : cell->glyph, WHITE, GROUND_CURSOR, false};
        }
    }
}

void editing_draw(Editing *editing, Pane top, Pane picture, Pane panel, bool overlay)
{
    const World *world = editing->editor.preview;
    const Agent *agent = editor_agent(&editing->editor);
    const Entity *line = agent ? &world->level.entities[agent->entity] : NULL;
    const Terrain room = {.width = world->terrain.width + 1, .height = world->terrain.height + 1};
    editing->camera = camera_at(picture, &room, tile_centre(editing->cursor.x, editing->cursor.y));
    draw_status(top, editing);
    draw_world(&editing->camera, world, agent, overlay);
    draw_marks(&editing->camera, world, line);
    if (editing->is_moving) {
        highlight(editing, editing->lifted);
    }
    highlight(editing, editing->cursor);
    if (agent) {
        draw_panel(panel, agent, editing->properties, line);
    }
}
