/* Fuses steps as they are asked for, within the budget. */
#include "backend/fused/fuse.h"

#include "backend/fused/cost.h"
#include "backend/fused/select.h"
#include "backend/fused/take.h"

/* These bound the compiler's own time and memory, as PartialEvaluator.effort. */
enum { EFFORT_BUDGET = 6 * 1000 * 1000, EFFORT_OF_A_STEP = 1000 * 1000 };

struct Fuser {
    StepGraph graph;
    const Tables *tables;
    PartialEvaluator *evaluator;
    StateList *owners; /* by trigger: the outermost states that have a row for it */
    size_t triggers;
    size_t weight;
    size_t weighed; /* nodes */
};

static bool has_budget(Fuser *fuser)
{
    for (; fuser->weighed < fuser->graph.nodes.count; fuser->weighed++) {
        fuser->weight += node_weight(fuser->tables, fuser->graph.nodes.items[fuser->weighed]);
    }
    return fuser->weight < FUSE_WEIGHT_BUDGET && fuser->evaluator->effort < EFFORT_BUDGET;
}

static const StepNode *unknown(Fuser *fuser)
{
    return graph_add(&fuser->graph, (StepNode){.kind = STEP_UNKNOWN});
}

/* Returns whether another step may be fused, and gives it its share of the effort. */
static bool begin_step(Fuser *fuser)
{
    fuser->evaluator->effort_limit = fuser->evaluator->effort + EFFORT_OF_A_STEP;
    return has_budget(fuser);
}

static const StepNode *if_affordable(Fuser *fuser, const StepNode *step)
{
    const bool is_whole = !fuser->evaluator->gave_up;
    fuser->evaluator->gave_up = false;
    return is_whole && has_budget(fuser) ? step : unknown(fuser);
}

static StateList leaves_under(Fuser *fuser, StateList owners)
{
    StateList leaves = {0};
    for (size_t i = 0; i < owners.count; i++) {
        fuser->evaluator->effort += owners.items[i]->last - owners.items[i]->index;
        for (size_t s = owners.items[i]->index; s <= owners.items[i]->last; s++) {
            const State *state = fuser->tables->machine->states.items[s];
            if (is_leaf(state)) {
                PUSH(fuser->graph.arena, leaves, state);
            }
        }
    }
    return leaves;
}

/* With one region, each leaf is fused or left by itself, and earlier ones are served first. */
static const StepNode *fuse_leaves(Fuser *fuser, StepRequest request)
{
    const Tables *tables = fuser->tables;
    /* A timer falls due only in a state that has it. */
    const bool is_exhaustive =
        request.trigger >= tables->runtime.timer_trigger && request.job == FSMRT_JOB_TAKE;
    StepNode node = {STEP_SWITCH, ARRAY_ACTIVE,
                     .otherwise =
                         is_exhaustive ? NULL : graph_return(&fuser->graph, FSMRT_IGNORED)};
    for (size_t i = 0; i < request.leaves.count; i++) {
        const State *leaf = request.leaves.items[i];
        if (!has_budget(fuser)) {
            node.otherwise = unknown(fuser);
            break;
        }
        const StepCase taken = {
            (uint32_t)leaf->index,
            if_affordable(fuser, select_in_leaf(fuser->evaluator, request, leaf))};
        PUSH(fuser->graph.arena, node.cases, taken);
    }
    size_t leaf_count = 0;
    for (size_t i = 0; i < tables->machine->states.count && leaf_count <= node.cases.count; i++) {
        leaf_count += is_leaf(tables->machine->states.items[i]);
    }
    node.otherwise = leaf_count == node.cases.count ? NULL : node.otherwise;
    return graph_add(&fuser->graph, node);
}

static const StepNode *fuse_job(Fuser *fuser, fsmrt_job job, uint32_t trigger)
{
    if (trigger >= fuser->triggers || fuser->owners[trigger].count == 0) {
        return graph_return(&fuser->graph, FSMRT_IGNORED);
    }
    if (!begin_step(fuser)) {
        return unknown(fuser);
    }
    const StepRequest request = {job, trigger, leaves_under(fuser, fuser->owners[trigger])};
    return fuser->tables->extras.regions == 1
               ? fuse_leaves(fuser, request)
               : if_affordable(fuser, select_everywhere(fuser->evaluator, request));
}

const StepNode *fuse_step(Fuser *fuser, uint32_t trigger)
{
    const uint32_t first_timer = fuser->tables->runtime.timer_trigger;
    const bool only_runs = trigger == FSMRT_ON_HOLD || trigger == FSMRT_ON_DURING ||
                           (trigger >= first_timer && (trigger - first_timer) % 2 == 1);
    assert(trigger != FSMRT_ON_INITIAL && trigger != FSMRT_ON_ALSO);
    return fuse_job(fuser, only_runs ? FSMRT_JOB_RUN : FSMRT_JOB_TAKE, trigger);
}

const StepNode *fuse_look(Fuser *fuser)
{
    return fuse_job(fuser, FSMRT_JOB_LOOK, FSMRT_ON_ALWAYS);
}

const StepNode *fuse_start(Fuser *fuser)
{
    const StepNode *end = graph_return(&fuser->graph, FSMRT_HANDLED);
    return begin_step(fuser)
               ? if_affordable(fuser, evaluate_entry(fuser->evaluator, NULL, NULL, end))
               : unknown(fuser);
}

const StepNode *fuse_stop(Fuser *fuser)
{
    return begin_step(fuser) ? if_affordable(fuser, take_stop(fuser->evaluator)) : unknown(fuser);
}

Fuser *new_fuser(Arena *arena, const Tables *tables)
{
    Fuser *fuser = NEW(arena, Fuser);
    fuser->graph.arena = arena;
    fuser->tables = tables;
    fuser->evaluator = new_partial_evaluator(&fuser->graph, tables);
    fuser->triggers = tables->runtime.timer_trigger + (2 * (size_t)tables->extras.first_delayed);
    fuser->owners = NEW_ARRAY(arena, StateList, fuser->triggers);
    for (size_t row = 0; row < tables->origins.count; row++) {
        StateList *owners = &fuser->owners[tables->rows.items[row].trigger];
        const State *state = tables->origins.items[row].state;
        if (owners->count == 0 || !state_contains(owners->items[owners->count - 1], state)) {
            PUSH(arena, *owners, state);
        }
    }
    return fuser;
}

void fuser_expect_saves(Fuser *fuser)
{
    fuser->evaluator->expects_saves = true;
}

const StepGraph *fuser_graph(const Fuser *fuser)
{
    return &fuser->graph;
}
