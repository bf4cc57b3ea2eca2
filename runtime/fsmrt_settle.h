/* Queues and settling: what makes a call run to completion. Part of fsmrt_calls.h.
 *
 * Queues are short, so the oldest event stays at the front and the rest move up: that takes less
 * code and less RAM than a ring. */

FSMRT_ALWAYS_INLINE bool FSMRT_OWN(has_finished)(const FSMRT_SELF *self)
{
    return FSMRT_USES(FSMRT_HAS_FINISH) && ((FSMRT_STATUS & FSMRT_STATUS_RUNNING) == 0U);
}

FSMRT_INLINE void FSMRT_OWN(finish)(FSMRT_SELF *self)
{
    FSMRT_STATUS &= (uint8_t)~FSMRT_STATUS_RUNNING;
}

FSMRT_ALWAYS_INLINE void FSMRT_OWN(pass_time)(FSMRT_SELF *self, fsmrt_time stride)
{
#if FSMRT_USES(FSMRT_HAS_STOPWATCHES)
    if (!FSMRT_OWN(has_finished)(self)) {
        FSMRT_OWN(on_time)(self, stride);
    }
#endif
}

/* Adds a copy of the event to a queue. If it is full, the call under way reports the loss too. */
FSMRT_HOT fsmrt_result FSMRT_OWN(enqueue)(FSMRT_SELF *self, unsigned queue,
                                          const FSMRT_EVENT *event)
{
#if FSMRT_USES(FSMRT_HAS_QUEUES)
    if ((queue != FSMRT_NO_QUEUE) && (FSMRT_PART(waiting)[queue] < FSMRT_QUEUE_SIZE)) {
        const unsigned place = FSMRT_PART(waiting)[queue];
        FSMRT_PART(waiting)[queue] = (uint8_t)(place + 1U);
        FSMRT_COPY_EVENT(FSMRT_QUEUED_AT(queue, place), event);
        if (FSMRT_USES(FSMRT_IS_FAST)) {
            FSMRT_STATUS |= FSMRT_STATUS_QUEUED;
        }
        return FSMRT_QUEUED;
    }
#endif
    FSMRT_STATUS |= FSMRT_STATUS_OVERFLOW;
    return FSMRT_FULL;
}

/* For `raise` and `send`. */
FSMRT_HOT void FSMRT_OWN(post)(FSMRT_SELF *self, unsigned queue, FSMRT_EVENT event)
{
    (void)FSMRT_OWN(enqueue)(self, queue, &event);
}

FSMRT_INLINE void FSMRT_OWN(raise_done)(FSMRT_SELF *self, unsigned id)
{
    FSMRT_SPARE_EVENT(done);
    FSMRT_MAKE_EVENT(done, id);
    (void)FSMRT_OWN(enqueue)(self, 0U, done);
}

/* Whether a step took a transition, after which each deferred event is owed another offer. */
FSMRT_ALWAYS_INLINE bool FSMRT_OWN(took)(FSMRT_SELF *self, fsmrt_result result)
{
#if FSMRT_USES(FSMRT_HAS_DEFER)
    if (result == FSMRT_HANDLED) {
        FSMRT_PART(offered) = 0U;
    }
#endif
    return result == FSMRT_HANDLED;
}

/* Handles an event that has not been seen before, and keeps it if it is deferred. */
FSMRT_STEP fsmrt_result FSMRT_OWN(handle)(FSMRT_SELF *self, const FSMRT_EVENT *event)
{
#if FSMRT_USES(FSMRT_HAS_TRACE)
    FSMRT_OWN(announce)(self, event);
#endif
    if (FSMRT_OWN(has_finished)(self)) {
        return FSMRT_IGNORED;
    }
    const fsmrt_result result = FSMRT_OWN(on_event)(self, event);
#if FSMRT_USES(FSMRT_HAS_DEFER)
    if (!FSMRT_OWN(took)(self, result) && (result == FSMRT_DEFERRED) &&
        (FSMRT_OWN(enqueue)(self, FSMRT_DEFERRED_QUEUE, event) == FSMRT_FULL)) {
        return FSMRT_FULL;
    }
#endif
    return result;
}

FSMRT_INLINE void FSMRT_OWN(drop_events)(FSMRT_SELF *self)
{
#if FSMRT_USES(FSMRT_HAS_QUEUES)
    for (unsigned queue = 0U; queue < FSMRT_QUEUES; queue++) {
        FSMRT_PART(waiting)[queue] = 0U;
    }
#endif
#if FSMRT_USES(FSMRT_HAS_DEFER)
    FSMRT_PART(offered) = 0U;
#endif
}

/* The first queue with an event that is to be handled now, or FSMRT_NO_QUEUE. */
FSMRT_INLINE unsigned FSMRT_OWN(next_queue)(const FSMRT_SELF *self)
{
#if FSMRT_USES(FSMRT_HAS_QUEUES)
    for (unsigned queue = 0U; queue < FSMRT_QUEUES; queue++) {
        unsigned seen = 0U;
#if FSMRT_USES(FSMRT_HAS_DEFER)
        seen = (queue == FSMRT_DEFERRED_QUEUE) ? (unsigned)FSMRT_PART(offered) : 0U;
#endif
        if (FSMRT_PART(waiting)[queue] != seen) {
            return queue;
        }
    }
#endif
    return FSMRT_NO_QUEUE;
}

