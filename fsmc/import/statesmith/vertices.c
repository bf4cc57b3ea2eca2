#include "import/statesmith/statesmith.h"

#include <ctype.h>

static bool has_enter_behaviour(const char *text)
{
    for (; text; text = strchr(text, '\n')) {
        text = phrase_skip_blanks(text);
        const char *rest = phrase_after_word(text, "enter");
        if (rest && *rest == '/') {
            return true;
        }
    }
    return false;
}

bool statesmith_recognise(Diagram *diagram)
{
    if (diagram->dialect == DIALECT_OWN) {
        return false;
    }
    bool found = diagram->dialect == DIALECT_STATESMITH || diagram->settings.count > 0;
    for (size_t i = 0; i < diagram->vertices.count && !found; i++) {
        const Vertex *vertex = diagram->vertices.items[i];
        found =
            vertex->title && vertex->title[0] == '$' && isalpha((unsigned char)vertex->title[1]);
        for (size_t j = 0; j < vertex->descriptions.count; j++) {
            found |= has_enter_behaviour(vertex->descriptions.items[j].text);
        }
    }
    diagram->dialect = found ? DIALECT_STATESMITH : diagram->dialect;
    return found;
}

/* If the title is "WORD" or "WORD : name", makes the vertex of that kind and with that name. */
static bool read_pseudostate(Vertex *vertex, const char *word, VertexKind kind)
{
    const char *rest = phrase_after_word(vertex->title, word);
    if (!rest || (*rest ? *rest != ':' : *word != '$')) {
        return false;
    }
    vertex->kind = kind;
    vertex->id = *rest ? phrase_skip_blanks(rest + 1) : NULL;
    vertex->title = NULL;
    return true;
}

static void read_title(DiagramTranslation *translation, Vertex *vertex)
{
    Diagram *diagram = translation->diagram;
    const char *end = strchr(vertex->title, '\n');
    if (end && phrase_is_name(phrase_between(diagram->arena, vertex->title, end))) {
        const DiagramTextList later = vertex->descriptions;
        vertex->descriptions = (DiagramTextList){0};
        diagram_describe(diagram, vertex, end + 1, vertex->span);
        for (size_t i = 0; i < later.count; i++) {
            PUSH(diagram->arena, vertex->descriptions, later.items[i]);
        }
        vertex->title = phrase_between(diagram->arena, vertex->title, end);
    }
    if (read_pseudostate(vertex, "$initial_state", VERTEX_INITIAL) ||
        read_pseudostate(vertex, "$choice", VERTEX_CHOICE) ||
        read_pseudostate(vertex, "$h", VERTEX_HISTORY) ||
        read_pseudostate(vertex, "entry", VERTEX_ENTRY_POINT) ||
        read_pseudostate(vertex, "exit", VERTEX_EXIT_POINT)) {
        return;
    }
    if (phrase_is(vertex->title, "$hc|$parent_alias")) {
        vertex->parent->continues_history |= phrase_is(vertex->title, "$hc");
        diagram_merge(diagram, vertex, vertex->parent);
    } else if (phrase_after_word(vertex->title, "$ortho")) {
        report_error(translation->diagnostics, vertex->span,
                     "StateSmith gives $ORTHO no meaning; draw regions with '--' in a state");
    } else if (phrase_is_name(vertex->title)) {
        vertex->id = vertex->title;
    }
}

/* In a text, "Idle" and "IDLE" are one state. Shapes with one name in different states are not. */
static void merge_spellings(Diagram *diagram)
{
    Map first = {0};
    for (size_t i = 1; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        const char *key = vertex->id ? phrase_lower(diagram->arena, vertex->id) : NULL;
        Vertex *earlier = key ? map_get(&first, key) : NULL;
        if (earlier && vertex->children.count == 0 && !vertex->title &&
            vertex->kind == VERTEX_STATE) {
            diagram_merge(diagram, vertex, earlier);
        } else if (earlier && earlier->children.count == 0 && !earlier->title &&
                   earlier->kind == VERTEX_STATE) {
            diagram_merge(diagram, earlier, vertex);
            map_put(&first, diagram->arena, key, vertex);
        } else if (key) {
            map_put(&first, diagram->arena, key, vertex);
        }
    }
    diagram_index(diagram);
}

