/* Hash-consing the nodes of fused steps. */
#include "backend/fused/graph.h"

static int by_value(const void *a, const void *b)
{
    const uint32_t left = ((const StepCase *)a)->value;
    const uint32_t right = ((const StepCase *)b)->value;
    return (left > right) - (left < right);
}

static int by_id(const void *a, const void *b)
{
    const size_t left = ((const StepCase *)a)->then->id;
    const size_t right = ((const StepCase *)b)->then->id;
    return (left > right) - (left < right);
}

static const StepNode *commonest(StepCaseList cases)
{
    const StepNode *best = NULL;
    size_t most = 0;
    size_t run = 0;
    qsort(cases.items, cases.count, sizeof *cases.items, by_id);
    for (size_t i = 0; i < cases.count; i++) {
        run = i > 0 && cases.items[i].then == cases.items[i - 1].then ? run + 1 : 1;
        if (run > most) {
            best = cases.items[i].then;
            most = run;
        }
    }
    return best;
}

static void tidy_switch(StepNode *node)
{
    StepCaseList *cases = &node->cases;
    assert(node->otherwise != NULL || cases->count > 0);
    if (node->otherwise == NULL) {
        node->otherwise = commonest(*cases);
    }
    size_t kept = 0;
    for (size_t i = 0; i < cases->count; i++) {
        if (cases->items[i].then != node->otherwise) {
            cases->items[kept++] = cases->items[i];
        }
    }
    cases->count = kept;
    if (kept > 1) {
        qsort(cases->items, kept, sizeof *cases->items, by_value);
    }
}

static const char *key_of(Arena *arena, const StepNode *node)
{
    Buffer key = {0};
    buffer_printf(&key, "%d %d %u %u %d", (int)node->kind, (int)node->array, node->place,
                  node->value, node->observes);
    for (size_t i = 0; i < successor_count(node); i++) {
        buffer_printf(&key, " %u:%zu", i < node->cases.count ? node->cases.items[i].value : 0,
                      successor(node, i)->id);
    }
    return buffer_finish(&key, arena);
}

const StepNode *graph_add(StepGraph *graph, StepNode node)
{
    if (node.kind == STEP_SWITCH) {
        tidy_switch(&node);
    }
    if (node.otherwise != NULL && node.cases.count == 0 &&
        (node.next == NULL || node.next == node.otherwise)) {
        return node.otherwise;
    }
    for (size_t i = 0; i < successor_count(&node); i++) {
        node.observes = node.observes || successor(&node, i)->observes;
    }
    const char *key = key_of(graph->arena, &node);
    StepNode *known = map_get(&graph->interned, key);
    if (known == NULL) {
        known = NEW(graph->arena, StepNode);
        *known = node;
        known->id = graph->nodes.count;
        PUSH(graph->arena, graph->nodes, known);
        map_put(&graph->interned, graph->arena, key, known);
    }
    return known;
}

const StepNode *graph_return(StepGraph *graph, fsmrt_result result)
{
    return graph_add(graph, (StepNode){.kind = STEP_RETURN, .value = (uint32_t)result});
}

const StepNode *step_in_leaf(const StepNode *node, size_t leaf)
{
    if (node->kind != STEP_SWITCH || node->array != ARRAY_ACTIVE || node->place != 0) {
        return node;
    }
    const StepCase *found = bsearch(&(StepCase){(uint32_t)leaf, NULL}, node->cases.items,
                                    node->cases.count, sizeof *found, by_value);
    return found != NULL ? found->then : node->otherwise;
}

bool step_does_nothing(const StepNode *node)
{
    return node->kind == STEP_RETURN && node->value == (uint32_t)FSMRT_IGNORED;
}

size_t successor_count(const StepNode *node)
{
    return node->cases.count + (node->next != NULL) + (node->otherwise != NULL);
}

const StepNode *successor(const StepNode *node, size_t index)
{
    if (index < node->cases.count) {
        return node->cases.items[index].then;
    }
    return index == node->cases.count && node->next != NULL ? node->next : node->otherwise;
}

StepNodeList steps_reached(Arena *arena, const StepGraph *graph, StepNodeList roots)
{
    bool *reached = NEW_ARRAY(arena, bool, graph->nodes.count);
    StepNodeList nodes = {0};
    for (size_t i = 0; i < roots.count; i++) {
        reached[roots.items[i]->id] = true;
    }
    for (size_t id = graph->nodes.count; id-- > 0;) {
        const StepNode *node = graph->nodes.items[id];
        for (size_t i = 0; reached[id] && i < successor_count(node); i++) {
            reached[successor(node, i)->id] = true;
        }
        if (reached[id]) {
            PUSH(arena, nodes, node);
        }
    }
    return nodes;
}
