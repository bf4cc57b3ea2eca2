/* Names for a diagram's states and events. What the author spelt as a name is named first, so that
 * nothing that is made up or shortened takes its spelling. */
#include "import/diagram/translation.h"

#include <ctype.h>

enum { EVENT_WORDS = 6, MOST_WORDS = 12 };

typedef struct StateNaming {
    DiagramTranslation *translation;
    NameScope names;
    Map first_owners; /* by name */
    Map siblings;     /* by the parent's index and the name */
} StateNaming;

/* An id such as "s1" only stands for a title, which makes the better name. */
static bool is_placeholder(const char *id)
{
    const char *rest = phrase_after(id, "state");
    for (size_t i = 0; !rest && i < 3; i++) {
        rest = isdigit((unsigned char)id[i]) ? id + i : id[i] ? NULL : "";
    }
    return rest && *rest && !rest[strspn(rest, "0123456789")];
}

static const char *wanted_name(Arena *arena, const Vertex *vertex)
{
    const char *texts[] = {vertex->id, vertex->title};
    const bool prefers_title = !vertex->id || (is_placeholder(vertex->id) && vertex->title &&
                                               !isdigit((unsigned char)*vertex->title));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = texts[i != prefers_title];
        const char *name =
            !text || phrase_is_name(text) ? text : phrase_words(arena, text, EVENT_WORDS);
        if (name && *name) {
            return name;
        }
    }
    return NULL;
}

/* States with different parents may share a name, as a path tells them apart. One at the top may
 * not, because no path would reach it from beside its namesake. */
static bool keep_name(StateNaming *naming, Vertex *vertex, const char *name)
{
    Arena *arena = naming->translation->arena;
    const char *key = arena_printf(arena, "%zu %s", vertex->parent->index, name);
    Vertex *owner = map_get(&naming->first_owners, name);
    if (owner && owner->parent->parent && vertex->parent->parent &&
        !map_get(&naming->siblings, key)) {
        owner->shares_name = vertex->shares_name = true;
    } else if (name_keep(arena, &naming->names, name)) {
        map_put(&naming->first_owners, arena, name, vertex);
    } else {
        return false;
    }
    map_put(&naming->siblings, arena, key, vertex);
    vertex->name = name;
    return true;
}

static const char *made_up_name(Arena *arena, const Vertex *vertex, size_t place)
{
    static const char *const nouns[] = {
        [VERTEX_STATE] = "State",     [VERTEX_PARALLEL] = "Regions",
        [VERTEX_FINAL] = "End",       [VERTEX_CHOICE] = "Choice",
        [VERTEX_HISTORY] = "History", [VERTEX_DEEP_HISTORY] = "History",
    };
    const char *noun = vertex->is_region ? arena_printf(arena, "Region%zu", place + 1)
                       : vertex->noun    ? vertex->noun
                                         : nouns[vertex->kind];
    const bool stands_alone = !vertex->parent->parent || vertex->id || vertex->title;
    return stands_alone ? noun : arena_printf(arena, "%.40s_%s", vertex->parent->name, noun);
}

static void keep_original(Arena *arena, Vertex *vertex)
{
    const char *original = vertex->title ? vertex->title : vertex->id;
    if (original && strcmp(original, vertex->name) != 0) {
        PhraseList notes = {0};
        PUSH(arena, notes, original);
        for (size_t i = 0; i < vertex->notes.count; i++) {
            PUSH(arena, notes, vertex->notes.items[i]);
        }
        vertex->notes = notes;
    }
}

static void name_the_rest(StateNaming *naming, const Vertex *parent)
{
    Arena *arena = naming->translation->arena;
    size_t regions = 0;
    for (size_t i = 0; i < parent->children.count; i++) {
        Vertex *vertex = parent->children.items[i];
        if (vertex->kind == VERTEX_INITIAL) {
            continue;
        }
        if (!vertex->name) {
            const char *name = wanted_name(arena, vertex);
            vertex->name = name_claim(arena, &naming->names,
                                      name ? name : made_up_name(arena, vertex, regions));
        }
        regions += vertex_is_state(vertex);
        keep_original(arena, vertex);
        name_the_rest(naming, vertex);
    }
}

