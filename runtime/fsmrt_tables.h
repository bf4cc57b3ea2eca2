/* What generated code and the runtime agree on. All of it is private, and may change with
 * FSMRT_TABLE_FORMAT.
 *
 * States are numbered in source order from the machine itself, which is 0, so the states inside one
 * are an interval. An instance keeps only the deepest active state of each region, or 0 for a
 * region that is not active. The first region of a parallel shares its place with the parallel, and
 * states that exclude each other share theirs, as they share timers; in both cases a lower place
 * means earlier in the source.
 *
 * The rules of the language are two templates, which a machine pays for only as far as it uses
 * them: fsmrt_calls.h for queues, timers and settling, and fsmrt_hierarchy.h for one step. */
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
#define FSMRT_STATUS_OVERFLOW 0x04U
#define FSMRT_STATUS_RUNAWAY 0x08U
#define FSMRT_STATUS_QUEUED 0x10U  /* fast code only: this call has put an event in a queue */
#define FSMRT_STATUS_RELAYED 0x20U /* likewise: a round of settling was taken ahead, by a relay */

/* The status inside a call in which nothing has been queued or lost. */
#define FSMRT_STATUS_CALM (FSMRT_STATUS_RUNNING | FSMRT_STATUS_BUSY)

/* What a machine uses: the bits of FSMRT_FEATURES. */
#define FSMRT_HAS_EVENTS 0x000001UL
#define FSMRT_HAS_ALWAYS 0x000002UL /* or a choice */
#define FSMRT_HAS_QUEUES 0x000004UL
#define FSMRT_HAS_DEFER 0x000008UL
#define FSMRT_HAS_AFTER 0x000010UL
#define FSMRT_HAS_EVERY 0x000020UL
#define FSMRT_HAS_DELAYS 0x000040UL
#define FSMRT_HAS_FOR 0x000080UL
#define FSMRT_HAS_WHEN 0x000100UL
#define FSMRT_HAS_DURING 0x000200UL
#define FSMRT_HAS_FINISH 0x000400UL /* a final directly inside the machine */
#define FSMRT_HAS_HISTORY 0x000800UL
#define FSMRT_HAS_STOPWATCHES 0x001000UL
#define FSMRT_HAS_TRACE 0x002000UL
/* Only the hierarchy walker asks about these. */
#define FSMRT_HAS_REGIONS 0x004000UL
#define FSMRT_HAS_DONE 0x008000UL
#define FSMRT_HAS_GUARDS 0x010000UL
#define FSMRT_HAS_EFFECTS 0x020000UL
#define FSMRT_HAS_INITIALS 0x040000UL /* rows with FSMRT_ON_INITIAL */
#define FSMRT_HAS_EVERYTHING 0x07FFFFUL
/* How it is run. */
#define FSMRT_HAS_WALKER 0x080000UL /* a copy of its own */
#define FSMRT_IS_FAST 0x100000UL
#define FSMRT_IS_SIMULATED 0x200000UL
/* One timer fires, it never repeats, and nothing else reads the instance: it needs no flag. */
#define FSMRT_HAS_LONE_TIMER 0x400000UL
/* With FSMRT_FOR_SPEED, dispatch has its own copy of the steps, or jumps to a function for each. */
#define FSMRT_IS_LIGHT 0x800000UL
#define FSMRT_HAS_HANDLERS 0x1000000UL
/* The step of a host's event may go straight on to that of an event that it raises. */
#define FSMRT_HAS_RELAYS 0x2000000UL

#if defined(__OPTIMIZE_SIZE__)
#define FSMRT_FOR_SPEED 0
#else
#define FSMRT_FOR_SPEED 1
#endif

#define FSMRT_HAS_TIMERS (FSMRT_HAS_AFTER | FSMRT_HAS_EVERY | FSMRT_HAS_DELAYS | FSMRT_HAS_FOR)
#define FSMRT_HAS_TICKS \
    (FSMRT_HAS_TIMERS | FSMRT_HAS_WHEN | FSMRT_HAS_DURING | FSMRT_HAS_ALWAYS | FSMRT_HAS_DEFER)
