/* The names that would fit at an editor's caret. A pass that comes to the caret's name calls here
 * with its site, and each offer is put to the same lookup that would then find it. */
#include "model/builder.h"

static bool is_wanted(const Site *site, Name name)
{
    return name.text == caret_name && site->builder->model != NULL;
}

static void offer(const Site *site, const char *qualifier, Name name, EntityKind kind)
{
    Builder *builder = site->builder;
    /* A submachine may have thousands of uses, and the caret is met in each. */
    if (name.text == caret_name || !spend_weight(site, name.span, 1)) {
        return;
    }
    const char *text =
        qualifier != NULL ? arena_printf(builder->arena, "%s.%s", qualifier, name.text) : name.text;
    PUSH(builder->arena, builder->model->offers, ((NameOffer){text, kind, name.span}));
}

static void offer_builtin(const Site *site, const char *name, EntityKind kind)
{
    offer(site, NULL, (Name){.text = name}, kind);
}

/* The shortest path that leads to the state from the site, or NULL. */
static const char *path_to(const Site *site, const StateDraft *state)
{
    Name names[STATE_DEPTH_LIMIT + 1];
    size_t first = COUNT_OF(names);
    for (const StateDraft *outer = state; outer->parent != NULL; outer = outer->parent) {
        names[--first] = outer->item->name;
        const Path path = {.names = {names + first, COUNT_OF(names) - first}};
        if (lookup_state(site, &path, path.names.count) == state) {
            return path_text(site->builder->arena, &path, path.names.count);
        }
    }
    return NULL;
}

static void offer_members(const Site *site, const char *qualifier, const Type *type)
{
    for (size_t i = 0; i < type->members.count; i++) {
        offer(site, qualifier, type->members.items[i], ENTITY_MEMBER);
    }
}

/* A statement starts with what can be assigned or called, and a value may be any expression. */
static bool suits(const Site *site, Namespace space, const Symbol *symbol)
{
    const EntityKind kind = entity_kind_of_symbol(symbol);
    if (site->starts_statement) {
        return kind == ENTITY_VAR || kind == ENTITY_TIMER || kind == ENTITY_ACTION;
    }
    if (kind == ENTITY_ACTION) {
        return space == NAMES_VALUE && site->in_block && symbol->item->returns != NULL;
    }
    return symbol->space == space ||
           (space == NAMES_VALUE && (symbol->space == NAMES_FUNCTION || kind == ENTITY_ENUM));
}

static void offer_symbol(const Site *site, Namespace space, const char *qualifier,
                         const Symbol *symbol)
{
    if (!suits(site, space, symbol)) {
        return;
    }
    offer(site, qualifier, symbol->name, entity_kind_of_symbol(symbol));
    if (space == NAMES_VALUE && symbol->space == NAMES_TYPE && qualifier == NULL) {
        offer_members(site, symbol->name.text, &symbol->type->type);
    }
}

/* What the outside may name of a use. */
static void offer_exports(const Site *site, Namespace space, const char *qualifier,
                          const Scope *use)
{
    for (size_t i = 0; use != NULL && i < use->symbols.count; i++) {
        const Symbol *symbol = use->symbols.items[i];
        if (symbol->binding == NULL && symbol->space != NAMES_FUNCTION) {
            offer_symbol(site, space, qualifier, symbol);
        }
    }
}

static void offer_from_uses(const Site *site, Namespace space)
{
    const Scopes *scopes = site->builder->scopes;
    const StateDraft *home = site->scope != NULL ? site->scope->state : NULL;
    for (size_t i = 0; home != NULL && i < scopes->states.count; i++) {
        const StateDraft *state = scopes->states.items[i];
        const bool is_around = state_contains(&state->state, &home->state);
        const char *path = state->use != NULL && !is_around ? path_to(site, state) : NULL;
        if (path != NULL) {
            offer_exports(site, space, path, state->use);
        }
    }
}

static void offer_truths(const Site *site)
{
    offer_builtin(site, "true", ENTITY_CONST);
    offer_builtin(site, "false", ENTITY_CONST);
}

static void offer_builtins(const Site *site, Namespace space)
{
    if (space == NAMES_VALUE) {
        offer_truths(site);
    }
    for (size_t i = 0; space == NAMES_TYPE && builtin_type_name(i) != NULL; i++) {
        offer_builtin(site, builtin_type_name(i), ENTITY_TYPE);
    }
    for (size_t i = 0; space == NAMES_VALUE && builtin_function_name(i) != NULL; i++) {
        if (site->no_random == NULL || strcmp(builtin_function_name(i), "random") != 0) {
            offer_builtin(site, builtin_function_name(i), ENTITY_DEF);
        }
    }
    if (space == NAMES_VALUE && site->has_dt && site->in_block) {
        offer_builtin(site, "dt", ENTITY_INPUT);
    }
}

