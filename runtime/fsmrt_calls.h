/* The calls that a host makes: start, stop, dispatch and tick. Part of a build: see fsmrt_build.h.
 */
#ifndef FSMRT_CALLS_H
#define FSMRT_CALLS_H

#include "fsmrt_step.h"

static inline void begin(fsmrt_call *call, unsigned status)
{
    *call->status = (uint8_t)(status | FSMRT_STATUS_BUSY);
    if (FSMRT_IS_FULL) {
        call->offered = 0U;
    }
}

/* Ends a call. Returns its own result, unless something graver happened on the way. */
static fsmrt_result end(fsmrt_call *call, fsmrt_result result)
{
    machine_tables *tables = call->tables;
    const unsigned status = *call->status;
    *call->status = (uint8_t)(status & FSMRT_STATUS_RUNNING);
    if (has_finished(call)) {
        drop_events(call);
        for (unsigned timer = 0U; timer < tables->timers; timer++) {
            fsmrt_stop_timer(&call->left[timer], &call->running[timer]);
        }
    }
    if (FSMRT_IS_FULL && (result == FSMRT_FULL)) {
        return result;
    }
    if ((status & FSMRT_STATUS_RUNAWAY) != 0U) {
        return FSMRT_RUNAWAY;
    }
    return ((status & FSMRT_STATUS_OVERFLOW) != 0U) ? FSMRT_OVERFLOW : result;
}

fsmrt_result FSMRT_BUILD(start)(fsmrt_call *call)
{
    if ((*call->status | active_states(call)[0]) != 0U) {
        return FSMRT_INVALID;
    }
    begin(call, FSMRT_STATUS_RUNNING);
    run_effect(call, state_at(call->tables, 0U)->entry);
    take(call, FSMRT_IS_FULL ? call->plan : NULL, 0U);
    settle(call);
    return end(call, FSMRT_HANDLED);
}

fsmrt_result FSMRT_BUILD(stop)(fsmrt_call *call)
{
    machine_tables *tables = call->tables;
    if ((*call->status & FSMRT_STATUS_BUSY) != 0U) {
        return FSMRT_INVALID;
    }
    if (active_states(call)[0] == 0U) {
        return FSMRT_STOPPED;
    }
    begin(call, 0U);
    exit_inside(call, 0U);
    run_effect(call, state_at(tables, 0U)->exit);
    drop_events(call);
    for (unsigned i = 0U; FSMRT_IS_FULL && (i < tables->extras->memory_count); i++) {
        ((table_id *)call->memory)[i] = 0U;
    }
    return end(call, FSMRT_HANDLED);
}

fsmrt_result FSMRT_BUILD(dispatch)(fsmrt_call *call)
{
    const void *event = call->event;
    if (event_id(event) >= call->tables->events) {
        return FSMRT_INVALID;
    }
    if ((*call->status & FSMRT_STATUS_RUNNING) == 0U) {
        return FSMRT_STOPPED;
    }
    if ((*call->status & FSMRT_STATUS_BUSY) != 0U) {
        if (FSMRT_IS_TINY) {
            return fsmrt_no_room(call->status);
        }
        return fsmrt_enqueue(call, call->tables->sent_queue, event);
    }
    begin(call, FSMRT_STATUS_RUNNING);
    settle(call);
    const fsmrt_result result = handle(call, event);
    settle(call);
    return end(call, result);
}

/* Runs each active state's effect for a trigger, in source order. */
static void run_active(fsmrt_call *call, unsigned trigger)
{
    for (unsigned region = 0U; (region < region_count(call->tables)) && !has_finished(call);
         region++) {
        const unsigned leaf = active_states(call)[region];
        unsigned state = 0U;
        for (;;) {
            rule_row *row =
                (region_of(call->tables, state) == region) ? find_row(call, state, trigger) : NULL;
            if (row != NULL) {
                run_effect(call, row->effect);
            }
            if (state == leaf) {
                break;
            }
            state = step_down(call->tables, state, leaf);
        }
    }
}

static inline void fire(fsmrt_call *call, unsigned timer)
{
    machine_tables *tables = call->tables;
    const unsigned trigger = tables->timer_trigger + (2U * timer);
    if (FSMRT_IS_FULL && (timer >= tables->extras->first_delayed)) {
        const FSMRT_ROM table_id *events = (const FSMRT_ROM table_id *)tables->extras->delayed;
        (void)handle(call, make_signal(call, events[timer - tables->extras->first_delayed]));
    } else {
        (void)step(call, trigger, false);
    }
    /* Still due, it was neither stopped nor started anew by its own step. */
    if (fsmrt_is_due(call->left[timer], call->running[timer])) {
        call->running[timer] = false;
        run_active(call, trigger + 1U);
    }
    settle(call);
}

/* Moves time from one instant at which a timer falls due to the next. */
static inline void run_timers(fsmrt_call *call)
{
    machine_tables *tables = call->tables;
    fsmrt_time remaining = call->elapsed;
    while (remaining != 0U) {
        const fsmrt_time stride = fsmrt_soonest(call->left, tables->timers, remaining);
        remaining -= stride;
        fsmrt_count_down(call->left, tables->timers, stride);
        for (unsigned timer = 0U; timer < tables->firing_timers; timer++) {
            if (fsmrt_is_due(call->left[timer], call->running[timer]) && !has_finished(call)) {
                fire(call, timer);
            }
        }
    }
}

/* Finishes a call from wherever its status says that it has got to. Fused code hands over here when
 * it meets something that was not known at compile time, with call->offered at 0. */
fsmrt_result FSMRT_BUILD(resume)(fsmrt_call *call)
{
    const unsigned to_do = FSMRT_IS_TINY ? 0U : (unsigned)*call->status;
    if ((to_do & FSMRT_STATUS_TO_POLL) != 0U) {
        (void)step(call, FSMRT_ON_WHEN, false);
    }
    settle(call);
    if ((to_do & FSMRT_STATUS_TO_RUN_DURING) != 0U) {
        run_active(call, FSMRT_ON_DURING);
        settle(call);
    }
    return end(call, ((*call->status & FSMRT_STATUS_TOOK) != 0U) ? FSMRT_HANDLED : FSMRT_IGNORED);
}

fsmrt_result FSMRT_BUILD(tick)(fsmrt_call *call)
{
    if (*call->status != FSMRT_STATUS_RUNNING) {
        return ((*call->status & FSMRT_STATUS_BUSY) != 0U) ? FSMRT_INVALID : FSMRT_STOPPED;
    }
    begin(call, FSMRT_STATUS_RUNNING | FSMRT_STATUS_TO_POLL | FSMRT_STATUS_TO_RUN_DURING);
    settle(call);
    if (FSMRT_IS_TINY) {
        settle(call); /* after a poll of nothing */
    } else {
        run_timers(call);
        run_active(call, FSMRT_ON_HOLD);
    }
    return FSMRT_BUILD(resume)(call);
}

/* For a running machine. */
bool FSMRT_BUILD(polling)(const FSMRT_ROM fsmrt_tables *tables, const void *active)
{
    for (unsigned region = 0U; !FSMRT_IS_TINY && (region < region_count(tables)); region++) {
        unsigned state = ((const table_id *)active)[region];
        for (;;) {
            state_row *owner = state_at(tables, state);
            for (unsigned row = owner[0].first_row; row < owner[1].first_row; row++) {
                if (row_at(tables, row)->trigger <= (unsigned)FSMRT_ON_DURING) {
                    return true;
                }
            }
            if (state == 0U) {
                break;
            }
            state = owner->parent;
        }
    }
    return false;
}

#endif
