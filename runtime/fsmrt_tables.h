/* What generated code and the runtime agree on. All of it is private, and may change with
 * FSMRT_TABLE_FORMAT.
 *
 * States are numbered in source order from the machine itself, which is 0, so the states inside one
 * are an interval. An instance keeps only the deepest active state of each region, or 0 for a
 * region that is not active. The first region of a parallel shares its place with the parallel, and
 * states that exclude each other share theirs, as they share timers; in both cases a lower place
 * means earlier in the source.
 *
 * The runtime comes in builds, so that a machine pays only for what it uses. "tiny" has nested
 * states, events and `always`; "basic" adds queues and all that a tick does; "full" adds regions,
 * history, finals, defer and delayed sends. The number is the width of an id. */
#ifndef FSMRT_TABLES_H
#define FSMRT_TABLES_H

#include "fsmrt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a row is for. Events follow these, then the `done` of each state that is waited for, then
 * two triggers for each timer: one for falling due and one for starting again. */
enum {
    FSMRT_ON_WHEN,
    FSMRT_ON_DURING,
    FSMRT_ON_ALWAYS,
    FSMRT_ON_HOLD,    /* updates a state's `for` counts, before each poll */
    FSMRT_ON_INITIAL, /* a start other than the next state, or a history's own arrow */
    FSMRT_ON_ALSO,    /* a further target of the row above */
    FSMRT_ON_FIRST_EVENT
};

#define FSMRT_ON(event) ((unsigned)FSMRT_ON_FIRST_EVENT + (unsigned)(event))

/* The domain of a row that has no target and defers its event. */
#define FSMRT_DEFER 1U

/* What a guard answers. A `when` that is true but already has its way holds: it is not taken, and
 * neither is a later one of its state. */
#define FSMRT_GUARD_FAILS 0U
#define FSMRT_GUARD_PASSES 1U
#define FSMRT_GUARD_HOLDS 2U

enum {
    FSMRT_KIND_STATE,
    FSMRT_KIND_PARALLEL,
    FSMRT_KIND_FINAL,
    FSMRT_KIND_HISTORY,
    FSMRT_KIND_DEEP_HISTORY
};

/* An instance's status byte. Between calls it is FSMRT_STATUS_RUNNING or 0. */
#define FSMRT_STATUS_RUNNING 0x01U /* started, and neither finished nor stopping */
#define FSMRT_STATUS_BUSY 0x02U
#define FSMRT_STATUS_TOOK 0x04U /* this call has taken a transition */
#define FSMRT_STATUS_OVERFLOW 0x08U
#define FSMRT_STATUS_RUNAWAY 0x10U
#define FSMRT_STATUS_QUEUED 0x20U  /* this call has put an event in a queue */
#define FSMRT_STATUS_TO_POLL 0x40U /* what a tick has left for `resume` to do */
#define FSMRT_STATUS_TO_RUN_DURING 0x80U

/* The status inside a call in which nothing has happened that needs the runtime. */
#define FSMRT_STATUS_CALM (FSMRT_STATUS_RUNNING | FSMRT_STATUS_BUSY)

/* What fused code answers for a step that it leaves to the rows, having done none of it. */
#define FSMRT_UNFUSED FSMRT_INVALID

/* Hints for fused code, which keep the rare paths and their stack frames out of the common one. */
#if defined(__GNUC__)
#define FSMRT_OUT_OF_LINE __attribute__((noinline))
#define FSMRT_MAYBE_UNUSED __attribute__((unused)) static inline
#define FSMRT_LIKELY(condition) __builtin_expect((condition), 1)
#define FSMRT_UNLIKELY(condition) __builtin_expect((condition), 0)
#else
#define FSMRT_OUT_OF_LINE
#define FSMRT_MAYBE_UNUSED static inline
#define FSMRT_LIKELY(condition) (condition)
#define FSMRT_UNLIKELY(condition) (condition)
#endif

/* How often one settling may repeat. Far more than any machine that settles needs, and few enough
 * that one that does not costs its host no more than a hiccup. */
