/* Leaving and entering states, with history and `done`. Part of fsmrt_hierarchy.h.
 *
 * Entering works from one goal for each region. Regions are taken in order and each from the top
 * down, which is source order and needs no recursion. */

FSMRT_INLINE bool FSMRT_OWN(is_history)(const fsmrt_call *call, unsigned state)
{
    return FSMRT_USES(FSMRT_HAS_HISTORY) && (FSMRT_KIND(state) >= (unsigned)FSMRT_KIND_HISTORY);
}

/* Records each history whose parent is about to exit. */
FSMRT_INLINE void FSMRT_OWN(remember)(const fsmrt_call *call, unsigned domain)
{
    for (unsigned i = 0U; i < FSMRT_TABLES->extras->history_count; i++) {
        const FSMRT_ROM FSMRT_HISTORY_ROW *history =
            &FSMRT_ITEM(FSMRT_HISTORY_ROW, extras->histories, i);
        const unsigned parent = FSMRT_PARENT(history->state);
        const FSMRT_ID *active = &FSMRT_ACTIVE[FSMRT_REGION(parent)];
        if ((parent != domain) && FSMRT_CONTAINS(domain, parent) &&
            FSMRT_CONTAINS(parent, active[0])) {
            FSMRT_ID *memory = &((FSMRT_ID *)call->memory)[history->first];
            memory[0] = active[0];
            if (FSMRT_KIND(history->state) == (unsigned)FSMRT_KIND_HISTORY) {
                memory[0] = (FSMRT_ID)FSMRT_OWN(step_down)(call, parent, active[0]);
            }
            for (unsigned region = 1U; FSMRT_USES(FSMRT_HAS_REGIONS) && (region < history->count);
                 region++) {
                memory[region] = active[region];
            }
        }
    }
}

/* No region from this one on is inside `domain`. Only the simulator meets enough regions for
 * finding the first such to pay. */
FSMRT_INLINE unsigned FSMRT_OWN(region_beyond)(const fsmrt_call *call, unsigned domain)
{
    unsigned region = FSMRT_USES(FSMRT_IS_SIMULATED) ? FSMRT_REGION(domain) : FSMRT_REGIONS;
    while ((region < FSMRT_REGIONS) && (FSMRT_ACTIVE[region] <= FSMRT_LAST(domain))) {
        region++;
    }
    return region;
}

/* Exits all that is active inside `domain`, in reverse source order. */
FSMRT_INLINE void FSMRT_OWN(exit_inside)(fsmrt_call *call, unsigned domain)
{
    if (FSMRT_USES(FSMRT_HAS_HISTORY)) {
        FSMRT_OWN(remember)(call, domain);
    }
    for (unsigned region = FSMRT_OWN(region_beyond)(call, domain); region > FSMRT_REGION(domain);
         region--) {
        FSMRT_ID *active = &FSMRT_ACTIVE[region - 1U];
        unsigned state = *active;
        while ((state != domain) &&
               (!FSMRT_USES(FSMRT_HAS_REGIONS) || FSMRT_CONTAINS(domain, state))) {
            FSMRT_OWN(run_effect)(call, FSMRT_STATE(state).exit);
            state = FSMRT_PARENT(state);
            state = (FSMRT_REGION(state) == (region - 1U)) ? state : 0U;
            *active = (FSMRT_ID)state;
        }
    }
}

/* Sets goals so that `target`, which lies inside `above`, will be entered. */
FSMRT_INLINE void FSMRT_OWN(aim_at)(const fsmrt_call *call, fsmrt_plan *plan, unsigned above,
                                    unsigned target)
{
    if (!FSMRT_USES(FSMRT_HAS_REGIONS)) {
        plan[0].goal = target;
        return;
    }
    for (unsigned state = target; state != above; state = FSMRT_PARENT(state)) {
        unsigned *goal = &plan[FSMRT_REGION(state)].goal;
        if (!FSMRT_CONTAINS(state, *goal)) {
            *goal = state;
        }
    }
}

/* Runs an arrow's effect and aims at its targets. With regions, the rows end with a spare one, so
 * there is always a next row to look at. */
FSMRT_INLINE void FSMRT_OWN(follow)(fsmrt_call *call, fsmrt_plan *plan, FSMRT_RULE *arrow)
{
    FSMRT_OWN(run_effect)(call, arrow->effect);
    if (!FSMRT_USES(FSMRT_HAS_REGIONS) || (arrow->target != 0U)) {
        FSMRT_OWN(aim_at)(call, plan, arrow->domain, arrow->target);
    }
    for (unsigned i = 1U;
         FSMRT_USES(FSMRT_HAS_REGIONS) && (arrow[i].trigger == (unsigned)FSMRT_ON_ALSO); i++) {
        FSMRT_OWN(aim_at)(call, plan, arrow->domain, arrow[i].target);
    }
}

/* The arrow of a state's `initial` or of a history, or NULL. It is always the first row. */
FSMRT_INLINE FSMRT_RULE *FSMRT_OWN(first_arrow)(const fsmrt_call *call, unsigned state)
{
    const unsigned first = FSMRT_STATE(state).first_row;
    FSMRT_RULE *row = &FSMRT_ITEM(FSMRT_RULE_ROW, rows, first);
    return (FSMRT_USES(FSMRT_HAS_INITIALS) && (first != FSMRT_STATE(state + 1U).first_row) &&
            (row->trigger == (unsigned)FSMRT_ON_INITIAL))
               ? row
               : NULL;
}

