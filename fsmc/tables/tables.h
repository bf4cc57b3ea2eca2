/* A machine as the runtime's tables (see fsmrt_tables.h), with the guards and effects that their
 * rows name. The emitter turns these into C, and the simulator evaluates them.
 *
 * Rows are kept at the widest width, so the interpreter runs them as they are; `width` says what
 * would do. A state's number in the tables is its State.index. */
#ifndef FSMC_TABLES_TABLES_H
#define FSMC_TABLES_TABLES_H

#include "base/buffer.h"
#include "model/machine.h"
#include "tables/interpreter.h"

typedef enum OpKind {
    OP_BLOCK,       /* execute `block` */
    OP_START_TIMER, /* start `timer`, for reaction->duration */
    OP_STOP_TIMER,  /* stop `timer` */
    OP_HOLD,        /* one poll of a `for`: `timer`, with the reaction's condition and duration */
    OP_RESET_STOPWATCH, /* zero the stopwatch whose place is `timer` */
    OP_TRACE,           /* tell the host `trace` and `subject`; for an event, the id in hand */
} OpKind;

typedef struct Op {
    OpKind kind;
    const Block *block;
    const Reaction *reaction;
    size_t timer;
    fsmrt_trace trace;
    size_t subject;   /* a public state number, or a Transition.index */
    bool keeps_lines; /* it must be compiled apart from code like it that was written elsewhere */
} Op;

typedef VECTOR(Op) Effect;

/* It fails unless `condition` holds or, for a `when` with `for`, unless `timer` is due. Otherwise
 * it answers as fsmrt_unless_held does, if `held_by` has any states. */
typedef struct Guard {
    const Expr *condition; /* NULL where the timer decides */
    size_t timer;
    StateList held_by;
    Span span;
    const Transition *transition; /* only in tables for scripts, and NULL for a deferral */
} Guard;

/* What a row came from; all but `state` may be NULL. */
typedef struct RowOrigin {
    const State *state;
    const Reaction *reaction;
    const Transition *transition;
    const Event *event;
} RowOrigin;

/* An after, every or for, and the place in an instance that it has while its state is active. */
typedef struct StateTimer {
    const Reaction *reaction;
    size_t timer;
} StateTimer;

typedef VECTOR(StateTimer) StateTimerList;

typedef struct Tables {
    const Machine *machine;
    bool traced;
    bool keeps_lines;       /* these are tables for a debugger */
    unsigned width;         /* the bits that an id needs: 8, 16 or 32 */
    unsigned long features; /* those of FSMRT_HAS_EVERYTHING that it uses */

    /* For the interpreter. A user copies `runtime`, and sets guard, effect and event_size. */
    fsmrt_tables runtime;
    fsmrt_extras extras;

    /* What those point to. */
    VECTOR(fsmrt_state32) states; /* with the closing one */
    VECTOR(fsmrt_row32) rows;     /* with the spare one that regions need */
    VECTOR(fsmrt_place32) places;
    VECTOR(fsmrt_history32) histories;
    VECTOR(uint32_t) delayed;

    VECTOR(RowOrigin) origins; /* one for each row but the spare */
    VECTOR(Guard) guards;      /* by id, so the first is unused; equal ones are shared */
    VECTOR(Effect) effects;    /* likewise */
    size_t plain_effects;      /* ids from 1 to this only call an action that has no arguments */

    StateTimerList *state_timers; /* by State.index, in source order */
    uint32_t longest_duration;    /* that any timer can be started with */
    size_t *event_timers;         /* by Event.index, for an event that is delayed */

    /* A stopwatch is the value of elapsed(). It counts up while its state is active. */
    StateList stopwatches;
    size_t *state_stopwatches; /* by State.index: its place in that list, or NO_STOPWATCH */
} Tables;

#define NO_STOPWATCH SIZE_MAX

/* With `traced`, effects hold an OP_TRACE for each event, transition, entry and exit.
 *
 * A `raise` goes to queue 0, and a `send` to runtime.sent_queue. */
const Tables *tables_build(Arena *arena, const Machine *machine, bool traced);
/* Without `assert` statements, or the stopwatches that only claims read. */
const Tables *tables_build_for_c(Arena *arena, const Machine *machine, bool traced);
/* The same, but a breakpoint can be set on any line of code and stops for that line alone: nothing
 * is shared between lines, and a transition with no effect has an empty scope for one. */
const Tables *tables_build_for_debugger(Arena *arena, const Machine *machine, bool traced);
/* Traced, and with a stopwatch for every state, since a script may ask about any. No guard is
 * shared, so that each one that is tried can be explained. */
const Tables *tables_build_for_scripts(Arena *arena, const Machine *machine);

/* The region that follows a leaf's own among the active ones, or NULL. */
const State *next_region(const Tables *tables, const State *leaf);

/* Effects with the same key compile to the same C. */
void key_add_effect(Buffer *key, const Effect *effect);
/* Whether it only calls an action that has no arguments. */
bool effect_is_plain(const Effect *effect);

static inline size_t region_of(const Tables *tables, const State *state)
{
    return tables->places.items[state->index].region;
}

static inline bool is_leaf(const State *state)
{
    return state->children.count == 0 && !state_is_history(state);
}

static inline bool tables_use(const Tables *tables, unsigned long features)
{
    return (tables->features & features) != 0;
}

#endif
