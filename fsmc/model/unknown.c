/* Errors for names that mean nothing where they stand, with the likeliest remedy. Looking for one
 * visits every name, so it is done only for an error that is kept, and those are few. */
#include "model/builder.h"
#include "syntax/type_names.h"

#include <string.h>

static const char *const namespace_nouns[NAMESPACES] = {
    [NAMES_VALUE] = "value", [NAMES_EVENT] = "event",           [NAMES_FUNCTION] = "function",
    [NAMES_TYPE] = "type",   [NAMES_SUBMACHINE] = "submachine",
};

/* What other languages call the built-in things. */
static const struct {
    Namespace space;
    const char *foreign;
    const char *native;
} translations[] = {
    {NAMES_TYPE, "duration", "time"}, {NAMES_VALUE, "TRUE", "true"},
    {NAMES_VALUE, "True", "true"},    {NAMES_VALUE, "FALSE", "false"},
    {NAMES_VALUE, "False", "false"},  {NAMES_FUNCTION, "In", "active"},
    {NAMES_FUNCTION, "in", "active"}, {NAMES_FUNCTION, "rand", "random"},
    {NAMES_FUNCTION, "fabs", "abs"},  {NAMES_FUNCTION, "fabsf", "abs"},
    {NAMES_FUNCTION, "int", "round"}, {NAMES_FUNCTION, "floor", "round"},
};

static const char *translate(Namespace space, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        if (translations[i].space == space && strcmp(translations[i].foreign, name) == 0) {
            return translations[i].native;
        }
    }
    return space == NAMES_TYPE ? nearest_type_name(name) : NULL;
}

/* "Role.Scout" for Scout, or NULL. */
static const char *qualify_member(const Site *site, const char *name)
{
    for (const Scope *scope = site->scope; scope != NULL; scope = scope->outer) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            const Symbol *symbol = scope->symbols.items[i];
            if (symbol->space == NAMES_TYPE && map_get(&symbol->type->members, name) != NULL) {
                return arena_printf(site->builder->arena, "%s.%s", symbol->name.text, name);
            }
        }
    }
    return NULL;
}

/* "Left.count" for count, or NULL. */
static const char *qualify_by_use(const Site *site, Namespace space, const char *name)
{
    const Scopes *scopes = site->builder->scopes;
    const State *machine = site->state != NULL ? &machine_scope(site->scope)->state->state : NULL;
    for (size_t i = machine != NULL ? machine->index : 0;
         i < scopes->states.count && (machine == NULL || i <= machine->last); i++) {
        const StateDraft *state = scopes->states.items[i];
        const Symbol *symbol = state->use != NULL ? map_get(&state->use->names[space], name) : NULL;
        if (symbol != NULL && symbol->binding == NULL) {
            return arena_printf(site->builder->arena, "%s.%s", state->state.short_name, name);
        }
    }
    return NULL;
}

static Spelling new_spelling(const Site *site, const char *typed)
{
    return (Spelling){.typed = typed, .work = &site->builder->budget->spelling};
}

static void offer_scope(Spelling *spelling, const Scope *scope, Namespace space)
{
    for (size_t i = 0; i < scope->symbols.count; i++) {
        if (scope->symbols.items[i]->space == space) {
            spelling_offer(spelling, scope->symbols.items[i]->name.text);
        }
    }
}

static void offer_machines(Spelling *spelling, const Scope *files)
{
    for (size_t i = 0; i < files->imported.count; i++) {
        const ItemList *items = &files->imported.items[i]->tree->items;
        for (size_t j = 0; j < items->count; j++) {
            if (items->items[j]->kind == ITEM_MACHINE) {
                spelling_offer(spelling, items->items[j]->name.text);
            }
        }
    }
}

static const char *respell(const Site *site, Namespace space, const char *name)
{
    Spelling spelling = new_spelling(site, name);
    for (const LocalName *local = site->locals; space == NAMES_VALUE && local != NULL;
         local = local->outer) {
        spelling_offer(&spelling, local->name.text);
    }
    for (const Scope *scope = site->scope; scope != NULL; scope = scope->outer) {
        offer_scope(&spelling, scope, space);
        if (space == NAMES_SUBMACHINE) {
            offer_machines(&spelling, scope);
        }
    }
    for (size_t i = 0; space == NAMES_TYPE && builtin_type_name(i) != NULL; i++) {
        spelling_offer(&spelling, builtin_type_name(i));
    }
    for (size_t i = 0; space == NAMES_FUNCTION && builtin_function_name(i) != NULL; i++) {
        spelling_offer(&spelling, builtin_function_name(i));
    }
    if (space == NAMES_VALUE) {
        spelling_offer(&spelling, "true");
        spelling_offer(&spelling, "false");
    }
    return spelling.best;
}

