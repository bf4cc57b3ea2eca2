/* A level as its map file describes it. docs/arena.md gives the format. The reader knows nothing
 * of machines: it keeps names and values as text, with their places for later messages. */
#ifndef ARENA_WORLD_LEVEL_H
#define ARENA_WORLD_LEVEL_H

#include "world/support.h"
#include "world/vec.h"

enum {
    LEVEL_MAX_SIDE = 1024,     /* tiles: keeps a float's position good to a small part of one */
    LEVEL_MAX_ENTITIES = 4096, /* lines, each of which may place many agents */
    LEVEL_MAX_ROUTE = 64,      /* waypoints: a machine counts them in a u8 */
};

typedef struct Word {
    char *text;
    size_t line, column;
    size_t offset; /* in the level's source */
} Word;

typedef struct Setting {
    Word field, value;
} Setting;

/* One line such as `guard A B C patrols=true`. */
typedef struct Entity {
    Word machine;
    Word marks[LEVEL_MAX_ROUTE]; /* an agent starts on every tile with the first */
    Vec route[LEVEL_MAX_ROUTE];  /* where each mark first occurs */
    size_t mark_count;
    Setting *settings;
    size_t setting_count;
} Entity;

typedef struct Mark {
    char name;
    Vec position;
} Mark;

typedef struct Level {
    char *name; /* of the file */
    char *source;
    size_t source_length;
    size_t map_offset, tiles_offset; /* of the line `map`, and of the first row */
    char *title;                     /* or NULL */
    Entity *entities;
    size_t entity_count;
    Mark *marks; /* in reading order */
    size_t mark_count;
    int width, height;
    char *tiles; /* row by row, with floor under the marks */
} Level;

/* Reads any bytes. Free the level whether or not this succeeds. */
bool level_read(Level *level, const char *name, const char *bytes, size_t length, Problem *problem);
void level_free(Level *level);

/* Like `fail`, for a mistake at a place in the level's file. */
bool level_fail(const Level *level, const Word *where, Problem *problem, const char *format, ...)
    FORMAT(4, 5);

#endif
