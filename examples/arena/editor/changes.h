/* What the editor can do to a level. A change applies to one tile or one agent, though a line of
 * the map may place agents on many tiles: such a tile first gets a mark and lines of its own. */
#ifndef ARENA_EDITOR_CHANGES_H
#define ARENA_EDITOR_CHANGES_H

#include "editor/splices.h"
#include "world/agent.h"
#include "world/terrain.h"

/* One agent of a level: the line that makes it, or NO_ENTITY, and the tile where it starts. */
typedef struct Placement {
    uint32_t entity;
    Spot spot;
} Placement;

typedef enum ChangeKind {
    CHANGE_LAY,      /* `tile` at `spot` */
    CHANGE_PLACE,    /* an agent of the machine `name` at `spot`, and select it */
    CHANGE_WAYPOINT, /* `spot` ends the selected agent's route */
    CHANGE_MOVE,     /* whatever is at `from` to `spot` */
    CHANGE_REMOVE,   /* an agent at `spot`, or else the waypoint or tile there */
    CHANGE_SET,      /* the selected agent's field `name` to `value`; with NULL, to its default */
} ChangeKind;

typedef struct Change {
    ChangeKind kind;
    Spot spot, from;
    Tile tile;
    const char *name, *value;
} Change;

/* Rewrites the level, and keeps the selection on the same agent. After a failure neither is of use,
 * though the level must still be freed. Whether machines and values exist is not checked here. */
bool change_level(Level *level, Placement *selected, Change change, Problem *problem);

/* The mark on a tile, or 0. */
char mark_at(const Level *level, Spot spot);
/* The first line from `entity` on that starts an agent on this tile, or NO_ENTITY. */
uint32_t entity_at(const Level *level, Spot spot, uint32_t entity);

#endif
