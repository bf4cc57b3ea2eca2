/* The runtime, with every feature, running a machine's 32-bit tables as they are. The caller gives
 * it the guards and effects. Each function does what its namesake in runtime/ does. */
#ifndef FSMC_TABLES_INTERPRETER_H
#define FSMC_TABLES_INTERPRETER_H

#include "base/arena.h"

#ifdef FSMRT_TABLES_H
#error "Include tables/tables.h before the runtime's private headers: it adds to their structs."
#endif
#define FSMRT_INTERPRETED
#include "fsmrt_tables.h"

enum { QUEUE_KINDS = 3 }; /* raised, deferred and sent */

/* A call into a stopped instance whose parts are new in the arena, but for the two that the caller
 * gives. `runtime` is the caller's finished copy of Tables.runtime, and must outlast the call. */
fsmrt_call interpret_new_call(Arena *arena, const fsmrt_tables *runtime, void *self,
                              uint8_t *status, uint8_t waiting[QUEUE_KINDS]);

fsmrt_result interpret_start(fsmrt_call *call);
fsmrt_result interpret_stop(fsmrt_call *call);
/* An event is event_size bytes, of which the first four are its id. */
fsmrt_result interpret_dispatch(fsmrt_call *call, const void *event);
fsmrt_result interpret_tick(fsmrt_call *call, fsmrt_time elapsed);
fsmrt_time interpret_next_tick(const fsmrt_call *call);

/* For guards and effects. */
void interpret_enqueue(fsmrt_call *call, unsigned queue, const void *event);
void interpret_raise_done(fsmrt_call *call, unsigned event);
void interpret_start_timer(fsmrt_call *call, size_t timer, fsmrt_time duration);
void interpret_stop_timer(fsmrt_call *call, size_t timer);
void interpret_hold(fsmrt_call *call, size_t timer, bool condition, fsmrt_time duration);
bool interpret_is_due(const fsmrt_call *call, size_t timer);

static inline unsigned char *fsmrt_queued(const fsmrt_call *call, unsigned queue, unsigned place)
{
    const unsigned before = (queue * call->tables->queue_size) + place;
    return &((unsigned char *)call->queues)[(size_t)before * call->tables->event_size];
}

#endif
