/* Timers. Part of fsmrt_calls.h.
 *
 * A timer has what is `left` of its duration, which is 0 if it is due or stopped, and a flag that
 * says whether it is `running`. Those of after and every come first, then those of delayed events,
 * and last the counts of `for`, which fall due but never fire. */

FSMRT_ALWAYS_INLINE void FSMRT_OWN(set_running)(FSMRT_SELF *self, unsigned timer, bool running)
{
    if (!FSMRT_USES(FSMRT_HAS_LONE_TIMER) || (timer != 0U)) {
        FSMRT_PART(running)[timer] = running;
    }
}

FSMRT_ALWAYS_INLINE void FSMRT_OWN(start_timer)(FSMRT_SELF *self, unsigned timer,
                                                fsmrt_time duration)
{
    FSMRT_PART(left)[timer] = (FSMRT_TIME)((duration == 0U) ? 1U : duration);
    FSMRT_OWN(set_running)(self, timer, true);
}

FSMRT_ALWAYS_INLINE void FSMRT_OWN(stop_timer)(FSMRT_SELF *self, unsigned timer)
{
    FSMRT_PART(left)[timer] = 0U;
    FSMRT_OWN(set_running)(self, timer, false);
}

FSMRT_ALWAYS_INLINE bool FSMRT_OWN(is_due)(const FSMRT_SELF *self, unsigned timer)
{
    return FSMRT_PART(running)[timer] && (FSMRT_PART(left)[timer] == 0U);
}

/* One poll of `when condition for duration`, which is true once its count is due. */
FSMRT_INLINE void FSMRT_OWN(hold)(FSMRT_SELF *self, unsigned timer, bool condition,
                                  fsmrt_time duration)
{
    if (!condition) {
        FSMRT_OWN(stop_timer)(self, timer);
    } else if (!FSMRT_PART(running)[timer]) {
        FSMRT_PART(left)[timer] = (FSMRT_TIME)duration;
        FSMRT_PART(running)[timer] = true;
    } else {
        /* It goes on counting. */
    }
}

/* The time until the first of `count` timers falls due, or 0 if none is counting. */
FSMRT_ALWAYS_INLINE fsmrt_time FSMRT_OWN(soonest)(const FSMRT_SELF *self, unsigned count)
{
    fsmrt_time least = UINT32_MAX; /* one less, so that 0 wraps round and loses */
    for (unsigned timer = 0U; timer < count; timer++) {
        const fsmrt_time left = (fsmrt_time)FSMRT_PART(left)[timer] - 1U;
        least = (left < least) ? left : least;
    }
    return least + 1U;
}

/* The longest timer reads one unit short, since FSMRT_NEVER means that none is counting. */
FSMRT_INLINE fsmrt_time FSMRT_OWN(next_tick)(const FSMRT_SELF *self)
{
    const fsmrt_time soonest = FSMRT_OWN(soonest)(self, FSMRT_TIMERS);
    if (soonest == 0U) {
        return FSMRT_NEVER;
    }
    return (soonest == FSMRT_NEVER) ? (FSMRT_NEVER - 1U) : soonest;
}

FSMRT_ALWAYS_INLINE void FSMRT_OWN(count_down)(FSMRT_SELF *self, unsigned first, unsigned end,
                                               fsmrt_time elapsed)
{
    for (unsigned timer = first; timer < end; timer++) {
        const fsmrt_time left = FSMRT_PART(left)[timer];
        if (left != 0U) {
            FSMRT_PART(left)[timer] = (FSMRT_TIME)(left - ((left < elapsed) ? left : elapsed));
        }
    }
}

/* Returns whether any transition was taken. */
FSMRT_INLINE bool FSMRT_OWN(fire)(FSMRT_SELF *self, unsigned timer)
{
    fsmrt_result result = FSMRT_IGNORED;
    /* If it is still due after its step, that has neither stopped it nor started it anew. */
#if FSMRT_USES(FSMRT_HAS_DELAYS)
    if (timer >= FSMRT_STATE_TIMERS) {
        FSMRT_SPARE_EVENT(event);
        FSMRT_MAKE_EVENT(event, FSMRT_DELAYED(timer - FSMRT_STATE_TIMERS));
        if (FSMRT_USES(FSMRT_HAS_RELAYS)) {
            /* This prevents a relay, since the timer is to be stopped before any settling. */
            FSMRT_STATUS |= FSMRT_STATUS_QUEUED;
        }
        result = FSMRT_OWN(handle)(self, event);
    }
#endif
#if FSMRT_USES(FSMRT_HAS_AFTER | FSMRT_HAS_EVERY)
    if (!FSMRT_USES(FSMRT_HAS_DELAYS) || (timer < FSMRT_STATE_TIMERS)) {
        result = FSMRT_OWN(on_timer)(self, timer);
    }
#endif
    const bool took = FSMRT_OWN(took)(self, result);
    if (FSMRT_PART(left)[timer] == 0U) {
#if FSMRT_USES(FSMRT_HAS_EVERY)
        const bool repeats = FSMRT_PART(running)[timer] && (timer < FSMRT_STATE_TIMERS) &&
                             !FSMRT_OWN(has_finished)(self);
        FSMRT_OWN(set_running)(self, timer, false);
        if (repeats) {
            (void)FSMRT_OWN(on_repeat)(self, timer);
        }
#else
        FSMRT_OWN(set_running)(self, timer, false);
#endif
    }
    return FSMRT_OWN(settle)(self) || took;
}

/* Moves time from one instant at which a timer falls due to the next. Nothing reads or starts the
 * count of a `for` meanwhile, so those take the whole tick at once. Returns FSMRT_HANDLED if
 * any transition was taken, and else `so_far`. */
FSMRT_INLINE fsmrt_result FSMRT_OWN(run_timers)(FSMRT_SELF *self, fsmrt_time elapsed,
                                                fsmrt_result so_far)
{
    fsmrt_result result = so_far;
    fsmrt_time remaining = elapsed;
    FSMRT_OWN(count_down)(self, FSMRT_FIRING_TIMERS, FSMRT_TIMERS, elapsed);
    for (;;) {
        const fsmrt_time soonest = FSMRT_OWN(soonest)(self, FSMRT_FIRING_TIMERS);
        if (soonest == 0U) {
            FSMRT_OWN(pass_time)(self, remaining);
            break;
        }
        const fsmrt_time stride = (soonest < remaining) ? soonest : remaining;
        FSMRT_OWN(count_down)(self, 0U, FSMRT_FIRING_TIMERS, stride);
        FSMRT_OWN(pass_time)(self, stride);
        if (FSMRT_LIKELY(soonest > remaining)) {
            break;
        }
        remaining -= soonest;
        for (unsigned timer = 0U; timer < FSMRT_FIRING_TIMERS; timer++) {
            if (((FSMRT_FIRING_TIMERS == 1U) || FSMRT_OWN(is_due)(self, timer)) &&
                !FSMRT_OWN(has_finished)(self)) {
                result = FSMRT_OWN(fire)(self, timer) ? FSMRT_HANDLED : result;
            }
        }
    }
    return result;
}
