/* Leaving and entering states, with history and `done`. Part of a build: see fsmrt_build.h.
 *
 * Entering works from one goal for each region. Regions are taken in order and each from the top
 * down, which is source order and needs no recursion. */
#ifndef FSMRT_ENTER_H
#define FSMRT_ENTER_H

#include "fsmrt_build.h"

static inline history_row *history_at(machine_tables *tables, unsigned history)
{
    return &((history_row *)tables->extras->histories)[history];
}

/* Records each history whose parent is about to exit. */
static void remember(const fsmrt_call *call, unsigned domain)
{
    machine_tables *tables = call->tables;
    for (unsigned i = 0U; i < tables->extras->history_count; i++) {
        history_row *history = history_at(tables, i);
        const unsigned parent = parent_of(tables, history->state);
        const table_id *active = &active_states(call)[region_of(tables, parent)];
        if ((parent != domain) && contains(tables, domain, parent) &&
            contains(tables, parent, active[0])) {
            table_id *memory = &((table_id *)call->memory)[history->first];
            for (unsigned region = 0U; region < history->count; region++) {
                memory[region] = active[region];
            }
            if (is_kind(tables, history->state, FSMRT_KIND_HISTORY)) {
                memory[0] = (table_id)step_down(tables, parent, active[0]);
            }
        }
    }
}

/* Exits all that is active inside `domain`, in reverse source order. */
static void exit_inside(fsmrt_call *call, unsigned domain)
{
    machine_tables *tables = call->tables;
    if (FSMRT_IS_FULL) {
        remember(call, domain);
    }
    for (unsigned region = region_count(tables); region > region_of(tables, domain); region--) {
        table_id *active = &active_states(call)[region - 1U];
        while ((*active != domain) && (!FSMRT_IS_FULL || contains(tables, domain, *active))) {
            state_row *state = state_at(tables, *active);
            run_effect(call, state->exit);
            *active = (region_of(tables, state->parent) == (region - 1U)) ? state->parent : 0U;
        }
    }
}

/* Sets goals so that `target`, which lies inside `above`, will be entered. */
static inline void aim_at(machine_tables *tables, fsmrt_plan *plan, unsigned above, unsigned target)
{
    if (!FSMRT_IS_FULL) {
        plan[0].goal = target;
        return;
    }
    for (unsigned state = target; state != above; state = parent_of(tables, state)) {
        unsigned *goal = &plan[region_of(tables, state)].goal;
        if (!contains(tables, state, *goal)) {
            *goal = state;
        }
    }
}

/* Runs an arrow's effect and aims at its targets. A full build's rows end with a spare one, so
 * there is always a next row to look at. */
static inline void follow(fsmrt_call *call, fsmrt_plan *plan, rule_row *arrow)
{
    run_effect(call, arrow->effect);
    if (!FSMRT_IS_FULL || (arrow->target != 0U)) {
        aim_at(call->tables, plan, arrow->domain, arrow->target);
    }
    for (unsigned i = 1U; FSMRT_IS_FULL && (arrow[i].trigger == (unsigned)FSMRT_ON_ALSO); i++) {
        aim_at(call->tables, plan, arrow->domain, arrow[i].target);
    }
}

/* Aims at where an active state starts; a leaf's region has arrived. */
static inline void start_inside(fsmrt_call *call, fsmrt_plan *plan, unsigned state)
{
    machine_tables *tables = call->tables;
    unsigned *goal = &plan[region_of(tables, state)].goal;
    if (state_at(tables, state)->last == state) {
        *goal = 0U;
        return;
    }
    rule_row *initial = find_row(call, state, FSMRT_ON_INITIAL);
    if (initial == NULL) {
        *goal = state + 1U;
    } else {
        follow(call, plan, initial);
    }
}

/* Aims at what a history remembers, or else follows its arrow, or else leaves its parent to start
 * as usual. */
