/* One machine, run by the real runtime on its real tables, with the evaluator in place of compiled
 * guards and effects. An Instance points into itself, so it must not be moved. */
#ifndef FSMC_SIM_INSTANCE_H
#define FSMC_SIM_INSTANCE_H

#include "model/evaluate.h"
#include "tables/tables.h"

typedef enum NoticeKind {
    NOTICE_EVENT,      /* event(arguments), when it is first handled */
    NOTICE_TRANSITION, /* transition */
    NOTICE_ENTER,      /* state */
    NOTICE_EXIT,       /* state */
    NOTICE_CALL,       /* action(arguments) */
    NOTICE_BROKEN, /* assertion: an `assert` statement is false, or a deadline has just passed */
} NoticeKind;

/* Something that happened. All but calls and broken claims need tables that were built `traced`. */
typedef struct Notice {
    NoticeKind kind;
    union {
        const Event *event;
        const Transition *transition;
        const State *state;
        const Function *action;
        const Assertion *assertion;
    };
    const Value *arguments;
    const Value *result; /* of a call that has one, where a Player passes it on; else NULL */
} Notice;

/* An event as the runtime's queues hold it. Ids from the machine's count of events on are dones. */
typedef struct Message {
    uint32_t id;
    Value arguments[];
} Message;

enum { NOT_WAITING = -1 };

typedef struct Instance Instance;

/* Its owner embeds it first, and sets world.query, world.random and perhaps `notify`. */
struct Instance {
    World world;
    void (*notify)(Instance *instance, const Notice *notice);
    void (*pulse)(Instance *instance);   /* before each effect; may be NULL */
    void (*settled)(Instance *instance); /* each time that it has, inside a call too; may be NULL */
    /* These may be NULL too. `selecting` begins each step; its event is NULL if it has none. */
    void (*selecting)(Instance *instance, const Event *event);
    void (*tried)(Instance *instance, const Guard *guard, unsigned answer);
    void (*performed)(Instance *instance, const Statement *statement, const Value *values);
    const Tables *tables;
    fsmrt_tables runtime;

    /* With world.fields, and the timers and queues that `call` points to, this is all its state. */
    uint8_t status;
    uint8_t waiting[QUEUE_KINDS];
    uint32_t *active; /* for each region */
    uint32_t *memory; /* of the histories */
    fsmrt_call call;
    fsmrt_time *stopwatches; /* in the order of Tables.stopwatches */
    /* By Assertion.index: how long the clock of a `within` has run, up to one unit more than its
     * deadline; or NOT_WAITING. */
    int64_t *waited;

    uint64_t now;      /* the sum of its ticks, as far as they have passed */
    fsmrt_time passed; /* of the latest tick */
    bool is_peeking;   /* what is being evaluated would not be in C, such as a claim */

    VECTOR(const Assertion *) deadlines; /* the machine's `within` claims */
    Message *incoming;                   /* from the host */
    Message *outgoing;                   /* from a raise or a send */
};

/* Leaves it as generated C's init would. */
void instance_init(Instance *instance, Arena *arena, const Tables *tables);

fsmrt_result instance_start(Instance *instance);
fsmrt_result instance_stop(Instance *instance);
fsmrt_result instance_send(Instance *instance, const Event *event, const Value *arguments);
fsmrt_result instance_tick(Instance *instance, fsmrt_time elapsed);
/* Sends as an action's C would, in the middle of a call. */
void instance_send_inside(Instance *instance, const Event *event, const Value *arguments);
/* Adds to the deferred events, between calls. False if there is no room. */
bool instance_defer(Instance *instance, const Event *event, const Value *arguments);
/* Makes `selecting` heard, which costs each step a little. */
void instance_report_steps(Instance *instance);

/* The share of the latest tick that has passed. */
double instance_tick_share(const Instance *instance);

bool instance_in(const Instance *instance, const State *state);
/* What is left on the timer of a delayed event. */
fsmrt_time instance_time_left(const Instance *instance, const Event *event);
/* Whether a call that began now would break this `assume`. The machine's own apply to a start. */
bool instance_breaks(Instance *instance, const Assertion *assumption);
bool instance_running(const Instance *instance);
bool instance_finished(const Instance *instance);
/* The active leaf of each region, in source order; NULL for a region that is not active. */
const State *instance_leaf(const Instance *instance, size_t region);
size_t instance_regions(const Instance *instance);
size_t instance_deferred_count(const Instance *instance);
const Message *instance_deferred(const Instance *instance, size_t place);

#endif
