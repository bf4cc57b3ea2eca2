/* Runs the real runtime on an instance that has no data. Guards answer from a script and effects
 * are noted instead of run. Within a step every guard is asked before any effect runs, so a plan
 * can still hand a step to the runtime after its forks. */
#include "backend/fused/partial.h"

#include "backend/fused/cost.h"

#include <string.h>

/* Stands in for the effect of an arrow to a history, whose way on is not known until run time. */
#define RECALLS UINT32_MAX
/* Fills the histories' memory, to show which places a step writes. */
#define UNWRITTEN UINT32_MAX

/* Several regions may ask one guard in a step, and must all hear the same. */
typedef struct Answer {
    size_t run;
    unsigned value;
} Answer;

struct PartialEvaluator {
    Arena *arena;
    const Tables *tables;
    fsmrt_tables runtime;
    fsmrt_call call;
    CodeCost *guards;
    CodeCost *effects;
    Answer *answers; /* by guard */

    uint8_t status;
    uint8_t waiting[QUEUE_KINDS];
    uint32_t *active;
    uint32_t *stored; /* the active states as the moves so far have left them in the instance */
    uint32_t *memory;

    StateList leaves;
    uint32_t trigger;
    bool script[FUSE_STEP_WEIGHT_LIMIT]; /* whether each guard, in the order asked, is true */
    size_t scripted;                     /* those asked after these fail */
    size_t asked;
    StepPlan *plan;
    bool recalls;
    size_t weight;
    size_t runs;
};

static unsigned new_answer(PartialEvaluator *evaluator, unsigned id)
{
    const size_t place = evaluator->asked++;
    if (place < evaluator->scripted) {
        return fsmrt_unless_held(evaluator->script[place],
                                 is_held(&evaluator->tables->guards.items[id], evaluator->leaves));
    }
    evaluator->weight += evaluator->guards[id].weight;
    if (evaluator->weight <= FUSE_STEP_WEIGHT_LIMIT) {
        PUSH(evaluator->arena, evaluator->plan->forks, ((Fork){id, NULL}));
    }
    return FSMRT_GUARD_FAILS;
}

static unsigned answer_guard(const fsmrt_call *call, unsigned id)
{
    PartialEvaluator *evaluator = call->self;
    if (evaluator->answers[id].run != evaluator->runs) {
        evaluator->answers[id] = (Answer){evaluator->runs, new_answer(evaluator, id)};
    }
    return evaluator->answers[id].value;
}

static void add_move(PartialEvaluator *evaluator, PlanMoveKind kind, uint32_t place, uint32_t value)
{
    evaluator->weight += kind == MOVE_EFFECT ? evaluator->effects[value].weight : 1;
    if (evaluator->weight <= FUSE_STEP_WEIGHT_LIMIT) {
        PUSH(evaluator->arena, evaluator->plan->moves, ((PlanMove){kind, place, value}));
    }
}

static void store_active(PartialEvaluator *evaluator)
{
    for (uint32_t region = 0; region < evaluator->tables->extras.regions; region++) {
        if (evaluator->stored[region] != evaluator->active[region]) {
            evaluator->stored[region] = evaluator->active[region];
            add_move(evaluator, MOVE_ACTIVE, region, evaluator->active[region]);
        }
    }
}

static void fill_memory(PartialEvaluator *evaluator, uint32_t value)
{
    for (size_t i = 0; i < evaluator->tables->extras.memory_count; i++) {
        evaluator->memory[i] = value;
    }
}

/* Fused code stores the states in between only where an effect can tell. */
static void note_effect(fsmrt_call *call, unsigned id)
{
    PartialEvaluator *evaluator = call->self;
    if (id == RECALLS) {
        evaluator->recalls = true;
        fill_memory(evaluator, 0);
        return;
    }
    if (evaluator->effects[id].reads_active && evaluator->weight <= FUSE_STEP_WEIGHT_LIMIT) {
        store_active(evaluator);
    }
    evaluator->plan->calls_action |= evaluator->effects[id].calls_action;
    add_move(evaluator, MOVE_EFFECT, 0, id);
}

/* A `done` depends on a queue, and so does a deferred event. */
static bool needs_the_runtime(const PartialEvaluator *evaluator, fsmrt_result result)
{
    return evaluator->recalls || result == FSMRT_DEFERRED ||
           (evaluator->status & ~FSMRT_STATUS_TOOK) != FSMRT_STATUS_CALM;
}

