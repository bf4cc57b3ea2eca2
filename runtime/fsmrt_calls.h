/* The calls that a host makes: start, stop, dispatch and tick. Each runs to completion. Private.
 *
 * This is a template, so it has no include guard. fsmrt_specialise.h fits it to one generated
 * machine, and the compiler has a copy that runs any machine's tables. It knows nothing of states:
 * its includer takes each step, in the functions declared below, by a step table, by the hierarchy
 * walker or by direct code. */
#include "fsmrt_tables.h"

/* These answer FSMRT_HANDLED if they took a transition, and else FSMRT_IGNORED or FSMRT_DEFERRED.
 */
FSMRT_STEP fsmrt_result FSMRT_OWN(on_event)(FSMRT_SELF *self, const FSMRT_EVENT *event);
#if FSMRT_USES(FSMRT_HAS_AFTER | FSMRT_HAS_EVERY)
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_timer)(FSMRT_SELF *self, unsigned timer);
#endif
#if FSMRT_USES(FSMRT_HAS_WHEN)
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_when)(FSMRT_SELF *self);
#endif
#if FSMRT_USES(FSMRT_HAS_ALWAYS)
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_always)(FSMRT_SELF *self);
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_look)(FSMRT_SELF *self); /* only answers for on_always */
#endif
#if FSMRT_USES(FSMRT_HAS_HANDLERS) && FSMRT_FOR_SPEED
/* Does all of dispatch for a settled machine: it refuses an unknown id, or else does begin,
 * on_event and conclude. */
FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(jump)(FSMRT_SELF *self, const FSMRT_EVENT *event);
#endif

/* The answers of these mean nothing. */
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_start)(FSMRT_SELF *self);
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_stop)(FSMRT_SELF *self);
#if FSMRT_USES(FSMRT_HAS_EVERY)
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_repeat)(FSMRT_SELF *self, unsigned timer);
#endif
#if FSMRT_USES(FSMRT_HAS_FOR)
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_hold)(FSMRT_SELF *self);
#endif
#if FSMRT_USES(FSMRT_HAS_DURING)
FSMRT_INLINE fsmrt_result FSMRT_OWN(on_during)(FSMRT_SELF *self, fsmrt_time elapsed);
#endif
#if FSMRT_USES(FSMRT_HAS_TRACE)
FSMRT_INLINE void FSMRT_OWN(announce)(FSMRT_SELF *self, const FSMRT_EVENT *event);
#endif
#if FSMRT_USES(FSMRT_HAS_STOPWATCHES)
/* For each stretch of time in a tick, before the timers at its end fire. */
FSMRT_INLINE void FSMRT_OWN(on_time)(FSMRT_SELF *self, fsmrt_time stride);
#endif
#if FSMRT_USES(FSMRT_IS_SIMULATED)
FSMRT_INLINE void FSMRT_OWN(on_settled)(FSMRT_SELF *self);
#endif

#include "fsmrt_settle.h"
#if FSMRT_USES(FSMRT_HAS_TIMERS)
#include "fsmrt_timers.h"
#endif

/* For a machine that has finished or stopped. */
FSMRT_INLINE void FSMRT_OWN(drop_everything)(FSMRT_SELF *self)
{
    FSMRT_OWN(drop_events)(self);
#if FSMRT_USES(FSMRT_HAS_TIMERS)
    for (unsigned timer = 0U;
         FSMRT_USES(FSMRT_HAS_FINISH | FSMRT_HAS_DELAYS) && (timer < FSMRT_TIMERS); timer++) {
        FSMRT_OWN(stop_timer)(self, timer);
    }
#endif
}

/* Ends a call. Returns its own result, unless something graver happened on the way. */
FSMRT_INLINE fsmrt_result FSMRT_OWN(end)(FSMRT_SELF *self, fsmrt_result result)
{
    const unsigned status = FSMRT_STATUS;
    FSMRT_STATUS = (uint8_t)(FSMRT_USES(FSMRT_HAS_FINISH) ? (status & FSMRT_STATUS_RUNNING)
                                                          : FSMRT_STATUS_RUNNING);
    if (FSMRT_OWN(has_finished)(self)) {
        FSMRT_OWN(drop_everything)(self);
    }
#if FSMRT_USES(FSMRT_HAS_DEFER)
    FSMRT_PART(offered) = 0U;
    if (result == FSMRT_FULL) {
        return result;
    }
#endif
    if (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_QUEUES) &&
        ((status & FSMRT_STATUS_RUNAWAY) != 0U)) {
        return FSMRT_RUNAWAY;
    }
    return (FSMRT_USES(FSMRT_HAS_EVENTS | FSMRT_HAS_QUEUES) &&
            ((status & FSMRT_STATUS_OVERFLOW) != 0U))
               ? FSMRT_OVERFLOW
               : result;
}

FSMRT_SLOW_PATH fsmrt_result FSMRT_OWN(settle_and_end)(FSMRT_SELF *self, fsmrt_result result)
{
    (void)FSMRT_OWN(settle_slowly)(self);
    return FSMRT_OWN(end)(self, result);
}

FSMRT_ALWAYS_INLINE void FSMRT_OWN(begin)(FSMRT_SELF *self)
{
    FSMRT_STATUS = FSMRT_STATUS_CALM;
}

