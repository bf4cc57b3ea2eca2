/* From a state's edges to its blocks and transitions. UML gives edges no order, but the language
 * takes the first that fits, so no edge may be left hidden behind another. */
#include "import/diagram/translation.h"

#include "import/statesmith/statesmith.h"

/* A longer chain of `else` starts again as a transition of its own. */
enum { BRANCH_LIMIT = 64 };
/* With a few levels of indentation, a comment still fits in the formatter's line. */
enum { COMMENT_WIDTH = 80 };

const char *join_comment(DiagramTranslation *translation, PhraseList lines)
{
    const char *joined = phrase_join(translation->arena, lines, "\n");
    return joined ? build_comment(translation->builder,
                                  phrase_wrap(translation->arena, joined, COMMENT_WIDTH))
                  : NULL;
}

Item *build_edge_item(DiagramTranslation *translation, ItemKind kind, const Edge *edge)
{
    Item *item = build_item(translation->builder, kind, NULL, edge->span);
    item->doc = join_comment(translation, edge->notes);
    item->comment = join_comment(translation, edge->comments);
    return item;
}

void add_triggers(DiagramTranslation *translation, Item *item, DiagramEventList events)
{
    for (size_t i = 0; i < events.count; i++) {
        PUSH(translation->arena, item->paths,
             build_path(translation->builder, events.items[i]->name, item->span));
    }
}

static ExprNode *guard_of(DiagramTranslation *translation, const Edge *edge)
{
    if (edge->needs_query) {
        const char *from = edge->source->parent ? edge->source->name : "machine";
        const char *to = edge->target ? edge->target->name : from;
        Arena *arena = translation->arena;
        return call_query(translation, arena_printf(arena, "%.40s_to_%.40s", from, to),
                          arena_printf(arena, "Whether to go from %s to %s.", from, to),
                          edge->span);
    }
    return edge->label.guard ? translate_guard(translation, edge->label.guard, edge->span)
                             : edge->condition;
}

BranchNode translate_branch(DiagramTranslation *translation, const Edge *edge)
{
    Arena *arena = translation->arena;
    BranchNode branch = {.span = edge->span, .guard = guard_of(translation, edge)};
    if (edge->target) {
        PUSH(arena, branch.targets, vertex_path(translation, edge->target, edge->span));
        const bool leads_inside =
            edge->target != edge->source && vertex_contains(edge->source, edge->target);
        branch.reenter = leads_inside && edge->source->parent &&
                         (edge->label.reenters || edge->source->kind == VERTEX_PARALLEL);
    }
    for (size_t i = 0; i < edge->more_targets.count; i++) {
        PUSH(arena, branch.targets,
             vertex_path(translation, edge->more_targets.items[i], edge->span));
    }
    if (edge->label.action) {
        translate_action(translation, edge->label.action, edge->span, &branch.effect);
    }
    return branch;
}

void add_guarded_action(DiagramTranslation *translation, const Edge *edge, BlockNode *block)
{
    if (!edge->label.action) {
        return;
    }
    if (edge->label.guard) {
        StatementNode *test = build_statement(translation->builder, NODE_IF, NULL, edge->span);
        test->value = translate_guard(translation, edge->label.guard, edge->span);
        PUSH(translation->arena, block->statements, test);
        block = &test->then;
    }
    translate_action(translation, edge->label.action, edge->span, block);
}

static void add_block(DiagramTranslation *translation, const Vertex *vertex, LabelKind kind,
                      ItemKind item_kind, Item *state)
{
    Arena *arena = translation->arena;
    Item *item = NULL;
    PhraseList comments = {0};
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        const Edge *edge = vertex->outgoing.items[i];
        if (edge->label.kind == kind) {
            item = item ? item : build_item(translation->builder, item_kind, NULL, edge->span);
            add_guarded_action(translation, edge, &item->block);
            for (size_t j = 0; j < edge->comments.count; j++) {
                PUSH(arena, comments, edge->comments.items[j]);
            }
        }
    }
    for (size_t i = 0; kind == LABEL_ENTRY && i < vertex->entry_addition.statements.count; i++) {
        item = item ? item : build_item(translation->builder, item_kind, NULL, vertex->span);
        PUSH(arena, item->block.statements, vertex->entry_addition.statements.items[i]);
    }
    if (item && (item->block.statements.count > 0 || comments.count > 0)) {
        item->comment = join_comment(translation, comments);
        PUSH(arena, state->items, item);
    }
}

/* A text for each thing that can set the edge off, which edges with the same trigger share. */
static PhraseList trigger_keys(Arena *arena, const Edge *edge)
{
    PhraseList keys = {0};
    for (size_t i = 0; i < edge->events.count; i++) {
        PUSH(arena, keys, edge->events.items[i]->name);
    }
    const Label *label = &edge->label;
    if (keys.count == 0) {
        PUSH(arena, keys,
             arena_printf(arena, "%d %s %s", (int)label->kind, label->time ? label->time : "",
                          label->kind == LABEL_WHEN && label->guard ? label->guard : ""));
    }
    return keys;
}

/* Of the edges with one trigger and no guard, the last follows those with guards, and the others
 * gain a query. */
