/* Collects what a configuration's tick does while no timer fires and no `always` is taken, with the
 * tests for that. A test that wakes a member needlessly costs only time. */
#include "backend/crowd/tick.h"

#include "analysis/walk.h"
#include "backend/fused/cost.h"

typedef struct Collector {
    Arena *arena;
    const Tables *tables;
    LaneSteps *steps; /* NULL if every `when` is to wake its member */
    StateList leaves;
    StateList active;
    const State *state; /* whose rows are being added */
    LaneTick tick;
} Collector;

static void meet(Collector *collector, Obstacle obstacle)
{
    Obstacle *worst = &collector->tick.obstacle;
    if (obstacle.reason != NULL && (worst->reason == NULL || (obstacle.always && !worst->always))) {
        *worst = obstacle;
        collector->tick.obstructed = collector->state;
    }
}

/* Whether there is any point in lowering something of this weight. */
static bool can_afford(Collector *collector, size_t weight)
{
    collector->tick.weight += weight;
    if (collector->tick.weight > CROWD_INSTRUCTION_BUDGET) {
        meet(collector, (Obstacle){"has too much to work out", collector->state->span, true});
    }
    return !collector->tick.obstacle.always;
}

static void add(Collector *collector, Phase phase, Routine routine)
{
    meet(collector, routine.obstacle);
    if (routine.code.count > 1) {
        PUSH(collector->arena, collector->tick.code.phases[phase], routine);
    }
}

static void add_timer(Collector *collector, size_t timer)
{
    if (can_afford(collector, 1)) {
        add(collector, PHASE_TIMERS, lower_timer(collector->arena, collector->tables, timer));
    }
}

static bool reads_time(const Guard *guard)
{
    return guard->condition != NULL &&
           (expr_holds(guard->condition, EXPR_TIMER) || expr_holds(guard->condition, EXPR_ELAPSED));
}

/* Whether anything could come of the instant at which a declared timer runs out. The machine
 * settles then, so an `always` may see a time that it sees at neither end of the tick. */
static bool waits_for(const Collector *collector, uint32_t event)
{
    const Tables *tables = collector->tables;
    for (size_t s = 0; s < collector->active.count; s++) {
        const fsmrt_state32 *owner = &tables->states.items[collector->active.items[s]->index];
        for (size_t i = owner[0].first_row; i < owner[1].first_row; i++) {
            const fsmrt_row32 *row = &tables->rows.items[i];
            if (row->trigger == FSMRT_ON(event) ||
                (row->trigger == FSMRT_ON_ALWAYS &&
                 reads_time(&tables->guards.items[row->guard]))) {
                return true;
            }
        }
    }
    return tables->traced;
}

static void add_delayed(Collector *collector, size_t place)
{
    const Tables *tables = collector->tables;
    const size_t timer = tables->extras.first_delayed + place;
    const uint32_t event = tables->delayed.items[place];
    if (!tables->machine->events.items[event]->is_timer) {
        add_timer(collector, timer);
    } else if (can_afford(collector, 1)) {
        add(collector, PHASE_TIMERS,
            lower_declared_timer(collector->arena, tables, timer, waits_for(collector, event)));
    }
}

/* Each side of an || is a test of its own, so that it can share a group with other states'. */
static void add_test(Collector *collector, Phase phase, const Guard *guard, GuardList unless,
                     uint32_t step)
{
    const Expr *condition = guard->condition;
    if (unless.count == 0 && condition != NULL && condition->kind == EXPR_BINARY &&
        condition->op == OPERATOR_OR) {
        for (size_t i = 0; i < 2; i++) {
            const Expr *side = condition->operands.items[i];
            add_test(collector, phase, &(Guard){.condition = side, .span = side->span}, unless,
                     step);
        }
        return;
    }
    if (collector->tick.obstacle.always) {
        return;
    }
    size_t weight = guard_cost(guard).weight;
    for (size_t i = 0; i < unless.count; i++) {
        weight += guard_cost(unless.items[i]).weight;
    }
    if (can_afford(collector, weight)) {
        add(collector, phase,
            phase == PHASE_WHEN
                ? lower_when(collector->arena, collector->tables, collector->leaves, guard, unless,
                             step)
                : lower_always(collector->arena, collector->tables, collector->leaves, guard));
    }
}

