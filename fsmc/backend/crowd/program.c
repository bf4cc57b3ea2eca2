/* Merges the code of many rows into one program. */
#include "backend/crowd/program.h"

#include "base/buffer.h"

#include <string.h>

#define QUIET_NAN 0x7FC00000U
#define SIGN_BIT 0x80000000U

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

static const char *key_of(Arena *arena, const RowCode *code, size_t identity)
{
    Buffer key = {0};
    buffer_printf(&key, "%zu:", identity);
    for (size_t phase = 0; phase < PHASES; phase++) {
        for (size_t i = 0; i < code->phases[phase].count; i++) {
            describe(&key, &code->phases[phase].items[i], true);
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

static void add_routine(Arena *arena, LaneProgram *program, GroupList *groups,
                        const Routine *routine)
{
    const size_t row = program->rows;
    const char *shape = shape_of(arena, routine);
    Group *group = find_group(groups, row, routine, shape);
    if (group == NULL) {
        group = NEW(arena, Group);
        group->routine = *routine;
        group->shape = shape;
        PUSH(arena, *groups, group);
        program->instructions += routine->code.count;
    }
    group->by_row[row] = routine;
}

/* Returns false, and leaves the program as it was, if the row does not fit. */
static bool add_row(Arena *arena, LaneProgram *program, const RowCode *code)
{
    const size_t instructions = program->instructions;
    size_t counts[PHASES];
    if (program->rows == CROWD_ROW_LIMIT) {
        return false;
    }
    for (size_t phase = 0; phase < PHASES; phase++) {
        counts[phase] = program->phases[phase].count;
        for (size_t i = 0; i < code->phases[phase].count; i++) {
            add_routine(arena, program, &program->phases[phase], &code->phases[phase].items[i]);
        }
    }
    if (program->instructions <= program->budget) {
        program->rows++;
        return true;
    }
    program->instructions = instructions;
    for (size_t phase = 0; phase < PHASES; phase++) {
        program->phases[phase].count = counts[phase];
        for (size_t i = 0; i < counts[phase]; i++) {
            program->phases[phase].items[i]->by_row[program->rows] = NULL;
        }
    }
    return false;
}

const size_t *program_add_row(Arena *arena, LaneProgram *program, const RowCode *code,
                              size_t identity)
{
    const char *key = key_of(arena, code, identity);
    size_t *row = map_get(&program->rows_by_code, key);
    if (row == NULL && add_row(arena, program, code)) {
        row = NEW(arena, size_t);
        *row = program->rows - 1;
        map_put(&program->rows_by_code, arena, key, row);
    }
    return row;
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
    size_t results = 0;
    for (const Instruction *at = code; at <= last; at++) {
        results += has_result(at);
    }
    if (results == 1 && last->operands[0] == 0 && last->kind != LANE_WRITE) {
        find_neutral_threshold(group, &code[last->operands[1]]);
    } else if (results == 1 && last->operands[0] == 0) {
        find_neutral_rate(group, last, &code[last->operands[1]]);
    }
    group->needs_mask = group->neutral_place == 0;
}

void program_finish(LaneProgram *program)
{
    for (size_t phase = 0; phase < PHASES; phase++) {
        for (size_t i = 0; i < program->phases[phase].count; i++) {
            choose_switch(program->phases[phase].items[i], program->rows);
        }
    }
}
