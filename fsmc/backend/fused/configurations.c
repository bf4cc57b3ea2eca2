/* A configuration's number is a mixed-radix one: a state's children take turns in its range, and
 * the regions of a parallel are its digits. That is a sum with one term for each active leaf. */
#include "backend/fused/configurations.h"

typedef struct Numbering {
    Arena *arena;
    const Tables *tables;
    Configurations *result;
    size_t *counts; /* by State.index: the configurations inside it that get numbers */
} Numbering;

bool is_active_in(const State *state, StateList leaves)
{
    for (size_t i = 0; i < leaves.count; i++) {
        if (state_contains(state, leaves.items[i])) {
            return true;
        }
    }
    return false;
}

/* Adds a state after those around it, unless an earlier leaf has brought it in. */
static void add_active(Arena *arena, StateList *active, const State *state)
{
    if (state != NULL &&
        (active->count == 0 || state->index > active->items[active->count - 1]->index)) {
        add_active(arena, active, state->parent);
        PUSH(arena, *active, state);
    }
}

StateList active_states(Arena *arena, StateList leaves)
{
    StateList active = {0};
    for (size_t i = 0; i < leaves.count; i++) {
        add_active(arena, &active, leaves.items[i]);
    }
    return active;
}

static size_t count_inside(const Numbering *numbering, const State *state)
{
    const bool multiplies = state->kind == STATE_PARALLEL;
    size_t count = multiplies || is_leaf(state) ? 1 : 0;
    for (size_t i = 0; i < state->children.count; i++) {
        const State *child = state->children.items[i];
        if (!multiplies) {
            count += numbering->counts[child->index];
        } else if (!state_is_history(child)) {
            count *= numbering->counts[child->index];
            count = count > PARALLEL_COMBINATION_LIMIT ? 0 : count;
        }
    }
    return count;
}

/* A `stride` of 0 is inside a parallel that has no numbers. */
static void weigh(Numbering *numbering, const State *state, size_t weight, size_t stride)
{
    Configurations *result = numbering->result;
    stride = numbering->counts[state->index] == 0 ? 0 : stride;
    if (is_leaf(state)) {
        const size_t region = numbering->tables->places.items[state->index].region;
        const bool has_number = stride > 0 && weight < result->count;
        result->weights[state->index] = (uint32_t)(has_number ? weight : result->count);
        result->regions = stride > 0 && region >= result->regions ? region + 1 : result->regions;
    }
    for (size_t i = 0; i < state->children.count; i++) {
        const State *child = state->children.items[i];
        if (state_is_history(child)) {
            continue;
        }
        weigh(numbering, child, weight, stride);
        if (state->kind == STATE_PARALLEL) {
            weight = 0;
            stride *= numbering->counts[child->index];
        } else {
            weight += stride * numbering->counts[child->index];
        }
    }
}

static void add_leaves(Numbering *numbering, const State *state, size_t number, StateList *leaves)
{
    if (is_leaf(state)) {
        PUSH(numbering->arena, *leaves, state);
    }
    for (size_t i = 0; i < state->children.count; i++) {
        const State *child = state->children.items[i];
        const size_t count = numbering->counts[child->index];
        if (state->kind == STATE_PARALLEL && count > 0) {
            add_leaves(numbering, child, number % count, leaves);
            number /= count;
        } else if (number < count) {
            add_leaves(numbering, child, number, leaves);
            return;
        } else {
            number -= count;
        }
    }
}

static void number_by_weights(Numbering *numbering)
{
    const StateList states = numbering->tables->machine->states;
    Configurations *result = numbering->result;
    numbering->counts = NEW_ARRAY(numbering->arena, size_t, states.count);
    for (size_t i = states.count; i-- > 0;) {
        numbering->counts[i] = count_inside(numbering, states.items[i]);
    }
    const size_t wanted = numbering->counts[0] + 1;
    result->count = wanted < CONFIGURATION_LIMIT ? wanted : CONFIGURATION_LIMIT;
    result->weights = NEW_ARRAY(numbering->arena, uint32_t, states.count);
    weigh(numbering, states.items[0], 1, 1);
    result->leaves = NEW_ARRAY(numbering->arena, StateList, result->count);
    for (size_t number = 1; number < result->count; number++) {
        add_leaves(numbering, states.items[0], number - 1, &result->leaves[number]);
    }
}

const Configurations *number_configurations(Arena *arena, const Tables *tables)
{
    const StateList states = tables->machine->states;
    Configurations *result = NEW(arena, Configurations);
    result->regions = 1;
    if (tables->extras.regions > 1) {
        number_by_weights(&(Numbering){.arena = arena, .tables = tables, .result = result});
        return result;
    }
    result->count = states.count;
    result->leaves = NEW_ARRAY(arena, StateList, states.count);
    for (size_t i = 1; i < states.count; i++) {
        if (is_leaf(states.items[i])) {
            result->leaves[i] = (StateList){&states.items[i], 1};
        }
    }
    return result;
}
