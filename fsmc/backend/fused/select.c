/* Regions are visited in order. Each switches on its leaf and asks that leaf's guards, and then
 * forgets all that later regions cannot be affected by, so the paths join again.
 *
 * A transition is local if it stays inside the innermost region of the leaf that selects it. Two
 * local ones never conflict, and nothing later can displace one. So where several regions may each
 * select a local transition, they are compiled apart: each stores its choice for the second half of
 * the step. Other transitions are tracked at compile time, by the walker's rule for conflicts. */
#include "backend/fused/select.h"

#include "backend/fused/take.h"

#include <string.h>

/* Bounds the recursion. */
enum { DEPTH_LIMIT = 4000 };

typedef struct GuardAnswer {
    uint32_t guard;
    bool passes;
} GuardAnswer;

/* What is known at compile time part of the way through the regions. Its lists are never changed in
 * place. */
typedef struct Selection {
    SelectedList selected;
    VECTOR(GuardAnswer) answers;
    bool has_chosen; /* some region has stored a choice */
    bool is_deferred;
} Selection;

/* A node as the value of a Map. */
typedef struct FiledNode {
    const StepNode *node;
} FiledNode;

typedef struct Selector {
    PartialEvaluator *evaluator;
    const Tables *tables;
    Arena *arena;
    StepRequest request;
    Map searches; /* by leaf; absent for one that has no row for the trigger */
    Map visits;   /* by region and progress */
    size_t depth;

    bool is_apart;
    RowList *choices; /* by region */
    const StepNode *taking;
} Selector;

static const StepNode *visit_region(Selector *selector, const State *region, Selection progress);

static const StepNode *find_node(const Map *map, const char *key)
{
    const FiledNode *filed = map_get(map, key);
    return filed != NULL ? filed->node : NULL;
}

static void file_node(Arena *arena, Map *map, const char *key, const StepNode *node)
{
    FiledNode *filed = NEW(arena, FiledNode);
    filed->node = node;
    map_put(map, arena, key, filed);
}

static void *extended(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate(arena, count + 1, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

static const State *source_of(const Tables *tables, size_t row)
{
    return tables->origins.items[row].state;
}

static bool is_local(const Tables *tables, const State *leaf, size_t row)
{
    const fsmrt_row32 *arrow = &tables->rows.items[row];
    const size_t source = source_of(tables, row)->index;
    const size_t outermost = arrow->target != 0 && arrow->domain < source ? arrow->domain : source;
    for (const State *state = leaf;
         tables->extras.regions > 1 && state != NULL && state->index >= outermost;
         state = state->parent) {
        if (state->kind == STATE_PARALLEL) {
            return false;
        }
    }
    return true;
}

static const StepNode *store_choice(Selector *selector, Selected selected, const StepNode *next)
{
    RowList *rows = &selector->choices[selected.region];
    size_t n = 0;
    while (n < rows->count && rows->items[n] != selected.row) {
        n++;
    }
    if (n == rows->count) {
        PUSH(selector->arena, *rows, selected.row);
    }
    return graph_add(selector->evaluator->graph,
                     (StepNode){STEP_STORE, ARRAY_CHOICE, (uint32_t)selected.region,
                                (uint32_t)n + 1, .next = next});
}

/* After the last region. */
static const StepNode *conclude(Selector *selector, Selection progress)
{
    StepGraph *graph = selector->evaluator->graph;
    const StepNode *node = selector->taking;
    if (selector->request.job == FSMRT_JOB_RUN) {
        return graph_return(graph, FSMRT_HANDLED);
    }
    if (progress.selected.count > 0 && !progress.has_chosen) {
        return take_selected(selector->evaluator, progress.selected);
    }
    bool is_certain = false;
    for (size_t i = 0; i < progress.selected.count; i++) {
        if (progress.selected.items[i].leaf == NULL) {
            node = store_choice(selector, progress.selected.items[i], node);
            is_certain = true;
        }
    }
    if (is_certain) {
        return node;
    }
    /* This tests again what `has_chosen` knows, so that the paths with and without are one. */
    node = graph_return(graph, progress.is_deferred ? FSMRT_DEFERRED : FSMRT_IGNORED);
    for (uint32_t region = selector->tables->extras.regions; selector->is_apart && region-- > 0;) {
        StepNode test = {STEP_SWITCH, ARRAY_CHOICE, region, .otherwise = selector->taking};
        PUSH(selector->arena, test.cases, ((StepCase){0, node}));
        node = selector->choices[region].count > 0 ? graph_add(graph, test) : node;
    }
    return node;
}

/* Returns whether the transition is now among those selected, and was not before. */
static bool admit(Selector *selector, SelectedList *list, Selected fresh)
{
    const fsmrt_row32 *rows = selector->tables->rows.items;
    fsmrt_plan *plan = NEW_ARRAY(selector->arena, fsmrt_plan, list->count + 1);
    selector->evaluator->effort += list->count;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].row == fresh.row) {
            return false;
        }
        plan[i].row = &rows[list->items[i].row];
        plan[i].source = (unsigned)source_of(selector->tables, list->items[i].row)->index;
    }
    const size_t count = evaluate_admit(selector->evaluator, plan, list->count, fresh.row);
    if (plan[count - 1].row != &rows[fresh.row]) {
        return false;
    }
    /* Of the stored choices, the last that has a target blocks all that the earlier ones would. */
    const bool is_stored = selector->is_apart && fresh.leaf != NULL;
    const bool blocks = rows[fresh.row].target != 0;
    SelectedList kept = {0};
    for (size_t i = 0, place = 0; i < list->count; i++) {
        const Selected old = list->items[i];
        if (plan[place].row == &rows[old.row]) {
            place++;
            if (!(is_stored && blocks && old.leaf != NULL)) {
                PUSH(selector->arena, kept, old);
            }
        }
    }
    if (!is_stored || blocks) {
        PUSH(selector->arena, kept, fresh);
    }
    *list = kept;
    return true;
}

