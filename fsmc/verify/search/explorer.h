/* Generates the successors of a global state. It makes every call that a host could make on the
 * slice, with every combination of the unknowns that the call reads. */
#ifndef FSMC_VERIFY_SEARCH_EXPLORER_H
#define FSMC_VERIFY_SEARCH_EXPLORER_H

#include "sim/coverage.h"
#include "verify/search/chooser.h"
#include "verify/search/memo.h"
#include "verify/search/shortcuts.h"
#include "verify/search/usage.h"
#include "verify/verify.h"

typedef enum HostMoveKind {
    MOVE_START,
    MOVE_SEND, /* event */
    MOVE_TICK, /* length */
    /* Only in an abstract slice: */
    MOVE_TIMERS,    /* time passes and some timers fall due, in the middle of a tick */
    MOVE_POLL,      /* the end of such a tick */
    MOVE_ONE_TIMER, /* a whole tick, just as long as the only timer that is counting */
} HostMoveKind;

typedef struct HostMove {
    HostMoveKind kind;
    const Event *event;
    fsmrt_time length;
    bool inconsistent; /* The real machine may be unable to make it: it needs some query to give
                        * two different answers, or a guess of an abstract slice to be right. */
} HostMove;

typedef struct Explorer Explorer;

typedef struct SuccessorVisitor {
    /* Returning false ends the expansion. */
    bool (*visit)(void *context, const HostMove *move, const Word *reached);
    void *context;
    bool needs_decisions; /* the chooser must still hold those that led there */
} SuccessorVisitor;

struct Explorer {
    Instance instance;
    const Slice *slice;
    const VectorLayout *layout;
    Chooser *chooser;
    TickList ticks;

    Coverage *coverage; /* of the original machine */
    size_t covered;     /* how many things it holds */
    UsageMeter meter;   /* only an abstract slice is measured */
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

    SuccessorVisitor visitor;
    Word *from;
    bool any_call_matters; /* there, even an event that no state hears may have an effect */
    bool moved;            /* the instance is no longer there */
    Word *reached;
    Footprint touched; /* by the runs of this move */
    Word *call_labels; /* of the claims that this run has broken */
    bool overflowed;
    bool in_tick;          /* `from` has LABEL_IN_TICK */
    bool is_unsure;        /* this run has guessed */
    bool awaits_one_timer; /* this run is of MOVE_ONE_TIMER */
};

/* An exact unknown with more than `listed_values` values is sampled. */
Explorer *explorer_new(Arena *arena, const Slice *slice, TickList ticks, uint64_t listed_values);
/* `state` is copied first. Returns false if a visit did. */
bool explorer_expand(Explorer *explorer, const Word *state, SuccessorVisitor visitor);
/* Adds the labels that the layout leaves until a global state is known to be new. A visit may call
 * it.
 */
void explorer_label(Explorer *explorer, Word *state);

static inline bool explorer_is_abstract(const Explorer *explorer)
{
    return explorer->slice->precision == PRECISION_ABSTRACT;
}

/* Private to the explorer: makes its instance call hooks.c. */
void hooks_install(Explorer *explorer);

#endif