#define FSMRT_SETTLE_LIMIT 1024U

#define FSMRT_NO_QUEUE 0xFFU

/* Guards and effects are numbered from 1; 0 is none. */
#define FSMRT_DEFINE_ROWS(width, id, index)                                                     \
    typedef struct fsmrt_state##width {                                                         \
        id parent;                                                                              \
        id last; /* the last state inside it, or itself */                                      \
        id entry;                                                                               \
        id exit;                                                                                \
        index first_row; /* its rows end where the next state's begin */                        \
    } fsmrt_state##width;                                                                       \
    typedef struct fsmrt_row##width {                                                           \
        id trigger;                                                                             \
        id guard;                                                                               \
        id effect;                                                                              \
        id target; /* 0 for none */                                                             \
        id domain; /* everything active inside this state exits */                              \
    } fsmrt_row##width;                                                                         \
    /* The rest of a state, in a full build. */                                                 \
    typedef struct fsmrt_place##width {                                                         \
        id kind;                                                                                \
        id region;                                                                              \
        id link; /* a history's row of histories; else the trigger of the state's done, or 0 */ \
    } fsmrt_place##width;                                                                       \
    typedef struct fsmrt_history##width {                                                       \
        id state;                                                                               \
        id first; /* its part of the instance's memory */                                       \
        id count;                                                                               \
    } fsmrt_history##width;

FSMRT_DEFINE_ROWS(8, uint8_t, uint16_t)
FSMRT_DEFINE_ROWS(16, uint16_t, uint16_t)
FSMRT_DEFINE_ROWS(32, uint32_t, uint32_t)

typedef struct fsmrt_call fsmrt_call;

/* What only a full build reads. Arrays have the build's width. */
typedef struct fsmrt_extras {
    const FSMRT_ROM void *places;
    const FSMRT_ROM void *histories;
    const FSMRT_ROM void *delayed; /* the event of each timer from first_delayed on */
    unsigned regions;
    unsigned history_count;
    unsigned memory_count;
    unsigned first_delayed;
    uint8_t deferred_queue;
} fsmrt_extras;

typedef struct fsmrt_tables {
    const FSMRT_ROM void *states; /* with one more, to end the last state's rows */
    const FSMRT_ROM void *rows;
    const FSMRT_ROM fsmrt_extras *extras;
    unsigned (*guard)(const fsmrt_call *call, unsigned id);
    void (*effect)(fsmrt_call *call, unsigned id);
    fsmrt_result (*fused)(fsmrt_call *call, unsigned trigger); /* NULL but at -O2 */
    unsigned announce;                                         /* the effect that traces an event */
    unsigned event_size;    /* an event is a struct that begins with its id */
    unsigned events;        /* those that a host may send */
    unsigned timer_trigger; /* that of timer 0 */
    unsigned firing_timers; /* those of after, every and send; the counts of `for` follow */
    unsigned timers;
    uint8_t queues; /* those that can fill, of raised, deferred and sent, in that order */
    uint8_t queue_size;
    uint8_t sent_queue;
} fsmrt_tables;

/* Scratch space for one region during a step. */
typedef struct fsmrt_plan {
    const FSMRT_ROM void *row; /* the selected transitions, packed at the front */
    unsigned source;
    unsigned goal; /* the state that this region is on its way to, or 0 */
} fsmrt_plan;

/* One call into a machine, on the caller's stack. Members that the machine has no use for are left
 * unset. */
struct fsmrt_call {
    const FSMRT_ROM fsmrt_tables *tables;
    void *self;
    const void *event;  /* the one in hand */
    fsmrt_time elapsed; /* of a tick */

    /* Parts of the instance. */
    uint8_t *status;
    void *active;
    fsmrt_time *left; /* for each timer; 0 when it is due or stopped */
    bool *running;
    uint8_t *waiting; /* for each queue */
    void *queues;
    void *memory; /* of the histories */

    /* Scratch space. */
    void *spare; /* room for one event */
    fsmrt_plan *plan;
    unsigned offered; /* deferred events that need no new offer */
};