static const StepNode *after_search(Selector *selector, const State *leaf, const StepNode *found,
                                    Selection progress)
{
    const Tables *tables = selector->tables;
    const State *next = next_region(tables, leaf);
    if (found->value != (uint32_t)FSMRT_HANDLED) {
        progress.is_deferred = progress.is_deferred || found->value == (uint32_t)FSMRT_DEFERRED;
        return visit_region(selector, next, progress);
    }
    if (selector->request.job == FSMRT_JOB_LOOK) {
        return graph_return(selector->evaluator->graph, FSMRT_HANDLED);
    }
    const Selected fresh = {found->place, region_of(tables, leaf),
                            is_local(tables, leaf, found->place) ? leaf : NULL};
    if (!admit(selector, &progress.selected, fresh) || !selector->is_apart || fresh.leaf == NULL) {
        return visit_region(selector, next, progress);
    }
    progress.has_chosen = true;
    return store_choice(selector, fresh, visit_region(selector, next, progress));
}

static bool can_go_on(Selector *selector)
{
    PartialEvaluator *evaluator = selector->evaluator;
    evaluator->gave_up = evaluator->gave_up || selector->depth >= DEPTH_LIMIT;
    return spend_effort(evaluator, 8);
}

/* A guard that an earlier region has asked is not asked again. */
static const StepNode *follow_search(Selector *selector, const State *leaf, const StepNode *search,
                                     Selection progress)
{
    if (!can_go_on(selector)) {
        return graph_add(selector->evaluator->graph, (StepNode){.kind = STEP_UNKNOWN});
    }
    if (search->kind == STEP_RETURN) {
        return after_search(selector, leaf, search, progress);
    }
    const size_t count = progress.answers.count;
    for (size_t i = 0; search->kind == STEP_GUARD && i < count; i++) {
        if (progress.answers.items[i].guard == search->value) {
            return follow_search(
                selector, leaf, progress.answers.items[i].passes ? search->next : search->otherwise,
                progress);
        }
    }
    StepNode test = {search->kind, .value = search->value};
    selector->depth++;
    for (int passes = 0; passes <= 1; passes++) {
        Selection further = progress;
        if (search->kind == STEP_GUARD) {
            further.answers.items =
                extended(selector->arena, progress.answers.items, count, sizeof(GuardAnswer));
            further.answers.items[further.answers.count++] = (GuardAnswer){search->value, passes};
            selector->evaluator->effort += count;
        }
        *(passes ? &test.next : &test.otherwise) =
            follow_search(selector, leaf, passes ? search->next : search->otherwise, further);
    }
    selector->depth--;
    return graph_add(selector->evaluator->graph, test);
}

static const char *leaf_key(Selector *selector, const State *leaf)
{
    return arena_printf(selector->arena, "%zu", leaf->index);
}

static const StepNode *visit_leaf(Selector *selector, const State *leaf, Selection progress)
{
    const StepNode *search = find_node(&selector->searches, leaf_key(selector, leaf));
    if (search != NULL) {
        return follow_search(selector, leaf, search, progress);
    }
    const StepNode *next = visit_region(selector, next_region(selector->tables, leaf), progress);
    return selector->request.job == FSMRT_JOB_RUN
               ? evaluate_region(selector->evaluator, leaf, selector->request.trigger, next)
               : next;
}

static bool is_asked_around(Selector *selector, const State *region, uint32_t guard)
{
    const Tables *tables = selector->tables;
    for (const State *state = region->parent; state != NULL; state = state->parent) {
        const fsmrt_state32 *owner = &tables->states.items[state->index];
        selector->evaluator->effort += owner[1].first_row - owner[0].first_row;
        for (size_t row = owner[0].first_row; row < owner[1].first_row; row++) {
            if (tables->rows.items[row].guard == guard &&
                tables->rows.items[row].trigger == selector->request.trigger) {
                return true;
            }
        }
    }
    return false;
}

/* Drops the answers that no longer matter, and returns the rest of the progress as a key. All that
 * matters of a stored choice is where its region and this one part. */