void name_vertices(DiagramTranslation *translation)
{
    const Diagram *diagram = translation->diagram;
    StateNaming naming = {.translation = translation, .names.kind = NAME_STATE};
    for (int is_nested = 0; is_nested <= 1; is_nested++) {
        for (size_t i = 1; i < diagram->vertices.count; i++) {
            Vertex *vertex = diagram->vertices.items[i];
            if (vertex->is_removed || vertex->kind == VERTEX_INITIAL ||
                (vertex->parent != diagram->root) != is_nested) {
                continue;
            }
            const char *name = wanted_name(translation->arena, vertex);
            if (name) {
                keep_name(&naming, vertex, name);
            }
        }
    }
    name_the_rest(&naming, diagram->root);
}

Path vertex_path(DiagramTranslation *translation, const Vertex *vertex, Span span)
{
    if (!vertex->shares_name) {
        return build_path(translation->builder, vertex->name, span);
    }
    Path path = vertex_path(translation, vertex->parent, span);
    PUSH(translation->arena, path.names, ((Name){vertex->name, span}));
    translation->builder->bytes += strlen(vertex->name);
    return path;
}

static DiagramEvent *add_event(DiagramTranslation *translation, const char *name, Span span)
{
    DiagramEvent *event = NEW(translation->arena, DiagramEvent);
    *event = (DiagramEvent){.name = name, .span = span};
    PUSH(translation->arena, translation->events, event);
    if (translation->events.count == DIAGRAM_PART_LIMIT + 1) {
        report_error(translation->diagnostics, span, "the diagram has over %d events",
                     DIAGRAM_PART_LIMIT);
    }
    return event;
}

DiagramEvent *add_private_event(DiagramTranslation *translation, const char *hint, Span span)
{
    DiagramEvent *event = add_event(
        translation, name_claim(translation->arena, &translation->event_names, hint), span);
    event->is_private = true;
    return event;
}

/* The words before the first comma, bracket, "and" or "or". */
static const char *first_clause(Arena *arena, const char *text)
{
    const char *start = text + strspn(text, "([ ");
    const char *end = start;
    while (*end && !strchr(",;[]", *end) &&
           !(*end == ' ' && (end[1] == '(' || phrase_after_word(end + 1, "and") ||
                             phrase_after_word(end + 1, "or")))) {
        end++;
    }
    return phrase_between(arena, start, end);
}

static const char *name_event(DiagramTranslation *translation, const char *text)
{
    static const char *const signs[][2] = {{"*", "star"}, {"#", "hash"}, {"-", "minus"}};
    Arena *arena = translation->arena;
    const bool is_prose = strchr(text, ' ') && !phrase_call_arguments(text);
    const char *brief =
        phrase_is_name(text) ? text : phrase_words(arena, first_clause(arena, text), EVENT_WORDS);
    const char *full = phrase_is_name(text) ? text : phrase_words(arena, text, MOST_WORDS);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        full = strcmp(text, signs[i][0]) == 0 ? signs[i][1] : full;
    }
    const char *name =
        name_keep(arena, &translation->event_names, is_prose ? phrase_lower(arena, brief) : brief);
    return name ? name
                : name_claim(arena, &translation->event_names,
                             is_prose ? phrase_lower(arena, full) : full);
}

static const char *bare_text(Arena *arena, const char *text)
{
    const size_t extra = phrase_ends_with(text, "()") ? 2 : phrase_ends_with(text, ".");
    return strlen(text) > extra ? phrase_between(arena, text, text + strlen(text) - extra) : text;
}

