/* A counterexample to `always` is a path to a global state in which the claim is unmet. For
 * `possible`, that state must also be a trap: no path leads from it to one that meets the claim.
 * For `eventually` it is a lasso: from that state, ticks that never meet the claim lead to a
 * cycle in which time passes.
 *
 * A cycle of zero-length ticks alone is no counterexample. A finished machine is a cycle of one
 * tick that does nothing. */
#include "verify/search/counterexample.h"

#include "verify/search/components.h"

#include <string.h>

static void reverse_from(GraphEdgeList list, size_t first)
{
    for (size_t low = first, high = list.count; low + 1 < high; low++, high--) {
        const GraphEdge edge = list.items[low];
        list.items[low] = list.items[high - 1];
        list.items[high - 1] = edge;
    }
}

static Counterexample shortest_way_to(Arena *arena, const Search *search, uint32_t state)
{
    Counterexample counterexample = {0};
    for (; state != 0 && state != NO_GLOBAL_STATE; state = store_parent(&search->store, state)) {
        PUSH(arena, counterexample.path, edge_to(state, EDGE_EVENT));
    }
    reverse_from(counterexample.path, 0);
    counterexample.free_moves = counterexample.path.count;
    return counterexample;
}

Counterexample counterexample_of_label(Arena *arena, const Search *search, size_t label)
{
    return shortest_way_to(arena, search, search->first_labelled[label]);
}

/* A global state that was not expanded might lead anywhere, so it is no trap. A volatile slice
 * lets answers differ where real ones could not, so a way out must not depend on that. */
static uint32_t first_trap(Arena *scratch, const Search *search, size_t claim)
{
    const Subgraph graph = {search, .consistent_only = true, .avoided = SIZE_MAX};
    const Components components = components_find(scratch, &graph);
    const uint32_t count = search->store.count;
    bool *reaches_goal = NEW_ARRAY(scratch, bool, count); /* by component */
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t state = components.order[i];
        bool reaches =
            state >= search->expanded || search_has_label(search, state, label_met(claim));
        GraphEdge edge = 0;
        for (EdgeRange range = edges_of(&graph, state);
             !reaches && next_edge(&graph, &range, &edge);) {
            reaches = reaches_goal[components.of[edge_target(edge)]];
        }
        reaches_goal[components.of[state]] = reaches_goal[components.of[state]] || reaches;
    }
    for (uint32_t state = 0; state < count; state++) {
        if (search_has_label(search, state, label_unmet(claim)) &&
            !reaches_goal[components.of[state]]) {
            return state;
        }
    }
    return NO_GLOBAL_STATE;
}

/* Breadth-first searches along the ticks that do not meet a claim. */
typedef struct LassoRouter {
    Subgraph graph;
    const uint32_t *component;
    bool *has_timed_cycle; /* by component: time can pass inside it for ever */
    GraphEdge *came_from;  /* by global state: the one before and the kind of the edge, or UNSEEN or
                              ORIGIN */
    uint32_t *queue;
    uint32_t head;
    uint32_t tail;
} LassoRouter;

#define UNSEEN UINT32_MAX
#define ORIGIN (UINT32_MAX - 4)

static void reset(LassoRouter *router)
{
    memset(router->came_from, 0xFF, router->graph.search->store.count * sizeof(GraphEdge));
    router->head = router->tail = 0;
}

static void reach(LassoRouter *router, uint32_t state, GraphEdge came_from)
{
    if (router->came_from[state] == UNSEEN) {
        router->came_from[state] = came_from;
        router->queue[router->tail++] = state;
    }
}

static void reach_beyond(LassoRouter *router, uint32_t state, bool within_component)
{
    GraphEdge edge = 0;
    for (EdgeRange range = edges_of(&router->graph, state);
         next_edge(&router->graph, &range, &edge);) {
        const uint32_t target = edge_target(edge);
        if (!within_component || router->component[target] == router->component[state]) {
            reach(router, target, edge_to(state, edge_kind(edge)));
        }
    }
}

/* Appends the route that was found to a global state, and returns where it began. */
static uint32_t add_route(Arena *arena, const LassoRouter *router, uint32_t state,
                          GraphEdgeList *list)
{
    const size_t first = list->count;
    for (; router->came_from[state] != ORIGIN; state = edge_target(router->came_from[state])) {
        PUSH(arena, *list, edge_to(state, edge_kind(router->came_from[state])));
    }
    reverse_from(*list, first);
    return state;
}

/* An edge that takes time and stays in the global state's component, or UNSEEN. */
static GraphEdge timed_edge(const LassoRouter *router, uint32_t state)
{
    GraphEdge edge = 0;
    for (EdgeRange range = edges_of(&router->graph, state);
         next_edge(&router->graph, &range, &edge);) {
        if (edge_kind(edge) == EDGE_TIME &&
            router->component[edge_target(edge)] == router->component[state]) {
            return edge;
        }
    }
    return UNSEEN;
}

/* Finds the cycle that is nearest to the start. The search goes a level at a time, and each
 * unmet global state joins it at its own distance from the start. The store holds the levels in
 * order, so a level ends at the first state whose parent is in it. */
