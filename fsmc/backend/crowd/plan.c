/* Merges the quiet ticks of all configurations into one program. */
#include "backend/crowd/plan.h"

#include "backend/fused/cost.h"
#include "base/buffer.h"
#include "base/map.h"

#include <string.h>

/* Bounds the compiler's own time, in rows looked at and nodes lowered. */
enum { EFFORT_BUDGET = 2 * 1000 * 1000, EFFORT_OF_A_NODE = 8 };

#define QUIET_NAN 0x7FC00000U
#define SIGN_BIT 0x80000000U

typedef struct Merger {
    Arena *arena;
    Crowd *crowd;
    Map rows; /* those with the same routines and constants share one */
    size_t instructions;
    size_t effort;
} Merger;

static void describe(Buffer *out, const Routine *routine, bool with_constants)
{
    for (size_t i = 0; i < routine->code.count; i++) {
        const Instruction *at = &routine->code.items[i];
        buffer_printf(out, "%d %d %s %zu %zu %zu %zu %x;", (int)at->kind, (int)at->type,
                      at->name != NULL ? at->name : "", at->operands[0], at->operands[1],
                      at->operands[2], at->column, with_constants ? at->bits : 0);
    }
}

static const char *shape_of(Arena *arena, const Routine *routine)
{
    Buffer shape = {0};
    describe(&shape, routine, false);
    return buffer_finish(&shape, arena);
}

static const char *key_of(Arena *arena, const QuietTick *tick)
{
    Buffer key = {0};
    for (size_t phase = 0; phase < PHASES; phase++) {
        for (size_t i = 0; i < tick->phases[phase].count; i++) {
            describe(&key, &tick->phases[phase].items[i], true);
        }
        buffer_add_char(&key, '/');
    }
    return buffer_finish(&key, arena);
}

static bool uses_written_column(const Routine *user, const Routine *writer)
{
    for (size_t w = 0; w < writer->code.count; w++) {
        for (size_t u = 0; u < user->code.count && writer->code.items[w].kind == LANE_WRITE; u++) {
            const Instruction *use = &user->code.items[u];
            if ((use->kind == LANE_READ || use->kind == LANE_WRITE) &&
                use->column == writer->code.items[w].column) {
                return true;
            }
        }
    }
    return false;
}

/* A row's routines may run in any order that keeps each after those that it depends on. */
static Group *find_group(const GroupList *groups, size_t row, const Routine *routine,
                         const char *shape)
{
    Group *found = NULL;
    for (size_t i = groups->count; i-- > 0;) {
        Group *group = groups->items[i];
        const Routine *own = group->by_row[row];
        if (own != NULL &&
            (uses_written_column(own, routine) || uses_written_column(routine, own))) {
            break;
        }
        if (own == NULL && strcmp(group->shape, shape) == 0) {
            found = group;
        }
    }
    return found;
}

static void add_routine(Merger *merger, GroupList *groups, const Routine *routine)
{
    const size_t row = merger->crowd->rows;
    const char *shape = shape_of(merger->arena, routine);
    Group *group = find_group(groups, row, routine, shape);
    if (group == NULL) {
        group = NEW(merger->arena, Group);
        group->routine = *routine;
        group->shape = shape;
        PUSH(merger->arena, *groups, group);
        merger->instructions += routine->code.count;
    }
    group->by_row[row] = routine;
}

/* Returns false, and leaves the program as it was, if the row does not fit. */
static bool add_row(Merger *merger, const QuietTick *tick)
{
    Crowd *crowd = merger->crowd;
    const size_t instructions = merger->instructions;
    size_t counts[PHASES];
    if (crowd->rows == CROWD_ROW_LIMIT) {
        return false;
    }
    for (size_t phase = 0; phase < PHASES; phase++) {
        counts[phase] = crowd->phases[phase].count;
        for (size_t i = 0; i < tick->phases[phase].count; i++) {
            add_routine(merger, &crowd->phases[phase], &tick->phases[phase].items[i]);
        }
    }
    if (merger->instructions <= CROWD_INSTRUCTION_BUDGET) {
        crowd->rows++;
        return true;
    }
    merger->instructions = instructions;
    for (size_t phase = 0; phase < PHASES; phase++) {
        crowd->phases[phase].count = counts[phase];
        for (size_t i = 0; i < counts[phase]; i++) {
            crowd->phases[phase].items[i]->by_row[crowd->rows] = NULL;
        }
    }
    return false;
}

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

