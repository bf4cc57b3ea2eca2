/* One step, and settling. Part of a build: see fsmrt_build.h. */
#ifndef FSMRT_STEP_H
#define FSMRT_STEP_H

#include "fsmrt_enter.h"

/* The transition that one active leaf asks for, or NULL, and its state. A `when` goes to the
 * outermost state that has one, and all else to the innermost. */
static inline rule_row *search(const fsmrt_call *call, unsigned leaf, unsigned trigger,
                               unsigned *source)
{
    const bool inwards = !FSMRT_IS_TINY && (trigger == (unsigned)FSMRT_ON_WHEN);
    unsigned state = inwards ? 0U : leaf;
    for (;;) {
        rule_row *row = find_row(call, state, trigger);
        if ((row != NULL) || (state == (inwards ? leaf : 0U))) {
            *source = state;
            return row;
        }
        state = inwards ? step_down(call->tables, state, leaf) : parent_of(call->tables, state);
    }
}

static inline rule_row *planned_row(const fsmrt_plan *plan)
{
    return (rule_row *)plan->row;
}

/* Whether both would exit the same state. */
static bool conflict(machine_tables *tables, rule_row *a, rule_row *b)
{
    return (a->target != 0U) && (b->target != 0U) &&
           (contains(tables, a->domain, b->domain) || contains(tables, b->domain, a->domain));
}

/* Adds a transition to the `count` already selected, unless one of them wins over it, and drops
 * those that it wins over. Returns the new count. */
static inline unsigned admit(machine_tables *tables, fsmrt_plan *plan, unsigned count,
                             rule_row *row, unsigned source)
{
    unsigned kept = 0U;
    for (unsigned i = 0U; FSMRT_IS_FULL && (i < count); i++) {
        const bool inner = (source != plan[i].source) && contains(tables, plan[i].source, source);
        if ((planned_row(&plan[i]) == row) ||
            (!inner && conflict(tables, row, planned_row(&plan[i])))) {
            return count;
        }
    }
    for (unsigned i = 0U; FSMRT_IS_FULL && (i < count); i++) {
        if (!conflict(tables, row, planned_row(&plan[i]))) {
            plan[kept].row = plan[i].row;
            plan[kept].source = plan[i].source;
            kept++;
        }
    }
    plan[kept].row = row;
    plan[kept].source = source;
    return kept + 1U;
}

/* Exits, runs the effects, and enters. With no transitions, starts the machine instead. */
static void take(fsmrt_call *call, fsmrt_plan *plan, unsigned count)
{
    fsmrt_plan only;
    fsmrt_plan *goals = FSMRT_IS_FULL ? plan : &only;
    for (unsigned region = 0U; region < region_count(call->tables); region++) {
        goals[region].goal = 0U;
    }
    for (unsigned i = count; i > 0U; i--) {
        rule_row *row = planned_row(&plan[i - 1U]);
        if (row->target != 0U) {
            exit_inside(call, row->domain);
        }
    }
    for (unsigned i = 0U; i < count; i++) {
        follow(call, goals, planned_row(&plan[i]));
    }
    if (count == 0U) {
        start_inside(call, goals, 0U);
    }
    enter_goals(call, goals);
}

/* Selects the transitions for a trigger, and takes them unless it is only `looking`. */
static inline fsmrt_result step_by_rows(fsmrt_call *call, unsigned trigger, bool looking)
{
    fsmrt_plan only;
    fsmrt_plan *plan = FSMRT_IS_FULL ? call->plan : &only;
    fsmrt_result result = FSMRT_IGNORED;
    unsigned count = 0U;
    for (unsigned region = 0U; region < region_count(call->tables); region++) {
        const unsigned leaf = active_states(call)[region];
        unsigned source = 0U;
        rule_row *row =
            (FSMRT_IS_FULL && (leaf == 0U)) ? NULL : search(call, leaf, trigger, &source);
        if (row == NULL) {
            continue;
        }
        if (FSMRT_IS_FULL && (row->target == 0U) && (row->domain == FSMRT_DEFER)) {
            result = FSMRT_DEFERRED;
        } else {
            count = admit(call->tables, plan, count, row, source);
        }
    }
    if (count == 0U) {
        return result;
    }
    if (!looking) {
        take(call, plan, count);
    }
    return FSMRT_HANDLED;
}

