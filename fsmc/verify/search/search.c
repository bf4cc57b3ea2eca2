/* The store is the queue: global states are expanded in the order in which they were added. What
 * they lead to waits in a batch before it is looked up, so that the cache misses of a batch
 * overlap. */
#include "verify/search/search.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_SIZE = 32,
    FEW_EDGES = 24,
    /* Bounds the time that a search takes when few global states have very many moves. */
    STEPS_PER_STATE = 32,
    /* After this share of its steps, and at least this many, a search ends early if at its
     * present cost for each state it could not finish. */
    FORECAST_SHARE = 64,
    FORECAST_STEPS = 1 << 21,
    /* A search that samples can prove nothing, so it looks for a break only this far. */
    SAMPLED_STATES = 1000000,
    STEPS_BETWEEN_REPORTS = 1 << 18,
    /* What judging an `eventually` or a `possible` will need for each global state. */
    JUDGING_BYTES = 24,
};

typedef struct Arrival {
    uint64_t hash;
    uint32_t from;
    GraphEdge edge; /* but for its target */
} Arrival;

typedef struct SearchRunner {
    Search *search;
    const SearchOptions *options;
    bool keeps_edges;
    bool keeps_event_edges;
    size_t edge_count;
    size_t edge_capacity;
    size_t end_capacity;

    uint32_t current; /* being expanded */
    Arrival batch[BATCH_SIZE];
    Word *batch_states;
    size_t batch_count;

    size_t labels_found;
    size_t news; /* labels and coverage, when is_enough was last asked */
    uint64_t next_report;
} SearchRunner;

/* An abstract tick counts as time only when it ends, so that a cycle of time has a call in it. */
EdgeKind edge_kind_of(const HostMove *move)
{
    switch (move->kind) {
    case MOVE_START:
    case MOVE_SEND:
        return EDGE_EVENT;
    case MOVE_TICK:
        return move->length > 0 ? EDGE_TIME : EDGE_INSTANT;
    case MOVE_TIMERS:
        return EDGE_INSTANT;
    case MOVE_POLL:
    case MOVE_ONE_TIMER:
        return EDGE_TIME;
    }
    UNREACHABLE();
}

static bool end_with(SearchRunner *runner, SearchEnding ending)
{
    runner->search->ending = ending;
    return false;
}

static int compare_edges(const void *a, const void *b)
{
    return (*(const GraphEdge *)a > *(const GraphEdge *)b) -
           (*(const GraphEdge *)a < *(const GraphEdge *)b);
}

/* Most global states have a handful, for which calling qsort would cost more than the sorting. */
static void sort_edges(GraphEdge *edges, size_t count)
{
    if (count > FEW_EDGES) {
        qsort(edges, count, sizeof(GraphEdge), compare_edges);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const GraphEdge edge = edges[i];
        size_t place = i;
        for (; place > 0 && edges[place - 1] > edge; place--) {
            edges[place] = edges[place - 1];
        }
        edges[place] = edge;
    }
}

/* Drops the repeats among the edges of the next global state to be finished. */
static void tidy_edges(SearchRunner *runner)
{
    Search *search = runner->search;
    const size_t first = search_first_edge(search, search->expanded);
    if (runner->edge_count - first < 2) {
        return;
    }
    sort_edges(&search->edges[first], runner->edge_count - first);
    size_t kept = first + 1;
    for (size_t i = first + 1; i < runner->edge_count; i++) {
        if (search->edges[i] != search->edges[kept - 1]) {
            search->edges[kept++] = search->edges[i];
        }
    }
    runner->edge_count = kept;
}

/* The global states before `global state` will get no more edges. */
static bool finish_before(SearchRunner *runner, uint32_t state)
{
    Search *search = runner->search;
    for (; runner->keeps_edges && search->expanded < state; search->expanded++) {
        if (search->expanded == runner->end_capacity) {
            uint32_t *grown = store_grow(&search->store, search->edges_end, &runner->end_capacity,
                                         sizeof(uint32_t));
            if (!grown) {
                return end_with(runner, ENDING_MEMORY);
            }
            search->edges_end = grown;
        }
        tidy_edges(runner);
        search->edges_end[search->expanded] = (uint32_t)runner->edge_count;
    }
    search->expanded = state;
    return true;
}

static bool add_edge(SearchRunner *runner, GraphEdge edge)
{
    Search *search = runner->search;
    if (runner->edge_count > search_first_edge(search, search->expanded) &&
        search->edges[runner->edge_count - 1] == edge) {
        return true;
    }
    if (runner->edge_count == runner->edge_capacity) {
        GraphEdge *grown =
            store_grow(&search->store, search->edges, &runner->edge_capacity, sizeof(GraphEdge));
        search->edges = grown ? grown : search->edges;
        if (!grown || runner->edge_capacity > UINT32_MAX) {
            return end_with(runner, ENDING_MEMORY);
        }
    }
    search->edges[runner->edge_count++] = edge;
    return true;
}

static uint32_t state_limit(const SearchRunner *runner)
{
    const uint32_t limit = runner->options->states;
    const bool sampled = runner->search->explorer->chooser->sampled != NULL;
    return sampled && limit > SAMPLED_STATES ? SAMPLED_STATES : limit;
}

