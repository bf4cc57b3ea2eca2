/* The copy of the tables has each effect twice, with and without its tracing, so muting one only
 * changes an id. */
#include "verify/search/shortcuts.h"

static void copy_effects(Arena *arena, Shortcuts *shortcuts, const Tables *traced)
{
    Tables *tables = &shortcuts->tables;
    shortcuts->untraced = NEW_ARRAY(arena, uint32_t, 2 * traced->effects.count);
    for (size_t id = 0; id < traced->effects.count; id++) {
        PUSH(arena, tables->effects, traced->effects.items[id]);
    }
    for (size_t id = 0; id < traced->effects.count; id++) {
        const Effect effect = traced->effects.items[id];
        Effect rest = {0};
        for (size_t i = 0; i < effect.count; i++) {
            if (effect.items[i].kind != OP_TRACE) {
                PUSH(arena, rest, effect.items[i]);
            }
        }
        if (rest.count > 0) {
            const uint32_t added = (uint32_t)tables->effects.count;
            shortcuts->untraced[id] = shortcuts->untraced[added] = added;
            PUSH(arena, tables->effects, rest);
        }
    }
}

static void copy_rows(Arena *arena, Shortcuts *shortcuts, const Tables *traced)
{
    Tables *tables = &shortcuts->tables;
    for (size_t i = 0; i < traced->states.count; i++) {
        fsmrt_state32 state = traced->states.items[i];
        state.exit = shortcuts->untraced[state.exit];
        PUSH(arena, tables->states, state);
    }
    for (size_t i = 0; i < traced->rows.count; i++) {
        PUSH(arena, tables->rows, traced->rows.items[i]);
    }
    tables->runtime.states = tables->states.items;
    tables->runtime.rows = tables->rows.items;
}

/* A parent comes before its children. */
static uint64_t *list_triggers(Arena *arena, const Tables *tables)
{
    const size_t count = tables->machine->states.count;
    uint64_t *triggers = NEW_ARRAY(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const fsmrt_state32 *state = &tables->states.items[i];
        triggers[i] = triggers[state->parent];
        for (size_t row = state[0].first_row; row < state[1].first_row; row++) {
            triggers[i] |= trigger_bit(tables->rows.items[row].trigger);
        }
    }
    return triggers;
}

Shortcuts *shortcuts_new(Arena *arena, const Tables *traced)
{
    Shortcuts *shortcuts = NEW(arena, Shortcuts);
    const Tables empty = {0};
    shortcuts->tables = *traced;
    shortcuts->tables.effects = empty.effects;
    shortcuts->tables.states = empty.states;
    shortcuts->tables.rows = empty.rows;
    copy_effects(arena, shortcuts, traced);
    copy_rows(arena, shortcuts, traced);
    shortcuts->triggers = list_triggers(arena, traced);
    return shortcuts;
}

void shortcuts_mute_entry(Shortcuts *shortcuts, const State *state)
{
    uint32_t *entry = &shortcuts->tables.states.items[state->index].entry;
    *entry = shortcuts->untraced[*entry];
}

void shortcuts_mute_transition(Shortcuts *shortcuts, const Transition *transition)
{
    const Tables *tables = &shortcuts->tables;
    const fsmrt_state32 *source = &tables->states.items[transition->source->index];
    for (size_t row = source[0].first_row; row < source[1].first_row; row++) {
        if (tables->origins.items[row].transition == transition) {
            tables->rows.items[row].effect = shortcuts->untraced[tables->rows.items[row].effect];
        }
    }
}
