/* A picture may hold anything, and the language has rules. These passes bring the one to the other,
 * and warn wherever that takes a guess. */
#include "import/diagram/translation.h"

#define WARN(kind, span, ...) report_loss(translation->diagnostics, kind, span, __VA_ARGS__)
#define NAME_OF(vertex) vertex_describe(translation->arena, vertex)

typedef void VertexPass(DiagramTranslation *translation, Vertex *vertex);

/* Vertices that the pass adds are not visited. */
static void run_pass(DiagramTranslation *translation, VertexPass *pass)
{
    Diagram *diagram = translation->diagram;
    for (size_t i = 0, count = diagram->vertices.count; i < count; i++) {
        if (!diagram->vertices.items[i]->is_removed) {
            pass(translation, diagram->vertices.items[i]);
        }
    }
    diagram_index(diagram);
}

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = *(Edge *const *)left;
    const Edge *b = *(Edge *const *)right;
    if (a->label.is_else != b->label.is_else) {
        return a->label.is_else - b->label.is_else;
    }
    if (a->label.order != b->label.order) {
        return a->label.order < b->label.order ? -1 : 1;
    }
    if (!a->target != !b->target) {
        return a->target ? 1 : -1;
    }
    if (a->index != b->index) {
        return a->index < b->index ? -1 : 1;
    }
    return (a->rank > b->rank) - (a->rank < b->rank);
}

void sort_edges(EdgeList edges)
{
    if (edges.count > 1) {
        qsort((void *)edges.items, edges.count, sizeof(Edge *), compare_edges);
    }
}

Vertex *vertex_first_state(const Vertex *vertex)
{
    Vertex *first = NULL;
    for (size_t i = 0; i < vertex->children.count; i++) {
        Vertex *child = vertex->children.items[i];
        if (child->kind == VERTEX_STATE || child->kind == VERTEX_PARALLEL) {
            return child;
        }
        first = first || child->kind > VERTEX_CHOICE ? first : child;
    }
    return first;
}

bool vertex_can_finish(const Vertex *vertex)
{
    if (vertex->kind != VERTEX_PARALLEL) {
        return vertex_child(vertex, VERTEX_FINAL) != NULL;
    }
    for (size_t i = 0; i < vertex->children.count; i++) {
        const Vertex *child = vertex->children.items[i];
        if (vertex_is_state(child) && !vertex_can_finish(child)) {
            return false;
        }
    }
    return true;
}

static void check_container(DiagramTranslation *translation, Vertex *vertex)
{
    const bool is_composite = vertex->kind == VERTEX_STATE || vertex->kind == VERTEX_PARALLEL;
    if (vertex->children.count > 0 && !is_composite) {
        WARN("kind", vertex->span, "%s holds other states, so it is an ordinary state",
             NAME_OF(vertex));
        vertex->kind = VERTEX_STATE;
    }
    if (vertex->is_region && vertex->children.count == 0) {
        diagram_merge(translation->diagram, vertex, vertex->parent);
    }
}

static void form_parallel(DiagramTranslation *translation, Vertex *vertex)
{
    Diagram *diagram = translation->diagram;
    const VertexList children = vertex->children;
    bool is_divided = vertex->kind == VERTEX_PARALLEL;
    for (size_t i = 0; i < children.count; i++) {
        is_divided |= children.items[i]->is_region;
    }
    if (!is_divided) {
        return;
    }
    const bool has_named_regions = vertex->kind == VERTEX_PARALLEL;
    Vertex *parallel = vertex;
    if (!vertex->parent) {
        parallel = diagram_add_vertex(diagram, VERTEX_STATE, vertex, vertex->span);
        Vertex *initial = diagram_add_vertex(diagram, VERTEX_INITIAL, vertex, vertex->span);
        diagram_add_edge(diagram, initial, parallel, "", vertex->span);
    }
    parallel->kind = VERTEX_PARALLEL;
    /* What stands before the first divider is a region too. */
    Vertex *first = NULL;
    for (size_t i = 0; i < children.count; i++) {
        Vertex *child = children.items[i];
        if (child->is_region || (has_named_regions && child->kind <= VERTEX_PARALLEL) ||
            (vertex_is_history(child) && child->outgoing.count == 0) ||
            (has_named_regions && child->kind >= VERTEX_HISTORY && child->kind != VERTEX_INITIAL)) {
            child->parent = parallel;
            continue;
        }
        if (!first) {
            first = diagram_add_vertex(diagram, VERTEX_STATE, parallel, vertex->span);
            first->is_region = true;
        }
        child->parent = first;
    }
}

