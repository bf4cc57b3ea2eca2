/* StateSmith's labels have a strict form: "1. (a, b) [guard] / action via entry x". Each line
 * starts another behaviour, on an arrow too. A label that does not fit is read by the general
 * rules. */
#include "import/statesmith/statesmith.h"

#include "import/common/names.h"

/* Reads "via entry x" and "via exit x". Returns false if anything else is there. */
static bool read_vias(Arena *arena, const char *at, Label *label)
{
    while (*at) {
        const char *kind = phrase_after_word(at, "via");
        const char *entry = kind ? phrase_after_word(kind, "entry") : NULL;
        const char *name = entry || !kind ? entry : phrase_after_word(kind, "exit");
        const size_t length = name ? name_word_length(name) : 0;
        if (length == 0) {
            return false;
        }
        *(entry ? &label->via_entry : &label->via_exit) = arena_copy_text(arena, name, length);
        at = phrase_skip_blanks(name + length);
    }
    return true;
}

static bool begins_via(const char *text)
{
    const char *kind = strncmp(text, "via", 3) == 0 ? phrase_after_word(text, "via") : NULL;
    return kind && (phrase_after_word(kind, "entry") || phrase_after_word(kind, "exit"));
}

static const char *read_triggers(Arena *arena, const char *at, Label *label)
{
    const char *end = *at == '(' ? phrase_step(at) : at + name_word_length(at);
    if (end == at || begins_via(at)) {
        return at;
    }
    const char *text = phrase_between(arena, at, end);
    const char *list = phrase_inside(arena, text, '(');
    const PhraseList names = phrase_split(arena, list ? list : text, ",");
    for (size_t i = 0; i < names.count; i++) {
        if (!phrase_is_name(names.items[i])) {
            return NULL;
        }
    }
    label->is_else = phrase_is(text, "else");
    label->events = label->is_else ? (PhraseList){0} : names;
    return phrase_skip_blanks(end);
}

static bool read_behaviour(Arena *arena, const char *text, Label *label)
{
    *label = label_new();
    const char *at = read_triggers(arena, label_read_order(text, &label->order), label);
    if (at && *at == '[') {
        const char *end = phrase_step(at);
        const char *guard = phrase_inside(arena, phrase_between(arena, at, end), '[');
        label->is_else |= guard && phrase_is(guard, "else");
        label->guard = guard && *guard && !phrase_is(guard, "else") ? guard : NULL;
        at = guard ? phrase_skip_blanks(end) : NULL;
    }
    if (at && *at == '/') {
        const char *end = at + 1;
        while (*end && !(!phrase_is_word_character(end[-1]) && begins_via(end))) {
            end = phrase_step(end);
        }
        const char *action = phrase_between(arena, at + 1, end);
        const char *inside = phrase_inside(arena, action, '{');
        action = inside ? inside : action;
        label->action = *action ? action : NULL;
        at = end;
    }
    return at && read_vias(arena, at, label);
}

/* A behaviour goes on past its line only inside brackets, or with its "via". */
static PhraseList split_behaviours(Arena *arena, const char *text)
{
    const PhraseList lines = phrase_split(arena, text, "\n");
    PhraseList parts = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char **last = parts.count > 0 ? &parts.items[parts.count - 1] : NULL;
        if (last && begins_via(line) && !strstr(*last, "\nvia")) {
            *last = arena_printf(arena, "%s\n%s", *last, line);
        } else if (*line) {
            PUSH(arena, parts, line);
        }
    }
    return parts;
}

static void read_arrow(DiagramTranslation *translation, Edge *edge)
{
    Arena *arena = translation->arena;
    const char *text = phrase_strip_comments(arena, edge->text, &edge->comments);
    const PhraseList parts = split_behaviours(arena, text);
    bool fits = true;
    Label label;
    for (size_t i = 0; i < parts.count && fits; i++) {
        fits = read_behaviour(arena, parts.items[i], &label) &&
               (label.events.count == 0 || vertex_is_state(edge->source));
    }
    if (!fits) {
        text = phrase_trim(arena, text);
        edge->label = vertex_branches(edge->source) ? label_read_branch(arena, text)
                                                    : label_read_arrow(arena, text, false);
        return;
    }
    for (size_t i = 0; i < parts.count && !translation->diagram->is_refused; i++) {
        Edge *part = i == 0 ? edge
                            : diagram_add_edge(translation->diagram, edge->source, edge->target,
                                               parts.items[i], edge->span);
        part->index = edge->index;
        read_behaviour(arena, parts.items[i], &part->label);
        part->rank = i;
    }
}

