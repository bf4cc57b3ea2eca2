/* `always` is broken by a situation that leaves it unmet; `possible` by such a situation that leads
 * to none that meets it; and `eventually` by such a situation from which ticks, never meeting it,
 * lead to a loop in which time passes. A loop of zero-length ticks alone breaks nothing, and a
 * finished machine is a loop of one tick that does nothing. */
#include "verify/breach.h"

#include "verify/components.h"

#include <string.h>

static void reverse_from(EdgeList list, size_t first)
{
    for (size_t low = first, high = list.count; low + 1 < high; low++, high--) {
        const Edge edge = list.items[low];
        list.items[low] = list.items[high - 1];
        list.items[high - 1] = edge;
    }
}

static Breach shortest_way_to(Arena *arena, const Search *search, uint32_t situation)
{
    Breach breach = {0};
    for (; situation != 0 && situation != NO_SITUATION;
         situation = store_parent(&search->store, situation)) {
        PUSH(arena, breach.path, edge_to(situation, EDGE_EVENT));
    }
    reverse_from(breach.path, 0);
    breach.free_moves = breach.path.count;
    return breach;
}

Breach breach_of_mark(Arena *arena, const Search *search, size_t mark)
{
    return shortest_way_to(arena, search, search->first_marked[mark]);
}

/* A situation that was not expanded might lead anywhere, so it counts as hopeful. A restless slice
 * lets answers differ where real ones could not, so a way out must not depend on that. */
static uint32_t first_hopeless(Arena *scratch, const Search *search, size_t claim)
{
    const Subgraph graph = {search, .steady_only = true, .avoided = SIZE_MAX};
    const Components components = components_find(scratch, &graph);
    const uint32_t count = search->store.count;
    bool *hopeful = NEW_ARRAY(scratch, bool, count); /* by component */
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t situation = components.order[i];
        bool hope =
            situation >= search->expanded || search_has_mark(search, situation, mark_met(claim));
        Edge edge = 0;
        for (EdgeRange range = edges_of(&graph, situation);
             !hope && next_edge(&graph, &range, &edge);) {
            hope = hopeful[components.of[edge_target(edge)]];
        }
        hopeful[components.of[situation]] = hopeful[components.of[situation]] || hope;
    }
    for (uint32_t situation = 0; situation < count; situation++) {
        if (search_has_mark(search, situation, mark_unmet(claim)) &&
            !hopeful[components.of[situation]]) {
            return situation;
        }
    }
    return NO_SITUATION;
}

/* Breadth-first searches along the ticks that do not meet a claim. */
typedef struct Router {
    Subgraph graph;
    const uint32_t *component;
    bool *endless; /* by component: time can pass inside it for ever */
    Edge
        *came_from; /* by situation: the one before and the kind of the edge, or UNSEEN or ORIGIN */
    uint32_t *queue;
    uint32_t head;
    uint32_t tail;
} Router;

#define UNSEEN UINT32_MAX
#define ORIGIN (UINT32_MAX - 4)

static void reset(Router *router)
{
    memset(router->came_from, 0xFF, router->graph.search->store.count * sizeof(Edge));
    router->head = router->tail = 0;
}

static void reach(Router *router, uint32_t situation, Edge came_from)
{
    if (router->came_from[situation] == UNSEEN) {
        router->came_from[situation] = came_from;
        router->queue[router->tail++] = situation;
    }
}

static void reach_beyond(Router *router, uint32_t situation, bool within_component)
{
    Edge edge = 0;
    for (EdgeRange range = edges_of(&router->graph, situation);
         next_edge(&router->graph, &range, &edge);) {
        const uint32_t target = edge_target(edge);
        if (!within_component || router->component[target] == router->component[situation]) {
            reach(router, target, edge_to(situation, edge_kind(edge)));
        }
    }
}

/* Appends the route that was found to a situation, and returns where it began. */
static uint32_t add_route(Arena *arena, const Router *router, uint32_t situation, EdgeList *list)
{
    const size_t first = list->count;
    for (; router->came_from[situation] != ORIGIN;
         situation = edge_target(router->came_from[situation])) {
        PUSH(arena, *list, edge_to(situation, edge_kind(router->came_from[situation])));
    }
    reverse_from(*list, first);
    return situation;
}