void form_regions(DiagramTranslation *translation)
{
    run_pass(translation, check_container);
    run_pass(translation, form_parallel);
}

void turn_point_into_choice(Arena *arena, Vertex *point)
{
    point->kind = VERTEX_CHOICE;
    for (size_t i = 0; i < point->outgoing.count; i++) {
        Edge *edge = point->outgoing.items[i];
        if (edge->label.kind != LABEL_NONE) {
            edge->label = label_read_branch(arena, edge->text);
        }
    }
}

/* A point that is not one step of a longer arrow becomes what is nearest to it. */
static void settle_point(DiagramTranslation *translation, Vertex *point)
{
    if (point->kind < VERTEX_ENTRY_POINT) {
        return;
    }
    if (point->outgoing.count == 1 && point->incoming.count > 0) {
        return;
    }
    if (point->outgoing.count > 1 && point->incoming.count > 0) {
        /* Outside its state, a history of that state does not remember it. */
        const bool moves_out = point->kind == VERTEX_EXIT_POINT && point->parent->parent;
        point->parent = moves_out ? point->parent->parent : point->parent;
        turn_point_into_choice(translation->arena, point);
    } else {
        const bool finishes = point->kind == VERTEX_EXIT_POINT && point->outgoing.count == 0;
        point->kind = finishes ? VERTEX_FINAL : VERTEX_STATE;
        WARN("point", point->span, "no arrow leads %s %s, so it becomes a%s state",
             point->outgoing.count ? "to" : "on from", NAME_OF(point), finishes ? " final" : "");
    }
    while (point->parent->parent && point->parent->kind == VERTEX_PARALLEL) {
        point->parent = point->parent->parent;
    }
}

static void extend_edge(DiagramTranslation *translation, Edge *edge, const Edge *onward)
{
    Arena *arena = translation->arena;
    Label *label = &edge->label;
    const Label *next = &onward->label;
    const bool has_trigger = next->kind != LABEL_NONE && next->kind != LABEL_WHEN;
    if (label->kind == LABEL_NONE && !vertex_branches(edge->source)) {
        label->kind = next->kind;
        label->events = next->events;
        label->time = next->time;
    } else if (has_trigger) {
        WARN("label", onward->span,
             "the machine does not wait at %s, so this trigger is only a comment",
             NAME_OF(onward->source));
        PUSH(arena, edge->notes, onward->text);
    }
    label->guard = label_join_guards(arena, label->guard, next->guard);
    label->action = label_join_actions(arena, label->action, next->action);
    label->reenters |= next->reenters;
    if (onward->notes.count > 0) {
        PUSH(arena, edge->notes, phrase_join(arena, onward->notes, "\n"));
    }
    edge->target = onward->target;
    edge->more_targets = onward->more_targets;
    builder_spend(translation->builder, strlen(onward->text) + strlen(edge->text), edge->span);
}

void splice_points(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    run_pass(translation, settle_point);
    for (size_t i = 0; i < diagram->edges.count && !translation->diagnostics->errors; i++) {
        Edge *edge = diagram->edges.items[i];
        if (edge->is_removed || !edge->target || edge->source->kind >= VERTEX_ENTRY_POINT) {
            continue;
        }
        for (unsigned steps = 0; edge->target->kind >= VERTEX_ENTRY_POINT; steps++) {
            if (steps == 2 * STATE_DEPTH_LIMIT) {
                report_error(translation->diagnostics, edge->span,
                             "this arrow passes from point to point, and never reaches a state");
                break;
            }
            extend_edge(translation, edge, edge->target->outgoing.items[0]);
        }
    }
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        if (vertex->kind >= VERTEX_ENTRY_POINT && !vertex->is_removed) {
            vertex->is_removed = true;
            diagram_note(diagram, &vertex->parent->notes,
                         vertex->notes.count ? phrase_join(diagram->arena, vertex->notes, "\n")
                                             : "",
                         vertex->span);
        }
    }
    diagram_index(diagram);
}

