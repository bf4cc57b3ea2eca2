/* Reads a map file. Line ends, a byte-order mark, trailing blanks and short rows are dealt with
 * here, so that nothing else sees them. */
#include "world/level.h"

#include "world/terrain.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    Level *level;
    Problem *problem;
    const char *rest; /* the lines not yet read */
    size_t line;
    const char *start, *end; /* this line, without trailing blanks */
    const char *cursor;
} Reader;

bool level_fail(const Level *level, const Word *where, Problem *problem, const char *format, ...)
{
    Problem reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason.text, sizeof reason.text, format, arguments);
    va_end(arguments);
    fail(problem, "%s:%zu:%zu: error: %s", level->name, where->line, where->column, reason.text);
    problem->is_located = true;
    return false;
}

static Word here(const Reader *reader)
{
    return (Word){NULL, reader->line ? reader->line : 1,
                  (size_t)(reader->cursor - reader->start) + 1,
                  (size_t)(reader->cursor - reader->level->source)};
}

static bool fail_here(const Reader *reader, const char *message)
{
    const Word where = here(reader);
    return level_fail(reader->level, &where, reader->problem, "%s", message);
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_mark(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static bool next_line(Reader *reader)
{
    if (*reader->rest == '\0') {
        return false;
    }
    reader->line++;
    reader->start = reader->cursor = reader->rest;
    reader->end = reader->start + strcspn(reader->start, "\r\n");
    reader->rest = reader->end + (reader->end[0] == '\r');
    reader->rest += reader->rest[0] == '\n';
    while (reader->end > reader->start && is_blank(reader->end[-1])) {
        reader->end--;
    }
    return true;
}

/* Skips blanks, and says whether anything but a comment is left on the line. */
static bool has_more(Reader *reader)
{
    while (reader->cursor < reader->end && is_blank(*reader->cursor)) {
        reader->cursor++;
    }
    return reader->cursor < reader->end && strncmp(reader->cursor, "//", 2) != 0;
}

static Word take_word(Reader *reader)
{
    Word word = here(reader);
    const size_t length = strcspn(reader->cursor, " \t\r\n=");
    word.text = copy_text(reader->cursor, length);
    reader->cursor += length;
    return word;
}

static bool take_keyword(Reader *reader, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (strcspn(reader->cursor, " \t\r\n") != length ||
        strncmp(reader->cursor, keyword, length) != 0) {
        return false;
    }
    reader->cursor += length;
    return true;
}

static bool read_setting(Reader *reader, Entity *entity, Word field)
{
    entity->settings = grow(entity->settings, entity->setting_count, sizeof(Setting));
    Setting *setting = &entity->settings[entity->setting_count++];
    *setting = (Setting){.field = field};
    if (field.text[0] == '\0') {
        return fail_here(reader, "expected a field's name before '='");
    }
    reader->cursor++;
    if (!has_more(reader)) {
        return fail_here(reader, "expected a value after '='");
    }
    setting->value = take_word(reader);
    return true;
}

static bool add_mark(Reader *reader, Entity *entity, Word mark)
{
    if (!is_mark(mark.text[0]) || mark.text[1] != '\0') {
        level_fail(reader->level, &mark, reader->problem,
                   "expected a mark (one letter or digit) or FIELD=VALUE, not '%s'", mark.text);
    } else if (entity->mark_count == LEVEL_MAX_ROUTE) {
        level_fail(reader->level, &mark, reader->problem, "a route has at most %d marks",
                   LEVEL_MAX_ROUTE);
    } else {
        entity->marks[entity->mark_count++] = mark;
        return true;
    }
    free(mark.text);
    return false;
}

/* Such a character is often invisible, so any other complaint about the line would be a riddle. */
static bool check_ascii(Reader reader)
{
    for (; has_more(&reader); reader.cursor++) {
        if ((unsigned char)*reader.cursor > '~') {
            return fail_here(&reader, "this character is not ASCII; is it a no-break space?");
        }
    }
    return true;
}

static bool read_entity(Reader *reader)
{
    Level *level = reader->level;
    if (!is_mark(*reader->cursor) && *reader->cursor != '_') {
        return fail_here(reader, "expected a machine's name, 'title' or 'map'");
    }
    if (level->entity_count == LEVEL_MAX_ENTITIES) {
        return fail_here(reader, "too many entities; one line can place many, by repeating a mark");
    }
    level->entities = grow(level->entities, level->entity_count, sizeof(Entity));
    Entity *entity = &level->entities[level->entity_count++];
    *entity = (Entity){.machine = take_word(reader)};
    while (has_more(reader)) {
        const Word word = take_word(reader);
        const bool is_field = has_more(reader) && *reader->cursor == '=';
        if (!(is_field ? read_setting(reader, entity, word) : add_mark(reader, entity, word))) {
            return false;
        }
    }
    return entity->mark_count > 0 || fail_here(reader, "expected a mark that says where it starts");
}

/* Reads up to and including the line `map`. */
static bool read_heading(Reader *reader)
{
    while (next_line(reader)) {
        if (!has_more(reader)) {
            continue;
        }
        if (take_keyword(reader, "map")) {
            reader->level->map_offset = (size_t)(reader->start - reader->level->source);
            return !has_more(reader) || fail_here(reader, "the tiles start on the next line");
        }
        if (take_keyword(reader, "title")) {
            has_more(reader);
            free(reader->level->title);
            reader->level->title =
                copy_text(reader->cursor, (size_t)(reader->end - reader->cursor));
        } else if (!check_ascii(*reader) || !read_entity(reader)) {
            return false;
        }
    }
    return fail_here(reader, "the file ends without a line 'map' and the tiles after it");
}

/* Blank lines around the tiles are not rows. */
static bool measure_tiles(Reader reader)
{
    Level *level = reader.level;
    size_t rows = 0;
    while (next_line(&reader)) {
        const ptrdiff_t width = reader.end - reader.start;
        rows += rows > 0 || width > 0;
        if (width > LEVEL_MAX_SIDE || (width > 0 && rows > LEVEL_MAX_SIDE)) {
            const Word where = here(&reader);
            return level_fail(level, &where, reader.problem, "a map is at most %d tiles each way",
                              LEVEL_MAX_SIDE);
        }
        if (width > 0) {
            level->width = width > level->width ? (int)width : level->width;
            level->height = (int)rows;
        }
    }
    return level->height > 0 || fail_here(&reader, "the map has no tiles");
}

static bool read_row(Reader *reader, int y)
{
    Level *level = reader->level;
    if (y == 0) {
        level->tiles_offset = (size_t)(reader->start - level->source);
    }
    for (int x = 0; reader->cursor < reader->end; x++, reader->cursor++) {
        const char c = *reader->cursor;
        if (is_mark(c)) {
            level->marks = grow(level->marks, level->mark_count, sizeof(Mark));
            level->marks[level->mark_count++] = (Mark){c, tile_centre(x, y)};
        } else if (strchr("#=+*\"", c)) {
            level->tiles[y * level->width + x] = c;
        } else if (c == '\t') {
            return fail_here(reader, "a tab has no certain width; use spaces or dots for floor");
        } else if (c != ' ' && c != '.') {
            return fail_here(reader, "unknown tile; expected one of # = + * \" . or a space, or "
                                     "an ASCII letter or digit as a mark");
        }
    }
    return true;
}

static bool read_tiles(Reader *reader)
{
    Level *level = reader->level;
    const size_t count = (size_t)level->width * (size_t)level->height;
    level->tiles = memset(allocate(count, 1), TILE_FLOOR, count);
    for (int y = 0; y < level->height && next_line(reader);) {
        if ((y > 0 || reader->end > reader->start) && !read_row(reader, y++)) {
            return false;
        }
    }
    return true;
}

static bool find_routes(Level *level, Problem *problem)
{
    const Mark *first['z' + 1] = {0};
    for (size_t i = level->mark_count; i-- > 0;) {
        first[(unsigned char)level->marks[i].name] = &level->marks[i];
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        Entity *entity = &level->entities[i];
        for (size_t j = 0; j < entity->mark_count; j++) {
            const Word *name = &entity->marks[j];
            const Mark *mark = first[(unsigned char)name->text[0]];
            if (!mark) {
                return level_fail(level, name, problem, "no tile is marked '%s'", name->text);
            }
            entity->route[j] = mark->position;
        }
    }
    return true;
}

bool level_read(Level *level, const char *name, const char *bytes, size_t length, Problem *problem)
{
    *level = (Level){.name = copy_text(name, strlen(name)),
                     .source = copy_text(bytes, length),
                     .source_length = length};
    const char *text = level->source;
    Reader reader = {level, problem, text, 0, text, text, text};
    if (strlen(text) != length) {
        return fail_here(&reader, "the file has NUL bytes; if it is UTF-16, save it as UTF-8");
    }
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        reader.rest += 3;
    }
    return read_heading(&reader) && measure_tiles(reader) && read_tiles(&reader) &&
           find_routes(level, problem);
}

static void free_entity(Entity *entity)
{
    free(entity->machine.text);
    for (size_t i = 0; i < entity->mark_count; i++) {
        free(entity->marks[i].text);
    }
    for (size_t i = 0; i < entity->setting_count; i++) {
        free(entity->settings[i].field.text);
        free(entity->settings[i].value.text);
    }
    free(entity->settings);
}

void level_free(Level *level)
{
    for (size_t i = 0; i < level->entity_count; i++) {
        free_entity(&level->entities[i]);
    }
    free(level->entities);
    free(level->marks);
    free(level->tiles);
    free(level->title);
    free(level->source);
    free(level->name);
    *level = (Level){0};
}