static bool label_new_state(SearchRunner *runner, uint32_t number)
{
    Search *search = runner->search;
    Word *state = store_state(&search->store, number);
    explorer_label(search->explorer, state);
    for (size_t label = 0; label < search->explorer->layout->labels; label++) {
        if (has_label(state, label) && search->first_labelled[label] == NO_GLOBAL_STATE) {
            search->first_labelled[label] = number;
            runner->labels_found++;
        }
    }
    const size_t reserved = runner->keeps_edges ? JUDGING_BYTES : 0;
    if (search->store.room < reserved) {
        return end_with(runner, ENDING_MEMORY);
    }
    search->store.room -= reserved;
    return search->store.count <= state_limit(runner) || end_with(runner, ENDING_STATES);
}

static bool admit(SearchRunner *runner, const Arrival *arrival, const Word *state)
{
    Store *store = &runner->search->store;
    const uint32_t count = store->count;
    const uint32_t number = store_add(store, state, arrival->hash, arrival->from);
    if (number == NO_GLOBAL_STATE) {
        return end_with(runner, ENDING_MEMORY);
    }
    const bool wanted =
        edge_kind(arrival->edge) == EDGE_EVENT ? runner->keeps_event_edges : runner->keeps_edges;
    return (number < count || label_new_state(runner, number)) &&
           finish_before(runner, arrival->from) &&
           (!wanted || add_edge(runner, edge_to(number, EDGE_EVENT) | arrival->edge));
}

static bool has_steps_left(const SearchRunner *runner)
{
    const uint64_t steps = runner->search->explorer->steps;
    const uint64_t limit =
        (uint64_t)state_limit(runner) * STEPS_PER_STATE + runner->options->spare_steps;
    if (steps <= limit / FORECAST_SHARE || steps <= FORECAST_STEPS) {
        return steps <= limit;
    }
    return steps / (runner->current + 1) <= limit / runner->search->store.count;
}

static bool may_go_on(SearchRunner *runner)
{
    const Search *search = runner->search;
    const SearchOptions *options = runner->options;
    const Explorer *explorer = search->explorer;
    if (runner->news != runner->labels_found + explorer->covered) {
        runner->news = runner->labels_found + explorer->covered;
        if (options->is_enough && options->is_enough(search, options->goal)) {
            return end_with(runner, ENDING_SATISFIED);
        }
    }
    if (explorer->steps >= runner->next_report) {
        runner->next_report = explorer->steps + STEPS_BETWEEN_REPORTS;
        if (!options->keep_going(options->listener, search)) {
            return end_with(runner, ENDING_STOPPED);
        }
    }
    if (explorer->chooser->too_deep) {
        return end_with(runner, ENDING_DECISIONS);
    }
    return has_steps_left(runner) || end_with(runner, ENDING_STEPS);
}

static bool flush(SearchRunner *runner)
{
    const size_t words = runner->search->store.words;
    const size_t count = runner->batch_count;
    runner->batch_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!admit(runner, &runner->batch[i], &runner->batch_states[i * words])) {
            return false;
        }
    }
    return may_go_on(runner);
}

static bool arrive(void *context, const HostMove *move, const Word *reached)
{
    SearchRunner *runner = context;
    const Store *store = &runner->search->store;
    const uint64_t hash = store_hash(store, reached);
    store_prefetch(store, hash);
    state_vector_copy(&runner->batch_states[runner->batch_count * store->words], reached,
                      store->words);
    const GraphEdge edge = edge_kind_of(move) | (move->inconsistent ? EDGE_INCONSISTENT : 0);
    runner->batch[runner->batch_count++] = (Arrival){hash, runner->current, edge};
    return runner->batch_count < BATCH_SIZE || flush(runner);
}

static void explore(SearchRunner *runner)
{
    Search *search = runner->search;
    const Store *store = &search->store;
    for (; runner->current < store->count; runner->current++) {
        const Word *state = store_state(store, runner->current);
        if (!explorer_expand(search->explorer, state,
                             (SuccessorVisitor){arrive, .context = runner}) ||
            (runner->current + 1 == store->count && !flush(runner))) {
            return;
        }
    }
    (void)finish_before(runner, store->count);
}

void search_run(Search *search, Arena *arena, Explorer *explorer, const SearchOptions *options)
{
    const VectorLayout *layout = explorer->layout;
    *search = (Search){
        .explorer = explorer,
        .store = {.words = layout->words, .identity = layout->identity, .room = options->memory},
        .first_labelled = NEW_ARRAY(arena, uint32_t, layout->labels)};
    memset(search->first_labelled, 0xFF, layout->labels * sizeof(uint32_t));
    SearchRunner runner = {.search = search,
                           .options = options,
                           .batch_states = NEW_ARRAY(arena, Word, BATCH_SIZE * layout->words),
                           .next_report = STEPS_BETWEEN_REPORTS};
    const Machine *machine = explorer->slice->tables->machine;
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const AssertionKind kind = machine->assertions.items[i]->kind;
        runner.keeps_edges =
            runner.keeps_edges || kind == ASSERT_EVENTUALLY || kind == ASSERT_POSSIBLE;
        runner.keeps_event_edges = runner.keeps_event_edges || kind == ASSERT_POSSIBLE;
    }
    state_vector_pack(layout, options->from ? options->from : &explorer->instance,
                      explorer->reached);
    const Word *first = explorer->reached;
    if (store_add(&search->store, first, store_hash(&search->store, first), NO_GLOBAL_STATE) != 0) {
        search->ending = ENDING_MEMORY;
    } else if (label_new_state(&runner, 0)) {
        explore(&runner);
    }
}

void search_free(Search *search)
{
    store_free(&search->store);
    free(search->edges);
    free(search->edges_end);
}
