/* Makes every call that a host could make on a slice in one situation, with every combination of
 * the unknowns that the call reads, and hands on where each one leads. */
#ifndef FSMC_VERIFY_EXPLORER_H
#define FSMC_VERIFY_EXPLORER_H

#include "sim/coverage.h"
#include "verify/chooser.h"
#include "verify/situation.h"

typedef VECTOR(fsmrt_time) TickList;

typedef enum MoveKind {
    MOVE_START,
    MOVE_SEND,   /* event */
    MOVE_TICK,   /* length */
    MOVE_TIMERS, /* in a rough slice: some timers fall due, in the middle of a tick */
} MoveKind;

typedef struct Move {
    MoveKind kind;
    const Event *event;
    fsmrt_time length;
} Move;

/* The most that any one call has needed. It is measured only in a rough slice. */
typedef struct Load {
    size_t raised; /* events waiting at once */
    size_t sent;
    size_t repetitions; /* `always` transitions taken and events handled */
    size_t transitions;
} Load;

typedef struct Explorer Explorer;

/* The chooser still holds the decisions that led here. Returning false ends the expansion. */
typedef bool (*Visit)(void *context, const Move *move, const Word *reached);

struct Explorer {
    Instance instance;
    const Slice *slice;
    const Layout *layout;
    Chooser *chooser;
    TickList ticks;

    Coverage *coverage; /* of the original machine */
    size_t covered;     /* how many things it holds */
    Load load;
    uint64_t steps; /* calls made and transitions taken: a measure of time */

    bool polls;         /* some state has `when` or `during` */
    bool stirs_at_rest; /* a call that no transition hears may still change or show something */
    fsmrt_row32 *timer_rows; /* for MOVE_TIMERS: the rows, without those of a poll */
    void (*run_effect)(fsmrt_call *call, unsigned id);
    uint64_t *awaited; /* by Event.index: the last expansion in which an active state had a row */
    uint64_t expansion;
    Value *arguments;
    Word *from;
    Word *reached;
    Load call_load;
    bool overflowed;
};

/* An exact unknown with more than `listed_values` values is sampled. */
Explorer *explorer_new(Arena *arena, const Slice *slice, TickList ticks, uint64_t listed_values);
/* `situation` is copied first. Returns false if `visit` did. */
bool explorer_expand(Explorer *explorer, const Word *situation, Visit visit, void *context);

#endif
