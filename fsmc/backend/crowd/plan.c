/* Gives each configuration a row of the vector path, and each `when` its outcomes. */
#include "backend/crowd/plan.h"

#include "backend/crowd/tick.h"
#include "backend/fused/cost.h"

/* Bounds the compiler's own time, in rows looked at and nodes lowered. */
enum { EFFORT_BUDGET = 2 * 1000 * 1000, EFFORT_OF_A_NODE = 8 };

/* Keeps an obstacle for each of the leaves inside `state` that has no graver one. */
static void note_obstacle(Crowd *crowd, StateList leaves, const State *state, Obstacle obstacle)
{
    for (size_t i = 0; i < leaves.count && obstacle.reason != NULL; i++) {
        Obstacle *noted = &crowd->obstacles[leaves.items[i]->index];
        if (state_contains(state, leaves.items[i]) && !noted->always) {
            *noted = obstacle;
        }
    }
}

static void note_no_room(Crowd *crowd, StateList leaves)
{
    const State *first = leaves.items[0];
    note_obstacle(crowd, leaves, first,
                  (Obstacle){"does not fit beside the states before it", first->span, true});
}

/* A machine never rests in a choice. */
static bool can_rest(StateList leaves)
{
    for (size_t i = 0; i < leaves.count; i++) {
        if (leaves.items[i]->kind == STATE_CHOICE) {
            return false;
        }
    }
    return leaves.count > 0;
}

/* With regions a leaf is in several configurations, or in none, so its verdict comes last. */
static void judge_leaves(Arena *arena, Crowd *crowd, StateList states)
{
    bool *numbered = NEW_ARRAY(arena, bool, states.count);
    bool *on_path = NEW_ARRAY(arena, bool, states.count);
    for (size_t number = 0; number < crowd->configurations->count; number++) {
        const StateList leaves = crowd->configurations->leaves[number];
        for (size_t i = 0; i < leaves.count; i++) {
            numbered[leaves.items[i]->index] = true;
            on_path[leaves.items[i]->index] |= crowd->row_of[number] < crowd->ticks.rows;
        }
    }
    for (size_t i = 0; i < states.count; i++) {
        const State *state = states.items[i];
        Obstacle *obstacle = &crowd->obstacles[i];
        if (on_path[i]) {
            crowd->leaves_on_path++;
            obstacle->always = false;
        } else if (is_leaf(state) && state->kind != STATE_CHOICE && !obstacle->always) {
            *obstacle = (Obstacle){numbered[i] ? "runs beside a state that is off the path"
                                               : "is in too many combinations of regions",
                                   state->span, true};
        }
    }
}

/* By configuration; NULL for one that is off the path. */
static const LaneTick **lower_ticks(Arena *arena, const Tables *tables, Crowd *crowd,
                                    LaneSteps *steps)
{
    const Configurations *configurations = crowd->configurations;
    const LaneTick **ticks = NEW_ARRAY(arena, const LaneTick *, configurations->count);
    size_t effort = 0;
    for (size_t i = 0; i < configurations->count; i++) {
        const StateList leaves = configurations->leaves[i];
        if (!can_rest(leaves)) {
            continue;
        }
        if (effort > EFFORT_BUDGET) {
            note_no_room(crowd, leaves);
            continue;
        }
        LaneTick *tick = NEW(arena, LaneTick);
        *tick = lower_tick(arena, tables, steps, leaves);
        effort += (EFFORT_OF_A_NODE * tick->weight) + rows_around(tables, leaves);
        note_obstacle(crowd, leaves, tick->obstructed, tick->obstacle);
        ticks[i] = tick->obstacle.always ? NULL : tick;
    }
    return ticks;
}

