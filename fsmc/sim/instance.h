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
} NoticeKind;

/* Something that happened. All but calls need tables that were built `traced`. */
typedef struct Notice {
    NoticeKind kind;
    union {
        const Event *event;
        const Transition *transition;
        const State *state;
        const Function *action;
    };
    const Value *arguments;
} Notice;

/* An event as the runtime's queues hold it. Ids from the machine's count of events on are dones. */
typedef struct Message {
    uint32_t id;
    Value arguments[];
} Message;

typedef struct Instance Instance;

/* Its owner embeds it first, and sets world.query, world.random and perhaps `notify`. */
struct Instance {
    World world;
    void (*notify)(Instance *instance, const Notice *notice);
    void (*pulse)(Instance *instance); /* before each effect; may be NULL */
    const Tables *tables;
    fsmrt_tables runtime;

    /* With world.fields, and the timers and queues that `call` points to, this is all its state. */
    uint8_t status;
    uint8_t waiting[QUEUE_KINDS];
    uint32_t *active; /* for each region */
    uint32_t *memory; /* of the histories */
    fsmrt_call call;

    /* The runtime does not say how far a tick has got, so with a `pulse` a running timer is
     * watched.
     */
    size_t watched_timer;
    fsmrt_time watched_left; /* what it had left after the last effect */
    fsmrt_time passed;

    Message *incoming; /* from the host */
    Message *outgoing; /* from a raise or a send */
};

/* Leaves it as generated C's init would. */
void instance_init(Instance *instance, Arena *arena, const Tables *tables);

fsmrt_result instance_start(Instance *instance);
fsmrt_result instance_stop(Instance *instance);
fsmrt_result instance_send(Instance *instance, const Event *event, const Value *arguments);
fsmrt_result instance_tick(Instance *instance, fsmrt_time elapsed);

/* The share of the latest tick that had passed at its last effect. It needs a `pulse`. */
double instance_tick_share(const Instance *instance);

bool instance_in(const Instance *instance, const State *state);
bool instance_running(const Instance *instance);
bool instance_finished(const Instance *instance);
/* The active leaf of each region, in source order; NULL for a region that is not active. */
const State *instance_leaf(const Instance *instance, size_t region);
size_t instance_regions(const Instance *instance);

#endif
