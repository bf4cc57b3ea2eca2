/* Rewrites parts of a map's text. */
#include "editor/splices.h"

#include "world/terrain.h"

#include <stdlib.h>
#include <string.h>

/* Keeps the splices in the order of the text, and those at one place in the order given. */
static void add(Splices *splices, size_t start, size_t end, char *text)
{
    splices->items = grow(splices->items, splices->count, sizeof(Splice));
    size_t i = splices->count++;
    for (; i > 0 && splices->items[i - 1].start > start; i--) {
        splices->items[i] = splices->items[i - 1];
    }
    splices->items[i].start = start;
    splices->items[i].end = end;
    splices->items[i].text = text;
}

static size_t word_end(const Word *word)
{
    return word->offset + strlen(word->text);
}

static size_t line_end(const Level *level, size_t offset)
{
    return offset + strcspn(level->source + offset, "\r\n");
}

static size_t next_line(const Level *level, size_t offset)
{
    offset = line_end(level, offset);
    offset += level->source[offset] == '\r';
    return offset + (level->source[offset] == '\n');
}

static size_t before_blanks(const Level *level, size_t offset)
{
    while (offset > 0 && strchr(" \t", level->source[offset - 1])) {
        offset--;
    }
    return offset;
}

/* New lines end as the line `map` does. */
static const char *newline(const Level *level)
{
    const char *end = level->source + line_end(level, level->map_offset);
    if (end[0] != '\r') {
        return "\n";
    }
    return end[1] == '\n' ? "\r\n" : "\r";
}

const Word *last_word_of(const Entity *entity)
{
    const Word *mark = &entity->marks[entity->mark_count - 1];
    const Word *value =
        entity->setting_count ? &entity->settings[entity->setting_count - 1].value : mark;
    return value->offset > mark->offset ? value : mark;
}

void splice_word(Splices *splices, const Word *word, char *text)
{
    add(splices, word->offset, word_end(word), text);
}

void splice_after(Splices *splices, const Word *word, char *text)
{
    add(splices, word_end(word), word_end(word), text);
}

/* It follows the other entities, so that they keep their numbers. */
void splice_new_line(Splices *splices, char *text)
{
    const Level *level = splices->level;
    const size_t count = level->entity_count;
    const size_t offset =
        count ? next_line(level, level->entities[count - 1].machine.offset) : level->map_offset;
    add(splices, offset, offset, format_text("%s%s", text, newline(level)));
    free(text);
}

void splice_out_words(Splices *splices, const Word *first, const Word *last)
{
    add(splices, before_blanks(splices->level, first->offset), word_end(last), copy_text("", 0));
}

void splice_out_line(Splices *splices, const Entity *entity)
{
    const size_t offset = entity->machine.offset;
    add(splices, before_blanks(splices->level, offset), next_line(splices->level, offset),
        copy_text("", 0));
}

void splice_copy_of_line(Splices *splices, const Entity *entity, char mark)
{
    const size_t start = entity->machine.offset;
    char *copy = copy_text(splices->level->source + start, word_end(last_word_of(entity)) - start);
    copy[entity->marks[0].offset - start] = mark;
    splice_new_line(splices, copy);
}

void splice_tile(Splices *splices, Spot spot, char tile)
{
    const Level *level = splices->level;
    size_t row = level->tiles_offset;
    for (int y = 0; y < spot.y && y < level->height - 1; y++) {
        row = next_line(level, row);
    }
    const size_t end = before_blanks(level, line_end(level, row));
    const size_t offset = row + (size_t)spot.x;
    const bool is_new_row = spot.y == level->height;

    /* Floor is a dot beside other dots, and at the end of a row, where a blank would not count. */
    const bool is_dotted = is_new_row || offset + 1 >= end || level->source[offset + 1] == '.' ||
                           (spot.x > 0 && level->source[offset - 1] == '.');
    const int glyph = tile == TILE_FLOOR && is_dotted ? '.' : tile;
    if (is_new_row) {
        const size_t last = line_end(level, row);
        add(splices, last, last, format_text("%s%*c", newline(level), spot.x + 1, glyph));
    } else if (offset >= end) {
        add(splices, end, end, format_text("%*c", (int)(offset - end) + 1, glyph));
    } else {
        add(splices, offset, offset + 1, format_text("%c", glyph));
    }
}

bool splices_apply(Splices *splices, Problem *problem)
{
    Level old = *splices->level;
    char *text = copy_text("", 0);
    size_t done = 0;
    for (size_t i = 0; i <= splices->count; i++) {
        const Splice last = {old.source_length, old.source_length, NULL};
        const Splice next = i < splices->count ? splices->items[i] : last;
        char *longer = format_text("%s%.*s%s", text, (int)(next.start - done), old.source + done,
                                   next.text ? next.text : "");
        free(text);
        free(next.text);
        text = longer;
        done = next.end;
    }
    const bool ok = level_read(splices->level, old.name, text, strlen(text), problem);
    level_free(&old);
    free(text);
    free(splices->items);
    *splices = (Splices){.level = splices->level};
    return ok;
}
