/* StateSmith runs every behaviour of a state that matches an event, until one is a transition. If
 * none matched, or the event is `do`, the outer states then get their turn. The language takes one
 * transition for an event. So behaviours without arrows that follow each other become one block,
 * which ends by raising a private event if anything is left to try. */
#include "import/statesmith/statesmith.h"

/* The behaviours of one state for one event. */
typedef struct HandlerChain {
    DiagramEvent *event;
    EdgeList edges;
    size_t next;           /* the first edge that has not been translated */
    DiagramEventList live; /* the event, and its continuations, that can get that far */
    bool is_closed;        /* nothing gets past the last of them */
    Vertex *outer;         /* the nearest outer state with a behaviour for the event, or NULL */
} HandlerChain;

typedef struct StateHandlers {
    DiagramTranslation *translation;
    Vertex *vertex;
    Item *state;
    Map chains; /* by the event's name */
    HandlerChain *poll;
} StateHandlers;

/* The guards of one block are joined in one expression, whose depth is limited. */
enum { GUARD_CHAIN_LIMIT = 64 };

static void index_handlers(DiagramTranslation *translation)
{
    const EdgeList edges = translation->diagram->edges;
    for (size_t i = 0; i < edges.count; i++) {
        const Edge *edge = edges.items[i];
        for (size_t j = 0; edge->label.kind == LABEL_EVENTS && j < edge->events.count; j++) {
            const char *key = arena_printf(translation->arena, "%zu %p", edge->source->index,
                                           (void *)edge->events.items[j]);
            map_put(&translation->statesmith->handled, translation->arena, key, edge->source);
        }
    }
}

static Vertex *outer_handler(DiagramTranslation *translation, const Vertex *vertex,
                             const DiagramEvent *event)
{
    Vertex *found = NULL;
    for (const Vertex *outer = vertex->parent; outer && !found; outer = outer->parent) {
        char key[64];
        snprintf(key, sizeof key, "%zu %p", outer->index, (const void *)event);
        found = map_get(&translation->statesmith->handled, key);
    }
    return found;
}

static HandlerChain *chain_for(StateHandlers *handlers, DiagramEvent *event)
{
    Arena *arena = handlers->translation->arena;
    HandlerChain *chain = map_get(&handlers->chains, event->name);
    if (chain) {
        return chain;
    }
    chain = NEW(arena, HandlerChain);
    chain->event = event;
    chain->outer = outer_handler(handlers->translation, handlers->vertex, event);
    PUSH(arena, chain->live, event);
    map_put(&handlers->chains, arena, event->name, chain);
    if (phrase_is(event->name, STATESMITH_POLL)) {
        handlers->poll = chain;
        if (handlers->vertex->poll_event) {
            PUSH(arena, chain->live, handlers->vertex->poll_event);
        }
    }
    return chain;
}

static DiagramEvent *continuation(DiagramTranslation *translation, const Vertex *vertex,
                                  const DiagramEvent *event, const char *suffix)
{
    const char *hint = arena_printf(translation->arena, "%.40s_%.40s%s",
                                    vertex->parent ? vertex->name : "top", event->name, suffix);
    return add_private_event(translation, hint, vertex->span);
}

static void add_raise(DiagramTranslation *translation, const DiagramEvent *event,
                      BranchNode *branch)
{
    PUSH(translation->arena, branch->effect.statements,
         build_statement(translation->builder, NODE_RAISE, event->name, branch->span));
}

static void pass_outward(DiagramTranslation *translation, HandlerChain *chain, BranchNode *branch)
{
    if (!chain->outer->poll_event) {
        chain->outer->poll_event = continuation(translation, chain->outer, chain->event, "");
    }
    add_raise(translation, chain->outer->poll_event, branch);
}

static void add_handler(StateHandlers *handlers, Item *item, BranchNode branch)
{
    PUSH(handlers->translation->arena, item->branches, branch);
    PUSH(handlers->translation->arena, handlers->state->items, item);
}

static void add_transition(StateHandlers *handlers, const Edge *edge)
{
    DiagramTranslation *translation = handlers->translation;
    Item *item = build_edge_item(translation, ITEM_ON, edge);
    for (size_t i = 0; i < edge->events.count; i++) {
        HandlerChain *chain = chain_for(handlers, edge->events.items[i]);
        add_triggers(translation, item, chain->live);
        chain->is_closed |= !edge->label.guard;
        chain->next++;
    }
    add_handler(handlers, item, translate_branch(translation, edge));
}

/* Whether any of the guards holds; or NULL if one of the edges has none. */
static ExprNode *any_guard(DiagramTranslation *translation, EdgeList edges)
{
    ExprNode *any = NULL;
    for (size_t i = 0; i < edges.count; i++) {
        if (!edges.items[i]->label.guard) {
            return NULL;
        }
    }
    if (edges.count > GUARD_CHAIN_LIMIT) {
        report_error(translation->diagnostics, edges.items[GUARD_CHAIN_LIMIT]->span,
                     "this state has over %d guarded behaviours for one event", GUARD_CHAIN_LIMIT);
        return NULL;
    }
    for (size_t i = 0; i < edges.count; i++) {
        ExprNode *guard =
            translate_guard(translation, edges.items[i]->label.guard, edges.items[i]->span);
        any = any ? build_operation(translation->builder, OPERATOR_OR, any, guard) : guard;
    }
    return any;
}