static void offer_machines(const Site *site, const Scope *files)
{
    for (size_t i = 0; i < files->imported.count; i++) {
        const ItemList *items = &files->imported.items[i]->tree->items;
        for (size_t j = 0; j < items->count; j++) {
            if (items->items[j]->kind == ITEM_MACHINE) {
                offer(site, NULL, items->items[j]->name, ENTITY_MACHINE);
            }
        }
    }
}

void offer_names(const Site *site, Namespace space, Name name)
{
    if (!is_wanted(site, name)) {
        return;
    }
    space = space == NAMES_FUNCTION ? NAMES_VALUE : space;
    for (const LocalName *local = site->locals;
         space == NAMES_VALUE && !site->starts_statement && local != NULL; local = local->outer) {
        offer(site, NULL, local->name, ENTITY_LOCAL);
    }
    for (const Scope *scope = site->scope; scope != NULL; scope = scope->outer) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            const Symbol *symbol = scope->symbols.items[i];
            if (lookup_name(site->scope, symbol->space, symbol->name.text) == symbol) {
                offer_symbol(site, space, NULL, symbol);
            }
        }
        if (space == NAMES_SUBMACHINE) {
            offer_machines(site, scope);
        }
    }
    if (!site->starts_statement) {
        if (space == NAMES_VALUE || space == NAMES_EVENT) {
            offer_from_uses(site, space);
        }
        offer_builtins(site, space);
    }
}

void offer_path_ends(const Site *site, Namespace space, const Path *path)
{
    const size_t last = path->names.count - 1;
    if (!is_wanted(site, path->names.items[last])) {
        return;
    }
    if (last == 0) {
        offer_names(site, space, path->names.items[0]);
        return;
    }
    const Symbol *type = space == NAMES_VALUE ? lookup_path(site, NAMES_TYPE, path, last) : NULL;
    if (type != NULL) {
        offer_members(site, NULL, &type->type->type);
    }
    const StateDraft *state = lookup_state(site, path, last);
    if (state == NULL) {
        return;
    }
    offer_exports(site, space, NULL, state->use);
    for (size_t i = 0; i < state->state.children.count; i++) {
        const size_t child = state->state.children.items[i]->index;
        const StateDraft *inner = site->builder->scopes->states.items[child];
        offer_exports(site, space, inner->state.name, inner->use);
    }
}

void offer_states(const Site *site, const Path *path, size_t names)
{
    if (!is_wanted(site, path->names.items[names - 1])) {
        return;
    }
    const Scopes *scopes = site->builder->scopes;
    const StateDraft *parent = names > 1 ? lookup_state(site, path, names - 1) : NULL;
    /* Targets stay inside a submachine. */
    const State *bounds = !site->is_target          ? NULL
                          : site->starts_in != NULL ? site->starts_in
                                                    : &site->scope->state->state;
    for (size_t i = 1; i < scopes->states.count && !site->builder->budget->exhausted; i++) {
        const StateDraft *state = scopes->states.items[i];
        const bool fits = bounds != NULL
                              ? bounds != &state->state && state_contains(bounds, &state->state)
                              : !state_is_history(&state->state);
        const char *text = !fits                     ? NULL
                           : names == 1              ? path_to(site, state)
                           : state->parent == parent ? state->state.name
                                                     : NULL;
        if (text != NULL) {
            offer(site, NULL, (Name){text, state->state.span}, ENTITY_STATE);
        }
    }
}

void offer_connections(const Site *site, const Scope *use, Name name)
{
    for (size_t i = 0; is_wanted(site, name) && i < use->symbols.count; i++) {
        const Symbol *symbol = use->symbols.items[i];
        const EntityKind kind = entity_kind_of_symbol(symbol);
        const bool has_result = kind == ENTITY_ACTION && symbol->item->returns != NULL;
        if ((kind == ENTITY_ACTION || kind == ENTITY_QUERY || kind == ENTITY_INPUT) &&
            (symbol->connection == NULL || has_result)) {
            offer(site, NULL, symbol->name, kind);
        }
    }
}

/* Members of the type, or for an integer those of any enum that gives values. */
static void offer_matches(const Site *site, const Type *wanted)
{
    for (const Scope *scope = site->scope; scope != NULL; scope = scope->outer) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            const Symbol *symbol = scope->symbols.items[i];
            const Type *type = symbol->space == NAMES_TYPE ? &symbol->type->type : NULL;
            if (type != NULL &&
                (type == wanted || (type->has_values && wanted->kind == TYPE_INTEGER))) {
                offer_members(site, symbol->name.text, type);
            }
        }
    }
    if (wanted->kind == TYPE_BOOL) {
        offer_truths(site);
    }
}

void offer_patterns(const Site *site, size_t index, Name name)
{
    if (is_wanted(site, name) && site->event != NULL && index < site->event->parameters.count) {
        const Slot *slot = &site->event->parameters.items[index];
        offer(site, NULL, (Name){slot->name, slot->span}, ENTITY_PARAMETER);
        offer_matches(site, slot->type);
    }
}
