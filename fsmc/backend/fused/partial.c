/* Runs the real runtime on an instance that has no data. Guards answer from a script and effects
 * are noted instead of run. Within a step every guard is asked before any effect runs, so a plan
 * can still hand a step to the runtime after its forks. */
#include "backend/fused/partial.h"

#include "backend/fused/survey.h"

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

struct Rehearsal {
    Arena *arena;
    const Tables *tables;
    fsmrt_tables runtime;
    fsmrt_call call;
    Survey *guards;
    Survey *effects;
    Answer *answers; /* by guard */

    uint8_t status;
    uint8_t waiting[3];
    uint32_t *active;
    uint32_t *stored; /* the active states as the moves so far have left them in the instance */
    uint32_t *memory;

    StateList leaves;
    uint32_t trigger;
    bool script[FUSE_STEP_WEIGHT_LIMIT]; /* whether each guard, in the order asked, is true */
    size_t scripted;                     /* those asked after these fail */
    size_t asked;
    Plan *plan;
    bool recalls;
    size_t weight;
    size_t runs;
};

static unsigned new_answer(Rehearsal *rehearsal, unsigned id)
{
    const size_t place = rehearsal->asked++;
    if (place < rehearsal->scripted) {
        return fsmrt_unless_held(rehearsal->script[place],
                                 is_held(&rehearsal->tables->guards.items[id], rehearsal->leaves));
    }
    rehearsal->weight += rehearsal->guards[id].weight;
    if (rehearsal->weight <= FUSE_STEP_WEIGHT_LIMIT) {
        PUSH(rehearsal->arena, rehearsal->plan->forks, ((Fork){id, NULL}));
    }
    return FSMRT_GUARD_FAILS;
}

static unsigned answer_guard(const fsmrt_call *call, unsigned id)
{
    Rehearsal *rehearsal = call->self;
    if (rehearsal->answers[id].run != rehearsal->runs) {
        rehearsal->answers[id] = (Answer){rehearsal->runs, new_answer(rehearsal, id)};
    }
    return rehearsal->answers[id].value;
}

static void add_move(Rehearsal *rehearsal, MoveKind kind, uint32_t place, uint32_t value)
{
    rehearsal->weight += kind == MOVE_EFFECT ? rehearsal->effects[value].weight : 1;
    if (rehearsal->weight <= FUSE_STEP_WEIGHT_LIMIT) {
        PUSH(rehearsal->arena, rehearsal->plan->moves, ((Move){kind, place, value}));
    }
}

static void store_active(Rehearsal *rehearsal)
{
    for (uint32_t region = 0; region < rehearsal->tables->extras.regions; region++) {
        if (rehearsal->stored[region] != rehearsal->active[region]) {
            rehearsal->stored[region] = rehearsal->active[region];
            add_move(rehearsal, MOVE_ACTIVE, region, rehearsal->active[region]);
        }
    }
}

static void fill_memory(Rehearsal *rehearsal, uint32_t value)
{
    for (size_t i = 0; i < rehearsal->tables->extras.memory_count; i++) {
        rehearsal->memory[i] = value;
    }
}

/* Fused code stores the states in between only where an effect can tell. */
static void note_effect(fsmrt_call *call, unsigned id)
{
    Rehearsal *rehearsal = call->self;
    if (id == RECALLS) {
        rehearsal->recalls = true;
        fill_memory(rehearsal, 0);
        return;
    }
    if (rehearsal->effects[id].reads_active && rehearsal->weight <= FUSE_STEP_WEIGHT_LIMIT) {
        store_active(rehearsal);
    }
    rehearsal->plan->calls_action |= rehearsal->effects[id].calls_action;
    add_move(rehearsal, MOVE_EFFECT, 0, id);
}

/* A `done` depends on a queue, and so does a deferred event. */
static bool needs_the_runtime(const Rehearsal *rehearsal, fsmrt_result result)
{
    return rehearsal->recalls || result == FSMRT_DEFERRED ||
           (rehearsal->status & ~FSMRT_STATUS_TOOK) != FSMRT_STATUS_CALM;
}