#define FSMRT_HAS_PLACES (FSMRT_HAS_REGIONS | FSMRT_HAS_HISTORY | FSMRT_HAS_FINISH | FSMRT_HAS_DONE)

#define FSMRT_USES(features) ((FSMRT_FEATURES & (features)) != 0UL)

/* What fsmrt_tables.fused answers for a step that is to be taken. */
#define FSMRT_UNFUSED FSMRT_INVALID

/* Hints that keep the rare paths and their stack frames out of the common one. FSMRT_KEEP_LOOP
 * stops a loop over a few bytes from becoming a call of memmove, which the runtime promises not to
 * need. */
#if defined(__GNUC__) || defined(__clang__)
#define FSMRT_INLINE __attribute__((unused)) static inline
#define FSMRT_ALWAYS_INLINE __attribute__((unused, always_inline)) static inline
#define FSMRT_OUT_OF_LINE __attribute__((unused, noinline)) static
#define FSMRT_LIKELY(condition) (__builtin_expect((condition), 1) != 0)
#define FSMRT_UNLIKELY(condition) (__builtin_expect((condition), 0) != 0)
#define FSMRT_KEEP_LOOP() __asm__ volatile("")
#else
#define FSMRT_INLINE static inline
#define FSMRT_ALWAYS_INLINE static inline
#define FSMRT_OUT_OF_LINE static inline
#define FSMRT_LIKELY(condition) (condition)
#define FSMRT_UNLIKELY(condition) (condition)
#define FSMRT_KEEP_LOOP()
#endif
#define FSMRT_MAYBE_UNUSED FSMRT_INLINE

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
    /* The rest of a state, with FSMRT_HAS_PLACES. */                                           \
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

/* The compiler runs any machine's tables, so it defines FSMRT_INTERPRETED, and keeps at the end of
 * these structs what generated code has as constants or in its instance. */

/* What only a machine with FSMRT_HAS_PLACES has. */
typedef struct fsmrt_extras {
    const FSMRT_ROM void *places;
    const FSMRT_ROM void *histories;
    unsigned regions;
    unsigned history_count;
#ifdef FSMRT_INTERPRETED
    const FSMRT_ROM void *delayed; /* the event of each timer from first_delayed on */
    unsigned memory_count;
    unsigned first_delayed;
    uint8_t deferred_queue;
#endif
} fsmrt_extras;

typedef struct fsmrt_tables {
    const FSMRT_ROM void *states; /* with one more, to end the last state's rows */
    const FSMRT_ROM void *rows;
    const FSMRT_ROM fsmrt_extras *extras;
    unsigned (*guard)(const fsmrt_call *call, unsigned id);
    void (*effect)(fsmrt_call *call, unsigned id);
    void (*done)(fsmrt_call *call, unsigned event);
#ifdef FSMRT_INTERPRETED
    fsmrt_result (*fused)(fsmrt_call *call, unsigned trigger); /* may answer for a step; or NULL */
    unsigned announce;                                         /* the effect that traces an event */
    unsigned event_size;    /* an event is a struct that begins with its id */
    unsigned events;        /* those that a host may send */
    unsigned timer_trigger; /* that of timer 0 */
    unsigned firing_timers; /* those of after, every and send; the counts of `for` follow */
    unsigned timers;
    uint8_t queues; /* those that can fill, of raised, deferred and sent, in that order */
    uint8_t queue_size;
    uint8_t sent_queue;
#endif
} fsmrt_tables;

/* Scratch space for one region during a step. */
typedef struct fsmrt_plan {
    const FSMRT_ROM void *row; /* the selected transitions, packed at the front */
    unsigned source;
    unsigned goal; /* the state that this region is on its way to, or 0 */
} fsmrt_plan;

/* What the hierarchy walker knows of one call into a machine. It is on the caller's stack, and
 * members that the machine has no use for are left unset. */
