/* Exits go one region at a time, each by a switch whose cases join again. So leaving a parallel
 * costs the sum of its regions, not their product. */
#include "backend/fused/take.h"

typedef enum TakePhase { TAKE_EXITS, TAKE_EFFECT, TAKE_ENTRIES } TakePhase;

/* The leaves that a region may be in, inside a transition's domain. */
typedef struct Occupants {
    StateList leaves;
    bool is_certain; /* that the region is active */
} Occupants;

static Occupants *find_occupants(PartialEvaluator *evaluator, const State *domain,
                                 const State *source)
{
    const Tables *tables = evaluator->tables;
    Arena *arena = evaluator->graph->arena;
    Occupants *regions = NEW_ARRAY(arena, Occupants, tables->extras.regions);
    for (size_t i = domain->index; i <= domain->last; i++) {
        const State *state = tables->machine->states.items[i];
        Occupants *region = &regions[region_of(tables, state)];
        if (state_is_history(state) || !can_coincide(source, state)) {
            continue;
        }
        if (is_leaf(state)) {
            PUSH(arena, region->leaves, state);
        }
        region->is_certain =
            region->is_certain || state == domain ||
            (state->parent->kind == STATE_PARALLEL && state_contains(state->parent, source));
    }
    evaluator->effort += tables->extras.regions + domain->last - domain->index;
    return regions;
}

static const StepNode *exit_regions(PartialEvaluator *evaluator, const State *domain,
                                    const Occupants *regions, ExitPart part, const StepNode *next)
{
    for (size_t region = region_of(evaluator->tables, domain);
         region < evaluator->regions_end[domain->index]; region++) {
        const StateList leaves = regions[region].leaves;
        StepNode node = {STEP_SWITCH, ARRAY_ACTIVE, (uint32_t)region,
                         .otherwise = regions[region].is_certain ? NULL : next};
        for (size_t i = 0; i < leaves.count; i++) {
            const StepCase exit = {(uint32_t)leaves.items[i]->index,
                                   evaluate_exit(evaluator, domain, leaves.items[i], part, next)};
            PUSH(evaluator->graph->arena, node.cases, exit);
        }
        next = graph_add(evaluator->graph, node);
    }
    return next;
}

static const StepNode *take_phase(PartialEvaluator *evaluator, TakePhase phase, Selected selected,
                                  const StepNode *next)
{
    const Tables *tables = evaluator->tables;
    const fsmrt_row32 *row = &tables->rows.items[selected.row];
    if (phase == TAKE_EFFECT) {
        return evaluate_effect(evaluator, row->effect, next);
    }
    if (row->target == 0 || !spend_effort(evaluator, 1)) {
        return next;
    }
    const State *domain = tables->machine->states.items[row->domain];
    const Occupants *regions =
        selected.leaf == NULL
            ? find_occupants(evaluator, domain, tables->origins.items[selected.row].state)
            : NULL;
    if (phase == TAKE_ENTRIES) {
        bool *stale = NEW_ARRAY(evaluator->graph->arena, bool, tables->extras.regions);
        for (size_t region = 0; regions != NULL && region < tables->extras.regions; region++) {
            stale[region] = regions[region].leaves.count > 0;
        }
        stale[region_of(tables, domain)] = true;
        return evaluate_entry(evaluator, row, stale, next);
    }
    if (regions == NULL) {
        return evaluate_exit(evaluator, domain, selected.leaf, EXIT_WHOLE, next);
    }
    next = exit_regions(evaluator, domain, regions, EXIT_STATES, next);
    return tables->histories.count > 0
               ? exit_regions(evaluator, domain, regions, EXIT_HISTORY, next)
               : next;
}

/* Graphs are built from their ends, so this gives the place of the one to be added `i`th. */
static size_t backwards(TakePhase phase, size_t count, size_t i)
{
    return phase == TAKE_EXITS ? i : count - 1 - i;
}

const StepNode *take_selected(PartialEvaluator *evaluator, SelectedList selected)
{
    const StepNode *next = graph_return(evaluator->graph, FSMRT_HANDLED);
    for (TakePhase phase = TAKE_ENTRIES + 1; phase-- > TAKE_EXITS;) {
        for (size_t i = 0; i < selected.count; i++) {
            next = take_phase(evaluator, phase, selected.items[backwards(phase, selected.count, i)],
                              next);
        }
    }
    return next;
}

const StepNode *take_choices(PartialEvaluator *evaluator, const RowList *rows)
{
    const size_t regions = evaluator->tables->extras.regions;
    const StepNode *next = graph_return(evaluator->graph, FSMRT_HANDLED);
    for (TakePhase phase = TAKE_ENTRIES + 1; phase-- > TAKE_EXITS;) {
        for (size_t i = 0; i < regions; i++) {
            const size_t region = backwards(phase, regions, i);
            StepNode node = {STEP_SWITCH, ARRAY_CHOICE, (uint32_t)region, .otherwise = next};
            for (size_t n = 0; n < rows[region].count; n++) {
                const Selected selected = {.row = rows[region].items[n]};
                const StepCase taken = {(uint32_t)n + 1,
                                        take_phase(evaluator, phase, selected, next)};
                PUSH(evaluator->graph->arena, node.cases, taken);
            }
            next = graph_add(evaluator->graph, node);
        }
    }
    return next;
}

/* Stopping forgets every history, so there is no need to remember any. */
const StepNode *take_stop(PartialEvaluator *evaluator)
{
    const Tables *tables = evaluator->tables;
    const State *root = tables->machine->states.items[0];
    const StepNode *next = graph_return(evaluator->graph, FSMRT_HANDLED);
    for (uint32_t region = 0; region < tables->extras.regions; region++) {
        next =
            graph_add(evaluator->graph, (StepNode){STEP_STORE, ARRAY_ACTIVE, region, .next = next});
    }
    next = evaluate_effect(evaluator, tables->states.items[0].exit, next);
    return exit_regions(evaluator, root, find_occupants(evaluator, root, root), EXIT_STATES, next);
}