typedef fsmrt_result (*fsmrt_job)(fsmrt_call *call);

/* On AVR, a runtime that reads flash would read nonsense from tables that are in RAM, and the other
 * way round. Giving one function a different symbol makes that mistake fail to link. */
#ifdef FSMRT_TABLES_IN_FLASH
#define FSMRT_START_SYMBOL(build) __asm__("fsmrt_" #build "_start_in_flash")
#else
#define FSMRT_START_SYMBOL(build)
#endif

#define FSMRT_DECLARE_BUILD(build)                                                  \
    fsmrt_result fsmrt_##build##_start(fsmrt_call *call) FSMRT_START_SYMBOL(build); \
    fsmrt_result fsmrt_##build##_stop(fsmrt_call *call);                            \
    fsmrt_result fsmrt_##build##_dispatch(fsmrt_call *call);                        \
    fsmrt_result fsmrt_##build##_tick(fsmrt_call *call);                            \
    fsmrt_result fsmrt_##build##_resume(fsmrt_call *call);                          \
    bool fsmrt_##build##_polling(const FSMRT_ROM fsmrt_tables *tables, const void *active);

FSMRT_DECLARE_BUILD(tiny8)
FSMRT_DECLARE_BUILD(basic8)
FSMRT_DECLARE_BUILD(basic16)
FSMRT_DECLARE_BUILD(full8)
FSMRT_DECLARE_BUILD(full16)
FSMRT_DECLARE_BUILD(full32)

/* For the compiler, which fuses a step by watching the full32 build do it: takes one step, or runs
 * each active state's effect for FSMRT_ON_HOLD or FSMRT_ON_DURING. */
fsmrt_result fsmrt_full32_step(fsmrt_call *call, unsigned trigger);

/* Adds a copy of the event to a queue. Returns FSMRT_QUEUED or FSMRT_FULL. */
fsmrt_result fsmrt_enqueue(const fsmrt_call *call, unsigned queue, const void *event);
/* Moves the event at `place` in a queue to call->spare. */
void fsmrt_dequeue(const fsmrt_call *call, unsigned queue, unsigned place);

/* The call that is under way will report the lost event too. */
static inline fsmrt_result fsmrt_no_room(uint8_t *status)
{
    *status |= FSMRT_STATUS_OVERFLOW;
    return FSMRT_FULL;
}

static inline unsigned char *fsmrt_queued(const fsmrt_call *call, unsigned queue, unsigned place)
{
    const unsigned before = (queue * call->tables->queue_size) + place;
    return &((unsigned char *)call->queues)[(size_t)before * call->tables->event_size];
}

static inline void fsmrt_clear(void *memory, size_t size)
{
    unsigned char *bytes = (unsigned char *)memory;
    for (size_t i = 0U; i < size; i++) {
        bytes[i] = 0U;
    }
}

static inline unsigned fsmrt_at_most(unsigned value, unsigned limit)
{
    return (value < limit) ? value : limit;
}

/* Whether the state that spans first..last is active, given the deepest one of its region. */
static inline bool fsmrt_within(unsigned deepest, unsigned first, unsigned last)
{
    return (deepest - first) <= (last - first);
}

static inline bool fsmrt_has_finished(unsigned status, unsigned first_active)
{
    return ((status & FSMRT_STATUS_RUNNING) == 0U) && (first_active != 0U);
}

static inline void fsmrt_start_timer(fsmrt_time *left, bool *running, fsmrt_time duration)
{
    *left = (duration == 0U) ? 1U : duration;
    *running = true;
}

static inline void fsmrt_stop_timer(fsmrt_time *left, bool *running)
{
    *left = 0U;
    *running = false;
}

static inline bool fsmrt_is_due(fsmrt_time left, bool running)
{
    return running && (left == 0U);
}

