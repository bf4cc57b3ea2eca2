/* A breadth-first search of a slice's situations, so that a lower number is never further from the
 * start. Situation 0 is where it begins. */
#ifndef FSMC_VERIFY_SEARCH_H
#define FSMC_VERIFY_SEARCH_H

#include "verify/explorer.h"
#include "verify/store.h"

typedef enum Ending {
    ENDING_COMPLETE,
    ENDING_SATISFIED, /* its caller had seen enough */
    ENDING_SITUATIONS,
    ENDING_STEPS,
    ENDING_MEMORY,
    ENDING_DECISIONS,
} Ending;

typedef enum EdgeKind { EDGE_EVENT, EDGE_INSTANT, EDGE_TIME } EdgeKind;

/* A situation's number, then EDGE_WAVERS, then its kind in the two lowest bits. */
typedef uint32_t Edge;

/* Its call needs a query to give two different answers. */
enum { EDGE_WAVERS = 4 };

static inline Edge edge_to(uint32_t situation, EdgeKind kind)
{
    return situation << 3U | kind;
}

static inline uint32_t edge_target(Edge edge)
{
    return edge >> 3U;
}

static inline EdgeKind edge_kind(Edge edge)
{
    return (EdgeKind)(edge & 3U);
}

EdgeKind edge_kind_of(const Move *move);

typedef struct Search Search;

typedef struct SearchOptions {
    uint32_t situations;  /* the most to keep */
    uint64_t spare_steps; /* beyond those that so many situations are allowed */
    size_t memory;
    const Word *from; /* NULL for the machine before its start */
    /* Asked whenever a mark or a state or transition is seen for the first time; or NULL. */
    bool (*is_enough)(const Search *search, const void *goal);
    const void *goal;
    /* Told now and then; or NULL. */
    void (*progress)(void *listener, uint32_t situations);
    void *listener;
} SearchOptions;

struct Search {
    Explorer *explorer;
    Store store;
    Ending ending;
    uint32_t expanded;      /* the situations before this have all their edges */
    uint32_t *first_marked; /* by mark: the first situation that has it, or NO_SITUATION */

    /* Kept only if some claim is an `eventually` or a `possible`. */
    Edge *edges;
    uint32_t *edges_end; /* by situation: its edges begin where the last one's end */
};

void search_run(Search *search, Arena *arena, Explorer *explorer, const SearchOptions *options);
void search_free(Search *search);

static inline bool search_has_mark(const Search *search, uint32_t situation, size_t mark)
{
    return has_mark(store_situation(&search->store, situation), mark);
}

static inline uint32_t search_first_edge(const Search *search, uint32_t situation)
{
    return situation == 0 ? 0 : search->edges_end[situation - 1];
}

#endif
