/* A breadth-first search of a slice's global states, so that a lower number is never further from
 * the start. Global state 0 is where it begins. */
#ifndef FSMC_VERIFY_SEARCH_SEARCH_H
#define FSMC_VERIFY_SEARCH_SEARCH_H

#include "verify/search/explorer.h"
#include "verify/search/store.h"

typedef enum SearchEnding {
    ENDING_COMPLETE,
    ENDING_SATISFIED, /* its caller had seen enough */
    ENDING_STATES,
    ENDING_STEPS,
    ENDING_MEMORY,
    ENDING_DECISIONS,
    ENDING_STOPPED,
} SearchEnding;

typedef enum EdgeKind { EDGE_EVENT, EDGE_INSTANT, EDGE_TIME } EdgeKind;

/* A global state's number, then EDGE_INCONSISTENT, then its kind in the two lowest bits. */
typedef uint32_t GraphEdge;

/* Its move is inconsistent. */
enum { EDGE_INCONSISTENT = 4 };

static inline GraphEdge edge_to(uint32_t state, EdgeKind kind)
{
    return state << 3U | kind;
}

static inline uint32_t edge_target(GraphEdge edge)
{
    return edge >> 3U;
}

static inline EdgeKind edge_kind(GraphEdge edge)
{
    return (EdgeKind)(edge & 3U);
}

EdgeKind edge_kind_of(const HostMove *move);

typedef struct Search Search;

typedef struct SearchOptions {
    uint32_t states;      /* the most to keep */
    uint64_t spare_steps; /* beyond those that so many global states are allowed */
    size_t memory;
    const Instance *from; /* of any slice of the same cone; NULL to begin before the start */
    /* Asked whenever a label or a state or transition is seen for the first time; or NULL. */
    bool (*is_enough)(const Search *search, const void *goal);
    const void *goal;
    /* Asked now and then. */
    bool (*keep_going)(void *listener, const Search *search);
    void *listener;
} SearchOptions;

struct Search {
    Explorer *explorer;
    Store store;
    SearchEnding ending;
    uint32_t expanded;        /* the global states before this have all their edges */
    uint32_t *first_labelled; /* by label: the first global state that has it, or NO_GLOBAL_STATE */

    /* Kept only if some claim is an `eventually` or a `possible`. */
    GraphEdge *edges;
    uint32_t *edges_end; /* by global state: its edges begin where the last one's end */
};

void search_run(Search *search, Arena *arena, Explorer *explorer, const SearchOptions *options);
void search_free(Search *search);

static inline bool search_has_label(const Search *search, uint32_t state, size_t label)
{
    return has_label(store_state(&search->store, state), label);
}

static inline uint32_t search_first_edge(const Search *search, uint32_t state)
{
    return state == 0 ? 0 : search->edges_end[state - 1];
}

#endif
