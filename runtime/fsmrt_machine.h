/* What every generated machine has in common. Part of <fsmrt.h>. */
#ifndef FSMRT_MACHINE_H
#define FSMRT_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Generated code refuses to compile against any other layout of tables. */
#define FSMRT_TABLE_FORMAT 2

/* Keeps tables in flash where const alone does not. AVR has __flash only in the GNU dialects of C,
 * so compile the runtime and the machines in the same one. */
#ifndef FSMRT_ROM
#if defined(__AVR__) && defined(__FLASH) && !defined(__STRICT_ANSI__) && !defined(__cplusplus)
#define FSMRT_ROM __flash
#define FSMRT_TABLES_IN_FLASH
#else
#define FSMRT_ROM
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A length of time, in the units of the machine's `clock`. */
typedef uint32_t fsmrt_time;

#define FSMRT_NEVER ((fsmrt_time)UINT32_MAX)

/* A frame's length in clock units of `clock_us` microseconds, to the nearest one. What rounding
 * gained or lost is kept in `carry`, which starts at zero, and goes into the next frame. So the
 * frames add up to the true time at any rate. A negative length or a NaN counts as no time. */
static inline fsmrt_time fsmrt_from_seconds(double seconds, uint64_t clock_us, double *carry)
{
    if (!(seconds > 0.0)) {
        return 0U;
    }
    const double exact = ((seconds * 1e6) / (double)clock_us) + *carry;
    if (!(exact < (double)UINT32_MAX)) {
        *carry = 0.0;
        return UINT32_MAX;
    }
    const double raised = exact + 0.5;
    const fsmrt_time units = (raised > 0.0) ? (fsmrt_time)raised : 0U;
    *carry = exact - (double)units;
    return units;
}

/* Where several negative results apply, the lowest is returned. */
typedef enum fsmrt_result {
    FSMRT_INVALID = -5,  /* an unknown event; a second start; start, stop or tick from an action */
    FSMRT_STOPPED = -4,  /* the machine is not started, or had finished */
    FSMRT_FULL = -3,     /* the event had to wait and found no room: its payload is still yours */
    FSMRT_RUNAWAY = -2,  /* the call did its work, but the machine did not settle */
    FSMRT_OVERFLOW = -1, /* the call did its work, but another event was dropped by a full queue */
    FSMRT_IGNORED = 0,   /* no transition was selected */
    FSMRT_HANDLED = 1,   /* a transition was taken, or start or stop succeeded */
    FSMRT_DEFERRED = 2,  /* the event was kept for later */
    FSMRT_QUEUED = 3     /* sent from an action: it is handled before the outer call returns */
} fsmrt_result;

/* "handled", "ignored" and so on. */
const char *fsmrt_result_name(fsmrt_result result);

/* What a machine compiled with --trace tells its host, and what the id beside it numbers. */
typedef enum fsmrt_trace {
    FSMRT_TRACE_EVENT,      /* an event, when it is first handled */
    FSMRT_TRACE_TRANSITION, /* a place in the transitions of `fsmc info`, before its effect */
    FSMRT_TRACE_ENTER,      /* a state, before its entry block */
    FSMRT_TRACE_EXIT        /* a state, before its exit block */
} fsmrt_trace;

/* Any machine, by its generated NAME_machine. Each function below does what the generated one of
 * the same name does; `instance` is fsmrt_instance_size() bytes, aligned as malloc would. */
typedef struct fsmrt_machine fsmrt_machine;

const char *fsmrt_machine_name(const fsmrt_machine *machine);
size_t fsmrt_instance_size(const fsmrt_machine *machine);
size_t fsmrt_event_size(const fsmrt_machine *machine);
uint64_t fsmrt_clock_us(const fsmrt_machine *machine);
unsigned fsmrt_state_count(const fsmrt_machine *machine);
unsigned fsmrt_event_count(const fsmrt_machine *machine);
/* "?" for a number that is out of range, so that the result can always be printed. */
const char *fsmrt_state_name(const fsmrt_machine *machine, unsigned state);
const char *fsmrt_event_name(const fsmrt_machine *machine, unsigned event);

void fsmrt_init(const fsmrt_machine *machine, void *instance);
/* Does nothing to a machine that never calls random(). */
void fsmrt_seed(const fsmrt_machine *machine, void *instance, uint32_t seed);
fsmrt_result fsmrt_start(const fsmrt_machine *machine, void *instance);
fsmrt_result fsmrt_stop(const fsmrt_machine *machine, void *instance);
/* `event` points to the machine's own NAME_event. */
fsmrt_result fsmrt_dispatch(const fsmrt_machine *machine, void *instance, const void *event);
/* Sends an event by number, with zero for each argument. */
fsmrt_result fsmrt_send(const fsmrt_machine *machine, void *instance, unsigned event);
fsmrt_result fsmrt_tick(const fsmrt_machine *machine, void *instance, fsmrt_time elapsed);

fsmrt_time fsmrt_next_tick(const fsmrt_machine *machine, const void *instance);
bool fsmrt_polling(const fsmrt_machine *machine, const void *instance);
bool fsmrt_in(const fsmrt_machine *machine, const void *instance, unsigned state);
unsigned fsmrt_current(const fsmrt_machine *machine, const void *instance);
bool fsmrt_finished(const fsmrt_machine *machine, const void *instance);

#ifdef __cplusplus
}
#endif

#endif