/* Translates the edges without arrows that come next in the chain. */
static void add_actions(StateHandlers *handlers, HandlerChain *chain)
{
    DiagramTranslation *translation = handlers->translation;
    EdgeList run = {chain->edges.items + chain->next, 0};
    for (; chain->next < chain->edges.count && !chain->edges.items[chain->next]->target;
         chain->next++) {
        run.count++;
    }
    Item *item = build_edge_item(translation, ITEM_ON, run.items[0]);
    add_triggers(translation, item, chain->live);
    BranchNode branch = {.span = item->span};
    if (run.count == 1) {
        branch = translate_branch(translation, run.items[0]);
    } else {
        branch.guard = chain->outer && chain != handlers->poll ? any_guard(translation, run) : NULL;
        for (size_t i = 0; i < run.count; i++) {
            add_guarded_action(translation, run.items[i], &branch.effect);
        }
    }
    if (chain->next < chain->edges.count) {
        DiagramEvent *next = continuation(translation, handlers->vertex, chain->event, "_next");
        add_raise(translation, next, &branch);
        chain->live = branch.guard ? chain->live : (DiagramEventList){0};
        PUSH(translation->arena, chain->live, next);
    } else if (chain == handlers->poll && chain->outer) {
        pass_outward(translation, chain, &branch);
        chain->is_closed |= !branch.guard;
    }
    add_handler(handlers, item, branch);
}

/* `do` itself goes on outward, but its continuations are this state's own. */
static void forward_poll(StateHandlers *handlers)
{
    HandlerChain *chain = handlers->poll;
    if (!chain || !chain->outer || chain->is_closed) {
        return;
    }
    const size_t skipped = chain->live.items[0] == chain->event;
    if (chain->live.count > skipped) {
        DiagramTranslation *translation = handlers->translation;
        Item *item = build_item(translation->builder, ITEM_ON, NULL, handlers->vertex->span);
        add_triggers(translation, item,
                     (DiagramEventList){chain->live.items + skipped, chain->live.count - skipped});
        BranchNode branch = {.span = item->span};
        pass_outward(translation, chain, &branch);
        add_handler(handlers, item, branch);
    }
}

/* Whether the edge is the last for each of its events, so that nothing has to follow it. */
static bool ends_its_chains(StateHandlers *handlers, const Edge *edge)
{
    for (size_t i = 0; i < edge->events.count; i++) {
        const HandlerChain *chain = chain_for(handlers, edge->events.items[i]);
        if (chain->next + 1 != chain->edges.count || chain->edges.items[chain->next] != edge ||
            (chain == handlers->poll && chain->outer)) {
            return false;
        }
    }
    return true;
}

void statesmith_add_handlers(DiagramTranslation *translation, Vertex *vertex, EdgeList edges,
                             Item *state)
{
    if (translation->statesmith->handled.count == 0) {
        index_handlers(translation);
    }
    StateHandlers handlers = {.translation = translation, .vertex = vertex, .state = state};
    for (size_t i = 0; i < edges.count; i++) {
        for (size_t j = 0; j < edges.items[i]->events.count; j++) {
            HandlerChain *chain = chain_for(&handlers, edges.items[i]->events.items[j]);
            PUSH(translation->arena, chain->edges, edges.items[i]);
        }
    }
    for (size_t i = 0; i < edges.count && builder_has_room(translation->builder, vertex->span);
         i++) {
        const Edge *edge = edges.items[i];
        if (edge->target || ends_its_chains(&handlers, edge)) {
            add_transition(&handlers, edge);
            continue;
        }
        for (size_t j = 0; j < edge->events.count; j++) {
            HandlerChain *chain = chain_for(&handlers, edge->events.items[j]);
            if (chain->next < chain->edges.count && chain->edges.items[chain->next] == edge) {
                add_actions(&handlers, chain);
            }
        }
    }
    forward_poll(&handlers);
}

void statesmith_add_queue(DiagramTranslation *translation, Item *machine)
{
    const EdgeList edges = translation->diagram->edges;
    bool is_plain = translation->statesmith != NULL;
    for (size_t i = 0; i < edges.count; i++) {
        is_plain &=
            edges.items[i]->label.kind != LABEL_DONE && edges.items[i]->label.kind != LABEL_DEFER;
    }
    bool raises = false;
    for (size_t i = 0; i < translation->events.count; i++) {
        raises |= translation->events.items[i]->is_private;
    }
    if (is_plain) {
        Item *queue = build_item(translation->builder, ITEM_QUEUE, NULL, machine->span);
        queue->value = build_integer(translation->builder, raises, machine->span);
        queue->comment = "As in StateSmith, actions send no events. Remove this line to let them.";
        PUSH(translation->arena, machine->items, queue);
    }
}