static uint32_t nearest_cycle(LassoRouter *router, size_t claim)
{
    const Search *search = router->graph.search;
    const Store *store = &search->store;
    reset(router);
    for (uint32_t next = 1; next < store->count || router->head < router->tail;) {
        for (const uint32_t level = next; next < store->count && store_parent(store, next) < level;
             next++) {
            if (search_has_label(search, next, label_unmet(claim))) {
                reach(router, next, ORIGIN);
            }
        }
        for (const uint32_t end = router->tail; router->head < end; router->head++) {
            const uint32_t state = router->queue[router->head];
            if (router->has_timed_cycle[router->component[state]]) {
                return state;
            }
            reach_beyond(router, state, false);
        }
    }
    return NO_GLOBAL_STATE;
}

/* Adds a route inside a component: to `goal`, or with NO_GLOBAL_STATE to the nearest timed edge. */
static uint32_t add_leg(Arena *arena, LassoRouter *router, uint32_t from, uint32_t goal,
                        GraphEdgeList *loop)
{
    reset(router);
    reach(router, from, ORIGIN);
    uint32_t here = from;
    while (goal == NO_GLOBAL_STATE ? timed_edge(router, here) == UNSEEN : here != goal) {
        reach_beyond(router, here, true);
        here = router->queue[++router->head];
    }
    (void)add_route(arena, router, here, loop);
    return here;
}

/* Fairness, for an abstract slice. Time cannot pass for ever while a timer goes on counting without
 * being started anew, so a component is no real cycle if one timer is aged all through it. */
static void drop_unfair_cycles(Arena *scratch, const LassoRouter *router)
{
    const Search *search = router->graph.search;
    Instance *instance = &search->explorer->instance;
    const size_t timers = instance->runtime.timers < 64 ? instance->runtime.timers : 64;
    const uint64_t all = timers < 64 ? ((uint64_t)1 << timers) - 1 : UINT64_MAX;
    uint64_t *renewed = NEW_ARRAY(scratch, uint64_t, search->store.count); /* by component */
    for (uint32_t state = 0; state < search->store.count; state++) {
        state_vector_unpack(search->explorer->layout, instance, store_state(&search->store, state));
        for (size_t timer = 0; timer < timers; timer++) {
            renewed[router->component[state]] |=
                (uint64_t)(instance->call.left[timer] != ABSTRACT_AGED) << timer;
        }
    }
    for (uint32_t component = 0; component < search->store.count; component++) {
        router->has_timed_cycle[component] =
            router->has_timed_cycle[component] && renewed[component] == all;
    }
}

static Counterexample find_lasso(Arena *arena, Arena *scratch, const Search *search, size_t claim)
{
    const uint32_t count = search->store.count;
    LassoRouter router = {.graph = {search, .ticks_only = true, .avoided = label_met(claim)}};
    router.component = components_find(scratch, &router.graph).of;
    router.has_timed_cycle = NEW_ARRAY(scratch, bool, count);
    router.came_from = NEW_ARRAY(scratch, GraphEdge, count);
    router.queue = NEW_ARRAY(scratch, uint32_t, count);
    for (uint32_t state = 0; state < count; state++) {
        if (timed_edge(&router, state) != UNSEEN) {
            router.has_timed_cycle[router.component[state]] = true;
        }
    }
    if (explorer_is_abstract(search->explorer)) {
        drop_unfair_cycles(scratch, &router);
    }
    const uint32_t stuck = nearest_cycle(&router, claim);
    if (stuck == NO_GLOBAL_STATE) {
        return (Counterexample){0};
    }
    GraphEdgeList ticks = {0};
    Counterexample counterexample =
        shortest_way_to(arena, search, add_route(scratch, &router, stuck, &ticks));
    for (size_t i = 0; i < ticks.count; i++) {
        PUSH(arena, counterexample.path, ticks.items[i]);
    }
    const GraphEdge timed =
        timed_edge(&router, add_leg(arena, &router, stuck, NO_GLOBAL_STATE, &counterexample.loop));
    PUSH(arena, counterexample.loop, timed);
    (void)add_leg(arena, &router, edge_target(timed), stuck, &counterexample.loop);
    return counterexample;
}

Counterexample counterexample_of_claim(Arena *arena, const Search *search, size_t claim)
{
    const Machine *machine = search->explorer->slice->tables->machine;
    const AssertionKind kind = machine->assertions.items[claim]->kind;
    if ((kind != ASSERT_EVENTUALLY && kind != ASSERT_POSSIBLE) ||
        search->first_labelled[label_unmet(claim)] == NO_GLOBAL_STATE) {
        return counterexample_of_label(arena, search, label_unmet(claim));
    }
    Arena scratch = {0};
    const Counterexample counterexample =
        kind == ASSERT_POSSIBLE
            ? shortest_way_to(arena, search, first_trap(&scratch, search, claim))
            : find_lasso(arena, &scratch, search, claim);
    arena_free(&scratch);
    return counterexample;
}