static void recall(fsmrt_call *call, fsmrt_plan *plan, unsigned state)
{
    machine_tables *tables = call->tables;
    const unsigned parent = parent_of(tables, state);
    history_row *history = history_at(tables, place_at(tables, state)->link);
    const table_id *memory = &((const table_id *)call->memory)[history->first];
    plan[region_of(tables, parent)].goal = parent;
    if (memory[0] != 0U) {
        for (unsigned region = 0U; region < history->count; region++) {
            if (memory[region] != 0U) {
                aim_at(tables, plan, parent, memory[region]);
            }
        }
        return;
    }
    rule_row *arrow = find_row(call, state, FSMRT_ON_INITIAL);
    if (arrow != NULL) {
        follow(call, plan, arrow);
    } else if (parent == 0U) { /* a goal of 0 would read as none */
        start_inside(call, plan, parent);
    } else {
        /* The parent is its own goal now. */
    }
}

static void aim_at_regions(machine_tables *tables, fsmrt_plan *plan, unsigned parallel)
{
    const unsigned last = state_at(tables, parallel)->last;
    for (unsigned child = parallel + 1U; child <= last;
         child = state_at(tables, child)->last + 1U) {
        unsigned *goal = &plan[region_of(tables, child)].goal;
        if ((*goal == 0U) && !is_history(tables, child)) {
            *goal = child;
        }
    }
}

static bool regions_are_done(const fsmrt_call *call, unsigned parallel)
{
    machine_tables *tables = call->tables;
    unsigned state = parallel;
    while (state <= state_at(tables, parallel)->last) {
        if (is_kind(tables, state, FSMRT_KIND_STATE)) {
            const unsigned leaf = active_states(call)[region_of(tables, state)];
            if (!is_kind(tables, leaf, FSMRT_KIND_FINAL) || (parent_of(tables, leaf) != state)) {
                return false;
            }
            state = state_at(tables, state)->last;
        }
        state++;
    }
    return true;
}

/* Raises the `done` of a final's parent, and of each parallel that this completes. */
static void raise_done(const fsmrt_call *call, unsigned parent)
{
    machine_tables *tables = call->tables;
    unsigned state = parent;
    do {
        const unsigned trigger = place_at(tables, state)->link;
        if (trigger != 0U) {
            (void)fsmrt_enqueue(call, 0U, make_signal(call, trigger - FSMRT_ON(0)));
        }
        state = parent_of(tables, state);
    } while (is_kind(tables, state, FSMRT_KIND_PARALLEL) && regions_are_done(call, state));
}

static inline void enter_state(fsmrt_call *call, fsmrt_plan *plan, unsigned state)
{
    machine_tables *tables = call->tables;
    const bool is_final = is_kind(tables, state, FSMRT_KIND_FINAL);
    const unsigned parent = parent_of(tables, state);
    active_states(call)[region_of(tables, state)] = (table_id)state;
    if (is_final && (parent == 0U)) {
        *call->status &= (uint8_t)~FSMRT_STATUS_RUNNING;
    }
    run_effect(call, state_at(tables, state)->entry);
    if (is_final && (parent != 0U)) {
        raise_done(call, parent);
    }
    if (is_kind(tables, state, FSMRT_KIND_PARALLEL)) {
        aim_at_regions(tables, plan, state);
    }
}

/* Enters states until every region has reached a leaf. */
static inline void enter_goals(fsmrt_call *call, fsmrt_plan *plan)
{
    machine_tables *tables = call->tables;
    for (unsigned region = 0U; region < region_count(tables); region++) {
        while (plan[region].goal != 0U) {
            const unsigned here = active_states(call)[region];
            if (here == plan[region].goal) {
                start_inside(call, plan, here);
            } else {
                unsigned next = here;
                do { /* a region that is not yet active begins below the states of others */
                    next = step_down(tables, next, plan[region].goal);
                } while (region_of(tables, next) != region);
                if (is_history(tables, next)) {
                    recall(call, plan, next);
                } else {
                    enter_state(call, plan, next);
                }
            }
        }
    }
}

#endif