/* An edge that takes time and stays in the situation's component, or UNSEEN. */
static Edge timed_edge(const Router *router, uint32_t situation)
{
    Edge edge = 0;
    for (EdgeRange range = edges_of(&router->graph, situation);
         next_edge(&router->graph, &range, &edge);) {
        if (edge_kind(edge) == EDGE_TIME &&
            router->component[edge_target(edge)] == router->component[situation]) {
            return edge;
        }
    }
    return UNSEEN;
}

/* Goes a level at a time, letting in each unmet situation at its own distance from the start. The
 * store holds the levels in turn: one ends where parents are no longer in the level before. */
static uint32_t nearest_endless(Router *router, size_t claim)
{
    const Search *search = router->graph.search;
    const Store *store = &search->store;
    reset(router);
    for (uint32_t next = 1; next < store->count || router->head < router->tail;) {
        for (const uint32_t level = next; next < store->count && store_parent(store, next) < level;
             next++) {
            if (search_has_mark(search, next, mark_unmet(claim))) {
                reach(router, next, ORIGIN);
            }
        }
        for (const uint32_t end = router->tail; router->head < end; router->head++) {
            const uint32_t situation = router->queue[router->head];
            if (router->endless[router->component[situation]]) {
                return situation;
            }
            reach_beyond(router, situation, false);
        }
    }
    return NO_SITUATION;
}

/* Adds a route inside a component: to `goal`, or with NO_SITUATION to the nearest timed edge. */
static uint32_t add_leg(Arena *arena, Router *router, uint32_t from, uint32_t goal, EdgeList *loop)
{
    reset(router);
    reach(router, from, ORIGIN);
    uint32_t here = from;
    while (goal == NO_SITUATION ? timed_edge(router, here) == UNSEEN : here != goal) {
        reach_beyond(router, here, true);
        here = router->queue[++router->head];
    }
    (void)add_route(arena, router, here, loop);
    return here;
}

static Breach endless_wait(Arena *arena, Arena *scratch, const Search *search, size_t claim)
{
    const uint32_t count = search->store.count;
    Router router = {.graph = {search, .ticks_only = true, .avoided = mark_met(claim)}};
    router.component = components_find(scratch, &router.graph).of;
    router.endless = NEW_ARRAY(scratch, bool, count);
    router.came_from = NEW_ARRAY(scratch, Edge, count);
    router.queue = NEW_ARRAY(scratch, uint32_t, count);
    for (uint32_t situation = 0; situation < count; situation++) {
        if (timed_edge(&router, situation) != UNSEEN) {
            router.endless[router.component[situation]] = true;
        }
    }
    const uint32_t stuck = nearest_endless(&router, claim);
    if (stuck == NO_SITUATION) {
        return (Breach){0};
    }
    EdgeList ticks = {0};
    Breach breach = shortest_way_to(arena, search, add_route(scratch, &router, stuck, &ticks));
    for (size_t i = 0; i < ticks.count; i++) {
        PUSH(arena, breach.path, ticks.items[i]);
    }
    const Edge timed =
        timed_edge(&router, add_leg(arena, &router, stuck, NO_SITUATION, &breach.loop));
    PUSH(arena, breach.loop, timed);
    (void)add_leg(arena, &router, edge_target(timed), stuck, &breach.loop);
    return breach;
}

Breach breach_of_claim(Arena *arena, const Search *search, size_t claim)
{
    const Machine *machine = search->explorer->slice->tables->machine;
    const AssertionKind kind = machine->assertions.items[claim]->kind;
    if (kind == ASSERT_ALWAYS || search->first_marked[mark_unmet(claim)] == NO_SITUATION) {
        return breach_of_mark(arena, search, mark_unmet(claim));
    }
    Arena scratch = {0};
    const Breach breach =
        kind == ASSERT_POSSIBLE
            ? shortest_way_to(arena, search, first_hopeless(&scratch, search, claim))
            : endless_wait(arena, &scratch, search, claim);
    arena_free(&scratch);
    return breach;
}