static StepPlan *run_once(PartialEvaluator *evaluator)
{
    const fsmrt_extras *extras = &evaluator->tables->extras;
    StepPlan *plan = NEW(evaluator->arena, StepPlan);
    memset(evaluator->waiting, 0, sizeof evaluator->waiting);
    memset(evaluator->active, 0, extras->regions * sizeof *evaluator->active);
    for (size_t i = 0; i < evaluator->leaves.count; i++) {
        const size_t leaf = evaluator->leaves.items[i]->index;
        evaluator->active[evaluator->tables->places.items[leaf].region] = (uint32_t)leaf;
    }
    memcpy(evaluator->stored, evaluator->active, extras->regions * sizeof *evaluator->active);
    fill_memory(evaluator, UNWRITTEN);
    evaluator->status = FSMRT_STATUS_CALM;
    evaluator->asked = 0;
    evaluator->recalls = false;
    evaluator->plan = plan;
    evaluator->runs++;

    plan->result = fsmrt_full32_step(&evaluator->call, evaluator->trigger);
    if (needs_the_runtime(evaluator, plan->result)) {
        plan->result = FSMRT_UNFUSED;
        plan->moves.count = 0;
        return plan;
    }
    store_active(evaluator);
    for (uint32_t place = 0; place < extras->memory_count; place++) {
        if (evaluator->memory[place] != UNWRITTEN) {
            add_move(evaluator, MOVE_MEMORY, place, evaluator->memory[place]);
        }
    }
    return plan;
}

static bool does_nothing(const StepPlan *plan)
{
    return plan->moves.count == 0 && plan->result == FSMRT_IGNORED;
}

/* The plan for what follows the answers scripted so far. */
static StepPlan *explore(PartialEvaluator *evaluator)
{
    const size_t known = evaluator->scripted;
    StepPlan *plan = run_once(evaluator);
    for (size_t i = 0; i < plan->forks.count; i++) {
        if (evaluator->weight > FUSE_STEP_WEIGHT_LIMIT) {
            return plan;
        }
        evaluator->script[known + i] = true;
        evaluator->scripted = known + i + 1;
        plan->forks.items[i].then = explore(evaluator);
        evaluator->script[known + i] = false;
    }
    /* A last `when` that only holds need not be asked. */
    while (plan->forks.count > 0 && does_nothing(plan)) {
        const StepPlan *last = plan->forks.items[plan->forks.count - 1].then;
        if (last->forks.count > 0 || !does_nothing(last)) {
            break;
        }
        plan->forks.count--;
    }
    return plan;
}

const StepPlan *evaluate_step(PartialEvaluator *evaluator, StateList leaves, uint32_t trigger,
                              size_t *weight, size_t *runs)
{
    evaluator->leaves = leaves;
    evaluator->trigger = trigger;
    evaluator->scripted = 0;
    evaluator->weight = 0;
    const size_t runs_before = evaluator->runs;
    const StepPlan *plan = explore(evaluator);
    *weight = evaluator->weight;
    *runs = evaluator->runs - runs_before;
    return evaluator->weight <= FUSE_STEP_WEIGHT_LIMIT ? plan : NULL;
}

static const fsmrt_row32 *rows_with_recalls_marked(Arena *arena, const Tables *tables)
{
    fsmrt_row32 *rows = NEW_ARRAY(arena, fsmrt_row32, tables->rows.count);
    size_t arrow = 0;
    for (size_t i = 0; i < tables->rows.count; i++) {
        rows[i] = tables->rows.items[i];
        arrow = rows[i].trigger == FSMRT_ON_ALSO ? arrow : i;
        if (state_is_history(tables->machine->states.items[rows[i].target])) {
            rows[arrow].effect = RECALLS;
        }
    }
    return rows;
}

PartialEvaluator *new_partial_evaluator(Arena *arena, const Tables *tables)
{
    const size_t regions = tables->extras.regions;
    PartialEvaluator *evaluator = NEW(arena, PartialEvaluator);
    evaluator->arena = arena;
    evaluator->tables = tables;
    evaluator->runtime = tables->runtime;
    evaluator->runtime.rows = rows_with_recalls_marked(arena, tables);
    evaluator->runtime.guard = answer_guard;
    evaluator->runtime.effect = note_effect;
    evaluator->runtime.event_size = sizeof(uint32_t);

    evaluator->guards = NEW_ARRAY(arena, CodeCost, tables->guards.count);
    evaluator->answers = NEW_ARRAY(arena, Answer, tables->guards.count);
    for (size_t id = 1; id < tables->guards.count; id++) {
        evaluator->guards[id] = guard_cost(&tables->guards.items[id]);
    }
    evaluator->effects = NEW_ARRAY(arena, CodeCost, tables->effects.count);
    for (size_t id = 1; id < tables->effects.count; id++) {
        evaluator->effects[id] = effect_cost(&tables->effects.items[id]);
    }
    evaluator->call = tables_new_call(arena, &evaluator->runtime, evaluator, &evaluator->status,
                                      evaluator->waiting);
    evaluator->active = evaluator->call.active;
    evaluator->memory = evaluator->call.memory;
    evaluator->stored = NEW_ARRAY(arena, uint32_t, regions);
    return evaluator;
}
