/* Cuts what a Player does into steps, and writes them as words: a compact index of the whole run,
 * from which the page draws its timeline. page/trace.js reads them.
 *
 * A step here is one microstep, or one event that nothing took, or what is left of a tick, or a
 * command that is no call. The same run is always cut in the same places, so a step can be found
 * again by playing from a checkpoint and counting. */
#ifndef FSMC_VIEW_TRACE_H
#define FSMC_VIEW_TRACE_H

#include "sim/player.h"

/* A word has 32 bits: a value above a tag. States, events, transitions and fields go by `index`. */
enum { WORD_TAG_BITS = 4, WORD_VALUE_BITS = 28 };

typedef enum WordTag {
    WORD_STEP,      /* begins one; a RunStepKind */
    WORD_TIME,      /* the clock units since the step before */
    WORD_LONG_TIME, /* the bits of that which did not fit */
    WORD_EVENT,
    WORD_SENDER,  /* the state whose code raised or sent the event; without it, the host did */
    WORD_ORIGIN,  /* how many steps ago that was, or else the event was deferred */
    WORD_OUTCOME, /* an EventFate, unless the event was handled */
    WORD_TAKE,
    WORD_ENTER,
    WORD_EXIT,
    WORD_CHANGE, /* a field */
    WORD_TIMER,  /* the event whose timer was started or stopped */
} WordTag;

typedef enum RunStepKind {
    RUN_STEP_INITIAL, /* step 0, before anything has happened */
    RUN_STEP_START,
    RUN_STEP_STOP,
    RUN_STEP_EVENT,
    RUN_STEP_TRANSITION, /* one that needs no event */
    RUN_STEP_QUIET,      /* the end of a tick, or all of one in which nothing fired */
    RUN_STEP_JUMP,       /* to a log's snapshot */
    RUN_STEP_COMMAND,
} RunStepKind;

typedef enum EventFate { FATE_HANDLED, FATE_IGNORED, FATE_DEFERRED } EventFate;

static inline WordTag word_tag(uint32_t word)
{
    return (WordTag)(word & ((1U << WORD_TAG_BITS) - 1));
}

static inline uint32_t word_value(uint32_t word)
{
    return word >> WORD_TAG_BITS;
}

static inline size_t word_count(const Buffer *words)
{
    return words->length / sizeof(uint32_t);
}

uint32_t word_at(const Buffer *words, size_t index);

/* Who posted an event, and in which step. */
typedef struct Posting {
    const Event *event;
    const State *sender; /* NULL for the host */
    size_t step;
} Posting;

/* More than the queues can hold. */
enum { POSTINGS_KEPT = 512 };

typedef struct PostingQueue {
    Posting items[POSTINGS_KEPT];
    size_t count;
} PostingQueue;

/* The page holds some 50 bytes for each step, and a browser's tab has only so much room. */
enum { STEP_LIMIT = 10 * 1000 * 1000 };

typedef struct StepListener StepListener;

/* Its owner embeds it first. */
struct StepListener {
    /* The instance is as step number `step` left it. `before` holds the fields as it found them. */
    void (*finished)(StepListener *listener, size_t step, const Value *before);
};

typedef struct Tracer {
    Observer observer;
    Instance *instance;
    Buffer words;
    size_t steps; /* that are finished */
    /* Set while steps are played a second time. No words are written then. */
    StepListener *listener;
    size_t broken; /* the first step in which a claim broke, since its owner made this SIZE_MAX */

    /* As the last step left them. */
    uint64_t now;
    Value *fields;
    uint32_t *leaves;

    /* The call and the step in progress. */
    const ScriptCommand *call;
    size_t first_of_call;
    bool has_acted; /* since the last step */
    bool is_open;
    RunStepKind kind;
    bool awaits_selection; /* its event has only been announced */
    bool is_offer;         /* its event was deferred before */
    bool has_taken;
    size_t waiting; /* the events in the queues as it began */
    Posting posting;
    Buffer body;   /* its words so far */
    Buffer timers; /* those for timers, which a `during` may set before the step begins */

    const State *actor; /* whose entry, exit or transition is running; or NULL */
    PostingQueue posted;
    PostingQueue deferred;
    Posting *delayed; /* by Event.index: who last started its timer */
} Tracer;

/* It must be the first of the player's observers. */
void tracer_init(Tracer *tracer, Arena *arena, Instance *instance);
void tracer_free(Tracer *tracer);
/* Makes a step of whatever has been done to the instance outside a call. */
void tracer_add_step(Tracer *tracer, RunStepKind kind);
/* After the player has been put back to where it was after so many steps. */
void tracer_seek(Tracer *tracer, size_t steps);
/* Whether a field that users can see differs from how the last step left it. */
bool tracer_has_changed(const Tracer *tracer, size_t index);

#endif
