#include "import/diagram/outline.h"

#include "import/statesmith/statesmith.h"

typedef struct OutlineState {
    Vertex *vertex;
    Vertex *first_parent;
    Vertex *started_in; /* the first composite whose initial arrow leads to it */
    Span decided;       /* the mention that gave it its parent */
    bool is_declared;
    bool is_moved_by_description;
} OutlineState;

typedef struct OutlineNote {
    DiagramText text;
    Vertex *owner;
} OutlineNote;

DiagramOutline *outline_new(const Figure *figure, Diagram *diagram, Markup markup)
{
    DiagramOutline *outline = NEW(diagram->arena, DiagramOutline);
    outline->diagram = diagram;
    outline->scan = outline_scan(figure);
    outline->markup = markup;
    outline->scopes[0] = (OutlineScope){diagram->root, diagram->root, figure->span};
    return outline;
}

void outline_syntax_error(DiagramOutline *outline, Span span, const char *message)
{
    const char *detail = phrase_after(message, "syntax error,");
    report_error(outline->diagram->diagnostics, span, "%s",
                 detail ? detail : "this is not part of a state diagram");
}

bool outline_is_hopeless(const DiagramOutline *outline)
{
    return outline->diagram->is_refused || diagnostics_full(outline->diagram->diagnostics) ||
           outline->diagram->diagnostics->errors > 2 * (size_t)MESSAGE_LIMIT;
}

const char *outline_source(const DiagramOutline *outline, Span span)
{
    if (!span.source) {
        return "";
    }
    const char *start = outline->scan.text + (span.start - outline->scan.whole.start);
    const char *text =
        phrase_between(outline->diagram->arena, start, start + (span.end - span.start));
    const bool is_quoted =
        *text == '"' && text[1] && strchr(text + 1, '"') == text + strlen(text) - 1;
    return is_quoted ? phrase_between(outline->diagram->arena, text + 1, strchr(text + 1, '"'))
                     : text;
}

/* PlantUML allows a comment anywhere in a line, and Mermaid at its end. */
static const char *without_comments(const DiagramOutline *outline, const char *text)
{
    Buffer kept = {0};
    const char *opening = NULL;
    while (outline->markup == MARKUP_CREOLE && (opening = strstr(text, "/'")) &&
           strstr(opening + 2, "'/")) {
        buffer_add_bytes(&kept, text, (size_t)(opening - text));
        text = strstr(opening + 2, "'/") + 2;
    }
    opening = outline->markup == MARKUP_MERMAID && !strchr(text, '\n') ? strstr(text, " %%") : NULL;
    buffer_add_bytes(&kept, text, opening ? (size_t)(opening - text) : strlen(text));
    return buffer_finish(&kept, outline->diagram->arena);
}

const char *outline_text(const DiagramOutline *outline, Span span)
{
    return markup_strip(outline->diagram->arena,
                        without_comments(outline, outline_source(outline, span)), outline->markup);
}

static Vertex *container(const DiagramOutline *outline)
{
    return outline->scopes[outline->depth].container;
}

void outline_comment(DiagramOutline *outline, Span text)
{
    const unsigned line = span_line(text);
    if (line > outline->comment_line + 1) {
        outline->comments = (PhraseList){0};
    }
    outline->comment_line = line;
    const char *words = outline_source(outline, text);
    const bool is_rule = strstr(words, "====") || strstr(words, "----") || strstr(words, "////") ||
                         strstr(words, "####") || strstr(words, "****");
    diagram_note(outline->diagram, &outline->comments, is_rule ? "" : words, text);
}

static void take_comments(DiagramOutline *outline, PhraseList *comments, Span span)
{
    for (size_t i = 0; i < outline->comments.count && span_line(span) <= outline->comment_line + 1;
         i++) {
        PUSH(outline->diagram->arena, *comments, outline->comments.items[i]);
    }
    outline->comments = (PhraseList){0};
}

/* Does nothing if the state would be inside itself. */
static void move(DiagramOutline *outline, OutlineState *state, Vertex *parent, Span mention)
{
    size_t depth = 0;
    for (const Vertex *outer = parent; outer; outer = outer->parent) {
        if (outer == state->vertex) {
            return;
        }
        if (depth++ > STATE_DEPTH_LIMIT) {
            diagram_refuse_depth(outline->diagram, mention);
            return;
        }
    }
    if (state->vertex->parent != parent) {
        state->vertex->parent = parent;
        state->decided = mention;
    }
}

