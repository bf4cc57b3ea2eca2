/* Finds the raises that can be relayed, within a budget for the code that this copies. */
#include "backend/fused/relay.h"

#include "analysis/access.h"
#include "backend/fused/cost.h"

/* In the weight of fuse.h: the moves after one raise, one event's step, and all that is copied. */
enum { HEAVIEST_TAIL = 60, HEAVIEST_STEP = 600, RELAY_BUDGET = 4000 };

typedef struct RelayPlanner {
    Arena *arena;
    const Tables *tables;
    const StepGraph *graph;
    StepNodeList roots;
    bool *is_weighed; /* by Event.index */
    bool *is_relayed;
    size_t budget;
} RelayPlanner;

static bool queues_event(Arena *arena, const Block *block)
{
    Access access = {0};
    access_add_block(arena, &access, block);
    return access.queued.count > 0;
}

static bool effect_queues_event(Arena *arena, const Effect *effect)
{
    for (size_t i = 0; i < effect->count; i++) {
        if (effect->items[i].kind == OP_BLOCK && queues_event(arena, effect->items[i].block)) {
            return true;
        }
    }
    return false;
}

/* More than HEAVIEST_TAIL unless the rest of the step is a line of moves that queue nothing. */
static size_t weigh_tail(const RelayPlanner *planner, const StepNode *node)
{
    const Tables *tables = planner->tables;
    size_t weight = 0;
    for (; node->kind != STEP_RETURN && weight <= HEAVIEST_TAIL; node = node->next) {
        if (node->kind != STEP_STORE && node->kind != STEP_COPY && node->kind != STEP_EFFECT) {
            return SIZE_MAX;
        }
        weight += node_weight(tables, node);
        if (node->kind == STEP_EFFECT && weight <= HEAVIEST_TAIL &&
            effect_queues_event(planner->arena, &tables->effects.items[node->value])) {
            return SIZE_MAX;
        }
    }
    return weight;
}

static void add_statements(Arena *arena, Effect *effect, const Block *block, size_t first,
                           size_t end)
{
    Block *part = NEW(arena, Block);
    *part = (Block){&block->items[first], end - first};
    PUSH(arena, *effect, ((Op){.kind = OP_BLOCK, .block = part}));
}

static Relay cut_at(Arena *arena, const Effect *effect, size_t op, size_t statement)
{
    const Block *block = effect->items[op].block;
    Relay relay = {.raise = block->items[statement]};
    for (size_t i = 0; i < effect->count; i++) {
        if (i == op) {
            add_statements(arena, &relay.before, block, 0, statement);
            add_statements(arena, &relay.after, block, statement + 1, block->count);
        } else {
            Effect *side = i < op ? &relay.before : &relay.after;
            PUSH(arena, *side, effect->items[i]);
        }
    }
    return relay;
}

/* The last statement that queues an event must be a raise that no `if` surrounds. */
static Relay cut_at_last_raise(Arena *arena, const Effect *effect)
{
    for (size_t op = effect->count; op-- > 0;) {
        const Block *block = effect->items[op].block;
        for (size_t i = effect->items[op].kind == OP_BLOCK ? block->count : 0; i-- > 0;) {
            if (block->items[i]->kind == STATEMENT_RAISE) {
                return cut_at(arena, effect, op, i);
            }
            if (queues_event(arena, &(Block){&block->items[i], 1})) {
                return (Relay){0};
            }
        }
    }
    return (Relay){0};
}

static size_t weigh_step(const RelayPlanner *planner, const StepNode *root)
{
    Arena scratch = {0};
    const StepNodeList nodes = steps_reached(&scratch, planner->graph, (StepNodeList){&root, 1});
    size_t weight = 0;
    for (size_t i = 0; i < nodes.count && weight <= HEAVIEST_STEP; i++) {
        weight += nodes.items[i]->kind == STEP_UNKNOWN
                      ? HEAVIEST_STEP + 1
                      : node_weight(planner->tables, nodes.items[i]);
    }
    arena_free(&scratch);
    return weight;
}

static bool spend(RelayPlanner *planner, size_t weight)
{
    const bool is_affordable = weight <= planner->budget;
    planner->budget -= is_affordable ? weight : planner->budget;
    return is_affordable;
}

/* A step that turns out too heavy costs a unit, so that the budget also bounds the weighing. */
static bool can_relay(RelayPlanner *planner, Relays *relays, const Event *event)
{
    if (!planner->is_weighed[event->index]) {
        const size_t weight = weigh_step(planner, planner->roots.items[event->index]);
        planner->is_weighed[event->index] = true;
        if (spend(planner, weight <= HEAVIEST_STEP ? weight : 1) && weight <= HEAVIEST_STEP) {
            planner->is_relayed[event->index] = true;
            PUSH(planner->arena, relays->events, event);
        }
    }
    return planner->is_relayed[event->index];
}

Relays plan_relays(Arena *arena, const Tables *tables, const StepGraph *graph, StepNodeList roots)
{
    const Machine *machine = tables->machine;
    /* Deferring and tracing happen between an event's steps, where a relay does not pass. A
     * debugger must be able to stop at the raise. */
    if (!machine->uses_raise || !tables_use(tables, FSMRT_HAS_QUEUES) || tables->keeps_lines ||
        tables_use(tables, FSMRT_HAS_DEFER | FSMRT_HAS_TRACE)) {
        return (Relays){0};
    }
    RelayPlanner planner = {arena,
                            tables,
                            graph,
                            roots,
                            NEW_ARRAY(arena, bool, machine->events.count),
                            NEW_ARRAY(arena, bool, machine->events.count),
                            RELAY_BUDGET};
    Relays relays = {.by_node = NEW_ARRAY(arena, Relay, graph->nodes.count)};
    const StepNodeList nodes = steps_reached(arena, graph, roots);
    for (size_t i = 0; i < nodes.count && planner.budget > 0; i++) {
        const StepNode *node = nodes.items[i];
        const Relay relay = node->kind == STEP_EFFECT
                                ? cut_at_last_raise(arena, &tables->effects.items[node->value])
                                : (Relay){0};
        const size_t tail = relay.raise != NULL ? weigh_tail(&planner, node->next) : SIZE_MAX;
        if (tail <= HEAVIEST_TAIL && can_relay(&planner, &relays, relay.raise->event)) {
            (void)spend(&planner, tail);
            relays.by_node[node->id] = relay;
        }
    }
    return relays.events.count > 0 ? relays : (Relays){0};
}