/* The time until the first of `count` timers falls due, but at most `limit`. */
static inline fsmrt_time fsmrt_soonest(const fsmrt_time *left, unsigned count, fsmrt_time limit)
{
    fsmrt_time soonest = limit;
    for (unsigned timer = 0U; timer < count; timer++) {
        if ((left[timer] != 0U) && (left[timer] < soonest)) {
            soonest = left[timer];
        }
    }
    return soonest;
}

static inline void fsmrt_count_down(fsmrt_time *left, unsigned count, fsmrt_time elapsed)
{
    for (unsigned timer = 0U; timer < count; timer++) {
        left[timer] = (left[timer] > elapsed) ? (left[timer] - elapsed) : 0U;
    }
}

/* The longest timer reads one unit short, since FSMRT_NEVER means that none is counting. */
static inline fsmrt_time fsmrt_next_due(const fsmrt_time *left, unsigned count)
{
    for (unsigned timer = 0U; timer < count; timer++) {
        if (left[timer] != 0U) {
            return fsmrt_soonest(left, count, FSMRT_NEVER - 1U);
        }
    }
    return FSMRT_NEVER;
}

/* One poll of `when condition for duration`, which is true once its count is due. */
static inline void fsmrt_hold(fsmrt_time *left, bool *running, bool condition, fsmrt_time duration)
{
    if (!condition || !*running) {
        *left = condition ? duration : 0U;
        *running = condition;
    }
}

static inline unsigned fsmrt_guard(bool condition)
{
    return condition ? FSMRT_GUARD_PASSES : FSMRT_GUARD_FAILS;
}

/* The guard of a `when` whose targets lie inside its state. */
static inline unsigned fsmrt_unless_held(bool condition, bool targets_active)
{
    return !condition ? FSMRT_GUARD_FAILS
                      : (targets_active ? FSMRT_GUARD_HOLDS : FSMRT_GUARD_PASSES);
}

/* These surround a machine's own expressions. A comparison that is always true is the author's to
 * hear of, from fsmc and at its place in the .fsm file, not from the C compiler. */
#if defined(__GNUC__)
#define FSMRT_PRAGMA(text) _Pragma(#text)
#define FSMRT_IGNORE(warning) FSMRT_PRAGMA(GCC diagnostic ignored warning)
/* The first two let each compiler pass over the names that it lacks. gcc files some findings about
 * "x ^ 255" under sign-compare. */
#define FSMRT_BEGIN_EXPRESSIONS              \
    FSMRT_PRAGMA(GCC diagnostic push)        \
    FSMRT_IGNORE("-Wpragmas")                \
    FSMRT_IGNORE("-Wunknown-warning-option") \
    FSMRT_IGNORE("-Wtautological-compare")   \
    FSMRT_IGNORE("-Wbool-compare") FSMRT_IGNORE("-Wsign-compare") FSMRT_IGNORE("-Wtype-limits")
#define FSMRT_END_EXPRESSIONS FSMRT_PRAGMA(GCC diagnostic pop)
#else
#define FSMRT_BEGIN_EXPRESSIONS
#define FSMRT_END_EXPRESSIONS
#endif

/* A machine's generated functions, taking any instance. */
struct fsmrt_machine {
    const char *name;
    size_t instance_size;
    uint64_t clock_us;
    unsigned states;
    unsigned events;
    const char *const FSMRT_ROM *state_names;
    const char *const FSMRT_ROM *event_names;
    void (*init)(void *instance);
    void (*seed)(void *instance, uint32_t seed); /* NULL without random() */
    fsmrt_result (*start)(void *instance);
    fsmrt_result (*stop)(void *instance);
    fsmrt_result (*dispatch)(void *instance, const void *event);
    fsmrt_result (*send)(void *instance, unsigned event);
    fsmrt_result (*tick)(void *instance, fsmrt_time elapsed);
    fsmrt_time (*next_tick)(const void *instance);
    bool (*polling)(const void *instance);
    bool (*in)(const void *instance, unsigned state);
    unsigned (*current)(const void *instance);
    bool (*finished)(const void *instance);
    const struct fsmrt_reflection *reflection; /* NULL without --reflect */
};

#ifdef __cplusplus
}
#endif

#endif
