/* The vector path of a crowd: one SIMD program that does the quiet tick of every state that it
 * covers.
 *
 * A tick is quiet if no timer fires and no transition is taken, so that it only counts time and
 * runs `during` blocks. Routines of the same shape, from whatever states, are merged into one
 * group, and the constants in which they differ are looked up by each member's row. */
#ifndef FSMC_BACKEND_CROWD_PLAN_H
#define FSMC_BACKEND_CROWD_PLAN_H

#include "backend/crowd/lanes.h"
#include "backend/fused/configurations.h"

/* Every member pays for the whole program, so past this many instructions the ordinary tick is as
 * fast. A row is a byte, and one value of it means "off the path". */
enum { CROWD_INSTRUCTION_BUDGET = 1000, CROWD_ROW_LIMIT = 255 };

/* In the order in which they run. */
typedef enum Phase {
    PHASE_TIMERS,
    PHASE_HOLDS,
    PHASE_TESTS, /* of `always` and `when` */
    PHASE_DURING,
    PHASE_RETESTS, /* of `always`, on what `during` has left */
    PHASES
} Phase;

/* The quiet tick of one configuration, as routines. */
typedef struct QuietTick {
    VECTOR(Routine) phases[PHASES];
    Obstacle obstacle;       /* if it is `always` met, the routines are incomplete */
    const State *obstructed; /* the state whose source holds the obstacle */
    size_t weight;
} QuietTick;

QuietTick quiet_tick(Arena *arena, const Tables *tables, StateList leaves);

typedef struct Group {
    Routine routine;
    const char *shape;
    const Routine *by_row[CROWD_ROW_LIMIT]; /* with that row's constants; NULL if it has none */
    /* If `needs_mask` is false, all rows run it. Those that should not then take `neutral_bits` as
     * the constant at `neutral_place`, with which it does nothing; place 0 means none is needed. */
    bool needs_mask;
    size_t neutral_place;
    uint32_t neutral_bits;
} Group;

typedef VECTOR(Group *) GroupList;

typedef struct Crowd {
    GroupList phases[PHASES];
    const Configurations *configurations;
    size_t rows;    /* and the row of a member that is off the path */
    size_t *row_of; /* by configuration */
    /* By State.index, for a leaf. One is `always` met just where the leaf is never on the path. */
    Obstacle *obstacles;
    size_t leaves_on_path;
} Crowd;

const Crowd *plan_crowd(Arena *arena, const Tables *tables);

#endif
