/* Makes every call that a host could make on a slice in one situation, with every combination of
 * the unknowns that the call reads, and hands on where each one leads. */
#ifndef FSMC_VERIFY_EXPLORER_H
#define FSMC_VERIFY_EXPLORER_H

#include "sim/coverage.h"
#include "verify/chooser.h"
#include "verify/load.h"
#include "verify/memo.h"
#include "verify/shortcuts.h"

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
    bool wavers; /* it needs some query to give two different answers */
} Move;

typedef struct Explorer Explorer;

typedef struct Visitor {
    /* Returning false ends the expansion. */
    bool (*visit)(void *context, const Move *move, const Word *reached);
    void *context;
    bool needs_decisions; /* the chooser must still hold those that led there */
} Visitor;

struct Explorer {
    Instance instance;
    const Slice *slice;
    const Layout *layout;
    Chooser *chooser;
    TickList ticks;

    Coverage *coverage; /* of the original machine */
    size_t covered;     /* how many things it holds */
    Gauge gauge;        /* only a rough slice is measured */
    uint64_t steps;     /* calls made and selections of transitions: a measure of time */

    Shortcuts *shortcuts;
    const Footprints *footprints;
    Memo *memo;
    fsmrt_row32 *timer_rows; /* for MOVE_TIMERS: the rows, without those of a poll */
    unsigned (*run_guard)(const fsmrt_call *call, unsigned id); /* the instance's own */
    void (*run_effect)(fsmrt_call *call, unsigned id);
    uint64_t *awaited; /* by Event.index: the last expansion in which an active state had a row */
    uint64_t expansion;
    Value *arguments;

    Visitor visitor;
    Word *from;
    bool stirs; /* there, a call that no transition hears may still change or show something */
    bool moved; /* the instance is no longer there */
    Word *reached;
    Footprint touched; /* by the runs of this move */
    bool overflowed;
};

/* An exact unknown with more than `listed_values` values is sampled. */
Explorer *explorer_new(Arena *arena, const Slice *slice, TickList ticks, uint64_t listed_values);
/* `situation` is copied first. Returns false if a visit did. */
bool explorer_expand(Explorer *explorer, const Word *situation, Visitor visitor);
/* Adds the marks that the layout leaves until a situation is known to be new. A visit may call it.
 */
void explorer_mark(Explorer *explorer, Word *situation);

static inline bool explorer_is_rough(const Explorer *explorer)
{
    return explorer->slice->fidelity == FIDELITY_ROUGH;
}

#endif
