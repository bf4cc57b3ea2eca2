/* One SIMD program that serves many rows, such as states.
 *
 * Routines of the same shape, from whatever rows, are merged into one group, and the constants in
 * which they differ are looked up by each member's row. */
#ifndef FSMC_BACKEND_CROWD_PROGRAM_H
#define FSMC_BACKEND_CROWD_PROGRAM_H

#include "backend/crowd/lanes.h"
#include "base/map.h"

/* A row is a byte, and one value of it means "off the path". */
enum { CROWD_ROW_LIMIT = 255 };

/* In the order in which they run. */
typedef enum Phase {
    PHASE_PRETESTS, /* of an `always` that reads the time, before that moves on */
    PHASE_TIMERS,
    PHASE_ALWAYS, /* tests, which run again after a step */
    PHASE_HOLDS,
    PHASE_WHEN,    /* tests */
    PHASE_EFFECTS, /* of the step that a `when` takes */
    PHASE_DURING,
    PHASE_RETESTS, /* of `always`, on what `during` has left */
    PHASES
} Phase;

/* What one row does. */
typedef struct RowCode {
    RoutineList phases[PHASES];
} RowCode;

typedef struct Group {
    Routine routine;
    const char *shape;
    const Routine *by_row[CROWD_ROW_LIMIT]; /* with that row's constants; NULL if it has none */
    /* If `needs_mask` is false, all rows run it. Those that should not then take `neutral_bits` as
     * the constant at `neutral_place`, with which it does nothing; place 0 means none is needed. */
    bool needs_mask;
    size_t neutral_place;
    uint32_t neutral_bits;
    /* For a `when`, each row's outcome (see plan.h); NULL if it wakes the members of every row. */
    const uint32_t *outcomes;
} Group;

typedef VECTOR(Group *) GroupList;

typedef struct LaneProgram {
    GroupList phases[PHASES];
    size_t rows;
    size_t instructions;
    size_t budget; /* of instructions */
    Map rows_by_code;
} LaneProgram;

/* The row that runs this code, or NULL if it does not fit. Equal code with an equal `identity`
 * shares a row. */
const size_t *program_add_row(Arena *arena, LaneProgram *program, const RowCode *code,
                              size_t identity);
/* Decides how each group leaves out the rows that do not run it. */
void program_finish(LaneProgram *program);

#endif