static OutlineState *add_state(DiagramOutline *outline, const char *key, Vertex *parent, Span span)
{
    Arena *arena = outline->diagram->arena;
    OutlineState *state = NEW(arena, OutlineState);
    state->vertex = diagram_add_vertex(outline->diagram, VERTEX_STATE, parent, span);
    state->vertex->id = key;
    state->first_parent = parent;
    map_put(&outline->states, arena, key, state);
    PUSH(arena, outline->mentioned, state);
    return state;
}

/* To PlantUML, "A.B" is the state B inside A. */
static OutlineState *find_nested(DiagramOutline *outline, const char *id, Span span,
                                 MentionKind kind)
{
    Arena *arena = outline->diagram->arena;
    const PhraseList names = phrase_split(arena, id, ".");
    OutlineState *state = map_get(&outline->states, names.items[0]);
    if (names.count > STATE_DEPTH_LIMIT || (!state && kind == MENTION_IN_ARROW) ||
        !phrase_is_name(names.items[0]) || !phrase_is_name(names.items[names.count - 1])) {
        return NULL;
    }
    state = state ? state : add_state(outline, names.items[0], container(outline), span);
    for (size_t i = 1; i < names.count; i++) {
        Vertex *parent = state->vertex;
        const char *key = arena_printf(arena, "%zu.%s", parent->index, names.items[i]);
        state = map_get(&outline->states, names.items[i]);
        if (state && state->vertex->parent != parent) {
            state = map_get(&outline->states, key);
        } else {
            key = names.items[i];
        }
        state = state ? state : add_state(outline, key, parent, span);
        state->vertex->id = names.items[i];
        state->is_declared = true;
    }
    return state;
}

static OutlineState *mention(DiagramOutline *outline, Span span, MentionKind kind)
{
    const char *id = outline_text(outline, span);
    const bool declares = kind == MENTION_DECLARATION || kind == MENTION_DESCRIPTION;
    OutlineState *state = map_get(&outline->states, id);
    if (!state && !outline->last_mention_decides && strchr(id, '.')) {
        state = find_nested(outline, id, span, kind);
    }
    if (!state) {
        state = add_state(outline, id, container(outline), span);
    } else if (outline->last_mention_decides ? kind != MENTION_PASSING && container(outline)->parent
                                             : declares && !state->is_declared) {
        move(outline, state, container(outline), span);
        state->is_moved_by_description = kind == MENTION_DESCRIPTION;
    }
    state->is_declared |= declares;
    return state;
}

Vertex *outline_find(const DiagramOutline *outline, const char *id)
{
    const OutlineState *state = map_get(&outline->states, id);
    return state ? state->vertex : NULL;
}

Vertex *outline_mention(DiagramOutline *outline, Span id, MentionKind kind)
{
    return mention(outline, id, kind)->vertex;
}

Vertex *outline_declare(DiagramOutline *outline, Span id, Span title, MentionKind kind)
{
    Vertex *vertex = outline_mention(outline, id, kind);
    const char *text = outline_text(outline, title);
    if (*text && vertex->title) {
        diagram_describe(outline->diagram, vertex, text, title);
    } else if (*text) {
        vertex->title = text;
    }
    take_comments(outline, &vertex->comments, id);
    outline->declared = vertex;
    return vertex;
}

void outline_decorate(DiagramOutline *outline, Vertex *vertex, Span decoration)
{
    static const struct {
        const char *names;
        VertexKind kind;
    } stereotypes[] = {
        {"choice|junction", VERTEX_CHOICE},
        {"fork|join", VERTEX_BAR},
        {"start", VERTEX_INITIAL},
        {"end", VERTEX_FINAL},
        {"history", VERTEX_HISTORY},
        {"history*", VERTEX_DEEP_HISTORY},
        {"entryPoint|inputPin|expansionInput", VERTEX_ENTRY_POINT},
        {"exitPoint|outputPin|expansionOutput", VERTEX_EXIT_POINT},
    };
    const char *text = outline_source(outline, decoration);
    vertex->style =
        *text == '#' ? text
                     : phrase_between(outline->diagram->arena, text + 2, text + strlen(text) - 2);
    for (size_t i = 0; i < COUNT_OF(stereotypes); i++) {
        if (phrase_is(vertex->style, stereotypes[i].names)) {
            vertex->kind = stereotypes[i].kind;
        }
    }
}

