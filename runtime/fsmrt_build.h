/* One build of the runtime, and its view of the tables. The file that includes this first defines
 * FSMRT_BUILD(name), FSMRT_WIDTH and FSMRT_LEVEL. What a smaller build lacks is a constant here, so
 * the rules are written once and the C compiler drops whatever cannot happen. */
#ifndef FSMRT_BUILD_H
#define FSMRT_BUILD_H

#include "fsmrt_tables.h"

enum { FSMRT_TINY, FSMRT_BASIC, FSMRT_FULLY_FEATURED };

#define FSMRT_IS_TINY (FSMRT_LEVEL == FSMRT_TINY)
#define FSMRT_IS_FULL (FSMRT_LEVEL == FSMRT_FULLY_FEATURED)

#define FSMRT_JOIN(a, b, c) a##b##c
#define FSMRT_WIDE(before, width, after) FSMRT_JOIN(before, width, after)

typedef FSMRT_WIDE(uint, FSMRT_WIDTH, _t) table_id;
typedef const FSMRT_ROM FSMRT_WIDE(fsmrt_, state, FSMRT_WIDTH) state_row;
typedef const FSMRT_ROM FSMRT_WIDE(fsmrt_, row, FSMRT_WIDTH) rule_row;
typedef const FSMRT_ROM FSMRT_WIDE(fsmrt_, place, FSMRT_WIDTH) place_row;
typedef const FSMRT_ROM FSMRT_WIDE(fsmrt_, history, FSMRT_WIDTH) history_row;
typedef const FSMRT_ROM fsmrt_tables machine_tables;

static inline state_row *state_at(machine_tables *tables, unsigned state)
{
    return &((state_row *)tables->states)[state];
}

static inline rule_row *row_at(machine_tables *tables, unsigned row)
{
    return &((rule_row *)tables->rows)[row];
}

static inline place_row *place_at(machine_tables *tables, unsigned state)
{
    return &((place_row *)tables->extras->places)[state];
}

static inline unsigned parent_of(machine_tables *tables, unsigned state)
{
    return state_at(tables, state)->parent;
}

static inline unsigned region_count(machine_tables *tables)
{
    return FSMRT_IS_FULL ? tables->extras->regions : 1U;
}

static inline unsigned queue_count(machine_tables *tables)
{
    return FSMRT_IS_TINY ? 0U : (unsigned)tables->queues;
}

static inline unsigned region_of(machine_tables *tables, unsigned state)
{
    return FSMRT_IS_FULL ? (unsigned)place_at(tables, state)->region : 0U;
}

static inline bool is_kind(machine_tables *tables, unsigned state, unsigned kind)
{
    return FSMRT_IS_FULL && (place_at(tables, state)->kind == kind);
}

static inline bool is_history(machine_tables *tables, unsigned state)
{
    return FSMRT_IS_FULL && (place_at(tables, state)->kind >= (unsigned)FSMRT_KIND_HISTORY);
}

/* True for the state itself, too. */
static inline bool contains(machine_tables *tables, unsigned outer, unsigned inner)
{
    return fsmrt_within(inner, outer, state_at(tables, outer)->last);
}

static inline table_id *active_states(const fsmrt_call *call)
{
    return (table_id *)call->active;
}

/* Only a full build can finish in the middle of a call. */
static inline bool has_finished(const fsmrt_call *call)
{
    return FSMRT_IS_FULL && ((*call->status & FSMRT_STATUS_RUNNING) == 0U);
}

static void run_effect(fsmrt_call *call, unsigned effect)
{
    if (effect != 0U) {
        call->tables->effect(call, effect);
    }
}

/* The state's first row for this trigger whose guard passes, or NULL. */
static rule_row *find_row(const fsmrt_call *call, unsigned state, unsigned trigger)
{
    machine_tables *tables = call->tables;
    state_row *owner = state_at(tables, state);
    for (unsigned i = owner[0].first_row; i < owner[1].first_row; i++) {
        rule_row *row = row_at(tables, i);
        if (row->trigger == trigger) {
            const unsigned answer =
                (row->guard == 0U) ? FSMRT_GUARD_PASSES : tables->guard(call, row->guard);
            if (answer != FSMRT_GUARD_FAILS) {
                return (answer == FSMRT_GUARD_PASSES) ? row : NULL;
            }
        }
    }
    return NULL;
}

/* The child of `above` on the way down to `goal`. */
static unsigned step_down(machine_tables *tables, unsigned above, unsigned goal)
{
    unsigned state = goal;
    while (parent_of(tables, state) != above) {
        state = parent_of(tables, state);
    }
    return state;
}

/* Makes an event that has no arguments in the call's spare room. */
static inline const void *make_signal(const fsmrt_call *call, unsigned event)
{
    fsmrt_clear(call->spare, call->tables->event_size);
    *(table_id *)call->spare = (table_id)event;
    return call->spare;
}

#endif