static const char *summarise(Selector *selector, const State *region, Selection *progress)
{
    Buffer key = {0};
    Selection kept = {0};
    buffer_printf(&key, "%zu %d %d", region->index, progress->has_chosen, progress->is_deferred);
    for (size_t i = 0; i < progress->answers.count; i++) {
        const GuardAnswer answer = progress->answers.items[i];
        if (is_asked_around(selector, region, answer.guard)) {
            PUSH(selector->arena, kept.answers, answer);
            buffer_printf(&key, " %u=%d", answer.guard, answer.passes);
        }
    }
    selector->evaluator->effort += kept.answers.count + progress->selected.count;
    progress->answers = kept.answers;
    for (size_t i = 0; i < progress->selected.count; i++) {
        const Selected *selected = &progress->selected.items[i];
        if (selector->is_apart && selected->leaf != NULL) {
            buffer_printf(&key, " ^%zu", common_ancestor(selected->leaf, region)->index);
        } else {
            buffer_printf(&key, " %zu/%zu/%zu", selected->row, selected->region,
                          selected->leaf != NULL ? selected->leaf->index : 0);
        }
    }
    return buffer_finish(&key, selector->arena);
}

/* `region` is a child of a parallel, the machine itself, or NULL after the last. */
static const StepNode *visit_region(Selector *selector, const State *region, Selection progress)
{
    const Tables *tables = selector->tables;
    if (!can_go_on(selector)) {
        return graph_add(selector->evaluator->graph, (StepNode){.kind = STEP_UNKNOWN});
    }
    if (region == NULL) {
        return conclude(selector, progress);
    }
    const char *key = summarise(selector, region, &progress);
    const StepNode *visit = find_node(&selector->visits, key);
    if (visit != NULL) {
        return visit;
    }
    StepNode node = {STEP_SWITCH, ARRAY_ACTIVE, .place = (uint32_t)region_of(tables, region)};
    selector->depth++;
    selector->evaluator->effort += region->last - region->index;
    for (size_t i = region->index; i <= region->last; i++) {
        const State *state = tables->machine->states.items[i];
        if (is_leaf(state) && region_of(tables, state) == node.place) {
            const StepCase taken = {(uint32_t)i, visit_leaf(selector, state, progress)};
            PUSH(selector->arena, node.cases, taken);
        }
    }
    selector->depth--;
    visit = graph_add(selector->evaluator->graph, node);
    file_node(selector->arena, &selector->visits, key, visit);
    return visit;
}

static bool has_local_row(const Selector *selector, const State *leaf)
{
    const Tables *tables = selector->tables;
    for (const State *state = leaf; state != NULL && state->kind != STATE_PARALLEL;
         state = state->parent) {
        const fsmrt_state32 *owner = &tables->states.items[state->index];
        for (size_t row = owner[0].first_row; row < owner[1].first_row; row++) {
            if (tables->rows.items[row].trigger == selector->request.trigger &&
                is_local(tables, leaf, row)) {
                return true;
            }
        }
    }
    return false;
}

/* If any two leaves can be active together, so can two that are neighbours in source order. */
static bool needs_choices(const Selector *selector)
{
    const StateList leaves = selector->request.leaves;
    const State *previous = NULL;
    for (size_t i = 0; selector->request.job == FSMRT_JOB_TAKE && i < leaves.count; i++) {
        if (has_local_row(selector, leaves.items[i])) {
            if (previous != NULL && can_coincide(previous, leaves.items[i])) {
                return true;
            }
            previous = leaves.items[i];
        }
    }
    return false;
}

static Selector new_selector(PartialEvaluator *evaluator, StepRequest request)
{
    StepGraph *graph = evaluator->graph;
    Selector selector = {evaluator, evaluator->tables, graph->arena, .request = request};
    evaluator->graph = &(StepGraph){.arena = graph->arena};
    for (size_t i = 0;
         request.job != FSMRT_JOB_RUN && i < request.leaves.count && can_go_on(&selector); i++) {
        const State *leaf = request.leaves.items[i];
        file_node(selector.arena, &selector.searches, leaf_key(&selector, leaf),
                  evaluate_search(evaluator, leaf, request.trigger));
    }
    evaluator->graph = graph;
    return selector;
}

const StepNode *select_everywhere(PartialEvaluator *evaluator, StepRequest request)
{
    const State *root = evaluator->tables->machine->states.items[0];
    StepGraph *graph = evaluator->graph;
    Selector selector = new_selector(evaluator, request);
    selector.is_apart = needs_choices(&selector);
    if (selector.is_apart) {
        /* A first pass, whose graph is thrown away, finds what each region can choose. */
        selector.choices = NEW_ARRAY(selector.arena, RowList, selector.tables->extras.regions);
        evaluator->graph = &(StepGraph){.arena = graph->arena};
        selector.taking = graph_return(evaluator->graph, FSMRT_HANDLED);
        (void)visit_region(&selector, root, (Selection){0});
        evaluator->graph = graph;
        selector.visits = (Map){0};
        selector.taking = take_choices(evaluator, selector.choices);
    }
    return visit_region(&selector, root, (Selection){0});
}

const StepNode *select_in_leaf(PartialEvaluator *evaluator, StepRequest request, const State *leaf)
{
    request.leaves = (StateList){&leaf, 1};
    Selector selector = new_selector(evaluator, request);
    return visit_leaf(&selector, leaf, (Selection){0});
}
