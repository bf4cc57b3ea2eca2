#include "sim/state.h"

#include "analysis/interval.h"

typedef struct StatePart {
    void *bytes;
    size_t size;
} StatePart;

enum { STATE_PARTS = 11 };

typedef struct StateParts {
    StatePart items[STATE_PARTS];
} StateParts;

static StateParts parts_of(Instance *instance)
{
    const Tables *tables = instance->tables;
    const fsmrt_tables *runtime = &instance->runtime;
    return (StateParts){{
        {&instance->status, sizeof instance->status},
        {instance->waiting, sizeof instance->waiting},
        {&instance->now, sizeof instance->now},
        {instance->world.fields, tables->machine->fields.count * sizeof(Value)},
        {instance->active, tables->extras.regions * sizeof(uint32_t)},
        {instance->memory, tables->extras.memory_count * sizeof(uint32_t)},
        {instance->call.left, runtime->timers * sizeof(fsmrt_time)},
        {instance->call.running, runtime->timers * sizeof(bool)},
        {instance->call.queues,
         (size_t)runtime->queues * runtime->queue_size * runtime->event_size},
        {instance->stopwatches, tables->stopwatches.count * sizeof(fsmrt_time)},
        {instance->waited, tables->machine->assertions.count * sizeof(int64_t)},
    }};
}

void instance_copy(Instance *to, Instance *from)
{
    const StateParts targets = parts_of(to);
    const StateParts sources = parts_of(from);
    for (size_t i = 0; i < STATE_PARTS; i++) {
        memcpy(targets.items[i].bytes, sources.items[i].bytes, sources.items[i].size);
    }
}

const void *instance_pack(Instance *instance, Arena *arena)
{
    const StateParts parts = parts_of(instance);
    size_t size = 0;
    for (size_t i = 0; i < STATE_PARTS; i++) {
        size += parts.items[i].size;
    }
    char *packed = arena_allocate(arena, 1, size);
    for (size_t i = 0, at = 0; i < STATE_PARTS; at += parts.items[i++].size) {
        memcpy(packed + at, parts.items[i].bytes, parts.items[i].size);
    }
    return packed;
}

void instance_unpack(Instance *instance, const void *packed)
{
    const StateParts parts = parts_of(instance);
    for (size_t i = 0, at = 0; i < STATE_PARTS; at += parts.items[i++].size) {
        memcpy(parts.items[i].bytes, (const char *)packed + at, parts.items[i].size);
    }
}

/* Only the host knows an opaque value, and a log leaves it out. */
static bool agree(const Type *type, Value a, Value b)
{
    return type->kind == TYPE_OPAQUE || same_value(type, a, b);
}

static bool same_deferred(const Instance *a, const Instance *b)
{
    bool same = instance_deferred_count(a) == instance_deferred_count(b);
    for (size_t i = 0; same && i < instance_deferred_count(a); i++) {
        const Message *first = instance_deferred(a, i);
        const Message *second = instance_deferred(b, i);
        const SlotList parameters = a->tables->machine->events.items[first->id]->parameters;
        same = first->id == second->id;
        for (size_t j = 0; same && j < parameters.count; j++) {
            same = agree(parameters.items[j].type, first->arguments[j], second->arguments[j]);
        }
    }
    return same;
}

bool instance_equals(const Instance *a, const Instance *b)
{
    const Tables *tables = a->tables;
    const Machine *machine = tables->machine;
    const size_t timers = a->runtime.timers;
    bool same = a->status == b->status && a->now == b->now && same_deferred(a, b) &&
                memcmp(a->active, b->active, tables->extras.regions * sizeof(uint32_t)) == 0 &&
                memcmp(a->memory, b->memory, tables->extras.memory_count * sizeof(uint32_t)) == 0 &&
                memcmp(a->call.left, b->call.left, timers * sizeof(fsmrt_time)) == 0 &&
                memcmp(a->call.running, b->call.running, timers * sizeof(bool)) == 0;
    for (size_t i = 0; same && i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        same =
            field->is_internal || agree(field->slot.type, a->world.fields[i], b->world.fields[i]);
    }
    for (size_t i = 0; same && i < tables->stopwatches.count; i++) {
        same = tables->stopwatches.items[i]->stopwatch != STOPWATCH_FOR_CODE ||
               a->stopwatches[i] == b->stopwatches[i];
    }
    return same;
}

/* The deepest state of each region inside `top`. */
typedef struct Leaves {
    const Tables *tables;
    const State *top;
    const uint32_t *items;
    size_t count;
} Leaves;

static bool holds(Leaves leaves, const State *state)
{
    const uint32_t leaf =
        leaves.items[region_of(leaves.tables, state) - region_of(leaves.tables, leaves.top)];
    return leaf != 0 && state->index <= leaf && leaf <= state->last;
}

/* A parallel's regions are looked at only from the first of them. */
static bool is_supported(Leaves leaves, const State *leaf)
{
    for (const State *state = leaf;; state = state->parent) {
        if (!holds(leaves, state)) {
            return false;
        }
        const bool is_own = region_of(leaves.tables, state) == region_of(leaves.tables, leaf);
        for (size_t i = 0; is_own && state->kind == STATE_PARALLEL && i < state->children.count;
             i++) {
            if (!state_is_history(state->children.items[i]) &&
                !holds(leaves, state->children.items[i])) {
                return false;
            }
        }
        if (state == leaves.top) {
            return true;
        }
    }
}

static bool is_legal(Leaves leaves)
{
    for (size_t i = 0; i < leaves.count; i++) {
        const State *leaf = leaves.tables->machine->states.items[leaves.items[i]];
        if (leaves.items[i] != 0 && !(is_leaf(leaf) && is_supported(leaves, leaf))) {
            return false;
        }
    }
    return true;
}

bool instance_adopt_configuration(Instance *instance)
{
    const Tables *tables = instance->tables;
    const StateList states = tables->machine->states;
    bool legal =
        is_legal((Leaves){tables, states.items[0], instance->active, tables->extras.regions});
    for (size_t i = 0; legal && i < tables->histories.count; i++) {
        const fsmrt_history32 *row = &tables->histories.items[i];
        const State *history = states.items[row->state];
        const uint32_t *memory = &instance->memory[row->first];
        const State *first = states.items[memory[0]];
        legal =
            history->kind == STATE_DEEP_HISTORY
                ? is_legal((Leaves){tables, history->parent, memory, row->count})
                : memory[0] == 0 || (first->parent == history->parent && !state_is_history(first));
    }
    const State *leaf = instance_leaf(instance, 0);
    const bool has_finished = leaf && leaf->kind == STATE_FINAL && !leaf->parent->parent;
    instance->status = leaf && !has_finished ? FSMRT_STATUS_RUNNING : 0;
    return legal;
}

void instance_forget_claims(Instance *instance)
{
    const Tables *tables = instance->tables;
    for (size_t i = 0; i < tables->stopwatches.count; i++) {
        if (tables->stopwatches.items[i]->stopwatch != STOPWATCH_FOR_CODE) {
            instance->stopwatches[i] = 0;
        }
    }
    for (size_t i = 0; i < tables->machine->assertions.count; i++) {
        instance->waited[i] = NOT_WAITING;
    }
    for (size_t i = 0; i < tables->machine->fields.count; i++) {
        const Field *field = tables->machine->fields.items[i];
        instance->world.fields[i] = field->is_internal ? field->initial : instance->world.fields[i];
    }
}