/* Says what the name is, if it is declared as another kind of thing. */
static bool explain_other_meaning(const Site *site, Namespace wanted, const char *name)
{
    for (Namespace space = 0; space < NAMESPACES; space++) {
        const Symbol *symbol = space != wanted ? lookup_name(site->scope, space, name) : NULL;
        if (symbol == NULL) {
            continue;
        }
        report_note(site->builder->diagnostics, symbol->name.span, "'%s' is %s", name,
                    describe_symbol(symbol));
        if (wanted == NAMES_VALUE && space == NAMES_FUNCTION && symbol->item->kind != ITEM_ACTION) {
            advise(site, "to %s it, write '%s(%s)'",
                   symbol->item->kind == ITEM_QUERY ? "ask" : "use", name,
                   symbol->item->slots.count > 0 ? "..." : "");
        } else if (wanted == NAMES_FUNCTION && space == NAMES_EVENT) {
            advise(site, "an event is sent with 'raise %s' or 'send %s'", name, name);
        } else if (wanted == NAMES_EVENT && space == NAMES_VALUE) {
            advise(site, "to react to a condition, use 'when' rather than 'on'");
        }
        return true;
    }
    return false;
}

static bool binds_name(const Item *on, const char *name)
{
    for (size_t i = 0; i < on->patterns.count; i++) {
        const char *bound = on->patterns.items[i].name.text;
        if (bound != NULL && strcmp(bound, name) == 0) {
            return true;
        }
    }
    return false;
}

/* An event, other than the one in hand, that has an argument of this name: in its declaration, or
 * in some transition on it. */
static const Event *find_carrier(const Site *site, const char *name)
{
    const Builder *builder = site->builder;
    for (size_t i = 0; i < builder->members.count; i++) {
        const Member *member = &builder->members.items[i];
        const Item *item = member->item;
        const Site there = {
            .builder = site->builder, .scope = member->scope, .state = member->paths_from};
        if (item->kind == ITEM_ON && binds_name(item, name)) {
            const Path *path = &item->paths.items[0];
            const Symbol *symbol = lookup_path(&there, NAMES_EVENT, path, path->names.count);
            return symbol != NULL && symbol->event != NULL && symbol->event->name != NULL &&
                           symbol->event != site->event
                       ? symbol->event
                       : NULL;
        }
    }
    for (size_t i = 0; i < builder->machine->events.count; i++) {
        const Event *event = builder->machine->events.items[i];
        for (size_t j = 0; event != site->event && j < event->parameters.count; j++) {
            if (strcmp(event->parameters.items[j].name, name) == 0) {
                return event;
            }
        }
    }
    return NULL;
}

/* Says how to reach a value that is the event's parameter, or a state. */
static bool explain_value(const Site *site, const char *name)
{
    const SlotList *parameters = site->event != NULL ? &site->event->parameters : &(SlotList){0};
    for (size_t i = 0; !site->names_arguments && i < parameters->count; i++) {
        if (strcmp(parameters->items[i].name, name) == 0) {
            advise(site, "to use the event's arguments, name them: 'on %s(%s%s%s)'",
                   site->event->name, i > 0 ? "..., " : "", name,
                   i + 1 < parameters->count ? ", ..." : "");
            return true;
        }
    }
    const Event *carrier = site->builder->for_script ? NULL : find_carrier(site, name);
    if (carrier != NULL) {
        advise(site,
               "'%s' is an argument of '%s', and ends with the transition that takes that event; "
               "keep it in a var there, and read the var here",
               name, carrier->name);
        return true;
    }
    if (map_get(&site->builder->scopes->namesakes, name) != NULL) {
        advise(site, "'%s' is a state; to test it, write 'active(%s)'", name, name);
        return true;
    }
    return false;
}

/* Says so if the name is known only around the part that uses it. */
static bool explain_part(const Site *site, Namespace space, const char *name)
{
    const Scope *around = site->state != NULL ? machine_scope(site->scope)->around : NULL;
    if (around == NULL || lookup_name(around, space, name) == NULL) {
        return false;
    }
    advise(site, "a machine sees only its own file and what that imports, wherever it is used");
    return true;
}