static bool is_entry_or_exit(const Edge *edge)
{
    return edge->label.kind == LABEL_ENTRY || edge->label.kind == LABEL_EXIT;
}

/* The only transition of a vertex, or NULL. */
static Edge *only_transition(const Vertex *vertex, size_t *count)
{
    Edge *found = NULL;
    *count = 0;
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        if (!is_entry_or_exit(vertex->outgoing.items[i])) {
            found = vertex->outgoing.items[i];
            ++*count;
        }
    }
    return *count == 1 ? found : NULL;
}

static bool is_bare_final(const Vertex *vertex)
{
    return vertex && vertex->kind == VERTEX_FINAL && !vertex->id && !vertex->title;
}

static void make_leaf_final(DiagramTranslation *translation, Vertex *vertex)
{
    size_t count = 0;
    Edge *edge = only_transition(vertex, &count);
    if (vertex->kind == VERTEX_FINAL && count > 0) {
        WARN("kind", vertex->span, "%s has transitions, so it is not a final state",
             NAME_OF(vertex));
        vertex->kind = VERTEX_STATE;
    } else if (vertex->kind == VERTEX_STATE && vertex->children.count == 0 && edge &&
               !*edge->text && edge->label.kind == LABEL_NONE && !edge->label.action &&
               is_bare_final(edge->target) && edge->target->parent == vertex->parent) {
        vertex->kind = VERTEX_FINAL;
        edge->is_removed = true;
        for (size_t i = 0; i < edge->notes.count; i++) {
            PUSH(translation->arena, vertex->notes, edge->notes.items[i]);
        }
    }
}

static void drop_unused_final(DiagramTranslation *translation, Vertex *vertex)
{
    if (is_bare_final(vertex) && vertex->incoming.count == 0 && vertex->outgoing.count == 0) {
        diagram_merge(translation->diagram, vertex, vertex->parent);
    }
}

/* An unlabelled arrow from a state that can finish is UML's completion transition. */
static void find_completions(DiagramTranslation *translation, Vertex *vertex)
{
    const bool finishes = vertex->parent && vertex_can_finish(vertex);
    for (size_t i = 0; vertex_is_state(vertex) && i < vertex->outgoing.count; i++) {
        Label *label = &vertex->outgoing.items[i]->label;
        if (label->kind == LABEL_NONE && finishes) {
            label->kind = LABEL_DONE;
        } else if (label->kind == LABEL_DONE && !label->time && !finishes) {
            label->kind = LABEL_EVENTS;
            PUSH(translation->arena, label->events, "done");
        }
    }
}

void settle_finals(DiagramTranslation *translation)
{
    run_pass(translation, make_leaf_final);
    run_pass(translation, drop_unused_final);
}

static void drop_edge(DiagramTranslation *translation, Edge *edge, const char *reason)
{
    WARN("arrow", edge->span, "%s, so the arrow to %s is left out", reason, NAME_OF(edge->target));
    edge->is_removed = true;
}

static bool stays_inside(const Edge *edge, const Vertex *parent)
{
    return edge->target != parent && edge->target != edge->source &&
           vertex_contains(parent, edge->target);
}

/* An initial arrow or a history's has no trigger and no guard. */
static void keep_only_action(DiagramTranslation *translation, Edge *edge)
{
    if (edge->label.guard) {
        PUSH(translation->arena, edge->notes, phrase_squeeze(translation->arena, edge->text));
    }
    edge->label = (Label){.action = edge->label.action};
}

