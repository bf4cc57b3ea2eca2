/* The runtime's templates, with every constant read from the tables of the call. */
#include "tables/interpreter.h"

#include <string.h>

typedef struct EventHead {
    uint32_t id;
} EventHead;

#define FSMRT_OWN(name) any_##name
#define FSMRT_FEATURES (FSMRT_HAS_EVERYTHING | FSMRT_IS_SIMULATED)
#define FSMRT_STEP FSMRT_INLINE
#define FSMRT_HOT FSMRT_INLINE
#define FSMRT_SLOW_PATH FSMRT_INLINE

#define FSMRT_SELF fsmrt_call
#define FSMRT_EVENT EventHead
#define FSMRT_TIME fsmrt_time
#define FSMRT_EVENTS (self->tables->events)
#define FSMRT_QUEUES (self->tables->queues)
#define FSMRT_QUEUE_SIZE (self->tables->queue_size)
#define FSMRT_SENT_QUEUE (self->tables->sent_queue)
#define FSMRT_DEFERRED_QUEUE (self->tables->extras->deferred_queue)
#define FSMRT_STATE_TIMERS (self->tables->extras->first_delayed)
#define FSMRT_FIRING_TIMERS (self->tables->firing_timers)
#define FSMRT_TIMERS (self->tables->timers)

#define FSMRT_PART(name) (self->name)
#define FSMRT_STATUS (*self->status)
#define FSMRT_FIRST_ACTIVE (*(const uint32_t *)self->active)
#define FSMRT_MEMORY_BYTES (self->tables->extras->memory_count * sizeof(uint32_t))
#define FSMRT_DELAYED(index) ((const uint32_t *)self->tables->extras->delayed)[index]
#define FSMRT_QUEUED_AT(queue, place) ((EventHead *)(void *)fsmrt_queued(self, queue, place))
#define FSMRT_SPARE_EVENT(name) EventHead *name = self->spare
#define FSMRT_COPY_EVENT(to, from) memcpy(to, from, self->tables->event_size)
#define FSMRT_MAKE_EVENT(event, number) \
    (memset(event, 0, self->tables->event_size), (event)->id = (number))

#define FSMRT_TABLES (call->tables)
#define FSMRT_ID uint32_t
#define FSMRT_STATE_ROW fsmrt_state32
#define FSMRT_RULE_ROW fsmrt_row32
#define FSMRT_PLACE_ROW fsmrt_place32
#define FSMRT_HISTORY_ROW fsmrt_history32

FSMRT_BEGIN_TEMPLATE
#include "fsmrt_calls.h"
#include "fsmrt_hierarchy.h"
FSMRT_END_TEMPLATE

static fsmrt_result step(fsmrt_call *call, unsigned trigger)
{
    const fsmrt_result answer =
        call->tables->fused != NULL ? call->tables->fused(call, trigger) : FSMRT_UNFUSED;
    return answer != FSMRT_UNFUSED ? answer : any_walk(call, FSMRT_JOB_TAKE, trigger);
}

static inline fsmrt_result any_on_event(fsmrt_call *self, const EventHead *event)
{
    self->event = event;
    return step(self, FSMRT_ON(event->id));
}

static inline fsmrt_result any_on_timer(fsmrt_call *self, unsigned timer)
{
    return step(self, self->tables->timer_trigger + (2 * timer));
}

static inline fsmrt_result any_on_when(fsmrt_call *self)
{
    return step(self, FSMRT_ON_WHEN);
}

static inline fsmrt_result any_on_always(fsmrt_call *self)
{
    return step(self, FSMRT_ON_ALWAYS);
}

static inline fsmrt_result any_on_look(fsmrt_call *self)
{
    return any_walk(self, FSMRT_JOB_LOOK, FSMRT_ON_ALWAYS);
}

static inline fsmrt_result any_on_start(fsmrt_call *self)
{
    return any_walk(self, FSMRT_JOB_START, 0);
}

static inline fsmrt_result any_on_stop(fsmrt_call *self)
{
    return any_walk(self, FSMRT_JOB_STOP, 0);
}

static inline fsmrt_result any_on_repeat(fsmrt_call *self, unsigned timer)
{
    return any_walk(self, FSMRT_JOB_RUN, self->tables->timer_trigger + (2 * timer) + 1);
}

static inline fsmrt_result any_on_hold(fsmrt_call *self)
{
    return any_walk(self, FSMRT_JOB_RUN, FSMRT_ON_HOLD);
}

static inline fsmrt_result any_on_during(fsmrt_call *self, fsmrt_time elapsed)
{
    self->elapsed = elapsed;
    return any_walk(self, FSMRT_JOB_RUN, FSMRT_ON_DURING);
}

static inline void any_announce(fsmrt_call *self, const EventHead *event)
{
    self->event = event;
    any_run_effect(self, self->tables->announce);
}

static inline void any_on_time(fsmrt_call *self, fsmrt_time stride)
{
    if (self->on_time != NULL) {
        self->on_time(self, stride);
    }
}

static inline void any_on_settled(fsmrt_call *self)
{
    if (self->on_settled != NULL) {
        self->on_settled(self);
    }
}

fsmrt_call interpret_new_call(Arena *arena, const fsmrt_tables *runtime, void *self,
                              uint8_t *status, uint8_t waiting[QUEUE_KINDS])
{
    const fsmrt_extras *extras = runtime->extras;
    assert(runtime->event_size >= sizeof(EventHead) && runtime->queues <= QUEUE_KINDS);
    return (fsmrt_call){
        .tables = runtime,
        .self = self,
        .status = status,
        .active = NEW_ARRAY(arena, uint32_t, extras->regions),
        .memory = NEW_ARRAY(arena, uint32_t, extras->memory_count),
        .plan = NEW_ARRAY(arena, fsmrt_plan, extras->regions),
        .left = NEW_ARRAY(arena, fsmrt_time, runtime->timers),
        .running = NEW_ARRAY(arena, bool, runtime->timers),
        .waiting = waiting,
        .queues = arena_allocate(arena, (size_t)runtime->queues * runtime->queue_size,
                                 runtime->event_size),
        .spare = arena_allocate(arena, 1, runtime->event_size),
    };
}

fsmrt_result interpret_start(fsmrt_call *call)
{
    return any_start(call);
}

fsmrt_result interpret_stop(fsmrt_call *call)
{
    return any_stop(call);
}

fsmrt_result interpret_dispatch(fsmrt_call *call, const void *event)
{
    call->event = event;
    return any_dispatch(call, event);
}

fsmrt_result interpret_tick(fsmrt_call *call, fsmrt_time elapsed)
{
    return any_tick(call, elapsed);
}

fsmrt_time interpret_next_tick(const fsmrt_call *call)
{
    return any_next_tick(call);
}

void interpret_enqueue(fsmrt_call *call, unsigned queue, const void *event)
{
    (void)any_enqueue(call, queue, event);
}

void interpret_raise_done(fsmrt_call *call, unsigned event)
{
    any_raise_done(call, event);
}

void interpret_start_timer(fsmrt_call *call, size_t timer, fsmrt_time duration)
{
    any_start_timer(call, (unsigned)timer, duration);
}

void interpret_stop_timer(fsmrt_call *call, size_t timer)
{
    any_stop_timer(call, (unsigned)timer);
}

void interpret_hold(fsmrt_call *call, size_t timer, bool condition, fsmrt_time duration)
{
    any_hold(call, (unsigned)timer, condition, duration);
}

bool interpret_is_due(const fsmrt_call *call, size_t timer)
{
    return any_is_due(call, (unsigned)timer);
}