static void add_effect(Collector *collector, Phase phase, const Effect *effect)
{
    if (!can_afford(collector, effect_cost(effect).weight)) {
        return;
    }
    const RoutineList routines =
        lower_effect(collector->arena, collector->tables, collector->leaves, effect);
    for (size_t i = 0; i < routines.count; i++) {
        add(collector, phase, routines.items[i]);
    }
}

static void add_always(Collector *collector, Phase phase, size_t row)
{
    const Tables *tables = collector->tables;
    const uint32_t guard = tables->rows.items[row].guard;
    if (guard == 0) {
        meet(collector, (Obstacle){"has an `always` with no guard",
                                   tables->origins.items[row].reaction->span, true});
        return;
    }
    const Guard *test = &tables->guards.items[guard];
    if (phase == PHASE_ALWAYS && reads_time(test)) {
        add_test(collector, PHASE_PRETESTS, test, (GuardList){0}, 0);
    }
    add_test(collector, phase, test, (GuardList){0}, 0);
}

/* Steps are found by their guards, so one that two `when`s share is left to the ordinary tick. */
static uint32_t step_of(const Collector *collector, uint32_t guard)
{
    const Tables *tables = collector->tables;
    if (collector->steps == NULL) {
        return 0;
    }
    size_t users = 0;
    for (size_t s = 0; s < collector->active.count; s++) {
        const fsmrt_state32 *owner = &tables->states.items[collector->active.items[s]->index];
        for (size_t i = owner[0].first_row; i < owner[1].first_row; i++) {
            const fsmrt_row32 *row = &tables->rows.items[i];
            users += row->trigger == FSMRT_ON_WHEN && row->guard == guard;
        }
    }
    return users == 1 ? find_when_step(collector->steps, collector->leaves, guard) : 0;
}

static void add_rows(Collector *collector, const State *state, Phase tests)
{
    const Tables *tables = collector->tables;
    const fsmrt_state32 *owner = &tables->states.items[state->index];
    collector->state = state;
    GuardList holding = {0};
    for (size_t i = owner[0].first_row; i < owner[1].first_row && !collector->tick.obstacle.always;
         i++) {
        const fsmrt_row32 *row = &tables->rows.items[i];
        const Guard *guard = &tables->guards.items[row->guard];
        if (row->trigger == FSMRT_ON_ALWAYS) {
            add_always(collector, tests, i);
        } else if (tests == PHASE_RETESTS) {
            continue;
        } else if (row->trigger == FSMRT_ON_HOLD || row->trigger == FSMRT_ON_DURING) {
            add_effect(collector, row->trigger == FSMRT_ON_HOLD ? PHASE_HOLDS : PHASE_DURING,
                       &tables->effects.items[row->effect]);
        } else if (row->trigger == FSMRT_ON_WHEN && is_held(guard, collector->leaves)) {
            PUSH(collector->arena, holding, guard);
        } else if (row->trigger == FSMRT_ON_WHEN) {
            add_test(collector, PHASE_WHEN, guard, holding, step_of(collector, row->guard));
        }
    }
}

static void add_state(Collector *collector, const State *state)
{
    const Tables *tables = collector->tables;
    const StateTimerList timers = tables->state_timers[state->index];
    collector->state = state;
    if (state->kind == STATE_FINAL && state->parent->parent == NULL) {
        meet(collector, (Obstacle){"finishes the machine", state->span, true});
    }
    if (tables->state_stopwatches[state->index] != NO_STOPWATCH && can_afford(collector, 1)) {
        add(collector, PHASE_TIMERS, lower_stopwatch(collector->arena, tables, state));
    }
    for (size_t i = 0; i < timers.count && !collector->tick.obstacle.always; i++) {
        add_timer(collector, timers.items[i].timer);
    }
    add_rows(collector, state, PHASE_ALWAYS);
}

LaneTick lower_tick(Arena *arena, const Tables *tables, LaneSteps *steps, StateList leaves)
{
    const StateList active = active_states(arena, leaves);
    Collector collector = {.arena = arena,
                           .tables = tables,
                           .steps = steps,
                           .leaves = leaves,
                           .active = active,
                           .state = active.items[0]};
    for (size_t i = 0; i < tables->delayed.count && !collector.tick.obstacle.always; i++) {
        add_delayed(&collector, i);
    }
    for (size_t i = 0; i < active.count; i++) {
        add_state(&collector, active.items[i]);
    }
    for (size_t i = 0; i < active.count && collector.tick.code.phases[PHASE_DURING].count > 0;
         i++) {
        add_rows(&collector, active.items[i], PHASE_RETESTS);
    }
    return collector.tick;
}