/* Texts with one key are one event. Case counts in a name, but not in prose or to StateSmith. */
static const char *event_key(DiagramTranslation *translation, const char *text)
{
    if (!strchr(text, ' ') && translation->diagram->dialect != DIALECT_STATESMITH) {
        return text;
    }
    const char *lower = phrase_lower(translation->arena, text);
    char *key = arena_copy_text(translation->arena, lower, strlen(lower));
    for (char *space = strchr(key, ' '); space; space = strchr(space, ' ')) {
        *space = '_';
    }
    return key;
}

DiagramEvent *event_for(DiagramTranslation *translation, const char *text, Span span)
{
    const char *bare = bare_text(translation->arena, text);
    const char *key = event_key(translation, bare);
    DiagramEvent *event = map_get(&translation->events_by_text, key);
    if (!event) {
        event = add_event(translation, name_event(translation, bare), span);
        event->text = strcmp(event->name, bare) != 0 ? text : NULL;
        map_put(&translation->events_by_text, translation->arena, key, event);
    }
    return event;
}

/* Beside conditions, a lone "else" is one more: that which holds when they do not. */
static void poll_else(EdgeList edges)
{
    bool polls = false;
    for (size_t i = 0; i < edges.count; i++) {
        polls |= edges.items[i]->label.kind == LABEL_WHEN;
    }
    for (size_t i = 0; polls && i < edges.count; i++) {
        Label *label = &edges.items[i]->label;
        label->kind = label->kind == LABEL_NONE && label->is_else ? LABEL_WHEN : label->kind;
    }
}

/* An arrow with no trigger gets an event, since `always` would leave its state at once. */
static void make_up_triggers(DiagramTranslation *translation)
{
    const EdgeList edges = translation->diagram->edges;
    const Edge *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < edges.count; i++) {
        Edge *edge = edges.items[i];
        if (edge->is_removed || edge->label.kind != LABEL_NONE || vertex_branches(edge->source)) {
            continue;
        }
        const Vertex *target = edge->target ? edge->target : edge->source;
        const bool finishes = target->kind == VERTEX_FINAL && !target->id && !target->title;
        edge->label.kind = LABEL_EVENTS;
        PUSH(translation->arena, edge->label.events,
             finishes ? "finish" : arena_printf(translation->arena, "to_%s", target->name));
        first = first ? first : edge;
        count++;
    }
    if (first) {
        report_loss(translation->diagnostics, "unlabelled", first->span,
                    "this arrow has no trigger, so it waits for the event '%s'",
                    first->label.events.items[0]);
    }
    if (count > 1) {
        report_note(translation->diagnostics, (Span){0},
                    "%zu arrows have none, and each gets such an event", count);
    }
}

static void resolve_events(DiagramTranslation *translation, Edge *edge, Map *seen)
{
    Arena *arena = translation->arena;
    for (size_t i = 0; i < edge->label.events.count && !translation->diagnostics->errors; i++) {
        DiagramEvent *event = event_for(translation, edge->label.events.items[i], edge->span);
        if (map_get(seen, event->name) != edge) {
            map_put(seen, arena, event->name, edge);
            PUSH(arena, edge->events, event);
        }
    }
}

void name_events(DiagramTranslation *translation)
{
    const EdgeList edges = translation->diagram->edges;
    for (size_t i = 0; i < translation->diagram->vertices.count; i++) {
        poll_else(translation->diagram->vertices.items[i]->outgoing);
    }
    make_up_triggers(translation);
    for (size_t i = 0; i < edges.count && !translation->diagnostics->errors; i++) {
        const PhraseList texts = edges.items[i]->label.events;
        for (size_t j = 0; !edges.items[i]->is_removed && j < texts.count; j++) {
            if (phrase_is_name(bare_text(translation->arena, texts.items[j]))) {
                event_for(translation, texts.items[j], edges.items[i]->span);
            }
        }
    }
    Map seen = {0};
    for (size_t i = 0; i < edges.count; i++) {
        if (!edges.items[i]->is_removed) {
            resolve_events(translation, edges.items[i], &seen);
        }
    }
}
