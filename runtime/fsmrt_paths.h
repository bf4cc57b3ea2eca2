/* How a state, a field or an event of one build of a machine is recognised in another. Private.
 *
 * A state goes by its full path, since a short name changes when the machine gains a namesake. */
#ifndef FSMRT_PATHS_H
#define FSMRT_PATHS_H

#include "fsmrt_format.h"

/* Bytes with no terminator, which may come from anywhere. */
typedef struct fsmrt_text {
    const uint8_t *bytes;
    size_t length;
} fsmrt_text;

/* A state's path: that of `state` in the tables of `machine`, or without those, as a save spells
 * it. The empty path is the machine's own. */
typedef struct fsmrt_path {
    const fsmrt_machine *machine;
    unsigned state;
    fsmrt_text text;
} fsmrt_path;

static inline fsmrt_text fsmrt_text_of(const char *name)
{
    const fsmrt_text text = {(const uint8_t *)name, fsmrt_name_length(name)};
    return text;
}

static inline bool fsmrt_spells(fsmrt_text text, const char *name)
{
    size_t i = 0U;
    while ((i < text.length) && (name[i] != '\0') && (text.bytes[i] == (uint8_t)name[i])) {
        i++;
    }
    return (i == text.length) && (name[i] == '\0');
}

static inline fsmrt_path fsmrt_path_to(const fsmrt_machine *machine, unsigned state)
{
    const fsmrt_path path = {machine, state, {NULL, 0U}};
    return path;
}

static inline bool fsmrt_is_empty(const fsmrt_path *path)
{
    return (path->state == 0U) && (path->text.length == 0U);
}

/* Takes the last name off a path, and returns it. */
static inline fsmrt_text fsmrt_pop_name(fsmrt_path *path)
{
    if (path->machine != NULL) {
        const fsmrt_reflected_state *state = &path->machine->reflection->states[path->state];
        path->state = state->parent;
        return fsmrt_text_of(state->name);
    }
    fsmrt_text name = path->text;
    size_t start = name.length;
    while ((start != 0U) && (name.bytes[start - 1U] != FSMRT_SAVE_DOT)) {
        start--;
    }
    path->text.length = (start == 0U) ? 0U : (start - 1U);
    if (start != 0U) {
        name.bytes = &name.bytes[start];
        name.length -= start;
    }
    return name;
}

/* How many of the state's ancestors the path leaves out, or FSMRT_NONE if it is another's path. */
static inline unsigned fsmrt_parents_gained(const fsmrt_reflected_state *states, unsigned state,
                                            const fsmrt_path *path)
{
    fsmrt_path rest = *path;
    unsigned gained = 0U;
    if (!fsmrt_spells(fsmrt_pop_name(&rest), states[state].name)) {
        return FSMRT_NONE;
    }
    for (unsigned outer = states[state].parent; outer != 0U; outer = states[outer].parent) {
        fsmrt_path shorter = rest;
        if (fsmrt_spells(fsmrt_pop_name(&shorter), states[outer].name)) {
            rest = shorter;
        } else {
            gained++;
        }
    }
    return fsmrt_is_empty(&rest) ? gained : FSMRT_NONE;
}

/* Whether another state of the path's own machine had this path but for further parents. That
 * double must not be taken for the state itself, moved. A save says so with a leading dot. */
static inline bool fsmrt_has_double(const fsmrt_path *path)
{
    if (path->machine == NULL) {
        return (path->text.length != 0U) && (path->text.bytes[0] == FSMRT_SAVE_DOT);
    }
    for (unsigned other = 1U; (path->state != 0U) && (other <= path->machine->states); other++) {
        if ((other != path->state) &&
            (fsmrt_parents_gained(path->machine->reflection->states, other, path) != FSMRT_NONE)) {
            return true;
        }
    }
    return false;
}

/* The state with this path, or else the only one that has it but for new parents. */
static inline unsigned fsmrt_state_at(const fsmrt_machine *machine, const fsmrt_path *path)
{
    unsigned found = FSMRT_NONE;
    unsigned candidates = 0U;
    if (fsmrt_is_empty(path)) {
        return 0U;
    }
    for (unsigned state = 1U; state <= machine->states; state++) {
        const unsigned gained = fsmrt_parents_gained(machine->reflection->states, state, path);
        if (gained == 0U) {
            return state;
        }
        if (gained != FSMRT_NONE) {
            found = state;
            candidates++;
        }
    }
    return ((candidates == 1U) && !fsmrt_has_double(path)) ? found : FSMRT_NONE;
}

/* The event that the state at `owner` declares by this name, or FSMRT_NONE. */
static inline unsigned fsmrt_event_at(const fsmrt_machine *machine, const fsmrt_path *owner,
                                      fsmrt_text name)
{
    const unsigned state = fsmrt_state_at(machine, owner);
    for (unsigned event = 0U; event < machine->events; event++) {
        if ((machine->reflection->events[event].owner == state) &&
            fsmrt_spells(name, fsmrt_last_part(fsmrt_event_name(machine, event)))) {
            return event;
        }
    }
    return FSMRT_NONE;
}

static inline const fsmrt_field *fsmrt_field_of(const fsmrt_machine *machine,
                                                const fsmrt_path *owner, fsmrt_text name)
{
    const fsmrt_reflection *reflection = machine->reflection;
    const unsigned state = fsmrt_state_at(machine, owner);
    for (unsigned i = 0U; i < reflection->field_count; i++) {
        if ((reflection->owners[i] == state) &&
            fsmrt_spells(name, fsmrt_last_part(reflection->fields[i].name))) {
            return &reflection->fields[i];
        }
    }
    return NULL;
}

static inline const fsmrt_field *fsmrt_parameter_of(const fsmrt_machine *machine, unsigned event,
                                                    fsmrt_text name)
{
    for (unsigned i = 0U; i < machine->reflection->events[event].parameter_count; i++) {
        const fsmrt_field *parameter = fsmrt_parameter_at(machine, event, i);
        if (fsmrt_spells(name, parameter->name)) {
            return parameter;
        }
    }
    return NULL;
}

/* Bytes being written. The size goes on counting beyond the capacity. */
typedef struct fsmrt_output {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} fsmrt_output;

static inline void fsmrt_put_byte(fsmrt_output *out, uint32_t byte)
{
    if (out->size < out->capacity) {
        out->bytes[out->size] = (uint8_t)byte;
    }
    out->size++;
}

static inline void fsmrt_put_text(fsmrt_output *out, fsmrt_text text)
{
    for (size_t i = 0U; i < text.length; i++) {
        fsmrt_put_byte(out, text.bytes[i]);
    }
}

/* Spells a path from the top, and then any name that the state declares, joined by dots. */
static inline void fsmrt_put_path(fsmrt_output *out, const fsmrt_path *path, fsmrt_text name)
{
    fsmrt_put_text(out, path->text);
    unsigned above = 0U;
    while (above != path->state) {
        const fsmrt_reflected_state *states = path->machine->reflection->states;
        unsigned next = path->state;
        while (states[next].parent != above) {
            next = states[next].parent;
        }
        if (above != 0U) {
            fsmrt_put_byte(out, FSMRT_SAVE_DOT);
        }
        fsmrt_put_text(out, fsmrt_text_of(states[next].name));
        above = next;
    }
    if (!fsmrt_is_empty(path) && (name.length != 0U)) {
        fsmrt_put_byte(out, FSMRT_SAVE_DOT);
    }
    fsmrt_put_text(out, name);
}

#endif