static void merge_initials(DiagramTranslation *translation, Vertex *vertex)
{
    Vertex *first = vertex_child(vertex, VERTEX_INITIAL);
    for (size_t i = 0; i < vertex->children.count; i++) {
        Vertex *child = vertex->children.items[i];
        if (child->kind == VERTEX_INITIAL && child != first) {
            diagram_merge(translation->diagram, child, first);
        }
    }
    const bool may_leave = translation->diagram->dialect == DIALECT_STATESMITH;
    for (size_t i = 0; first && !may_leave && i < first->outgoing.count; i++) {
        if (!stays_inside(first->outgoing.items[i], vertex)) {
            drop_edge(translation, first->outgoing.items[i],
                      "an initial arrow must lead to a state inside its own");
        }
    }
}

void turn_initial_into_choice(Diagram *diagram, Vertex *initial)
{
    initial->kind = VERTEX_CHOICE;
    initial->noun = "Start";
    Vertex *start = diagram_add_vertex(diagram, VERTEX_INITIAL, initial->parent, initial->span);
    initial->parent->initial = diagram_add_edge(diagram, start, initial, "", initial->span);
}

static void settle_initial(DiagramTranslation *translation, Vertex *initial)
{
    if (initial->kind != VERTEX_INITIAL) {
        return;
    }
    const EdgeList edges = initial->outgoing;
    for (size_t i = 0; i < initial->notes.count && edges.count > 0; i++) {
        PUSH(translation->arena, edges.items[0]->notes, initial->notes.items[i]);
    }
    initial->notes = (PhraseList){0};
    if (edges.count == 0) {
        for (size_t i = 0; i < initial->incoming.count; i++) {
            drop_edge(translation, initial->incoming.items[i], "nothing leads on from there");
        }
        initial->is_removed = true;
    } else if (edges.count == 1 && initial->incoming.count == 0 &&
               stays_inside(edges.items[0], initial->parent)) {
        keep_only_action(translation, edges.items[0]);
        initial->parent->initial = edges.items[0];
    } else {
        if (edges.count > 1 && translation->diagram->dialect != DIALECT_STATESMITH) {
            WARN("initial", edges.items[1]->span,
                 "%s has several initial arrows, so a choice asks the host which to take",
                 NAME_OF(initial->parent));
        }
        turn_initial_into_choice(translation->diagram, initial);
    }
}

void settle_initials(DiagramTranslation *translation)
{
    run_pass(translation, merge_initials);
    run_pass(translation, settle_initial);
}

static void settle_history(DiagramTranslation *translation, Vertex *history)
{
    Vertex *parent = history->parent;
    if (!vertex_first_state(parent)) {
        WARN("history", history->span, "%s holds no states, so it has no history to resume",
             NAME_OF(parent));
        for (size_t i = 0; i < history->outgoing.count; i++) {
            drop_edge(translation, history->outgoing.items[i], "there is no history");
        }
        if (parent->initial) {
            parent->initial->is_removed = true;
            parent->initial = NULL;
        }
        diagram_merge(translation->diagram, history, parent);
        return;
    }
    bool has_default = false;
    for (size_t i = 0; i < history->outgoing.count; i++) {
        Edge *edge = history->outgoing.items[i];
        if (has_default) {
            drop_edge(translation, edge, "a history has one default arrow");
        } else if (!stays_inside(edge, parent) ||
                   (vertex_is_history(edge->target) && edge->target->parent == parent)) {
            drop_edge(translation, edge, "a history's arrow must lead to a state inside its own");
        } else {
            keep_only_action(translation, edge);
            has_default = true;
        }
    }
}

static bool is_answer(const char *guard, const char *answers)
{
    return guard && phrase_is(guard, answers);
}

#define YES "yes|y|true"
#define NO "no|n|false"

static bool are_opposites(const char *first, const char *second)
{
    const char *negated = phrase_after(first, "!");
    negated = negated ? negated : phrase_after_word(first, "not");
    return (negated && strcmp(negated, second) == 0) ||
           (is_answer(first, YES) && is_answer(second, NO));
}

