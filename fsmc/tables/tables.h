/* A machine as the runtime's tables (see fsmrt_tables.h), with the guards and effects that their
 * rows name. The emitter turns these into C, and the simulator evaluates them.
 *
 * Rows are kept at the widest width, so the full32 build runs them as they are; `build` says which
 * smaller one would do. A state's number in the tables is its State.index. */
#ifndef FSMC_TABLES_TABLES_H
#define FSMC_TABLES_TABLES_H

#include "fsmrt_tables.h"
#include "model/machine.h"

typedef enum OpKind {
    OP_BLOCK,       /* execute `block` */
    OP_START_TIMER, /* fsmrt_start_timer on `timer`, for reaction->duration */
    OP_STOP_TIMER,  /* fsmrt_stop_timer on `timer` */
    OP_HOLD,        /* fsmrt_hold on `timer`, with the reaction's condition and duration */
    OP_TRACE,       /* tell the host `trace` and `subject`; for an event, the id in hand */
} OpKind;

typedef struct Op {
    OpKind kind;
    const Block *block;
    const Reaction *reaction;
    size_t timer;
    fsmrt_trace trace;
    size_t subject; /* a public state number, or a Transition.index */
} Op;

typedef VECTOR(Op) Effect;

/* It fails unless `condition` holds or, for a `when` with `for`, unless `timer` is due. Otherwise
 * it answers as fsmrt_unless_held does, if `held_by` has any states. */
typedef struct Guard {
    const Expr *condition; /* NULL where the timer decides */
    size_t timer;
    StateList held_by;
    Span span;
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

typedef enum BuildLevel { BUILD_TINY, BUILD_BASIC, BUILD_FULL } BuildLevel;

typedef struct Build {
    const char *name; /* "basic8" */
    BuildLevel level;
    unsigned width;
} Build;

typedef struct Tables {
    const Machine *machine;
    bool traced;
    Build build;

    /* For the full32 build. A user copies `runtime`, and sets guard, effect and event_size. */
    fsmrt_tables runtime;
    fsmrt_extras extras;

    /* What those point to. */
    VECTOR(fsmrt_state32) states; /* with the closing one */
    VECTOR(fsmrt_row32) rows;     /* with the spare one that only a full build needs */
    VECTOR(fsmrt_place32) places;
    VECTOR(fsmrt_history32) histories;
    VECTOR(uint32_t) delayed;

    VECTOR(RowOrigin) origins; /* one for each row but the spare */
    VECTOR(Guard) guards;      /* by id, so the first is unused; equal ones are shared */
    VECTOR(Effect) effects;    /* likewise */
    size_t plain_effects;      /* ids from 1 to this only call an action that has no arguments */

    StateTimerList *state_timers; /* by State.index, in source order */
    size_t *event_timers;         /* by Event.index, for an event that is delayed */
} Tables;

/* With `traced`, effects hold an OP_TRACE for each event, transition, entry and exit.
 *
 * A `raise` is fsmrt_enqueue on queue 0, and a `send` on runtime.sent_queue. */
const Tables *tables_build(Arena *arena, const Machine *machine, bool traced);

enum { QUEUE_KINDS = 3 }; /* raised, deferred and sent */

/* A call into a stopped instance whose parts are new in the arena, but for the two that the caller
 * gives. `runtime` is the caller's finished copy of Tables.runtime, and must outlast the call. */
fsmrt_call tables_new_call(Arena *arena, const fsmrt_tables *runtime, void *self, uint8_t *status,
                           uint8_t waiting[QUEUE_KINDS]);

/* The rows that the chosen build needs. */
size_t tables_row_count(const Tables *tables);
/* The bytes of the rows at the build's width, without the code of guards and effects. */
size_t tables_bytes(const Tables *tables);

#endif