static void place_rows(Arena *arena, Crowd *crowd, const LaneTick **ticks, const LaneSteps *steps)
{
    const size_t count = crowd->configurations->count;
    bool *is_target = NEW_ARRAY(arena, bool, count);
    for (size_t i = 1; steps != NULL && i < steps->found.count; i++) {
        is_target[steps->found.items[i]->target] = true;
    }
    const size_t **rows = NEW_ARRAY(arena, const size_t *, count);
    for (size_t i = 0; i < count; i++) {
        if (ticks[i] != NULL) {
            rows[i] = program_add_row(arena, &crowd->ticks, &ticks[i]->code, is_target[i] ? i : 0);
        }
        if (ticks[i] != NULL && rows[i] == NULL) {
            note_no_room(crowd, crowd->configurations->leaves[i]);
        }
    }
    crowd->row_of = NEW_ARRAY(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        crowd->row_of[i] = rows[i] != NULL ? *rows[i] : crowd->ticks.rows;
    }
}

/* 0 if the step does not fit, or leaves the path. */
static uint32_t outcome_of(Arena *arena, Crowd *crowd, const LaneStep *step)
{
    if (step == NULL || crowd->row_of[step->target] == crowd->ticks.rows) {
        return 0;
    }
    const size_t *effects = program_add_row(arena, &crowd->effects, &step->effects, 0);
    if (effects == NULL) {
        return 0;
    }
    const size_t row = crowd->row_of[step->target];
    if (crowd->configuration_of == NULL) {
        crowd->configuration_of = NEW_ARRAY(arena, size_t, crowd->ticks.rows + 1);
    }
    crowd->configuration_of[row] = step->target;
    return (uint32_t)row | ((uint32_t)*effects << OUTCOME_EFFECTS_SHIFT) |
           ((uint32_t)step->only_alone << OUTCOME_ALONE_BIT) |
           (step->priority << OUTCOME_PRIORITY_SHIFT);
}

/* A `when` that needs the ordinary tick outranks all others, and leads off the path. */
static void find_outcomes(Arena *arena, Crowd *crowd, const LaneSteps *steps, Group *group)
{
    const size_t rows = crowd->ticks.rows;
    const uint32_t waking = (uint32_t)rows | ((uint32_t)UINT8_MAX << OUTCOME_PRIORITY_SHIFT);
    uint32_t *outcomes = NEW_ARRAY(arena, uint32_t, rows);
    bool wakes = false;
    for (size_t row = 0; row < rows; row++) {
        const Routine *test = group->by_row[row];
        if (test == NULL) {
            continue;
        }
        const Instruction *fire = &test->code.items[test->code.count - 1];
        assert(fire->kind == LANE_FIRE);
        const uint32_t outcome = outcome_of(arena, crowd, steps->found.items[fire->bits]);
        outcomes[row] = outcome != 0 ? outcome : waking;
        group->outcomes = outcome != 0 ? outcomes : group->outcomes;
        wakes = wakes || outcome == 0;
    }
    crowd->steps_leave_path = crowd->steps_leave_path || (wakes && group->outcomes != NULL);
}

/* With steps, rows can seldom be shared, so each configuration must be able to have its own. */
static bool has_rows_for_steps(const Configurations *configurations)
{
    size_t resting = 0;
    for (size_t i = 0; i < configurations->count; i++) {
        resting += can_rest(configurations->leaves[i]);
    }
    return resting <= CROWD_ROW_LIMIT;
}

const Crowd *plan_crowd(Arena *arena, const Tables *tables)
{
    const StateList states = tables->machine->states;
    Crowd *crowd = NEW(arena, Crowd);
    crowd->ticks.budget = CROWD_INSTRUCTION_BUDGET;
    crowd->effects.budget = CROWD_EFFECT_BUDGET;
    crowd->configurations = number_configurations(arena, tables);
    crowd->obstacles = NEW_ARRAY(arena, Obstacle, states.count);
    LaneSteps *steps = has_rows_for_steps(crowd->configurations)
                           ? new_lane_steps(arena, tables, crowd->configurations)
                           : NULL;
    place_rows(arena, crowd, lower_ticks(arena, tables, crowd, steps), steps);
    judge_leaves(arena, crowd, states);

    program_add_row(arena, &crowd->effects, &(RowCode){0}, 0);
    for (size_t i = 0; steps != NULL && i < crowd->ticks.phases[PHASE_WHEN].count; i++) {
        find_outcomes(arena, crowd, steps, crowd->ticks.phases[PHASE_WHEN].items[i]);
    }
    program_finish(&crowd->ticks);
    program_finish(&crowd->effects);
    return crowd;
}
