/* One step: selecting transitions and taking them. Part of fsmrt_hierarchy.h. */

/* The transition that one active leaf asks for, or NULL, and its state. A `when` goes to the
 * outermost state that has one, and all else to the innermost. */
FSMRT_INLINE FSMRT_RULE *FSMRT_OWN(search)(const fsmrt_call *call, unsigned leaf, unsigned trigger,
                                           unsigned *source)
{
    const bool inwards = FSMRT_USES(FSMRT_HAS_WHEN) && (trigger == (unsigned)FSMRT_ON_WHEN);
    unsigned state = inwards ? 0U : leaf;
    for (;;) {
        FSMRT_RULE *row = FSMRT_OWN(find_row)(call, state, trigger);
        if ((row != NULL) || (state == (inwards ? leaf : 0U))) {
            *source = state;
            return row;
        }
        state = inwards ? FSMRT_OWN(step_down)(call, state, leaf) : FSMRT_PARENT(state);
    }
}

FSMRT_INLINE bool FSMRT_OWN(defers)(FSMRT_RULE *row)
{
    return FSMRT_USES(FSMRT_HAS_DEFER) && (row->target == 0U) && (row->domain == FSMRT_DEFER);
}

/* Whether both would exit the same state. */
FSMRT_INLINE bool FSMRT_OWN(conflict)(const fsmrt_call *call, FSMRT_RULE *a, FSMRT_RULE *b)
{
    return (a->target != 0U) && (b->target != 0U) &&
           (FSMRT_CONTAINS(a->domain, b->domain) || FSMRT_CONTAINS(b->domain, a->domain));
}

/* Transitions are selected in source order, so only the latest can be this one again, or conflict
 * with it. Returns the first of those. Only the simulator meets enough regions for this to pay. */
FSMRT_INLINE unsigned FSMRT_OWN(first_rival)(const fsmrt_call *call, const fsmrt_plan *plan,
                                             unsigned count, FSMRT_RULE *row, unsigned source)
{
    const unsigned scope = (row->target != 0U) ? row->domain : source;
    unsigned first = FSMRT_USES(FSMRT_IS_SIMULATED) ? count : 0U;
    while (first > 0U) {
        FSMRT_RULE *other = (FSMRT_RULE *)plan[first - 1U].row;
        const unsigned other_scope =
            (other->target != 0U) ? other->domain : plan[first - 1U].source;
        /* One with no target says nothing of how far those before it reach. */
        if ((FSMRT_LAST(other_scope) < scope) && ((other->target != 0U) || (row->target == 0U))) {
            break;
        }
        first--;
    }
    return first;
}

/* Adds a transition to the `count` already selected, unless one of them wins over it, and drops
 * those that it wins over. Returns the new count. */