/* Returns the configuration's row, or NULL if it is off the path. */
static const size_t *place(Merger *merger, const Tables *tables, StateList leaves)
{
    const State *first = leaves.items[0];
    const Obstacle no_room = {"does not fit beside the states before it", first->span, true};
    if (merger->effort > EFFORT_BUDGET) {
        note_obstacle(merger->crowd, leaves, first, no_room);
        return NULL;
    }
    const QuietTick tick = quiet_tick(merger->arena, tables, leaves);
    merger->effort += EFFORT_OF_A_NODE * tick.weight + rows_around(tables, leaves);
    note_obstacle(merger->crowd, leaves, tick.obstructed, tick.obstacle);
    if (tick.obstacle.always) {
        return NULL;
    }
    const char *key = key_of(merger->arena, &tick);
    size_t *row = map_get(&merger->rows, key);
    if (row == NULL) {
        if (!add_row(merger, &tick)) {
            note_obstacle(merger->crowd, leaves, first, no_room);
            return NULL;
        }
        row = NEW(merger->arena, size_t);
        *row = merger->crowd->rows - 1;
        map_put(&merger->rows, merger->arena, key, row);
    }
    return row;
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
            on_path[leaves.items[i]->index] |= crowd->row_of[number] < crowd->rows;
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

static bool is_call(const Instruction *instruction, const char *name)
{
    return instruction->kind == LANE_CALL && strcmp(instruction->name, name) == 0;
}

/* A comparison with a constant is switched off by a constant that nothing passes. */
static void find_neutral_threshold(Group *group, const Instruction *test)
{
    static const struct {
        const char *name;
        uint32_t bits[2]; /* for each side */
    } comparisons[] = {
        {"less", {INT32_MAX, SIGN_BIT}},     {"less_u", {UINT32_MAX, 0}},
        {"less_f", {QUIET_NAN, QUIET_NAN}},  {"less_equal_f", {QUIET_NAN, QUIET_NAN}},
        {"equal_f", {QUIET_NAN, QUIET_NAN}},
    };
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        for (size_t side = 0; side < 2 && is_call(test, comparisons[i].name); side++) {
            if (group->routine.code.items[test->operands[side]].kind == LANE_CONSTANT) {
                group->neutral_place = test->operands[side];
                group->neutral_bits = comparisons[i].bits[side];
            }
        }
    }
}

/* x + -0 and x - 0 are x, even for an x of -0. dt is finite and never negative, so it keeps the
 * sign of a zero that it multiplies. */
static void find_neutral_rate(Group *group, const Instruction *write, const Instruction *sum)
{
    const Instruction *code = group->routine.code.items;
    if (!is_call(sum, "add_f") && !is_call(sum, "subtract_f")) {
        return;
    }
    const Instruction *old = &code[sum->operands[0]];
    size_t rate = sum->operands[1];
    if (is_call(&code[rate], "multiply_f")) {
        const size_t *factors = code[rate].operands;
        rate = code[factors[0]].kind == LANE_DT   ? factors[1]
               : code[factors[1]].kind == LANE_DT ? factors[0]
                                                  : 0;
    }
    if (old->kind == LANE_READ && old->column == write->column &&
        code[rate].kind == LANE_CONSTANT) {
        group->neutral_place = rate;
        group->neutral_bits = is_call(sum, "add_f") ? SIGN_BIT : 0;
    }
}

/* A constant is looked up anyway, so one that makes the routine do nothing is cheaper than a mask.
 */
static void choose_switch(Group *group, size_t rows)
{
    const Instruction *code = group->routine.code.items;
    const Instruction *last = &code[group->routine.code.count - 1];
    size_t members = 0;
    for (size_t row = 0; row < rows; row++) {
        members += group->by_row[row] != NULL;
    }
    if (members == rows || group->routine.is_harmless) {
        return;
    }
    size_t outcomes = 0;
    for (const Instruction *at = code; at <= last; at++) {
        outcomes += at->kind == LANE_WRITE || at->kind == LANE_WAKE;
    }
    if (outcomes == 1 && last->operands[0] == 0 && last->kind == LANE_WAKE) {
        find_neutral_threshold(group, &code[last->operands[1]]);
    } else if (outcomes == 1 && last->operands[0] == 0) {
        find_neutral_rate(group, last, &code[last->operands[1]]);
    }
    group->needs_mask = group->neutral_place == 0;
}

const Crowd *plan_crowd(Arena *arena, const Tables *tables)
{
    const StateList states = tables->machine->states;
    Crowd *crowd = NEW(arena, Crowd);
    Merger merger = {.arena = arena, .crowd = crowd};
    const Configurations *configurations = number_configurations(arena, tables);
    const size_t **rows = NEW_ARRAY(arena, const size_t *, configurations->count);
    crowd->configurations = configurations;
    crowd->obstacles = NEW_ARRAY(arena, Obstacle, states.count);
    for (size_t i = 0; i < configurations->count; i++) {
        if (can_rest(configurations->leaves[i])) {
            rows[i] = place(&merger, tables, configurations->leaves[i]);
        }
    }
    crowd->row_of = NEW_ARRAY(arena, size_t, configurations->count);
    for (size_t i = 0; i < configurations->count; i++) {
        crowd->row_of[i] = rows[i] != NULL ? *rows[i] : crowd->rows;
    }
    judge_leaves(arena, crowd, states);
    for (size_t phase = 0; phase < PHASES; phase++) {
        for (size_t i = 0; i < crowd->phases[phase].count; i++) {
            choose_switch(crowd->phases[phase].items[i], crowd->rows);
        }
    }
    return crowd;
}
