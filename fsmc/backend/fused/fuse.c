/* Fills the tables of steps, within the budget. Steps that do the same share one case. */
#include "backend/fused/fuse.h"

#include "backend/fused/cost.h"
#include "backend/fused/partial.h"
#include "base/buffer.h"
#include "base/map.h"

/* Bounds the compiler's own time, in rows, regions and histories that the runtime may look at. */
enum { EFFORT_BUDGET = 20 * 1000 * 1000 };

typedef struct Fuser {
    Arena *arena;
    const Tables *tables;
    Fused *fused;
    PartialEvaluator *evaluator;
    Map cases; /* by kind of step and plan */
    Buffer key;
    size_t weight;
    size_t effort;
} Fuser;

static void describe_plan(Buffer *key, const StepPlan *plan)
{
    for (size_t i = 0; i < plan->forks.count; i++) {
        buffer_printf(key, "%u(", plan->forks.items[i].guard);
        describe_plan(key, plan->forks.items[i].then);
    }
    for (size_t i = 0; i < plan->moves.count; i++) {
        const PlanMove *move = &plan->moves.items[i];
        buffer_printf(key, "%d %u %u,", (int)move->kind, move->place, move->value);
    }
    buffer_printf(key, "%d)", (int)plan->result);
}

static uint32_t cell_for(Fuser *fuser, StepTable *table, FusedCase step, size_t weight)
{
    const StepPlan *plan = step.plan;
    if (plan->forks.count == 0 && plan->moves.count == 0 && plan->result != FSMRT_HANDLED) {
        return plan->result == FSMRT_IGNORED ? CELL_NOTHING : CELL_UNFUSED;
    }
    buffer_truncate(&fuser->key, 0);
    buffer_printf(&fuser->key, "%d:", (int)(table - fuser->fused->steps));
    describe_plan(&fuser->key, plan);
    uint32_t *cell = map_get(&fuser->cases, buffer_text(&fuser->key));
    if (cell == NULL) {
        cell = NEW(fuser->arena, uint32_t);
        *cell = CELL_FIRST_CASE + (uint32_t)table->cases.count;
        PUSH(fuser->arena, table->cases, step);
        map_put(&fuser->cases, fuser->arena,
                arena_copy_text(fuser->arena, fuser->key.bytes, fuser->key.length), cell);
        fuser->weight += weight + 1;
    }
    return *cell;
}

/* NULL for a trigger that is no step of its own. */
static StepTable *table_of(Fuser *fuser, uint32_t trigger)
{
    const uint32_t first_timer = fuser->tables->runtime.timer_trigger;
    const bool restarts_timer = trigger >= first_timer && (trigger - first_timer) % 2 == 1;
    for (size_t kind = 0; kind < STEP_KINDS && !restarts_timer; kind++) {
        StepTable *table = &fuser->fused->steps[kind];
        if (trigger - table->first_trigger < table->columns) {
            return table;
        }
    }
    return NULL;
}

static bool has_budget(const Fuser *fuser)
{
    return fuser->weight < FUSE_WEIGHT_BUDGET && fuser->effort < EFFORT_BUDGET;
}

static void leave_unfused(Fuser *fuser, size_t number)
{
    for (size_t kind = 0; kind < STEP_KINDS; kind++) {
        StepTable *table = &fuser->fused->steps[kind];
        for (size_t column = 0; column < table->columns; column++) {
            table->cells[(number * table->columns) + column] = CELL_UNFUSED;
        }
    }
}