static void read_description(DiagramTranslation *translation, Vertex *vertex, DiagramText text,
                             const Map *triggers)
{
    Arena *arena = translation->arena;
    PhraseList comments = {0};
    const PhraseList parts =
        split_behaviours(arena, phrase_strip_comments(arena, text.text, &comments));
    for (size_t i = 0; i < parts.count && !translation->diagram->is_refused; i++) {
        const char *part = parts.items[i];
        Label label;
        /* A lone word swallows that event, but more often it is a caption. */
        const bool is_caption =
            phrase_is_name(part) && (!map_get(triggers, phrase_lower(arena, part)) ||
                                     (vertex->id && strcmp(part, vertex->id) == 0));
        if (!is_caption && *part != '$' && vertex_is_state(vertex) &&
            (read_behaviour(arena, part, &label) ||
             label_read_behaviour(arena, part, false, &label))) {
            Edge *edge = diagram_add_edge(translation->diagram, vertex, NULL, part, text.span);
            edge->label = label;
            edge->comments = comments;
            comments = (PhraseList){0};
        } else if (!vertex->id || strcmp(part, vertex->id) != 0) {
            PUSH(arena, vertex->notes, part);
            report_loss(translation->diagnostics, "behaviour", text.span,
                        *part == '$' ? "'%s' needs StateSmith's generator, so it is only a comment"
                                     : "'%s' is not a behaviour, so it is only a comment",
                        phrase_squeeze(arena, part));
        }
    }
    for (size_t i = 0; i < comments.count; i++) {
        PUSH(arena, vertex->comments, comments.items[i]);
    }
}

/* "enter" and "exit" are triggers like any other, and may share a behaviour with events. */
static void classify(DiagramTranslation *translation, Edge *edge)
{
    const PhraseList names = edge->label.events;
    edge->label.events = (PhraseList){0};
    for (size_t i = 0; i < names.count && !translation->diagram->is_refused; i++) {
        if (edge->target || !phrase_is(names.items[i], "enter|entry|exit")) {
            PUSH(translation->arena, edge->label.events, names.items[i]);
            continue;
        }
        Edge *block = diagram_add_edge(translation->diagram, edge->source, NULL, "", edge->span);
        *block = *edge;
        block->label.events = (PhraseList){0};
        block->label.kind = phrase_is(names.items[i], "exit") ? LABEL_EXIT : LABEL_ENTRY;
    }
    edge->is_removed |= edge->label.events.count == 0;
    edge->label.kind = LABEL_EVENTS;
}

static Vertex *find_point(DiagramTranslation *translation, const Edge *edge, Vertex *state,
                          VertexKind kind, const char *name)
{
    for (size_t i = 0; i < state->children.count; i++) {
        Vertex *point = state->children.items[i];
        if (point->kind == kind && point->id && strcmp(point->id, name) == 0) {
            return point;
        }
    }
    report_error(translation->diagnostics, edge->span, "%s has no %s point '%s'",
                 vertex_describe(translation->arena, state),
                 kind == VERTEX_ENTRY_POINT ? "entry" : "exit", name);
    return state;
}

static void complete(DiagramTranslation *translation, Edge *edge)
{
    Label *label = &edge->label;
    if (label->via_entry && edge->target) {
        edge->target =
            find_point(translation, edge, edge->target, VERTEX_ENTRY_POINT, label->via_entry);
    }
    if (label->via_exit && edge->target) {
        edge->source =
            find_point(translation, edge, edge->source, VERTEX_EXIT_POINT, label->via_exit);
    }
    if (label->kind == LABEL_NONE && label->events.count == 0 && vertex_is_state(edge->source)) {
        PUSH(translation->arena, label->events, STATESMITH_POLL);
    }
    if (edge->target) {
        edge->target->is_tracked = true;
    }
}

void statesmith_read_labels(DiagramTranslation *translation)
{
    Diagram *diagram = translation->diagram;
    Arena *arena = translation->arena;
    Map triggers = {0};
    for (size_t i = 0, count = diagram->edges.count; i < count; i++) {
        read_arrow(translation, diagram->edges.items[i]);
        const PhraseList names = diagram->edges.items[i]->label.events;
        for (size_t j = 0; j < names.count; j++) {
            map_put(&triggers, arena, phrase_lower(arena, names.items[j]), diagram);
        }
    }
    for (size_t i = 0; i < diagram->vertices.count; i++) {
        Vertex *vertex = diagram->vertices.items[i];
        for (size_t j = 0; !vertex->is_removed && j < vertex->descriptions.count; j++) {
            read_description(translation, vertex, vertex->descriptions.items[j], &triggers);
        }
    }
    for (size_t i = 0; i < diagram->edges.count && !diagnostics_full(diagram->diagnostics); i++) {
        complete(translation, diagram->edges.items[i]);
    }
    statesmith_map_triggers(translation);
    for (size_t i = 0, count = diagram->edges.count; i < count; i++) {
        Edge *edge = diagram->edges.items[i];
        if (edge->label.kind == LABEL_NONE && edge->label.events.count > 0) {
            classify(translation, edge);
        }
    }
    if (!translation->keeps_c) {
        statesmith_infer_variables(translation);
    }
    diagram_index(diagram);
}