void statesmith_prepare(DiagramTranslation *translation, const ImportOptions *options)
{
    Diagram *diagram = translation->diagram;
    translation->statesmith = NEW(translation->arena, StateSmith);
    statesmith_read_settings(translation, options);
    statesmith_declare_variables(translation);
    merge_spellings(diagram);
    for (size_t i = 1; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        if (vertex->title && !vertex->is_removed) {
            read_title(translation, vertex);
        }
    }
    diagram_index(diagram);
}

static bool has_exit_action(const Vertex *vertex)
{
    for (; vertex; vertex = vertex->parent) {
        for (size_t i = 0; i < vertex->outgoing.count; i++) {
            if (vertex->outgoing.items[i]->label.kind == LABEL_EXIT) {
                return true;
            }
        }
    }
    return false;
}

/* An action before an exit point runs before the state's exit, and one after an entry point runs
 * after its entry. One arrow cannot do either, nor test a guard halfway. */
static bool can_splice(const Vertex *point)
{
    const bool is_exit = point->kind == VERTEX_EXIT_POINT;
    const Edge *onward = point->outgoing.items[0];
    const bool leads_inside =
        onward->target != point->parent && vertex_contains(point->parent, onward->target);
    bool can = point->outgoing.count == 1 && !onward->label.guard && leads_inside != is_exit &&
               (is_exit || !onward->label.action);
    bool has_action = false;
    for (size_t i = 0; i < point->incoming.count; i++) {
        const Edge *edge = point->incoming.items[i];
        can &= vertex_contains(point->parent, edge->source) == is_exit;
        has_action |= edge->label.action != NULL;
    }
    return can && !(is_exit && has_action && has_exit_action(point->parent));
}

void statesmith_keep_points(DiagramTranslation *translation)
{
    const VertexList vertices = translation->diagram->vertices;
    for (size_t i = 0; translation->statesmith && i < vertices.count; i++) {
        Vertex *point = vertices.items[i];
        if ((point->kind != VERTEX_ENTRY_POINT && point->kind != VERTEX_EXIT_POINT) ||
            point->outgoing.count == 0) {
            continue;
        }
        for (size_t j = 0; point->kind == VERTEX_EXIT_POINT && j < point->outgoing.count; j++) {
            Edge *edge = point->outgoing.items[j];
            edge->label.reenters = edge->target == point->parent;
        }
        if (!can_splice(point)) {
            turn_point_into_choice(translation->arena, point);
        }
    }
}

static void add_resting_state(DiagramTranslation *translation, Vertex *vertex)
{
    Diagram *diagram = translation->diagram;
    report_loss(translation->diagnostics, "initial", vertex->span,
                "%s has no initial arrow, so StateSmith enters none of the states in it; an added "
                "state stands for that",
                vertex_describe(translation->arena, vertex));
    Vertex *rest = diagram_add_vertex(diagram, VERTEX_STATE, vertex, vertex->span);
    rest->noun = "Itself";
    Vertex *initial = diagram_add_vertex(diagram, VERTEX_INITIAL, vertex, vertex->span);
    vertex->initial = diagram_add_edge(diagram, initial, rest, "", vertex->span);
}

/* The arrow goes on as the outer state's initial arrow does. */
static void make_local(DiagramTranslation *translation, Edge *edge)
{
    const Vertex *outer = edge->target;
    if (outer->initial->target->parent != outer || outer->initial->more_targets.count > 0) {
        turn_initial_into_choice(translation->diagram, outer->initial->source);
    }
    edge->target = outer->initial->target;
    edge->label.action =
        label_join_actions(translation->arena, edge->label.action, outer->initial->label.action);
    builder_spend(translation->builder, edge->label.action ? strlen(edge->label.action) : 0,
                  edge->span);
}

void statesmith_make_local(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    if (!translation->statesmith) {
        return;
    }
    for (size_t i = 0, count = diagram->vertices.count; i < count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        if (vertex->kind == VERTEX_STATE && !vertex->initial && vertex->incoming.count > 0 &&
            (vertex_first_state(vertex) || !vertex->parent)) {
            add_resting_state(translation, vertex);
        }
    }
    for (size_t i = 0, count = diagram->edges.count; i < count; i++) {
        Edge *edge = diagram->edges.items[i];
        const Vertex *outer = edge->target;
        if (!edge->is_removed && outer && outer->initial && !translation->diagnostics->errors &&
            (!outer->parent || (outer != edge->source && !edge->label.reenters &&
                                vertex_contains(outer, edge->source)))) {
            make_local(translation, edge);
        }
    }
    diagram_index(diagram);
}
