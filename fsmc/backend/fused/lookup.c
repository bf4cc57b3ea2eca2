/* Choosing the look-up of events for speed. */
#include "backend/fused/lookup.h"

#include "backend/fused/cost.h"

/* A jump through a table is often predicted worse than several comparisons. C compilers turn a
 * switch of up to four cases and a default into comparisons. */
enum { MOST_CASES = 4, MOST_COMPARED_LEAVES = 2 * (MOST_CASES + 1) };

/* No array may have more than twice this many bytes where an int has 16 bits. A table in which
 * fewer than one cell in SPARSEST is used is not worth its bytes. */
enum { MOST_CELLS = INT16_MAX / 2, SPARSEST = 32 };

/* In the weight of fuse.h, with every shared tail copied. */
enum { HANDLERS_BUDGET = 30000, LIGHT_BUDGET = 1500 };

StepCaseList events_in(Arena *arena, StepNodeList roots, const State *leaf)
{
    StepCaseList cases = {0};
    for (uint32_t i = 0; i < roots.count; i++) {
        const StepNode *step = step_in_leaf(roots.items[i], leaf->index);
        if (!step_does_nothing(step)) {
            PUSH(arena, cases, ((StepCase){i, step}));
        }
    }
    return cases;
}

static StateList leaves_to_compare(Arena *arena, StateList states, StepNodeList roots)
{
    StateList leaves = {0};
    for (size_t i = 0; i < states.count; i++) {
        if (!is_leaf(states.items[i])) {
            continue;
        }
        if (leaves.count == MOST_COMPARED_LEAVES ||
            events_in(arena, roots, states.items[i]).count > MOST_CASES) {
            return (StateList){0};
        }
        PUSH(arena, leaves, states.items[i]);
    }
    return leaves;
}

static void fill_cells(Arena *arena, EventLookup *lookup, StateList states, const StepGraph *graph,
                       StepNodeList roots)
{
    size_t *by_node = NEW_ARRAY(arena, size_t, graph->nodes.count);
    size_t used = 0;
    lookup->cells = NEW_ARRAY(arena, size_t, states.count * roots.count);
    for (size_t i = 0; i < states.count * roots.count; i++) {
        const State *leaf = states.items[i / roots.count];
        const StepNode *step = step_in_leaf(roots.items[i % roots.count], leaf->index);
        if (!is_leaf(leaf) || step_does_nothing(step)) {
            continue;
        }
        if (by_node[step->id] == 0) {
            PUSH(arena, lookup->cases, ((EventCase){step, leaf, i % roots.count}));
            by_node[step->id] = lookup->cases.count;
        }
        lookup->cells[i] = by_node[step->id];
        used++;
    }
    if (lookup->compared.count == 0 && used * SPARSEST < states.count * roots.count) {
        *lookup = (EventLookup){0};
    }
}

/* By StepNode.id: its weight with all that it leads to, or more than the budget. */
static size_t *weigh_trees(Arena *arena, const Tables *tables, const StepGraph *graph,
                           StepNodeList nodes)
{
    size_t *weights = NEW_ARRAY(arena, size_t, graph->nodes.count);
    for (size_t i = nodes.count; i-- > 0;) {
        const StepNode *node = nodes.items[i];
        size_t weight = node->kind == STEP_UNKNOWN ? HANDLERS_BUDGET : node_weight(tables, node);
        for (size_t s = 0; s < successor_count(node) && weight <= HANDLERS_BUDGET; s++) {
            weight += weights[successor(node, s)->id];
        }
        weights[node->id] = weight > HANDLERS_BUDGET ? HANDLERS_BUDGET + 1 : weight;
    }
    return weights;
}

EventLookup plan_lookup(Arena *arena, const Tables *tables, const StepGraph *graph,
                        StepNodeList roots)
{
    const StateList states = tables->machine->states;
    EventLookup lookup = {0};
    if (tables->extras.regions == 1 && roots.count > 1) {
        lookup.compared = leaves_to_compare(arena, states, roots);
        if (states.count * roots.count <= MOST_CELLS) {
            fill_cells(arena, &lookup, states, graph, roots);
        }
    }
    const StepNodeList nodes = steps_reached(arena, graph, roots);
    const size_t *trees = weigh_trees(arena, tables, graph, nodes);
    size_t copied = 0;
    size_t shared = 0;
    for (size_t i = 0; i < lookup.cases.count; i++) {
        copied += trees[lookup.cases.items[i].step->id];
    }
    for (size_t i = 0; i < nodes.count; i++) {
        shared += node_weight(tables, nodes.items[i]);
    }
    /* With two leaves or so, the switch on the leaf is one comparison. */
    for (size_t i = 0; i < roots.count && lookup.cells != NULL && lookup.compared.count == 0; i++) {
        lookup.switches_on_cells = lookup.switches_on_cells || roots.items[i]->cases.count > 1;
    }
    const bool is_simple = !tables_use(tables, FSMRT_HAS_DEFER | FSMRT_HAS_TRACE);
    lookup.has_handlers = is_simple && lookup.cases.count > 0 && copied < HANDLERS_BUDGET;
    lookup.is_light = is_simple && !lookup.has_handlers && shared < LIGHT_BUDGET;
    return lookup;
}
