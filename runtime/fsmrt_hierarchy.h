/* The hierarchy walker, which takes one step by reading a machine's rows. Private.
 *
 * This is a template, so it has no include guard. Whoever includes it first defines:
 *
 *   FSMRT_OWN(name)   the name of a function in this copy
 *   FSMRT_FEATURES    what the machine uses; the C compiler drops the rest
 *   FSMRT_TABLES      the fsmrt_tables of `call`, which may be a constant
 *   FSMRT_ID, FSMRT_STATE_ROW, FSMRT_RULE_ROW, FSMRT_PLACE_ROW, FSMRT_HISTORY_ROW   their types
 *
 * A state's row needs `last` only with FSMRT_HAS_PLACES, and a rule's row needs `guard` only with
 * FSMRT_HAS_GUARDS. */
#include "fsmrt_tables.h"

#define FSMRT_RULE const FSMRT_ROM FSMRT_RULE_ROW
#define FSMRT_ITEM(type, array, index) (((const FSMRT_ROM type *)FSMRT_TABLES->array)[index])
#define FSMRT_STATE(state) FSMRT_ITEM(FSMRT_STATE_ROW, states, state)
#define FSMRT_PLACE(state) FSMRT_ITEM(FSMRT_PLACE_ROW, extras->places, state)
#define FSMRT_PARENT(state) ((unsigned)FSMRT_STATE(state).parent)
#define FSMRT_ACTIVE ((FSMRT_ID *)call->active)

#if FSMRT_USES(FSMRT_HAS_PLACES)
#define FSMRT_LAST(state) ((unsigned)FSMRT_STATE(state).last)
#define FSMRT_KIND(state) ((unsigned)FSMRT_PLACE(state).kind)
#else
#define FSMRT_LAST(state) (state)
#define FSMRT_KIND(state) ((unsigned)FSMRT_KIND_STATE)
#endif

#if FSMRT_USES(FSMRT_HAS_REGIONS)
#define FSMRT_REGIONS (FSMRT_TABLES->extras->regions)
#define FSMRT_REGION(state) ((unsigned)FSMRT_PLACE(state).region)
#else
#define FSMRT_REGIONS 1U
#define FSMRT_REGION(state) 0U
#endif

/* True for the state itself, too. */
#define FSMRT_CONTAINS(outer, inner) fsmrt_within(inner, outer, FSMRT_LAST(outer))

/* The partial evaluator defines these two, since it does not know the answers. */
#ifndef FSMRT_REMEMBERED
#define FSMRT_REMEMBERED(place) ((unsigned)((const FSMRT_ID *)call->memory)[place])
#define FSMRT_LEAF_OF(region_state) ((unsigned)FSMRT_ACTIVE[FSMRT_REGION(region_state)])
#endif

FSMRT_INLINE void FSMRT_OWN(run_effect)(fsmrt_call *call, unsigned effect)
{
    if (FSMRT_USES(FSMRT_HAS_EFFECTS) && (effect != 0U)) {
        FSMRT_TABLES->effect(call, effect);
    }
}

/* The state's first row for this trigger whose guard passes, or NULL. */
FSMRT_INLINE FSMRT_RULE *FSMRT_OWN(find_row)(const fsmrt_call *call, unsigned state,
                                             unsigned trigger)
{
    const unsigned end = FSMRT_STATE(state + 1U).first_row;
    for (unsigned i = FSMRT_STATE(state).first_row; i < end; i++) {
        FSMRT_RULE *row = &FSMRT_ITEM(FSMRT_RULE_ROW, rows, i);
        if (row->trigger == trigger) {
#if FSMRT_USES(FSMRT_HAS_GUARDS)
            const unsigned answer =
                (row->guard == 0U) ? FSMRT_GUARD_PASSES : FSMRT_TABLES->guard(call, row->guard);
            if (answer != FSMRT_GUARD_FAILS) {
                return (FSMRT_USES(FSMRT_HAS_WHEN) && (answer == FSMRT_GUARD_HOLDS)) ? NULL : row;
            }
#else
            return row;
#endif
        }
    }
    return NULL;
}

/* The child of `above` on the way down to `goal`. */
FSMRT_INLINE unsigned FSMRT_OWN(step_down)(const fsmrt_call *call, unsigned above, unsigned goal)
{
    unsigned state = goal;
    while (FSMRT_PARENT(state) != above) {
        state = FSMRT_PARENT(state);
    }
    return state;
}

#include "fsmrt_enter.h"
#include "fsmrt_step.h"