/* After the last event of the machine or submachine, so that the others keep their ids. */
static void fix_by_declaring_event(const Site *site, const char *name)
{
    const Scope *scope = site->scope;
    const Item *holder = scope->submachine != NULL ? scope->submachine : scope->state->item;
    const Source *source = holder->span.source;
    const SlotNodeList *slots = &holder->slots;
    uint32_t at = slots->count > 0 ? slots->items[slots->count - 1].span.end : holder->head.end;
    at += (uint32_t)strcspn(source->text + at, "{");
    at += at < source->length;
    for (size_t i = 0; i < holder->items.count; i++) {
        const Item *item = holder->items.items[i];
        at = item->kind == ITEM_EVENT && item->span.end > at ? item->span.end : at;
    }
    const char *rest = source->text + at + strspn(source->text + at, " \t");
    const bool ends_line = *rest == '\n' || strncmp(rest, "//", 2) == 0;
    at += ends_line ? (uint32_t)strcspn(source->text + at, "\n") : 0;
    Arena *arena = site->builder->arena;
    const Fix fix = {{source, at, at},
                     arena_printf(arena, "%sevent %s;", ends_line ? "\n    " : " ", name),
                     arena_printf(arena, "Declare the event '%s'", name)};
    report_titled_fix(site->builder->diagnostics, fix);
}

static void advise_declaring(const Site *site, Namespace space, const char *name)
{
    if (site->builder->for_script) {
        return;
    }
    if (space == NAMES_EVENT) {
        advise(site, "declare it with 'event %s;'", name);
        if (site->builder->model != NULL) {
            fix_by_declaring_event(site, name);
        }
    } else if (space == NAMES_FUNCTION && strcmp(name, "assert") == 0) {
        advise(site, "write 'assert always' before the condition");
    } else if (space == NAMES_FUNCTION) {
        advise(site, "declare C functions with 'action' or 'query'");
    } else if (space == NAMES_SUBMACHINE) {
        advise(site, "declare it, or import the file that holds it; that may also be a machine");
    } else if (space == NAMES_TYPE) {
        advise(site, "declare a C type with 'type %s %%{ ... %%}'", name);
    }
}

void report_unknown(const Site *site, Namespace space, Name name)
{
    offer_names(site, space, name);
    if (site->builder->names_may_be_missing) {
        return;
    }
    refuse(site, name.span, "unknown %s '%s'", namespace_nouns[space], name.text);
    if (!error_was_shown(site)) {
        return;
    }
    const char *meant = translate(space, name.text);
    if (meant == NULL && space == NAMES_VALUE) {
        meant = qualify_member(site, name.text);
    }
    if (meant == NULL && (space == NAMES_VALUE || space == NAMES_EVENT)) {
        meant = qualify_by_use(site, space, name.text);
        if (meant != NULL && site->is_assigned) {
            advise(site, "only its own use assigns to '%s'; send that use an event", meant);
            return;
        }
    }
    if (meant == NULL && explain_part(site, space, name.text)) {
        return;
    }
    if (meant == NULL && ((space == NAMES_VALUE && explain_value(site, name.text)) ||
                          explain_other_meaning(site, space, name.text))) {
        return;
    }
    meant = meant != NULL ? meant : respell(site, space, name.text);
    if (meant != NULL) {
        report_correction(site->builder->diagnostics, meant);
    } else {
        advise_declaring(site, space, name.text);
    }
}

void report_unknown_host_function(const Site *site, Name name)
{
    const Machine *machine = site->builder->machine;
    const char *bare = strrchr(name.text, '.') != NULL ? strrchr(name.text, '.') + 1 : name.text;
    for (size_t i = 0; i < machine->functions.count; i++) {
        const char *known = machine->functions.items[i]->name;
        if (strrchr(known, '.') != NULL && strcmp(strrchr(known, '.') + 1, bare) == 0) {
            refuse(site, name.span, "unknown function '%s'", name.text);
            report_correction(site->builder->diagnostics, known);
            return;
        }
    }
    for (size_t i = 0; i < machine->states.count; i++) {
        const Scope *use = site->builder->scopes->states.items[i]->use;
        const Connection *connection =
            use != NULL ? map_get(&use->connected[NAMES_FUNCTION], bare) : NULL;
        if (connection != NULL) {
            refuse(site, name.span, "'%s' is connected, so the host does not see it", bare);
            report_note(site->builder->diagnostics,
                        (connection->block != NULL ? connection->block : connection->value)->head,
                        "it is connected here");
            return;
        }
    }
    const Symbol *def = lookup_name(site->scope, NAMES_FUNCTION, name.text);
    if (def != NULL) {
        refuse(site, name.span, "'%s' is a def, not an action or a query", name.text);
    } else {
        report_unknown(site, NAMES_FUNCTION, name);
    }
}