struct fsmrt_call {
    const FSMRT_ROM fsmrt_tables *tables;
    void *self;
    const void *event;  /* the one in hand */
    fsmrt_time elapsed; /* of a tick */
    uint8_t *status;
    void *active;
    void *memory; /* of the histories */
    fsmrt_plan *plan;
#ifdef FSMRT_INTERPRETED
    fsmrt_time *left;
    bool *running;
    uint8_t *waiting; /* for each queue */
    void *queues;
    void *spare;     /* room for one event */
    uint8_t offered; /* deferred events that need no new offer */
    /* Each may be NULL. See fsmrt_calls.h. */
    void (*on_time)(fsmrt_call *call, fsmrt_time stride);
    void (*on_settled)(fsmrt_call *call);
#endif
};

typedef enum fsmrt_job {
    FSMRT_JOB_TAKE, /* the transitions for a trigger */
    FSMRT_JOB_LOOK, /* only say whether there are any */
    FSMRT_JOB_RUN,  /* each active state's effect for a trigger */
    FSMRT_JOB_START,
    FSMRT_JOB_STOP
} fsmrt_job;

/* The shared walker, for 8-bit tables. On AVR, one that reads flash would read nonsense from tables
 * that are in RAM, and the other way round. A different symbol makes that mistake fail to link. */
#ifdef FSMRT_TABLES_IN_FLASH
#define fsmrt_walk fsmrt_walk_in_flash
#endif
fsmrt_result fsmrt_walk(fsmrt_call *call, fsmrt_job job, unsigned trigger);

static inline void fsmrt_clear(void *memory, size_t size)
{
    unsigned char *bytes = (unsigned char *)memory;
    for (size_t i = 0U; i < size; i++) {
        bytes[i] = 0U;
    }
}

static inline void fsmrt_copy(void *to, const void *from, size_t size)
{
    for (size_t i = 0U; i < size; i++) {
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
}

/* For an instance. A small one is not worth the flash that memset takes. */
FSMRT_ALWAYS_INLINE void fsmrt_clear_instance(void *memory, size_t size)
{
    unsigned char *bytes = (unsigned char *)memory;
    for (size_t i = 0U; i < size; i++) {
        bytes[i] = 0U;
        if ((size > 2U) && (size <= 256U)) {
            FSMRT_KEEP_LOOP();
        }
    }
}

/* Where a struct of a few bytes is not aligned, a C compiler may call memcpy to copy it. */
#define FSMRT_SMALL_EVENT 4U

FSMRT_ALWAYS_INLINE void fsmrt_copy_small(void *to, const void *from, size_t size)
{
    unsigned char *target = (unsigned char *)to;
    const unsigned char *source = (const unsigned char *)from;
    target[0] = source[0];
    if (size > 1U) {
        target[1] = source[1];
    }
    if (size > 2U) {
        target[2] = source[2];
    }
    if (size > 3U) {
        target[3] = source[3];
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

/* The result of many calls: the lowest negative one, or else the highest. */
static inline fsmrt_result fsmrt_gravest(fsmrt_result a, fsmrt_result b)
{
    const fsmrt_result lower = (a < b) ? a : b;
    const fsmrt_result higher = (a < b) ? b : a;
    return (lower < FSMRT_IGNORED) ? lower : higher;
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
#if defined(__GNUC__) || defined(__clang__)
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
/* These surround a template. A machine may have the name of one of its variables, and may leave a
 * parameter with no use. */
#define FSMRT_BEGIN_TEMPLATE \
    FSMRT_BEGIN_EXPRESSIONS FSMRT_IGNORE("-Wshadow") FSMRT_IGNORE("-Wunused-parameter")
#define FSMRT_END_TEMPLATE FSMRT_END_EXPRESSIONS
#else
#define FSMRT_BEGIN_TEMPLATE
#define FSMRT_END_TEMPLATE
#define FSMRT_BEGIN_EXPRESSIONS
#define FSMRT_END_EXPRESSIONS
#endif

/* A machine's generated functions, taking any instance. */
struct fsmrt_machine {
    const char *name;
    size_t instance_size;
    size_t event_size;
    uint64_t clock_us;
    unsigned states;
    unsigned events;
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
    const char *(*state_name)(unsigned state);
    const char *(*event_name)(unsigned event);
    const struct fsmrt_reflection *reflection; /* NULL without --reflect */
};

#ifdef __cplusplus
}
#endif

#endif