void outline_describe(DiagramOutline *outline, Vertex *vertex, Span text)
{
    take_comments(outline, &vertex->comments, text);
    diagram_describe(outline->diagram, vertex, outline_text(outline, text), text);
}

void outline_open(DiagramOutline *outline, Span brace)
{
    if (outline->depth == STATE_DEPTH_LIMIT) {
        diagram_refuse_depth(outline->diagram, brace);
        return;
    }
    Vertex *state = outline->declared;
    if (!state) {
        report_error(outline->diagram->diagnostics, brace, "this brace follows no state");
        state = container(outline);
    }
    outline->scopes[++outline->depth] = (OutlineScope){state, state, brace};
    outline->declared = NULL;
}

void outline_close(DiagramOutline *outline, Span brace)
{
    if (outline->depth > 0) {
        outline->declared = outline->scopes[outline->depth--].state;
    } else if (!outline->diagram->diagnostics->errors) {
        report_error(outline->diagram->diagnostics, brace, "no state is open here");
    }
}

void outline_divide(DiagramOutline *outline, Span divider)
{
    Diagram *diagram = outline->diagram;
    OutlineScope *scope = &outline->scopes[outline->depth];
    scope->container = diagram_add_vertex(diagram, VERTEX_STATE, scope->state, divider);
    scope->container->is_region = true;
}

static Vertex *pseudostate(DiagramOutline *outline, Vertex *parent, VertexKind kind, Span span)
{
    Arena *arena = outline->diagram->arena;
    const char *key = arena_printf(arena, "%zu %d", parent->index, (int)kind);
    Vertex *vertex = map_get(&outline->pseudostates, key);
    if (!vertex) {
        vertex = diagram_add_vertex(outline->diagram, kind, parent, span);
        map_put(&outline->pseudostates, arena, key, vertex);
    }
    return vertex;
}

static Vertex *vertex_at(DiagramOutline *outline, OutlineEnd end, bool is_target)
{
    Vertex *named = end.name.source ? outline_mention(outline, end.name, MENTION_IN_ARROW) : NULL;
    if (end.kind == VERTEX_STATE) {
        return named;
    }
    if (end.kind == VERTEX_BAR && named) {
        named->kind = VERTEX_BAR;
        return named;
    }
    const VertexKind kind = end.kind == VERTEX_INITIAL && is_target ? VERTEX_FINAL : end.kind;
    return pseudostate(outline, named ? named : container(outline), kind, end.span);
}

/* Returns false if neither end is a note. */
static bool tie_note(DiagramOutline *outline, OutlineEnd from, OutlineEnd to)
{
    OutlineNote *note = map_get(&outline->notes, outline_source(outline, from.name));
    OutlineEnd other = to;
    if (!note) {
        note = map_get(&outline->notes, outline_source(outline, to.name));
        other = from;
    }
    if (note && other.name.source &&
        !map_get(&outline->notes, outline_source(outline, other.name))) {
        note->owner = outline_mention(outline, other.name, MENTION_PASSING);
    }
    return note != NULL;
}

void outline_arrow(DiagramOutline *outline, OutlineEnd from, OutlineEnd to, Span label, Span span)
{
    if (tie_note(outline, from, to)) {
        return;
    }
    Vertex *source = vertex_at(outline, from, false);
    Vertex *target = vertex_at(outline, to, true);
    if (from.kind == VERTEX_INITIAL && to.kind == VERTEX_STATE && source->parent->parent) {
        OutlineState *state = mention(outline, to.name, MENTION_PASSING);
        state->started_in = state->started_in ? state->started_in : source->parent;
    }
    Edge *edge =
        diagram_add_edge(outline->diagram, source, target, outline_text(outline, label), span);
    take_comments(outline, &edge->comments, span);
    outline->last_edge = edge;
}