static Plan *run_once(Rehearsal *rehearsal)
{
    const fsmrt_extras *extras = &rehearsal->tables->extras;
    Plan *plan = NEW(rehearsal->arena, Plan);
    memset(rehearsal->waiting, 0, sizeof rehearsal->waiting);
    memset(rehearsal->active, 0, extras->regions * sizeof *rehearsal->active);
    for (size_t i = 0; i < rehearsal->leaves.count; i++) {
        const size_t leaf = rehearsal->leaves.items[i]->index;
        rehearsal->active[rehearsal->tables->places.items[leaf].region] = (uint32_t)leaf;
    }
    memcpy(rehearsal->stored, rehearsal->active, extras->regions * sizeof *rehearsal->active);
    fill_memory(rehearsal, UNWRITTEN);
    rehearsal->status = FSMRT_STATUS_CALM;
    rehearsal->asked = 0;
    rehearsal->recalls = false;
    rehearsal->plan = plan;
    rehearsal->runs++;

    plan->result = fsmrt_rehearse(&rehearsal->call, rehearsal->trigger);
    if (needs_the_runtime(rehearsal, plan->result)) {
        plan->result = FSMRT_UNFUSED;
        plan->moves.count = 0;
        return plan;
    }
    store_active(rehearsal);
    for (uint32_t place = 0; place < extras->memory_count; place++) {
        if (rehearsal->memory[place] != UNWRITTEN) {
            add_move(rehearsal, MOVE_MEMORY, place, rehearsal->memory[place]);
        }
    }
    return plan;
}

static bool does_nothing(const Plan *plan)
{
    return plan->moves.count == 0 && plan->result == FSMRT_IGNORED;
}

/* The plan for what follows the answers scripted so far. */
static Plan *explore(Rehearsal *rehearsal)
{
    const size_t known = rehearsal->scripted;
    Plan *plan = run_once(rehearsal);
    for (size_t i = 0; i < plan->forks.count; i++) {
        if (rehearsal->weight > FUSE_STEP_WEIGHT_LIMIT) {
            return plan;
        }
        rehearsal->script[known + i] = true;
        rehearsal->scripted = known + i + 1;
        plan->forks.items[i].then = explore(rehearsal);
        rehearsal->script[known + i] = false;
    }
    /* A last `when` that only holds need not be asked. */
    while (plan->forks.count > 0 && does_nothing(plan)) {
        const Plan *last = plan->forks.items[plan->forks.count - 1].then;
        if (last->forks.count > 0 || !does_nothing(last)) {
            break;
        }
        plan->forks.count--;
    }
    return plan;
}

const Plan *rehearse(Rehearsal *rehearsal, StateList leaves, uint32_t trigger, size_t *weight,
                     size_t *runs)
{
    rehearsal->leaves = leaves;
    rehearsal->trigger = trigger;
    rehearsal->scripted = 0;
    rehearsal->weight = 0;
    const size_t runs_before = rehearsal->runs;
    const Plan *plan = explore(rehearsal);
    *weight = rehearsal->weight;
    *runs = rehearsal->runs - runs_before;
    return rehearsal->weight <= FUSE_STEP_WEIGHT_LIMIT ? plan : NULL;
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

Rehearsal *new_rehearsal(Arena *arena, const Tables *tables)
{
    const size_t regions = tables->extras.regions;
    Rehearsal *rehearsal = NEW(arena, Rehearsal);
    rehearsal->arena = arena;
    rehearsal->tables = tables;
    rehearsal->runtime = tables->runtime;
    rehearsal->runtime.rows = rows_with_recalls_marked(arena, tables);
    rehearsal->runtime.guard = answer_guard;
    rehearsal->runtime.effect = note_effect;
    rehearsal->runtime.event_size = sizeof(uint32_t);

    rehearsal->guards = NEW_ARRAY(arena, Survey, tables->guards.count);
    rehearsal->answers = NEW_ARRAY(arena, Answer, tables->guards.count);
    for (size_t id = 1; id < tables->guards.count; id++) {
        rehearsal->guards[id] = survey_guard(&tables->guards.items[id]);
    }
    rehearsal->effects = NEW_ARRAY(arena, Survey, tables->effects.count);
    for (size_t id = 1; id < tables->effects.count; id++) {
        rehearsal->effects[id] = survey_effect(&tables->effects.items[id]);
    }
    rehearsal->active = NEW_ARRAY(arena, uint32_t, regions);
    rehearsal->stored = NEW_ARRAY(arena, uint32_t, regions);
    rehearsal->memory = NEW_ARRAY(arena, uint32_t, tables->extras.memory_count);
    rehearsal->call = (fsmrt_call){
        .tables = &rehearsal->runtime,
        .self = rehearsal,
        .status = &rehearsal->status,
        .active = rehearsal->active,
        .waiting = rehearsal->waiting,
        .queues = NEW_ARRAY(arena, uint32_t, tables->runtime.queue_size),
        .memory = rehearsal->memory,
        .spare = NEW(arena, uint32_t),
        .plan = NEW_ARRAY(arena, fsmrt_plan, regions),
    };
    return rehearsal;
}
