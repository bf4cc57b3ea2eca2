/* The names of states: what a path leads to, and each state's short name. */
#include "base/buffer.h"
#include "model/builder.h"

void register_state(const Site *site, StateDraft *draft)
{
    Arena *arena = site->builder->arena;
    Map *all = &site->builder->scopes->namesakes;
    const char *name = draft->state.name;
    draft->namesakes = map_get(all, name);
    if (draft->namesakes == NULL) {
        draft->namesakes = NEW(arena, Namesakes);
        map_put(all, arena, name, draft->namesakes);
    }
    StateDraft *sibling = map_get(&draft->parent->children, name);
    if (sibling != NULL) {
        refuse(site, draft->state.span, "'%s' already has a state '%s'", draft->parent->state.name,
               name);
        report_note(site->builder->diagnostics, sibling->state.span, "the first one is here");
        sibling->incomplete = true;
        return;
    }
    map_put(&draft->parent->children, arena, name, draft);
    PUSH(arena, draft->namesakes->states, draft);
}

static void add_path(Buffer *text, const StateDraft *from, const StateDraft *to)
{
    if (to != from) {
        add_path(text, from, to->parent);
        buffer_add_char(text, '.');
    }
    buffer_add(text, to->state.name);
}

/* `group` lists states whose paths end alike, as far out as each one's `furthest`. Takes one more
 * name into each path, and goes on with those that still end alike. */
static void tell_apart(StateDraft *group)
{
    if (group->next == NULL) {
        return;
    }
    /* The parts are chained through `next_group` of the state that each was begun with. */
    StateDraft *parts = NULL;
    for (StateDraft *state = group, *next = NULL; state != NULL; state = next) {
        next = state->next;
        if (state->furthest->depth == 1) {
            continue;
        }
        state->furthest = state->furthest->parent;
        StateDraft *leader = state->furthest->namesakes->gathered;
        if (leader == NULL) {
            state->furthest->namesakes->gathered = state;
            state->next = NULL;
            state->next_group = parts;
            parts = state;
        } else {
            state->next = leader->next;
            leader->next = state;
        }
    }
    for (StateDraft *part = parts; part != NULL; part = part->next_group) {
        part->furthest->namesakes->gathered = NULL;
    }
    for (StateDraft *part = parts, *next = NULL; part != NULL; part = next) {
        next = part->next_group;
        tell_apart(part);
    }
}

static void tell_namesakes_apart(const Namesakes *namesakes)
{
    StateDraft *group = NULL;
    for (size_t i = 0; i < namesakes->states.count; i++) {
        StateDraft *state = namesakes->states.items[i];
        state->furthest = state;
        state->next = group;
        group = state;
    }
    if (group != NULL) {
        tell_apart(group);
    }
}

void assign_short_names(Builder *builder)
{
    const Site site = {.builder = builder};
    Scopes *scopes = builder->scopes;
    for (size_t i = 1; i < scopes->states.count && !builder->budget->exhausted; i++) {
        StateDraft *draft = scopes->states.items[i];
        if (draft->namesakes->states.items[0] == draft) {
            tell_namesakes_apart(draft->namesakes);
        }
        if (draft->furthest != NULL && draft->furthest != draft) {
            Buffer text = {0};
            add_path(&text, draft->furthest, draft);
            spend_text(&site, draft->state.span, text.length);
            draft->state.short_name = buffer_finish(&text, builder->arena);
            map_put(&scopes->short_names, builder->arena, draft->state.short_name, draft);
        }
    }
}

/* The states that a path's first name could mean. */
typedef struct Matches {
    StateDraft *const *states;
    size_t count;
} Matches;

static size_t count_up_to(const Namesakes *namesakes, size_t index)
{
    size_t low = 0;
    size_t high = namesakes->states.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (namesakes->states.items[middle]->state.index <= index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Matches matches_inside(const Namesakes *namesakes, const State *outer)
{
    const size_t first = count_up_to(namesakes, outer->index);
    return (Matches){namesakes->states.items + first, count_up_to(namesakes, outer->last) - first};
}

/* A submachine is searched as a machine of its own before the search goes on where it is used.
 * The search does not leave a machine. */
static Matches match_first_name(const Site *site, const char *name)
{
    const Namesakes *namesakes = map_get(&site->builder->scopes->namesakes, name);
    if (namesakes == NULL) {
        return (Matches){0};
    }
    for (const StateDraft *outer = site->state; outer != NULL; outer = outer->parent) {
        const StateDraft *child = map_get(&outer->children, name);
        if (child != NULL) {
            const size_t place = count_up_to(namesakes, child->state.index) - 1;
            return (Matches){&namesakes->states.items[place], 1};
        }
        if (outer->use != NULL || outer->parent == NULL) {
            const Matches inside = matches_inside(namesakes, &outer->state);
            if (inside.count > 0 || outer->state.is_part) {
                return inside;
            }
        }
    }
    return (Matches){0};
}

/* Follows the path as far as it leads, and counts the names that it followed. */
static StateDraft *follow_path(const Site *site, const Path *path, size_t names, size_t *followed)
{
    const Builder *builder = site->builder;
    StateDraft *state = NULL;
    if (builder->for_script) {
        state = map_get(&builder->scopes->short_names, path_text(builder->arena, path, names));
    }
    if (state != NULL) {
        *followed = names;
        return state;
    }
    const Matches matches = match_first_name(site, path->names.items[0].text);
    *followed = 0;
    for (StateDraft *next = matches.count == 1 ? matches.states[0] : NULL; next != NULL;) {
        state = next;
        ++*followed;
        next =
            *followed < names ? map_get(&state->children, path->names.items[*followed].text) : NULL;
    }
    return state;
}

StateDraft *lookup_state(const Site *site, const Path *path, size_t names)
{
    size_t followed = 0;
    StateDraft *state = follow_path(site, path, names, &followed);
    return followed == names ? state : NULL;
}

static void report_ambiguity(const Site *site, Name name, Matches matches)
{
    enum { MOST_NOTES = 4 };
    refuse(site, name.span, "'%s' is ambiguous: %zu states have that name", name.text,
           matches.count);
    for (size_t i = 0; i < matches.count && i < MOST_NOTES; i++) {
        const State *state = &matches.states[i]->state;
        report_note(site->builder->diagnostics, state->span, "it could be '%s'", state->short_name);
    }
}

StateDraft *find_state(const Site *site, const Path *path, size_t names)
{
    size_t followed = 0;
    StateDraft *state = follow_path(site, path, names, &followed);
    refer_to_state(site, path, followed, state);
    if (followed == names) {
        return state;
    }
    offer_states(site, path, names);
    const Name name = path->names.items[followed];
    const Matches matches = state == NULL ? match_first_name(site, name.text) : (Matches){0};
    if (matches.count > 1) {
        report_ambiguity(site, name, matches);
    } else if (state == NULL ? (site->is_target || !site->builder->names_may_be_missing)
                             : !state->incomplete) {
        report_unknown_state(site, state, name);
    }
    return NULL;
}