void outline_hidden_arrow(DiagramOutline *outline, OutlineEnd from, OutlineEnd to)
{
    const Span names[] = {from.name, to.name};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].source && !map_get(&outline->notes, outline_source(outline, names[i]))) {
            outline_mention(outline, names[i], MENTION_IN_ARROW);
        }
    }
}

void outline_link(DiagramOutline *outline, OutlineEnd from, OutlineEnd to, Span span)
{
    if (!tie_note(outline, from, to)) {
        vertex_at(outline, from, false);
        vertex_at(outline, to, true);
        report_loss(outline->diagram->diagnostics, "arrow", span,
                    "this line has no head, so it is left out");
    }
}

void outline_note(DiagramOutline *outline, Span id, Span text)
{
    Vertex *vertex = id.source ? outline_mention(outline, id, MENTION_PASSING) : outline->declared;
    diagram_note(outline->diagram, &(vertex ? vertex : container(outline))->notes,
                 outline_text(outline, text), text);
}

void outline_note_on_arrow(DiagramOutline *outline, Span text)
{
    PhraseList *notes =
        outline->last_edge ? &outline->last_edge->notes : &container(outline)->notes;
    diagram_note(outline->diagram, notes, outline_text(outline, text), text);
}

void outline_floating_note(DiagramOutline *outline, Span id, Span text)
{
    Arena *arena = outline->diagram->arena;
    OutlineNote *note = NEW(arena, OutlineNote);
    *note = (OutlineNote){{outline_text(outline, text), text}, container(outline)};
    PUSH(arena, outline->floating_notes, note);
    if (*outline_source(outline, id)) {
        map_put(&outline->notes, arena, outline_source(outline, id), note);
    }
}

static bool is_inside(const Vertex *outer, const Vertex *inner)
{
    for (size_t depth = 0; inner && depth <= STATE_DEPTH_LIMIT; depth++, inner = inner->parent) {
        if (inner == outer) {
            return true;
        }
    }
    return false;
}

/* To StateSmith the first mention decides, whatever picture PlantUML draws. */
static void undo_move(DiagramOutline *outline, OutlineState *state)
{
    Arena *arena = outline->diagram->arena;
    const Vertex *vertex = state->vertex;
    if (vertex->parent != state->first_parent &&
        (state->is_moved_by_description || !vertex->parent->parent)) {
        report_loss(
            outline->diagram->diagnostics, "parent", state->decided,
            "this makes PlantUML draw %s away from its first mention, but it stays there, as "
            "it does for StateSmith",
            vertex_describe(arena, vertex));
        move(outline, state, state->first_parent, state->decided);
    }
}

static void settle_parent(DiagramOutline *outline, OutlineState *state)
{
    Arena *arena = outline->diagram->arena;
    const Vertex *vertex = state->vertex;
    if (state->started_in && !is_inside(state->started_in, vertex)) {
        move(outline, state, state->started_in,
             state->decided.source ? state->decided : vertex->span);
    }
    if (vertex->parent == state->first_parent || outline->diagram->is_refused) {
        return;
    }
    report_loss(outline->diagram->diagnostics, "parent", state->decided,
                "this puts %s %s %s, away from its first mention", vertex_describe(arena, vertex),
                vertex->parent->parent ? "in" : "at", vertex_describe(arena, vertex->parent));
    report_note(outline->diagram->diagnostics, vertex->span, "it is first mentioned here");
}

void outline_finish(DiagramOutline *outline)
{
    Diagram *diagram = outline->diagram;
    if (outline->depth > 0 && !diagram->diagnostics->errors) {
        const OutlineScope *scope = &outline->scopes[outline->depth];
        report_error(diagram->diagnostics, scope->brace, "%s is never closed",
                     vertex_describe(diagram->arena, scope->state));
    }
    const bool keeps_first_parents =
        !outline->last_mention_decides && statesmith_recognise(diagram);
    for (size_t i = 0; i < outline->mentioned.count && !diagram->diagnostics->errors; i++) {
        if (keeps_first_parents) {
            undo_move(outline, outline->mentioned.items[i]);
        }
        settle_parent(outline, outline->mentioned.items[i]);
    }
    for (size_t i = 0; i < outline->floating_notes.count; i++) {
        OutlineNote *note = outline->floating_notes.items[i];
        diagram_note(diagram, &note->owner->notes, note->text.text, note->text.span);
    }
}