/* The same, but by the machine's own fused code where it has some for this step. */
static fsmrt_result step(fsmrt_call *call, unsigned trigger, bool looking)
{
    fsmrt_result result = FSMRT_UNFUSED;
    if (has_finished(call)) {
        return FSMRT_IGNORED;
    }
    if ((call->tables->fused != NULL) && !looking) {
        result = call->tables->fused(call, trigger);
    }
    if (result == FSMRT_UNFUSED) {
        result = step_by_rows(call, trigger, looking);
    }
    if (result == FSMRT_HANDLED) {
        *call->status |= FSMRT_STATUS_TOOK;
        if (FSMRT_IS_FULL) {
            call->offered = 0U;
        }
    }
    return result;
}

static inline unsigned event_id(const void *event)
{
    return *(const table_id *)event;
}

static inline unsigned deferred_queue(machine_tables *tables)
{
    return FSMRT_IS_FULL ? (unsigned)tables->extras->deferred_queue : FSMRT_NO_QUEUE;
}

/* Handles an event that has not been seen before, and keeps it if it is deferred. */
static fsmrt_result handle(fsmrt_call *call, const void *event)
{
    call->event = event;
    run_effect(call, call->tables->announce);
    const fsmrt_result result = step(call, FSMRT_ON(event_id(event)), false);
    if (FSMRT_IS_FULL && (result == FSMRT_DEFERRED) &&
        (fsmrt_enqueue(call, deferred_queue(call->tables), event) == FSMRT_FULL)) {
        return FSMRT_FULL;
    }
    return result;
}

/* Offers the oldest deferred event that is owed an offer; deferred again, it keeps its place. */
static void offer(fsmrt_call *call, unsigned queue)
{
    const unsigned place = call->offered;
    call->event = fsmrt_queued(call, queue, place);
    if (step(call, FSMRT_ON(event_id(call->event)), false) == FSMRT_DEFERRED) {
        call->offered++;
    } else {
        fsmrt_dequeue(call, queue, place);
    }
}

static inline bool is_deferred_queue(machine_tables *tables, unsigned queue)
{
    return FSMRT_IS_FULL && (queue == deferred_queue(tables));
}

static void drop_events(fsmrt_call *call)
{
    for (unsigned queue = 0U; queue < queue_count(call->tables); queue++) {
        call->waiting[queue] = 0U;
    }
    if (FSMRT_IS_FULL) {
        call->offered = 0U;
    }
}

/* Repeats the first that applies: the `always` transitions, then an event from each queue in turn.
 */
static void settle(fsmrt_call *call)
{
    machine_tables *tables = call->tables;
    unsigned repeats = 0U;
    while (!has_finished(call)) {
        const bool spent = repeats == FSMRT_SETTLE_LIMIT;
        if (step(call, FSMRT_ON_ALWAYS, spent) == FSMRT_IGNORED) {
            unsigned queue = 0U;
            while (
                (queue < queue_count(tables)) &&
                (call->waiting[queue] == (is_deferred_queue(tables, queue) ? call->offered : 0U))) {
                queue++;
            }
            if (queue == queue_count(tables)) {
                return;
            }
            if (spent) {
                /* It is dropped below. */
            } else if (is_deferred_queue(tables, queue)) {
                offer(call, queue);
            } else {
                fsmrt_dequeue(call, queue, 0U);
                (void)handle(call, call->spare);
            }
        }
        if (spent) {
            *call->status |= FSMRT_STATUS_RUNAWAY;
            drop_events(call);
            return;
        }
        repeats++;
    }
}

#endif
