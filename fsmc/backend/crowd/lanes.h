/* Statements and conditions as branch-free SIMD code on 32-bit lanes (see fsmrt_lanes.h).
 *
 * A routine never gives a wrong value. Where a lane cannot hold the right one, or C would have to
 * be called, it wakes the lane: that member's changes are dropped, and it gets the ordinary tick.
 */
#ifndef FSMC_BACKEND_CROWD_LANES_H
#define FSMC_BACKEND_CROWD_LANES_H

#include "tables/tables.h"

typedef enum LaneType { LANE_INTS, LANE_FLOATS, LANE_MASK } LaneType;

typedef enum InstructionKind {
    LANE_ENABLED,  /* the lanes that run the routine; always its first instruction */
    LANE_CONSTANT, /* `bits`, which may differ from state to state */
    LANE_ELAPSED,
    LANE_DT,
    LANE_READ,  /* `column` */
    LANE_CALL,  /* fsmrt_v_`name` of the operands */
    LANE_WRITE, /* in the lanes of operands[0], operands[1] goes to `column` */
    LANE_WAKE,  /* the lanes of both operands[0] and operands[1] */
    LANE_FIRE,  /* in those same lanes a `when` holds, whose step has the number `bits` */
} InstructionKind;

/* Columns are numbered: the fields, what each timer has left, which are running, the stopwatches.
 */
typedef struct Instruction {
    InstructionKind kind;
    LaneType type;
    const char *name;
    size_t operands[3]; /* earlier instructions */
    size_t operand_count;
    size_t column;
    uint32_t bits;
} Instruction;

/* Whether it does anything but give a value to later ones. */
static inline bool has_result(const Instruction *instruction)
{
    const InstructionKind kind = instruction->kind;
    return kind == LANE_WRITE || kind == LANE_WAKE || kind == LANE_FIRE;
}

static inline size_t left_column(const Tables *tables, size_t timer)
{
    return tables->machine->fields.count + timer;
}

static inline size_t running_column(const Tables *tables, size_t timer)
{
    return left_column(tables, tables->runtime.timers) + timer;
}

static inline size_t stopwatch_column(const Tables *tables, size_t stopwatch)
{
    return running_column(tables, tables->runtime.timers) + stopwatch;
}

/* Something that lanes cannot do, in words that follow "it". */
typedef struct Obstacle {
    const char *reason; /* NULL if there is none */
    Span span;
    bool always; /* every tick meets it */
} Obstacle;

typedef struct Routine {
    VECTOR(Instruction) code;
    Obstacle obstacle;
    bool is_harmless; /* it changes nothing in the lanes of other states */
    Span span;
} Routine;

typedef VECTOR(Routine) RoutineList;
typedef VECTOR(const Guard *) GuardList;

/* Each is for the members with these active leaves, and omits what nothing uses. An effect gives a
 * routine for each statement, so that states which have only some in common can share those. A
 * `let` takes the rest of its block with it. */
RoutineList lower_effect(Arena *arena, const Tables *tables, StateList leaves,
                         const Effect *effect);
/* Wakes the lanes where `guard` passes. */
Routine lower_always(Arena *arena, const Tables *tables, StateList leaves, const Guard *guard);
/* Ends by firing in the lanes where `guard` passes and none of `unless` does. */
Routine lower_when(Arena *arena, const Tables *tables, StateList leaves, const Guard *guard,
                   GuardList unless, uint32_t step);
/* Counts a timer down, and wakes the lanes where it would fire. */
Routine lower_timer(Arena *arena, const Tables *tables, size_t timer);
/* The same for a declared `timer`, which just stops if nothing `is_waiting` for it to run out. */
Routine lower_declared_timer(Arena *arena, const Tables *tables, size_t timer, bool is_waiting);
/* Counts up the stopwatch of an active state. */
Routine lower_stopwatch(Arena *arena, const Tables *tables, const State *state);

#endif
