#include "draw/ranks.h"

/* Longest paths, found in topological order. */
size_t *ranks_assign(Arena *arena, size_t nodes, RankEdgeList edges)
{
    size_t *ranks = NEW_ARRAY(arena, size_t, nodes);
    size_t *waiting = NEW_ARRAY(arena, size_t, nodes); /* edges from above, not yet followed */
    RankEdgeList *leaving = NEW_ARRAY(arena, RankEdgeList, nodes);
    for (size_t i = 0; i < edges.count; i++) {
        const RankEdge edge = edges.items[i];
        if (edge.upper != edge.lower) {
            waiting[edge.lower]++;
            PUSH(arena, leaving[edge.upper], edge);
        }
    }
    size_t *ready = NEW_ARRAY(arena, size_t, nodes);
    size_t count = 0;
    for (size_t node = 0; node < nodes; node++) {
        if (waiting[node] == 0) {
            ready[count++] = node;
        }
    }
    while (count > 0) {
        const size_t node = ready[--count];
        for (size_t i = 0; i < leaving[node].count; i++) {
            const RankEdge edge = leaving[node].items[i];
            if (ranks[edge.lower] < ranks[node] + edge.length) {
                ranks[edge.lower] = ranks[node] + edge.length;
            }
            if (--waiting[edge.lower] == 0) {
                ready[count++] = edge.lower;
            }
        }
    }
    return ranks;
}