void report_unknown_in_use(const Site *site, Namespace space, const StateDraft *use, Name name)
{
    if (site->builder->has_holes) {
        return;
    }
    const char *state = use->state.short_name;
    refuse(site, name.span, "'%s' has no %s '%s'", state, namespace_nouns[space], name.text);
    if (!error_was_shown(site)) {
        return;
    }
    if (space == NAMES_VALUE && map_get(&use->children, name.text) != NULL) {
        advise(site, "'%s' is a state; to test it, write 'active(%s.%s)'", name.text, state,
               name.text);
    } else if (use->use == NULL) {
        advise(site, "only the use of a submachine has values and events of its own");
    } else if (map_get(&use->use->names[space], name.text) != NULL) {
        advise(site, "a submachine's parameter is visible only inside it");
    } else {
        Spelling spelling = new_spelling(site, name.text);
        offer_scope(&spelling, use->use, space);
        report_correction(site->builder->diagnostics, spelling.best);
    }
}

void report_unknown_qualifier(const Site *site, Name name)
{
    if (site->builder->names_may_be_missing) {
        return;
    }
    refuse(site, name.span, "'%s' is neither an enum nor the use of a submachine", name.text);
    if (!error_was_shown(site) || explain_other_meaning(site, NAMES_TYPE, name.text)) {
        return;
    }
    Spelling spelling = new_spelling(site, name.text);
    for (const Scope *scope = site->scope; scope != NULL; scope = scope->outer) {
        offer_scope(&spelling, scope, NAMES_TYPE);
    }
    const StateList *states = &site->builder->machine->states;
    for (size_t i = 0; i < states->count; i++) {
        if (states->items[i]->submachine != NULL) {
            spelling_offer(&spelling, states->items[i]->name);
        }
    }
    report_correction(site->builder->diagnostics, spelling.best);
}

void report_unknown_member(const Site *site, const Type *type, Name name)
{
    if (site->builder->has_holes) {
        return;
    }
    refuse(site, name.span, "'%s' has no member '%s'", type->name, name.text);
    Spelling spelling = new_spelling(site, name.text);
    for (size_t i = 0; error_was_shown(site) && i < type->members.count; i++) {
        spelling_offer(&spelling, type->members.items[i].text);
    }
    report_correction(site->builder->diagnostics, spelling.best);
}

static void offer_children(Spelling *spelling, const State *parent)
{
    for (size_t i = 0; i < parent->children.count; i++) {
        spelling_offer(spelling, parent->children.items[i]->name);
    }
}

static void report_unknown_child(const Site *site, const StateDraft *parent, Name name)
{
    refuse(site, name.span, "'%s' has no state '%s'", parent->state.short_name, name.text);
    if (!error_was_shown(site)) {
        return;
    }
    Spelling spelling = new_spelling(site, name.text);
    offer_children(&spelling, &parent->state);
    const Namesakes *elsewhere = map_get(&site->builder->scopes->namesakes, name.text);
    if (spelling.best == NULL && elsewhere != NULL) {
        const State *state = &elsewhere->states.items[0]->state;
        report_note(site->builder->diagnostics, state->span, "there is one in '%s'",
                    state->parent->short_name);
    }
    report_correction(site->builder->diagnostics, spelling.best);
}

void report_unknown_state(const Site *site, const StateDraft *parent, Name name)
{
    if (site->builder->has_holes) {
        return;
    }
    if (parent != NULL) {
        report_unknown_child(site, parent, name);
        return;
    }
    refuse(site, name.span, "unknown state '%s'", name.text);
    if (!error_was_shown(site)) {
        return;
    }
    /* Of two names that are equally close, the first offered wins, so the nearest go first. */
    Spelling spelling = new_spelling(site, name.text);
    for (const StateDraft *outer = site->state; outer != NULL; outer = outer->parent) {
        offer_children(&spelling, &outer->state);
    }
    const StateList *states = &site->builder->machine->states;
    for (size_t i = 1; i < states->count; i++) {
        spelling_offer(&spelling, states->items[i]->name);
    }
    if (spelling.best != NULL) {
        report_correction(site->builder->diagnostics, spelling.best);
    } else {
        explain_other_meaning(site, NAMESPACES, name.text);
    }
}