/* "yes" means something else at each choice, so its query is named after the choice. */
static void name_answers(DiagramTranslation *translation, const Vertex *choice)
{
    const char *question = choice->title ? choice->title : choice->id;
    for (size_t i = 0; i < choice->outgoing.count; i++) {
        Edge *edge = choice->outgoing.items[i];
        if (!is_answer(edge->label.guard, YES "|" NO)) {
            continue;
        }
        const char *sign = is_answer(edge->label.guard, NO) ? "!" : "";
        edge->needs_query = !question;
        edge->label.guard =
            question ? arena_printf(translation->arena, "%s(%s)", sign, question) : NULL;
    }
}

static void settle_choice(DiagramTranslation *translation, Vertex *choice)
{
    const EdgeList edges = choice->outgoing;
    if (edges.count == 0) {
        WARN("choice", choice->span, "no arrow leaves the choice %s, so it becomes a state",
             NAME_OF(choice));
        choice->kind = VERTEX_STATE;
        return;
    }
    for (size_t i = 0; i < edges.count; i++) {
        edges.items[i]->label.is_else |= !edges.items[i]->label.guard;
    }
    sort_edges(edges);
    Edge *last = edges.items[edges.count - 1];
    const char *guard = last->label.guard;
    const char *other = edges.items[0]->label.guard;
    if (guard) {
        if (!are_opposites(guard, other) && !are_opposites(other, guard) && !choice->noun) {
            WARN("choice", last->span,
                 "a choice must always lead on, so this arrow is taken if no other is");
        }
        PUSH(translation->arena, last->notes, guard);
        last->label.guard = NULL;
        last->label.is_else = true;
    }
    for (size_t i = 0; i + 1 < edges.count; i++) {
        edges.items[i]->needs_query = !edges.items[i]->label.guard;
        if (edges.items[i]->needs_query && !choice->noun) {
            WARN("choice", edges.items[i]->span,
                 "several arrows leave %s with no guard, so a query decides on this one",
                 NAME_OF(choice));
        }
    }
    if (translation->diagram->dialect != DIALECT_STATESMITH) {
        name_answers(translation, choice);
    }
}

static void settle_pseudostate(DiagramTranslation *translation, Vertex *vertex)
{
    if (vertex_is_history(vertex)) {
        settle_history(translation, vertex);
    } else if (vertex->kind == VERTEX_CHOICE) {
        settle_choice(translation, vertex);
    }
}

/* A region that only wraps one state gives way to it, unless an arrow would then restart them all.
 */
static void unwrap_region(DiagramTranslation *translation, Vertex *region)
{
    const Edge *initial = region->initial;
    Vertex *only = region->is_region ? vertex_first_state(region) : NULL;
    if (!only || only->kind > VERTEX_PARALLEL || region->children.count != 1U + (initial != NULL) ||
        (initial && (initial->target != only || initial->label.action || initial->notes.count))) {
        return;
    }
    for (size_t i = 0; i < only->incoming.count; i++) {
        if (vertex_contains(only, only->incoming.items[i]->source)) {
            return;
        }
    }
    if (initial) {
        initial->source->is_removed = true;
    }
    region->children = (VertexList){0};
    diagram_merge(translation->diagram, region, only);
    only->parent = region->parent;
}

static void check_start(DiagramTranslation *translation, Vertex *vertex)
{
    const Vertex *first = vertex_first_state(vertex);
    const bool is_entered =
        !vertex->parent || vertex->incoming.count > 0 || vertex->parent->kind == VERTEX_PARALLEL ||
        (!vertex->parent->initial && vertex_first_state(vertex->parent) == vertex);
    if (vertex->kind == VERTEX_STATE && first && !vertex->initial && is_entered) {
        WARN("initial", first->span, "%s has no initial arrow, so it starts in its first state, %s",
             NAME_OF(vertex), NAME_OF(first));
    }
}

void settle_pseudostates(DiagramTranslation *translation)
{
    run_pass(translation, settle_pseudostate);
    run_pass(translation, unwrap_region);
    run_pass(translation, find_completions);
    run_pass(translation, check_start);
}
