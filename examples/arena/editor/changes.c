/* Each change, as splices of the map's text. */
#include "editor/changes.h"

#include <ctype.h>
#include <string.h>

#define MARKS "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0"

typedef struct Edit {
    Level *level;
    Placement *selected;
    Splices splices;
    Problem *problem;
} Edit;

static bool apply(Edit *edit)
{
    return splices_apply(&edit->splices, edit->problem);
}

char mark_at(const Level *level, Spot spot)
{
    for (size_t i = 0; i < level->mark_count; i++) {
        if (spot_equals(spot_of(level->marks[i].position), spot)) {
            return level->marks[i].name;
        }
    }
    return '\0';
}

uint32_t entity_at(const Level *level, Spot spot, uint32_t entity)
{
    const char mark = mark_at(level, spot);
    for (; entity < level->entity_count; entity++) {
        if (level->entities[entity].marks[0].text[0] == mark) {
            return entity;
        }
    }
    return NO_ENTITY;
}

static char tile_at(const Level *level, Spot spot)
{
    if (spot.x >= level->width || spot.y >= level->height) {
        return TILE_FLOOR;
    }
    return level->tiles[spot.y * level->width + spot.x];
}

static size_t count_tiles(const Level *level, char mark)
{
    size_t count = 0;
    for (size_t i = 0; i < level->mark_count; i++) {
        count += level->marks[i].name == mark;
    }
    return count;
}

static size_t count_uses(const Level *level, char mark)
{
    size_t count = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        for (size_t j = 0; j < level->entities[i].mark_count; j++) {
            count += level->entities[i].marks[j].text[0] == mark;
        }
    }
    return count;
}

/* A mark that no tile has, if possible the letter given; or 0. */
static char spare_mark(Edit *edit, char letter)
{
    const int code = (unsigned char)letter;
    const char wishes[] = {(char)toupper(code), (char)tolower(code)};
    for (size_t i = 0; i < COUNT(wishes); i++) {
        if (wishes[i] && strchr(MARKS, wishes[i]) && count_tiles(edit->level, wishes[i]) == 0) {
            return wishes[i];
        }
    }
    for (const char *mark = MARKS; *mark; mark++) {
        if (count_tiles(edit->level, *mark) == 0) {
            return *mark;
        }
    }
    fail(edit->problem, "every letter and digit marks a tile already");
    return '\0';
}

static bool check_floor(Edit *edit, Spot spot)
{
    return tile_at(edit->level, spot) == TILE_FLOOR ||
           fail(edit->problem, "that needs bare floor; remove what is here first");
}

static bool check_unmarked(Edit *edit, Spot spot)
{
    return !mark_at(edit->level, spot) ||
           fail(edit->problem, "an agent or a waypoint is here; move or remove it first");
}

/* Gives a tile a mark that no other has, and returns it; or 0. */
static char own_mark(Edit *edit, Spot spot, char letter)
{
    const Level *level = edit->level;
    const char old = mark_at(level, spot);
    if (old && count_tiles(level, old) == 1) {
        return old;
    }
    if (!check_floor(edit, spot)) {
        return '\0';
    }
    const char mark = spare_mark(edit, letter);
    if (!mark) {
        return '\0';
    }
    uint32_t copy = (uint32_t)level->entity_count;
    for (uint32_t i = 0; (i = entity_at(level, spot, i)) != NO_ENTITY; i++, copy++) {
        splice_copy_of_line(&edit->splices, &level->entities[i], mark);
        if (edit->selected->entity == i && spot_equals(edit->selected->spot, spot)) {
            edit->selected->entity = copy;
        }
    }
    splice_tile(&edit->splices, spot, mark);
    if (!apply(edit)) {
        return '\0';
    }
    return mark;
}

/* Makes the selected agent the only one of its line. */
static bool single_out(Edit *edit)
{
    const Placement agent = *edit->selected;
    if (agent.entity == NO_ENTITY) {
        return fail(edit->problem, "no agent is selected");
    }
    return own_mark(edit, agent.spot, edit->level->entities[agent.entity].machine.text[0]) != '\0';
}

static const Entity *selected_line(const Edit *edit)
{
    return &edit->level->entities[edit->selected->entity];
}

static bool lay(Edit *edit, Spot spot, Tile tile)
{
    const Level *level = edit->level;
    if (!check_unmarked(edit, spot)) {
        return false;
    }
    if (spot.x == level->width || spot.y == level->height || tile_at(level, spot) != (char)tile) {
        splice_tile(&edit->splices, spot, (char)tile);
    }
    return apply(edit);
}

/* A line that makes plain agents of a machine, and whose mark means nothing else; or NO_ENTITY. */
static uint32_t plain_line(const Level *level, const char *machine)
{
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const Entity *line = &level->entities[i];
        if (strcmp(line->machine.text, machine) == 0 && line->mark_count == 1 &&
            line->setting_count == 0 && count_uses(level, line->marks[0].text[0]) == 1) {
            return i;
        }
    }
    return NO_ENTITY;
}

/* Agents that are alike share a line, since a map has only 62 marks. */
static bool place(Edit *edit, Spot spot, const char *machine)
{
    const Level *level = edit->level;
    if (!*machine || machine[strspn(machine, MARKS "_")] || strcmp(machine, "map") == 0 ||
        strcmp(machine, "title") == 0) {
        return fail(edit->problem, "'%s' is not the name of a machine", machine);
    }
    if (!check_floor(edit, spot)) {
        return false;
    }
    uint32_t line = mark_at(level, spot) ? NO_ENTITY : plain_line(level, machine);
    if (line != NO_ENTITY) {
        splice_tile(&edit->splices, spot, level->entities[line].marks[0].text[0]);
    } else {
        const char mark = own_mark(edit, spot, machine[0]);
        if (!mark) {
            return false;
        }
        line = (uint32_t)level->entity_count;
        splice_new_line(&edit->splices, format_text("%s %c", machine, mark));
    }
    *edit->selected = (Placement){line, spot};
    return apply(edit);
}