static void separate_rivals(DiagramTranslation *translation, EdgeList edges)
{
    Arena *arena = translation->arena;
    Map guarded = {0};
    Map unguarded = {0};
    for (size_t i = edges.count; i-- > 0;) {
        Edge *edge = edges.items[i];
        const PhraseList keys = trigger_keys(arena, edge);
        const bool has_guard = edge->label.guard || edge->needs_query || edge->condition;
        const Edge *rival = NULL;
        for (size_t j = 0; !has_guard && j < keys.count; j++) {
            rival = rival ? rival : map_get(&unguarded, keys.items[j]);
            edge->label.is_else |= map_get(&guarded, keys.items[j]) != NULL;
        }
        if (rival && edge->label.kind != LABEL_DEFER) {
            edge->needs_query = true;
            edge->label.is_else = false;
            report_loss(translation->diagnostics, "same-trigger", edge->span,
                        "a later transition of %s has the same trigger and no guard, so a query "
                        "decides on this one",
                        vertex_describe(arena, edge->source));
        }
        for (size_t j = 0; j < keys.count; j++) {
            map_put(has_guard || rival ? &guarded : &unguarded, arena, keys.items[j], edge);
        }
    }
    sort_edges(edges);
}

/* The state that `done` names, which is one inside the source; or NULL. */
static const Vertex *find_inside(const Vertex *outer, const char *name)
{
    for (size_t i = 0; i < outer->children.count; i++) {
        const Vertex *child = outer->children.items[i];
        const Vertex *found =
            child->name && strcmp(child->name, name) == 0 ? child : find_inside(child, name);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static Item *start_transition(DiagramTranslation *translation, const Edge *edge)
{
    static const ItemKind kinds[] = {
        [LABEL_EVENTS] = ITEM_ON,   [LABEL_ANY_EVENT] = ITEM_ON, [LABEL_AFTER] = ITEM_AFTER,
        [LABEL_EVERY] = ITEM_EVERY, [LABEL_WHEN] = ITEM_WHEN,    [LABEL_DONE] = ITEM_DONE,
        [LABEL_DEFER] = ITEM_DEFER,
    };
    const Label *label = &edge->label;
    Item *item = build_edge_item(translation, kinds[label->kind], edge);
    add_triggers(translation, item, (DiagramEventList){edge->events.items, edge->events.count});
    if (label->time && label->kind == LABEL_DONE) {
        const char *dot = strrchr(label->time, '.');
        const Vertex *state = find_inside(edge->source, dot ? dot + 1 : label->time);
        PUSH(translation->arena, item->paths,
             state ? vertex_path(translation, state, edge->span)
                   : build_path(translation->builder,
                                phrase_words(translation->arena, label->time, 1), edge->span));
    } else if (label->time) {
        item->value = translate_time(translation, label->time, edge->span);
    }
    return item;
}

static void add_transitions(DiagramTranslation *translation, EdgeList edges, Item *state)
{
    Arena *arena = translation->arena;
    Map open = {0}; /* by trigger: a transition whose last branch has a guard */
    const Item *previous = NULL;
    separate_rivals(translation, edges);
    for (size_t i = 0; i < edges.count; i++) {
        const Edge *edge = edges.items[i];
        const LabelKind kind = edge->label.kind;
        const char *key = phrase_join(arena, trigger_keys(arena, edge), ",");
        Item *item = kind == LABEL_WHEN || kind == LABEL_DEFER ? NULL : map_get(&open, key);
        const bool is_further = item && item->branches.count < BRANCH_LIMIT &&
                                edge->comments.count == 0 && (item == previous || item->value);
        if (!is_further) {
            item = start_transition(translation, edge);
            PUSH(arena, state->items, item);
        }
        previous = item;
        if (kind == LABEL_DEFER) {
            continue;
        }
        BranchNode branch = translate_branch(translation, edge);
        branch.doc = is_further ? join_comment(translation, edge->notes) : NULL;
        if (kind == LABEL_WHEN && !branch.guard) {
            branch.guard = build_bool(translation->builder, true, edge->span);
        }
        PUSH(arena, item->branches, branch);
        map_put(&open, arena, key, branch.guard ? item : NULL);
    }
}

/* A `when` needs an arrow. Without one, the same test at each tick belongs in `during`. */
static void poll_in_place(DiagramTranslation *translation, EdgeList edges)
{
    for (size_t i = 0; i < edges.count; i++) {
        Edge *edge = edges.items[i];
        if (edge->label.kind == LABEL_WHEN && !edge->target) {
            edge->label.kind = LABEL_DURING;
            if (edge->label.time) {
                report_loss(translation->diagnostics, "behaviour", edge->span,
                            "without an arrow there is no waiting, so 'for' is left out");
            }
        }
    }
}

void translate_behaviours(DiagramTranslation *translation, Vertex *vertex, Item *state)
{
    poll_in_place(translation, vertex->outgoing);
    sort_edges(vertex->outgoing);
    add_block(translation, vertex, LABEL_ENTRY, ITEM_ENTRY, state);
    add_block(translation, vertex, LABEL_DURING, ITEM_DURING, state);
    add_block(translation, vertex, LABEL_EXIT, ITEM_EXIT, state);
    EdgeList chained = {0};
    EdgeList plain = {0};
    for (size_t i = 0; i < vertex->outgoing.count; i++) {
        Edge *edge = vertex->outgoing.items[i];
        if (edge->label.kind == LABEL_EVENTS && translation->statesmith) {
            PUSH(translation->arena, chained, edge);
        } else if (edge->label.kind < LABEL_ENTRY) {
            PUSH(translation->arena, plain, edge);
        }
    }
    if (chained.count > 0) {
        statesmith_add_handlers(translation, vertex, chained, state);
    }
    add_transitions(translation, plain, state);
}
