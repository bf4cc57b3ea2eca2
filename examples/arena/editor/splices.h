/* Rewrites parts of a map's text, and leaves every other byte as its author wrote it: comments,
 * spacing and line ends. Splices are gathered against one reading of the level, must not overlap,
 * and take effect together. */
#ifndef ARENA_EDITOR_SPLICES_H
#define ARENA_EDITOR_SPLICES_H

#include "world/level.h"

/* A tile's column and row. */
typedef struct Spot {
    int x, y;
} Spot;

static inline Spot spot_of(Vec place)
{
    return (Spot){(int)place.x, (int)place.y};
}

static inline bool spot_equals(Spot a, Spot b)
{
    return a.x == b.x && a.y == b.y;
}

typedef struct Splice {
    size_t start, end; /* the bytes that go */
    char *text;
} Splice;

typedef struct Splices {
    Level *level;
    Splice *items;
    size_t count;
} Splices;

/* Each of these takes over its `text`, which must come from malloc. */
void splice_word(Splices *splices, const Word *word, char *text);
void splice_after(Splices *splices, const Word *word, char *text);
void splice_new_line(Splices *splices, char *text);

/* Removes the words from `first` to `last`, and the blanks before them. */
void splice_out_words(Splices *splices, const Word *first, const Word *last);
void splice_out_line(Splices *splices, const Entity *entity);
/* Adds a copy of an entity's line, which starts on another mark. */
void splice_copy_of_line(Splices *splices, const Entity *entity, char mark);
/* Writes a tile or a mark. The spot may lie one beyond the last column or row. */
void splice_tile(Splices *splices, Spot spot, char tile);

/* Replaces the level with a reading of the new text. That ends every pointer into the old one. */
bool splices_apply(Splices *splices, Problem *problem);

/* The last word of an entity's line. */
const Word *last_word_of(const Entity *entity);

#endif
