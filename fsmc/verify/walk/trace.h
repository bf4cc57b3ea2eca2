/* A trace is what a host does to a whole machine, as data that can be run and edited: the form in
 * which the random walks and Z3 give their counterexamples. */
#ifndef FSMC_VERIFY_WALK_TRACE_H
#define FSMC_VERIFY_WALK_TRACE_H

#include "verify/reduce/slice.h"
#include "verify/verify.h"

/* A long tick with a short `every` could go on for minutes, and nothing could interrupt it. */
enum { MOST_STEP_WORK = 500000 };

typedef enum TraceStepKind {
    TRACE_SET_INPUT,  /* field = value */
    TRACE_SET_ANSWER, /* function() = value */
    TRACE_START,
    TRACE_SEND, /* event(arguments) */
    TRACE_TICK, /* `times` ticks of value.integer */
} TraceStepKind;

/* A result of random(). */
typedef struct TraceDraw {
    Span site;
    const Type *type;
    Value value;
} TraceDraw;

typedef VECTOR(TraceDraw) TraceDrawList;

typedef struct TraceStep {
    TraceStepKind kind;
    const Field *field;
    const Function *function;
    const Event *event;
    Value value;
    Value *arguments;
    uint32_t times; /* 1 for all but a tick */
    /* If not 0, an answer waits until the next call asks for it this many times. It then changes if
     * an action has begun since the ask before, and `action` says how many have. */
    uint32_t ask;
    uint32_t action;
    /* Each random() takes the first unused one from its site, and without one its low bound. */
    TraceDrawList draws;
} TraceStep;

typedef VECTOR(TraceStep) Trace;

/* How often a function has been asked in this call, and how many actions had begun at the last. */
typedef struct AskTally {
    uint32_t asks;
    uint32_t actions;
} AskTally;

typedef struct TraceRunner TraceRunner;

/* Runs traces on the simulator's instance, and watches some claims. Its owner may embed it first.
 */
struct TraceRunner {
    Instance instance;
    const Slice *slice; /* the whole machine, whose assertions are those of the claims */
    Arena memory;       /* for all that lasts until the next reset */
    Value *answers;     /* by Function.index */

    ClaimList claims; /* of safety, with the assertions first */
    bool *is_watched; /* by claim */
    bool *is_broken;
    bool has_broken; /* one that is watched */
    bool has_started;
    bool has_overflowed;
    bool is_spoilt; /* a step was cut short by force, so nothing counts until the next reset */

    /* If set, gives the result of each random() in place of the step's draws. */
    Value (*invent_draw)(TraceRunner *runner, const Type *type, Interval ordinals);
    TraceDrawList offered;
    bool *is_drawn;       /* by offered draw */
    size_t first_undrawn; /* none before this is left */
    TraceDrawList drawn;

    Trace waiting;     /* answers for the next call, or the one in hand */
    Trace changed;     /* those that the last call had */
    AskTally *tallies; /* by Function.index; kept only while answers wait */
    uint32_t actions;  /* that this call has begun */

    Coverage *coverage; /* or NULL */
    size_t newly_covered;
    uint64_t step_work;  /* that one step may take before it is cut short */
    uint64_t work_limit; /* for the step in hand */
    uint64_t work; /* steps, transitions, and regions of each call so far: a measure of time */
};

void runner_init(TraceRunner *runner, Arena *arena, const Machine *machine, ClaimList claims);
/* Puts the machine back to before its start, with no claim broken. */
void runner_reset(TraceRunner *runner);
void runner_free(TraceRunner *runner);

/* Makes the step, but ends a repeated tick early where it breaks a watched claim or would break an
 * `assume`. Rewrites `times` and `draws` to what happened, so `times` is 0 for a refused call. */
void runner_step(TraceRunner *runner, TraceStep *step);

/* shrink.c: shortens and simplifies the trace, and has the simulator play it as a script. If that
 * breaks the claim, gives the claim its verdict and returns true. */
bool break_by_trace(Arena *arena, const Machine *machine, HostTicks host, Claim *claim,
                    Engine engine, Trace trace);

#endif