FSMRT_INLINE unsigned FSMRT_OWN(admit)(const fsmrt_call *call, fsmrt_plan *plan, unsigned count,
                                       FSMRT_RULE *row, unsigned source)
{
    const unsigned first = FSMRT_OWN(first_rival)(call, plan, count, row, source);
    unsigned kept = first;
    for (unsigned i = first; FSMRT_USES(FSMRT_HAS_REGIONS) && (i < count); i++) {
        FSMRT_RULE *other = (FSMRT_RULE *)plan[i].row;
        const bool inner = (source != plan[i].source) && FSMRT_CONTAINS(plan[i].source, source);
        if ((other == row) || (!inner && FSMRT_OWN(conflict)(call, row, other))) {
            return count;
        }
    }
    for (unsigned i = first; FSMRT_USES(FSMRT_HAS_REGIONS) && (i < count); i++) {
        if (!FSMRT_OWN(conflict)(call, row, (FSMRT_RULE *)plan[i].row)) {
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
FSMRT_INLINE void FSMRT_OWN(take)(fsmrt_call *call, fsmrt_plan *plan, unsigned count)
{
    for (unsigned region = 0U; region < FSMRT_REGIONS; region++) {
        plan[region].goal = 0U;
    }
    for (unsigned i = count; i > 0U; i--) {
        FSMRT_RULE *row = (FSMRT_RULE *)plan[i - 1U].row;
        if (row->target != 0U) {
            FSMRT_OWN(exit_inside)(call, row->domain);
        }
    }
    for (unsigned i = 0U; i < count; i++) {
        FSMRT_OWN(follow)(call, plan, (FSMRT_RULE *)plan[i].row);
    }
    if (count == 0U) {
        FSMRT_OWN(run_effect)(call, FSMRT_STATE(0U).entry);
        FSMRT_OWN(start_inside)(call, plan, 0U);
    }
    FSMRT_OWN(enter_goals)(call, plan);
}

/* Puts the transitions for a trigger in the plan, and returns how many. Sets *result if an active
 * state defers the event. */
FSMRT_INLINE unsigned FSMRT_OWN(select)(const fsmrt_call *call, fsmrt_plan *plan, unsigned trigger,
                                        fsmrt_result *result)
{
    unsigned count = 0U;
    for (unsigned region = 0U; region < FSMRT_REGIONS; region++) {
        const unsigned leaf = FSMRT_ACTIVE[region];
        unsigned source = 0U;
        FSMRT_RULE *row = (FSMRT_USES(FSMRT_HAS_REGIONS) && (leaf == 0U))
                              ? NULL
                              : FSMRT_OWN(search)(call, leaf, trigger, &source);
        if (row == NULL) {
            continue;
        }
        if (FSMRT_OWN(defers)(row)) {
            *result = FSMRT_DEFERRED;
        } else {
            count = FSMRT_OWN(admit)(call, plan, count, row, source);
        }
    }
    return count;
}

/* Runs the effect for a trigger of each active state in one region, outermost first. */
FSMRT_INLINE void FSMRT_OWN(run_region)(fsmrt_call *call, unsigned region, unsigned trigger)
{
    const unsigned leaf = FSMRT_ACTIVE[region];
    unsigned state = 0U;
    for (;;) {
        FSMRT_RULE *row =
            (FSMRT_REGION(state) == region) ? FSMRT_OWN(find_row)(call, state, trigger) : NULL;
        if (row != NULL) {
            FSMRT_OWN(run_effect)(call, row->effect);
        }
        if (state == leaf) {
            break;
        }
        state = FSMRT_OWN(step_down)(call, state, leaf);
    }
}

FSMRT_INLINE fsmrt_result FSMRT_OWN(walk)(fsmrt_call *call, fsmrt_job job, unsigned trigger)
{
    fsmrt_plan only;
    fsmrt_plan *plan = FSMRT_USES(FSMRT_HAS_REGIONS) ? call->plan : &only;
    unsigned count = 0U;
    only.row = NULL; /* never read, but gcc cannot always tell */
    if (job == FSMRT_JOB_STOP) {
        FSMRT_OWN(exit_inside)(call, 0U);
        FSMRT_OWN(run_effect)(call, FSMRT_STATE(0U).exit);
        return FSMRT_HANDLED;
    }
    if (FSMRT_USES(FSMRT_HAS_FOR | FSMRT_HAS_DURING | FSMRT_HAS_EVERY) && (job == FSMRT_JOB_RUN)) {
        for (unsigned region = 0U; region < FSMRT_REGIONS; region++) {
            FSMRT_OWN(run_region)(call, region, trigger);
        }
        return FSMRT_HANDLED;
    }
    if (job != FSMRT_JOB_START) {
        fsmrt_result result = FSMRT_IGNORED;
        count = FSMRT_OWN(select)(call, plan, trigger, &result);
        if (count == 0U) {
            return result;
        }
    }
    if (!FSMRT_USES(FSMRT_HAS_ALWAYS) || (job != FSMRT_JOB_LOOK)) {
        FSMRT_OWN(take)(call, plan, count);
    }
    return FSMRT_HANDLED;
}
