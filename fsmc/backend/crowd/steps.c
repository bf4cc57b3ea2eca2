/* Follows one way through a fused step, and lowers what it meets. */
#include "backend/crowd/steps.h"

#include "backend/fused/cost.h"
#include "base/buffer.h"

enum { HIGHEST_PRIORITY = 254 };

/* What a poll does if just one guard passes. */
typedef struct Poll {
    VECTOR(uint32_t) effects;
    uint32_t *active; /* afterwards, by region */
    size_t asked_before;
    bool asks_after;
} Poll;

static const StepNode *case_for(const StepNode *node, uint32_t value)
{
    for (size_t i = 0; i < node->cases.count; i++) {
        if (node->cases.items[i].value == value) {
            return node->cases.items[i].then;
        }
    }
    return node->otherwise;
}

/* Follows the poll's graph as if only `guard` passed. */
static bool follow_poll(LaneSteps *steps, StateList leaves, uint32_t guard, Poll *poll)
{
    uint32_t *choices = NEW_ARRAY(steps->arena, uint32_t, steps->tables->extras.regions);
    bool was_asked = false;
    for (const StepNode *node = steps->poll;;) {
        const StepNode *next = node->next;
        uint32_t *array = node->array == ARRAY_ACTIVE ? poll->active : choices;
        if (node->array == ARRAY_MEMORY) {
            return false;
        }
        switch (node->kind) {
        case STEP_RETURN:
            return was_asked && node->value == (uint32_t)FSMRT_HANDLED;
        case STEP_GUARD:
            was_asked = was_asked || node->value == guard;
            poll->asked_before += !was_asked;
            poll->asks_after = poll->asks_after || (was_asked && node->value != guard);
            next = node->value == guard ? next : node->otherwise;
            break;
        case STEP_IN:
            next = is_active_in(steps->tables->machine->states.items[node->value], leaves)
                       ? next
                       : node->otherwise;
            break;
        case STEP_SWITCH:
            next = case_for(node, array[node->place]);
            break;
        case STEP_EFFECT:
            PUSH(steps->arena, poll->effects, node->value);
            break;
        case STEP_STORE:
            array[node->place] = node->value;
            break;
        case STEP_UNKNOWN:
        case STEP_COPY:
        case STEP_DONE:
        case STEP_FINISH:
            return false;
        }
        node = next;
    }
}

/* 0 if the active states have no number. */
static size_t number_of(const Configurations *configurations, const uint32_t *active)
{
    if (configurations->weights == NULL) {
        return active[0];
    }
    size_t number = 0;
    for (size_t region = 0; region < configurations->regions; region++) {
        number += configurations->weights[active[region]];
    }
    return number < configurations->count ? number : 0;
}

/* In the middle of a step no configuration holds, so an effect must not ask what is active. */
static bool lower_effects(const LaneSteps *steps, const Poll *poll, RowCode *code)
{
    size_t weight = 0;
    for (size_t i = 0; i < poll->effects.count; i++) {
        const Effect *effect = &steps->tables->effects.items[poll->effects.items[i]];
        const CodeCost cost = effect_cost(effect);
        weight += cost.weight;
        if (cost.reads_active || weight > CROWD_EFFECT_BUDGET) {
            return false;
        }
        const RoutineList routines =
            lower_effect(steps->arena, steps->tables, (StateList){0}, effect);
        for (size_t r = 0; r < routines.count; r++) {
            if (routines.items[r].obstacle.always) {
                return false;
            }
            PUSH(steps->arena, code->phases[PHASE_EFFECTS], routines.items[r]);
        }
    }
    return true;
}

static const char *key_of(Arena *arena, const Poll *poll, const LaneStep *step)
{
    Buffer key = {0};
    buffer_printf(&key, "%zu %u %d", step->target, step->priority, step->only_alone);
    for (size_t i = 0; i < poll->effects.count; i++) {
        buffer_printf(&key, " %u", poll->effects.items[i]);
    }
    return buffer_finish(&key, arena);
}

uint32_t find_when_step(LaneSteps *steps, StateList leaves, uint32_t guard)
{
    Arena *arena = steps->arena;
    Poll poll = {.active = active_by_region(arena, steps->tables, leaves)};
    if (!follow_poll(steps, leaves, guard, &poll) || poll.asked_before >= HIGHEST_PRIORITY) {
        return 0;
    }
    LaneStep *step = NEW(arena, LaneStep);
    step->target = number_of(steps->configurations, poll.active);
    step->priority = HIGHEST_PRIORITY - (unsigned)poll.asked_before;
    step->only_alone = poll.asks_after;
    const char *key = key_of(arena, &poll, step);
    uint32_t *number = map_get(&steps->numbers, key);
    if (number == NULL) {
        number = NEW(arena, uint32_t);
        map_put(&steps->numbers, arena, key, number);
        if (step->target != 0 && lower_effects(steps, &poll, &step->effects)) {
            *number = (uint32_t)steps->found.count;
            PUSH(arena, steps->found, step);
        }
    }
    return *number;
}

uint32_t *active_by_region(Arena *arena, const Tables *tables, StateList leaves)
{
    uint32_t *active = NEW_ARRAY(arena, uint32_t, tables->extras.regions);
    for (size_t i = 0; i < leaves.count; i++) {
        const size_t leaf = leaves.items[i]->index;
        active[tables->places.items[leaf].region] = (uint32_t)leaf;
    }
    return active;
}

LaneSteps *new_lane_steps(Arena *arena, const Tables *tables, const Configurations *configurations)
{
    LaneSteps *steps = NEW(arena, LaneSteps);
    *steps = (LaneSteps){.arena = arena,
                         .tables = tables,
                         .configurations = configurations,
                         .poll = fuse_step(new_fuser(arena, tables), FSMRT_ON_WHEN)};
    PUSH(arena, steps->found, NULL);
    return steps;
}