#if FSMRT_USES(FSMRT_HAS_QUEUES)
FSMRT_INLINE void FSMRT_OWN(dequeue)(FSMRT_SELF *self, unsigned queue, unsigned place)
{
    const unsigned count = FSMRT_PART(waiting)[queue] - 1U;
    FSMRT_PART(waiting)[queue] = (uint8_t)count;
    for (unsigned i = place; (FSMRT_QUEUE_SIZE > 1U) && (i < count); i++) {
        FSMRT_COPY_EVENT(FSMRT_QUEUED_AT(queue, i), FSMRT_QUEUED_AT(queue, i + 1U));
        FSMRT_KEEP_LOOP();
    }
}

/* Handles a queue's next event, and returns whether that took a transition. A deferred event that
 * is deferred again keeps its place. */
FSMRT_INLINE bool FSMRT_OWN(serve)(FSMRT_SELF *self, unsigned queue)
{
#if FSMRT_USES(FSMRT_HAS_DEFER)
    /* Where that is the only queue, gcc would warn of what the rest does to another. */
    if ((queue == FSMRT_DEFERRED_QUEUE) || ((FSMRT_QUEUES == 1U) && (FSMRT_DEFERRED_QUEUE == 0U))) {
        const unsigned place = FSMRT_PART(offered);
        const fsmrt_result result = FSMRT_OWN(on_event)(self, FSMRT_QUEUED_AT(queue, place));
        if (result == FSMRT_DEFERRED) {
            FSMRT_PART(offered)++;
        } else {
            FSMRT_OWN(dequeue)(self, queue, place);
        }
        return FSMRT_OWN(took)(self, result);
    }
#endif
    FSMRT_SPARE_EVENT(event);
    FSMRT_COPY_EVENT(event, FSMRT_QUEUED_AT(queue, 0U));
    FSMRT_OWN(dequeue)(self, queue, 0U);
    return FSMRT_OWN(handle)(self, event) == FSMRT_HANDLED;
}
#endif

/* Whether an `always` is enabled; unless it is only `looking`, that is taken. */
FSMRT_ALWAYS_INLINE bool FSMRT_OWN(try_always)(FSMRT_SELF *self, bool looking)
{
#if FSMRT_USES(FSMRT_HAS_ALWAYS)
    return looking ? (FSMRT_OWN(on_look)(self) == FSMRT_HANDLED)
                   : FSMRT_OWN(took)(self, FSMRT_OWN(on_always)(self));
#else
    return false;
#endif
}

/* For the event that a step has raised last, at the end of that step. If settling would begin with
 * it, counts that round and returns true, and the caller takes its step. Otherwise queues it. */
FSMRT_ALWAYS_INLINE bool FSMRT_OWN(skips_queue)(FSMRT_SELF *self, const FSMRT_EVENT *event)
{
    if (FSMRT_LIKELY(FSMRT_STATUS == FSMRT_STATUS_CALM) &&
        FSMRT_LIKELY(!FSMRT_OWN(try_always)(self, true))) {
        FSMRT_STATUS = FSMRT_STATUS_CALM | FSMRT_STATUS_RELAYED;
        return true;
    }
    (void)FSMRT_OWN(enqueue)(self, 0U, event);
    return false;
}

/* Repeats the first that applies: the `always` transitions, then an event from each queue in turn.
 * Returns whether any transition was taken. */
FSMRT_INLINE bool FSMRT_OWN(go_round)(FSMRT_SELF *self)
{
    bool took = false;
    unsigned rounds = FSMRT_SETTLE_LIMIT;
    if (FSMRT_USES(FSMRT_HAS_RELAYS) && ((FSMRT_STATUS & FSMRT_STATUS_RELAYED) != 0U)) {
        rounds--;
    }
    while (!FSMRT_OWN(has_finished)(self)) {
        const bool enabled = FSMRT_OWN(try_always)(self, rounds == 0U);
        const unsigned queue = enabled ? FSMRT_NO_QUEUE : FSMRT_OWN(next_queue)(self);
        if (!enabled && (queue == FSMRT_NO_QUEUE)) {
            break;
        }
        if (rounds == 0U) {
            FSMRT_STATUS |= FSMRT_STATUS_RUNAWAY;
            FSMRT_OWN(drop_events)(self);
            break;
        }
        rounds--;
        took = enabled || took;
#if FSMRT_USES(FSMRT_HAS_QUEUES)
        took = (!enabled && FSMRT_OWN(serve)(self, queue)) || took;
#endif
    }
    /* Only a tick asks, and only if it has something of its own to do. */
    return FSMRT_USES(FSMRT_HAS_TICKS) && took;
}

FSMRT_INLINE bool FSMRT_OWN(settle_slowly)(FSMRT_SELF *self)
{
    const bool took = FSMRT_USES(FSMRT_HAS_ALWAYS | FSMRT_HAS_QUEUES) && FSMRT_OWN(go_round)(self);
#if FSMRT_USES(FSMRT_IS_SIMULATED)
    FSMRT_OWN(on_settled)(self);
#endif
    return took;
}

FSMRT_SLOW_PATH bool FSMRT_OWN(settle_apart)(FSMRT_SELF *self)
{
    return FSMRT_OWN(settle_slowly)(self);
}

/* Fast code first tests in line whether there is anything to settle. */
FSMRT_HOT bool FSMRT_OWN(settle)(FSMRT_SELF *self)
{
    if (FSMRT_USES(FSMRT_IS_FAST)) {
        const bool waits =
            FSMRT_USES(FSMRT_HAS_DEFER)
                ? (FSMRT_OWN(next_queue)(self) != FSMRT_NO_QUEUE)
                : (FSMRT_USES(FSMRT_HAS_QUEUES) && ((FSMRT_STATUS & FSMRT_STATUS_QUEUED) != 0U));
        if (FSMRT_LIKELY(!waits && !FSMRT_OWN(try_always)(self, true))) {
            return false;
        }
    }
    return FSMRT_OWN(settle_apart)(self);
}