/* Aims at where an active state starts; a leaf's region has arrived. */
FSMRT_INLINE void FSMRT_OWN(start_inside)(fsmrt_call *call, fsmrt_plan *plan, unsigned state)
{
    FSMRT_RULE *initial = FSMRT_OWN(first_arrow)(call, state);
    if (initial != NULL) {
        FSMRT_OWN(follow)(call, plan, initial);
    } else {
        plan[FSMRT_REGION(state)].goal = (FSMRT_PARENT(state + 1U) == state) ? (state + 1U) : 0U;
    }
}

/* Aims at what a history remembers, or else follows its arrow, or else leaves its parent to start
 * as usual. */
FSMRT_INLINE void FSMRT_OWN(recall)(fsmrt_call *call, fsmrt_plan *plan, unsigned state)
{
    const unsigned parent = FSMRT_PARENT(state);
    const FSMRT_ROM FSMRT_HISTORY_ROW *history =
        &FSMRT_ITEM(FSMRT_HISTORY_ROW, extras->histories, FSMRT_PLACE(state).link);
    const unsigned first = FSMRT_REMEMBERED(history->first);
    plan[FSMRT_REGION(parent)].goal = parent;
    if (first != 0U) {
        FSMRT_OWN(aim_at)(call, plan, parent, first);
        for (unsigned region = 1U; FSMRT_USES(FSMRT_HAS_REGIONS) && (region < history->count);
             region++) {
            const unsigned further = FSMRT_REMEMBERED(history->first + region);
            if (further != 0U) {
                FSMRT_OWN(aim_at)(call, plan, parent, further);
            }
        }
        return;
    }
    FSMRT_RULE *arrow = FSMRT_OWN(first_arrow)(call, state);
    if (arrow != NULL) {
        FSMRT_OWN(follow)(call, plan, arrow);
    } else if (parent == 0U) { /* a goal of 0 would read as none */
        FSMRT_OWN(start_inside)(call, plan, parent);
    } else {
        /* The parent is its own goal now. */
    }
}

FSMRT_INLINE void FSMRT_OWN(aim_at_regions)(const fsmrt_call *call, fsmrt_plan *plan,
                                            unsigned parallel)
{
    const unsigned last = FSMRT_LAST(parallel);
    for (unsigned child = parallel + 1U; child <= last; child = FSMRT_LAST(child) + 1U) {
        unsigned *goal = &plan[FSMRT_REGION(child)].goal;
        if ((*goal == 0U) && !FSMRT_OWN(is_history)(call, child)) {
            *goal = child;
        }
    }
}

/* Whether the state is a parallel whose regions are all done. */
FSMRT_INLINE bool FSMRT_OWN(regions_are_done)(const fsmrt_call *call, unsigned parallel)
{
    if (!FSMRT_USES(FSMRT_HAS_REGIONS) || (FSMRT_KIND(parallel) != (unsigned)FSMRT_KIND_PARALLEL)) {
        return false;
    }
    unsigned state = parallel;
    while (state <= FSMRT_LAST(parallel)) {
        if (FSMRT_KIND(state) == (unsigned)FSMRT_KIND_STATE) {
            const unsigned leaf = FSMRT_LEAF_OF(state);
            if ((FSMRT_KIND(leaf) != (unsigned)FSMRT_KIND_FINAL) || (FSMRT_PARENT(leaf) != state)) {
                return false;
            }
            state = FSMRT_LAST(state);
        }
        state++;
    }
    return true;
}

/* Raises the `done` of a final's parent, and of each parallel that this completes. */
FSMRT_INLINE void FSMRT_OWN(complete)(fsmrt_call *call, unsigned parent)
{
    unsigned state = parent;
    do {
        const unsigned trigger = FSMRT_PLACE(state).link;
        if (trigger != 0U) {
            FSMRT_TABLES->done(call, trigger - FSMRT_ON(0));
        }
        state = FSMRT_PARENT(state);
    } while (FSMRT_OWN(regions_are_done)(call, state));
}

FSMRT_INLINE void FSMRT_OWN(enter_state)(fsmrt_call *call, fsmrt_plan *plan, unsigned state)
{
    const bool is_final = FSMRT_KIND(state) == (unsigned)FSMRT_KIND_FINAL;
    const unsigned parent = FSMRT_PARENT(state);
    FSMRT_ACTIVE[FSMRT_REGION(state)] = (FSMRT_ID)state;
    if (FSMRT_USES(FSMRT_HAS_FINISH) && is_final && (parent == 0U)) {
        *call->status &= (uint8_t)~FSMRT_STATUS_RUNNING;
    }
    FSMRT_OWN(run_effect)(call, FSMRT_STATE(state).entry);
    if (FSMRT_USES(FSMRT_HAS_DONE) && is_final && (parent != 0U)) {
        FSMRT_OWN(complete)(call, parent);
    }
    if (FSMRT_USES(FSMRT_HAS_REGIONS) && (FSMRT_KIND(state) == (unsigned)FSMRT_KIND_PARALLEL)) {
        FSMRT_OWN(aim_at_regions)(call, plan, state);
    }
}

/* Enters states until every region has reached a leaf. */
FSMRT_INLINE void FSMRT_OWN(enter_goals)(fsmrt_call *call, fsmrt_plan *plan)
{
    for (unsigned region = 0U; region < FSMRT_REGIONS; region++) {
        while (plan[region].goal != 0U) {
            unsigned next = FSMRT_ACTIVE[region];
            if (next == plan[region].goal) {
                FSMRT_OWN(start_inside)(call, plan, next);
                continue;
            }
            do { /* a region that is not yet active begins below the states of others */
                next = FSMRT_OWN(step_down)(call, next, plan[region].goal);
            } while (FSMRT_REGION(next) != region);
            if (FSMRT_OWN(is_history)(call, next)) {
                FSMRT_OWN(recall)(call, plan, next);
            } else {
                FSMRT_OWN(enter_state)(call, plan, next);
            }
        }
    }
}
