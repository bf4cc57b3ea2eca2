#include "draw/ordering.h"

#include <stdbool.h>
#include <stdint.h>

enum { SWEEPS = 3, STARTING_ORDERS = 12 };

/* Counting crossings is quadratic, so a graph with more nodes gets one starting order. */
enum { COUNTED_NODE_LIMIT = 1000 };

typedef struct Ordering {
    Arena *arena;
    RankedNodeList *ranks;
    size_t rank_count;
    uint32_t seed; /* its own generator, so that a diagram is the same everywhere */
} Ordering;

static void join(Arena *arena, RankedNode *upper, RankedNode *lower)
{
    PUSH(arena, upper->neighbours[SIDE_BELOW], lower);
    PUSH(arena, lower->neighbours[SIDE_ABOVE], upper);
}

RankedNode *ordering_join(Arena *arena, RankedNode *upper, RankedNode *lower)
{
    assert(upper->rank < lower->rank);
    while (upper->rank + 1 < lower->rank) {
        RankedNode *next = NEW(arena, RankedNode);
        next->rank = upper->rank + 1;
        join(arena, upper, next);
        upper = next;
    }
    join(arena, upper, lower);
    return upper;
}

/* Depth first, so that a tree starts without crossings. Returns how many nodes it placed. */
static size_t place_from(Ordering *ordering, RankedNode *root, bool shuffled)
{
    size_t placed = 0;
    RankedNodeList stack = {0};
    PUSH(ordering->arena, stack, root);
    while (stack.count > 0) {
        RankedNode *node = stack.items[--stack.count];
        if (node->position > 0) {
            continue;
        }
        PUSH(ordering->arena, ordering->ranks[node->rank], node);
        node->position = ordering->ranks[node->rank].count;
        placed++;
        const RankedNodeList below = node->neighbours[SIDE_BELOW];
        for (size_t i = 1; i <= below.count; i++) {
            PUSH(ordering->arena, stack, below.items[below.count - i]);
            ordering->seed = ordering->seed * 1664525U + 1013904223U;
            const size_t other = stack.count - 1 - (shuffled ? (ordering->seed >> 16) % i : 0);
            stack.items[stack.count - 1] = stack.items[other];
            stack.items[other] = below.items[below.count - i];
        }
    }
    return placed;
}

static size_t start_order(Ordering *ordering, RankedNode *nodes, size_t count, bool shuffled)
{
    for (size_t rank = 0; rank < ordering->rank_count; rank++) {
        for (size_t i = 0; i < ordering->ranks[rank].count; i++) {
            ordering->ranks[rank].items[i]->position = 0;
        }
        ordering->ranks[rank] = (RankedNodeList){0};
    }
    size_t placed = 0;
    for (RankedNode *node = nodes; node < nodes + count; node++) {
        if (node->neighbours[SIDE_ABOVE].count == 0 && node->neighbours[SIDE_BELOW].count > 0) {
            placed += place_from(ordering, node, shuffled);
        }
    }
    return placed;
}

static int compare_barycentres(const void *left, const void *right)
{
    const RankedNode *a = *(RankedNode *const *)left;
    const RankedNode *b = *(RankedNode *const *)right;
    const int order = (a->barycentre > b->barycentre) - (a->barycentre < b->barycentre);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

/* A node with no neighbour on that side keeps its position. */
static void sort_rank(Arena *arena, RankedNodeList rank, BoxSide side)
{
    RankedNodeList moving = {0};
    for (size_t i = 0; i < rank.count; i++) {
        RankedNode *node = rank.items[i];
        const RankedNodeList neighbours = node->neighbours[side];
        size_t sum = 0;
        for (size_t j = 0; j < neighbours.count; j++) {
            sum += neighbours.items[j]->position;
        }
        if (neighbours.count > 0) {
            node->barycentre = (double)sum / (double)neighbours.count;
            PUSH(arena, moving, node);
        }
    }
    if (moving.count < 2) {
        return;
    }
    qsort((void *)moving.items, moving.count, sizeof(RankedNode *), compare_barycentres);
    for (size_t i = 0, next = 0; i < rank.count; i++) {
        if (rank.items[i]->neighbours[side].count > 0) {
            rank.items[i] = moving.items[next++];
            rank.items[i]->position = i + 1;
        }
    }
}

static void sweep(const Ordering *ordering)
{
    for (size_t rank = ordering->rank_count; rank-- > 0;) {
        sort_rank(ordering->arena, ordering->ranks[rank], SIDE_BELOW);
    }
    for (size_t rank = 0; rank < ordering->rank_count; rank++) {
        sort_rank(ordering->arena, ordering->ranks[rank], SIDE_ABOVE);
    }
}

static size_t crossings_below(const RankedNode *left, const RankedNode *right)
{
    const RankedNodeList first = left->neighbours[SIDE_BELOW];
    const RankedNodeList second = right->neighbours[SIDE_BELOW];
    size_t crossings = 0;
    for (size_t i = 0; i < first.count; i++) {
        for (size_t j = 0; j < second.count; j++) {
            crossings += first.items[i]->position > second.items[j]->position;
        }
    }
    return crossings;
}

static size_t count_crossings(const Ordering *ordering)
{
    size_t crossings = 0;
    for (size_t rank = 0; rank < ordering->rank_count; rank++) {
        const RankedNodeList nodes = ordering->ranks[rank];
        for (size_t i = 0; i < nodes.count; i++) {
            for (size_t j = i + 1; j < nodes.count; j++) {
                crossings += crossings_below(nodes.items[i], nodes.items[j]);
            }
        }
    }
    return crossings;
}

static void swap_with_best(const Ordering *ordering)
{
    for (size_t rank = 0; rank < ordering->rank_count; rank++) {
        for (size_t i = 0; i < ordering->ranks[rank].count; i++) {
            RankedNode *node = ordering->ranks[rank].items[i];
            const size_t best = node->best_position;
            node->best_position = node->position;
            node->position = best;
        }
    }
}

void ordering_sort(Arena *arena, RankedNode *nodes, size_t count)
{
    Ordering ordering = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].rank >= ordering.rank_count) {
            ordering.rank_count = nodes[i].rank + 1;
        }
    }
    ordering.ranks = NEW_ARRAY(arena, RankedNodeList, ordering.rank_count);
    size_t fewest = SIZE_MAX;
    for (unsigned attempt = 0; attempt < STARTING_ORDERS && fewest > 0; attempt++) {
        const size_t placed = start_order(&ordering, nodes, count, attempt > 0);
        for (unsigned i = 0; i < SWEEPS; i++) {
            sweep(&ordering);
        }
        const size_t crossings = placed > COUNTED_NODE_LIMIT ? 0 : count_crossings(&ordering);
        if (crossings < fewest) {
            fewest = crossings;
            swap_with_best(&ordering);
        }
    }
    swap_with_best(&ordering);
}
