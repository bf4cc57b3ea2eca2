/* Building a configuration one state at a time, so that it is legal whatever is asked for. Private
 * to fsmrt_load.c. */
#ifndef FSMRT_CONFIGURATION_H
#define FSMRT_CONFIGURATION_H

#include "fsmrt_format.h"

/* The deepest state of each region inside `top`: the active ones, or a history's memory. */
typedef struct configuration {
    const fsmrt_reflection *reflection;
    void *deepest;
    unsigned top;
} configuration;

static bool encloses(const fsmrt_reflection *reflection, unsigned outer, unsigned inner)
{
    return fsmrt_within(inner, outer, reflection->states[outer].last);
}

static unsigned place_of(configuration set, unsigned state)
{
    return set.reflection->states[state].region - set.reflection->states[set.top].region;
}

static unsigned deepest_beside(configuration set, unsigned state)
{
    return (unsigned)fsmrt_read_item(set.deepest, set.reflection->id_size, place_of(set, state));
}

/* Whether it is a state inside `top` that can be active. It may be FSMRT_NONE. */
static bool may_hold(configuration set, unsigned state)
{
    return (state != FSMRT_NONE) && (state != set.top) &&
           encloses(set.reflection, set.top, state) &&
           !fsmrt_is_history(&set.reflection->states[state]);
}

static bool is_excluded(configuration set, unsigned target)
{
    for (unsigned state = target; state != set.top; state = set.reflection->states[state].parent) {
        const unsigned there = deepest_beside(set, state);
        if (!encloses(set.reflection, there, state) && !encloses(set.reflection, state, there)) {
            return true;
        }
    }
    return false;
}

/* Adds a state with its ancestors, or returns false and changes nothing. */
static bool include_state(configuration set, unsigned target)
{
    if (!may_hold(set, target) || is_excluded(set, target)) {
        return false;
    }
    unsigned state = target;
    for (;;) {
        if (encloses(set.reflection, deepest_beside(set, state), state)) {
            fsmrt_write_item(set.deepest, set.reflection->id_size, place_of(set, state), state);
        }
        if (state == set.top) {
            return true;
        }
        state = set.reflection->states[state].parent;
    }
}

/* Regions and children that are missing start where they usually do. A parent is numbered before
 * its children, so one pass is enough. */
static void complete_configuration(configuration set)
{
    const fsmrt_reflected_state *states = set.reflection->states;
    for (unsigned state = 0U; state <= states[0].last; state++) {
        const unsigned parent = states[state].parent;
        if ((states[parent].kind == (unsigned)FSMRT_KIND_PARALLEL) &&
            encloses(set.reflection, parent, deepest_beside(set, parent))) {
            (void)include_state(set, state);
        }
        if (deepest_beside(set, state) == state) {
            for (unsigned i = 0U; i < states[state].count; i++) {
                (void)include_state(set, set.reflection->starts[states[state].first + i]);
            }
        }
    }
}

/* All that a shallow history keeps of a state: the child of its own parent. One region of a
 * parallel says as much as another, and there is room only for the first. */
static unsigned shallow_part(const fsmrt_reflected_state *states, unsigned parent, unsigned state)
{
    unsigned child = state;
    if (states[parent].kind == (unsigned)FSMRT_KIND_PARALLEL) {
        child = parent + 1U;
        while (fsmrt_is_history(&states[child])) {
            child++;
        }
    }
    while (states[child].parent != parent) {
        child = states[child].parent;
    }
    return child;
}

#endif