/* `effort` is that of one run. */
static void fuse_cell(Fuser *fuser, size_t number, uint32_t trigger, size_t effort)
{
    StepTable *table = table_of(fuser, trigger);
    if (table == NULL) {
        return;
    }
    uint32_t *cell = &table->cells[(number * table->columns) + trigger - table->first_trigger];
    if (*cell != CELL_NOTHING) {
        return;
    }
    const StateList leaves = fuser->fused->configurations->leaves[number];
    size_t weight = 0;
    size_t runs = 0;
    const StepPlan *plan =
        has_budget(fuser) ? evaluate_step(fuser->evaluator, leaves, trigger, &weight, &runs) : NULL;
    /* A move costs the compiler far more than a row that is only looked at. */
    fuser->effort += (runs * effort) + (weight * 32);
    *cell = plan != NULL ? cell_for(fuser, table, (FusedCase){plan, leaves, trigger}, weight)
                         : CELL_UNFUSED;
}

/* A trigger that no active state has a row for does nothing, so only the others are evaluated. */
static void fuse_configuration(Fuser *fuser, size_t number)
{
    const Tables *tables = fuser->tables;
    const StateList leaves = fuser->fused->configurations->leaves[number];
    const StateList active = active_states(fuser->arena, leaves);
    const size_t effort = rows_around(tables, leaves) + (leaves.count * tables->extras.regions) +
                          tables->extras.memory_count;
    fuser->effort += effort;
    for (size_t i = 0; i < active.count; i++) {
        const fsmrt_state32 *owner = &tables->states.items[active.items[i]->index];
        for (uint32_t row = owner[0].first_row; row < owner[1].first_row; row++) {
            fuse_cell(fuser, number, tables->rows.items[row].trigger, effort);
        }
    }
}

static void shape_tables(Fuser *fuser)
{
    const Tables *tables = fuser->tables;
    Fused *fused = fuser->fused;
    const uint32_t events = tables->runtime.events;
    const uint32_t triggers = tables->runtime.timer_trigger + (2 * tables->extras.first_delayed);
    const StepTable shapes[STEP_KINDS] = {
        [STEPS_EVENT] = {.first_trigger = FSMRT_ON(0), .columns = events},
        [STEPS_TIMER] = {.first_trigger = FSMRT_ON(events), .columns = triggers - FSMRT_ON(events)},
        [STEPS_ALWAYS] = {.first_trigger = FSMRT_ON_ALWAYS, .columns = 1},
        [STEPS_HOLD] = {.first_trigger = FSMRT_ON_HOLD, .columns = 1},
        [STEPS_WHEN] = {.first_trigger = FSMRT_ON_WHEN, .columns = 1},
        [STEPS_DURING] = {.first_trigger = FSMRT_ON_DURING, .columns = 1},
    };
    const size_t affordable = triggers < FUSE_CELL_BUDGET ? FUSE_CELL_BUDGET / triggers : 1;
    fused->configurations = number_configurations(fuser->arena, tables);
    fused->rows =
        fused->configurations->count < affordable ? fused->configurations->count : affordable;
    for (size_t kind = 0; kind < STEP_KINDS; kind++) {
        fused->steps[kind] = shapes[kind];
        fused->steps[kind].cells =
            NEW_ARRAY(fuser->arena, uint32_t, fused->rows * shapes[kind].columns);
        fused->steps[kind].is_empty = true;
    }
    for (size_t row = 0; row < tables->origins.count; row++) {
        StepTable *table = table_of(fuser, tables->rows.items[row].trigger);
        if (table != NULL) {
            table->is_empty = false;
        }
    }
}

const Fused *fuse_steps(Arena *arena, const Tables *tables)
{
    Fuser fuser = {.arena = arena,
                   .tables = tables,
                   .fused = NEW(arena, Fused),
                   .evaluator = new_partial_evaluator(arena, tables)};
    shape_tables(&fuser);
    for (size_t i = 0; i < fuser.fused->rows; i++) {
        if (fuser.fused->configurations->leaves[i].count > 0 && has_budget(&fuser)) {
            fuse_configuration(&fuser, i);
        } else {
            leave_unfused(&fuser, i);
        }
    }
    buffer_free(&fuser.key);
    return fuser.effort > 0 ? fuser.fused : NULL;
}