static bool add_waypoint(Edit *edit, Spot spot)
{
    if (!single_out(edit)) {
        return false;
    }
    const char mark = own_mark(edit, spot, '\0');
    if (!mark) {
        return false;
    }
    const Entity *line = selected_line(edit);
    splice_after(&edit->splices, &line->marks[line->mark_count - 1], format_text(" %c", mark));
    return apply(edit);
}

static bool move(Edit *edit, Spot from, Spot to)
{
    char thing = mark_at(edit->level, from);
    if (!thing) {
        thing = tile_at(edit->level, from);
    }
    if (thing == TILE_FLOOR) {
        return fail(edit->problem, "there is nothing to move");
    }
    if (spot_equals(from, to)) {
        return true;
    }
    if (!check_unmarked(edit, to) || !check_floor(edit, to)) {
        return false;
    }
    splice_tile(&edit->splices, from, TILE_FLOOR);
    splice_tile(&edit->splices, to, thing);
    if (spot_equals(edit->selected->spot, from)) {
        edit->selected->spot = to;
    }
    return apply(edit);
}

/* Its marks go with it, unless another line has them. */
static bool remove_selected(Edit *edit)
{
    const Level *level = edit->level;
    char marks[LEVEL_MAX_ROUTE + 1] = "";
    for (size_t i = 0; i < selected_line(edit)->mark_count; i++) {
        marks[i] = selected_line(edit)->marks[i].text[0];
    }
    splice_out_line(&edit->splices, selected_line(edit));
    if (!apply(edit)) {
        return false;
    }
    for (size_t i = 0; i < level->mark_count; i++) {
        const Mark *mark = &level->marks[i];
        if (strchr(marks, mark->name) && count_uses(level, mark->name) == 0) {
            splice_tile(&edit->splices, spot_of(mark->position), TILE_FLOOR);
        }
    }
    return apply(edit);
}

static bool remove_agent(Edit *edit, Spot spot)
{
    const Level *level = edit->level;
    Placement *selected = edit->selected;
    const uint32_t first = entity_at(level, spot, 0);
    if (selected->entity == NO_ENTITY || !spot_equals(selected->spot, spot)) {
        *selected = (Placement){first, spot};
    }
    bool ok;
    if (count_tiles(level, mark_at(level, spot)) > 1 &&
        entity_at(level, spot, first + 1) == NO_ENTITY) {
        splice_tile(&edit->splices, spot, TILE_FLOOR);
        ok = apply(edit);
    } else {
        ok = single_out(edit) && remove_selected(edit);
    }
    selected->entity = NO_ENTITY;
    return ok;
}

static void remove_from_routes(Edit *edit, char mark)
{
    for (size_t i = 0; i < edit->level->entity_count; i++) {
        const Entity *line = &edit->level->entities[i];
        for (size_t j = 1; j < line->mark_count; j++) {
            if (line->marks[j].text[0] == mark) {
                splice_out_words(&edit->splices, &line->marks[j], &line->marks[j]);
            }
        }
    }
}

static bool remove_at(Edit *edit, Spot spot)
{
    const Level *level = edit->level;
    const char mark = mark_at(level, spot);
    if (entity_at(level, spot, 0) != NO_ENTITY) {
        return remove_agent(edit, spot);
    }
    if (!mark && tile_at(level, spot) == TILE_FLOOR) {
        return fail(edit->problem, "there is nothing to remove");
    }
    if (count_tiles(level, mark) == 1) {
        remove_from_routes(edit, mark);
    }
    splice_tile(&edit->splices, spot, TILE_FLOOR);
    return apply(edit);
}

static bool set_field(Edit *edit, const char *field, const char *value)
{
    if (value && (!*value || value[strcspn(value, " \t\r\n=/")])) {
        return fail(edit->problem, "a value is one word, such as 2.5 or 250ms");
    }
    if (!single_out(edit)) {
        return false;
    }
    const Entity *line = selected_line(edit);
    bool is_set = false;
    for (size_t i = 0; i < line->setting_count; i++) {
        const Setting *setting = &line->settings[i];
        if (strcmp(setting->field.text, field) != 0) {
            continue;
        }
        is_set = true;
        if (value) {
            splice_word(&edit->splices, &setting->value, format_text("%s", value));
        } else {
            splice_out_words(&edit->splices, &setting->field, &setting->value);
        }
    }
    if (!is_set && !value) {
        return fail(edit->problem, "%s has its default already", field);
    }
    if (!is_set) {
        splice_after(&edit->splices, last_word_of(line), format_text(" %s=%s", field, value));
    }
    return apply(edit);
}

bool change_level(Level *level, Placement *selected, Change change, Problem *problem)
{
    Edit edit = {level, selected, {.level = level}, problem};
    switch (change.kind) {
    case CHANGE_LAY:
        return lay(&edit, change.spot, change.tile);
    case CHANGE_PLACE:
        return place(&edit, change.spot, change.name);
    case CHANGE_WAYPOINT:
        return add_waypoint(&edit, change.spot);
    case CHANGE_MOVE:
        return move(&edit, change.from, change.spot);
    case CHANGE_REMOVE:
        return remove_at(&edit, change.spot);
    case CHANGE_SET:
        return set_field(&edit, change.name, change.value);
    }
    return false;
}