/* All that follows the step of a host's event. */
FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(conclude)(FSMRT_SELF *self, fsmrt_result result)
{
    const unsigned harmless = FSMRT_USES(FSMRT_HAS_RELAYS) ? FSMRT_STATUS_RELAYED : 0U;
    if (FSMRT_USES(FSMRT_IS_FAST) && !FSMRT_USES(FSMRT_HAS_DEFER) &&
        (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_QUEUES) || FSMRT_FOR_SPEED) &&
        FSMRT_LIKELY((FSMRT_STATUS & ~harmless) == FSMRT_STATUS_CALM) &&
        FSMRT_LIKELY(!FSMRT_OWN(try_always)(self, true))) {
        FSMRT_STATUS = FSMRT_STATUS_RUNNING;
        return result;
    }
    return FSMRT_OWN(settle_and_end)(self, result);
}

FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(start)(FSMRT_SELF *self)
{
    if ((FSMRT_STATUS | FSMRT_FIRST_ACTIVE) != 0U) {
        return FSMRT_INVALID;
    }
    FSMRT_OWN(begin)(self);
    (void)FSMRT_OWN(on_start)(self);
    return FSMRT_OWN(settle_and_end)(self, FSMRT_HANDLED);
}

FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(stop)(FSMRT_SELF *self)
{
    if ((FSMRT_STATUS & FSMRT_STATUS_BUSY) != 0U) {
        return FSMRT_INVALID;
    }
    if (FSMRT_FIRST_ACTIVE == 0U) {
        return FSMRT_STOPPED;
    }
    FSMRT_STATUS = FSMRT_STATUS_BUSY;
    (void)FSMRT_OWN(on_stop)(self);
    FSMRT_OWN(drop_everything)(self);
#if FSMRT_USES(FSMRT_HAS_HISTORY)
    fsmrt_clear(FSMRT_PART(memory), FSMRT_MEMORY_BYTES);
#endif
    const fsmrt_result result = FSMRT_OWN(end)(self, FSMRT_HANDLED);
    FSMRT_STATUS = 0U;
    return result;
}

FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(dispatch)(FSMRT_SELF *self, const FSMRT_EVENT *event)
{
#if FSMRT_USES(FSMRT_HAS_HANDLERS) && FSMRT_FOR_SPEED
    if (FSMRT_LIKELY(FSMRT_STATUS == FSMRT_STATUS_RUNNING) &&
        (!FSMRT_USES(FSMRT_HAS_ALWAYS) || FSMRT_LIKELY(event->id < FSMRT_EVENTS)) &&
        FSMRT_LIKELY(!FSMRT_OWN(try_always)(self, true))) {
        return FSMRT_OWN(jump)(self, event);
    }
#endif
    if (FSMRT_UNLIKELY(event->id >= FSMRT_EVENTS)) {
        return FSMRT_INVALID;
    }
    if (FSMRT_UNLIKELY(FSMRT_STATUS != FSMRT_STATUS_RUNNING)) {
        return ((FSMRT_STATUS & FSMRT_STATUS_RUNNING) == 0U)
                   ? FSMRT_STOPPED
                   : FSMRT_OWN(enqueue)(self, FSMRT_SENT_QUEUE, event);
    }
    FSMRT_OWN(begin)(self);
    if (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_DEFER)) {
        (void)FSMRT_OWN(settle)(self); /* inputs may have changed */
    }
    const fsmrt_result result = FSMRT_OWN(handle)(self, event);
    return FSMRT_OWN(conclude)(self, result);
}

FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(run_tick)(FSMRT_SELF *self, fsmrt_time elapsed)
{
    fsmrt_result result = FSMRT_IGNORED;
    FSMRT_OWN(begin)(self);
    if (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_DEFER)) {
        result = FSMRT_OWN(settle)(self) ? FSMRT_HANDLED : result;
    }
#if FSMRT_USES(FSMRT_HAS_TIMERS)
    result = FSMRT_OWN(run_timers)(self, elapsed, result);
#else
    FSMRT_OWN(pass_time)(self, elapsed);
#endif
#if FSMRT_USES(FSMRT_HAS_WHEN)
    if (!FSMRT_OWN(has_finished)(self)) {
#if FSMRT_USES(FSMRT_HAS_FOR)
        (void)FSMRT_OWN(on_hold)(self);
#endif
        result = FSMRT_OWN(took)(self, FSMRT_OWN(on_when)(self)) ? FSMRT_HANDLED : result;
    }
#endif
    /* After a runaway there is more to settle, even if the phase before had nothing to do. */
    if (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_WHEN)) {
        result = FSMRT_OWN(settle)(self) ? FSMRT_HANDLED : result;
    }
#if FSMRT_USES(FSMRT_HAS_DURING)
    if (!FSMRT_OWN(has_finished)(self)) {
        (void)FSMRT_OWN(on_during)(self, elapsed);
    }
#endif
    if (FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_DURING)) {
        result = FSMRT_OWN(settle)(self) ? FSMRT_HANDLED : result;
    }
    return FSMRT_OWN(end)(self, result);
}

FSMRT_ALWAYS_INLINE fsmrt_result FSMRT_OWN(tick)(FSMRT_SELF *self, fsmrt_time elapsed)
{
    if (FSMRT_LIKELY(FSMRT_STATUS == FSMRT_STATUS_RUNNING)) {
        return FSMRT_OWN(run_tick)(self, elapsed);
    }
    return ((FSMRT_STATUS & FSMRT_STATUS_BUSY) != 0U) ? FSMRT_INVALID : FSMRT_STOPPED;
}
