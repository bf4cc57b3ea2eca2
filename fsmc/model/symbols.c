/* Declares and looks up every name but a state's. An inner scope hides an outer one, and the scope
 * around a submachine is the one where it is used. That around a used machine is its own file's. */
#include "model/builder.h"

#include <string.h>

const char *describe_symbol(const Symbol *symbol)
{
    if (symbol->item == NULL) {
        return symbol->space == NAMES_EVENT ? "an event" : "a submachine's parameter";
    }
    switch (symbol->item->kind) {
    case ITEM_SUBMACHINE:
        return "a submachine";
    case ITEM_CONST:
        return "a const";
    case ITEM_DEF:
        return "a def";
    case ITEM_VAR:
        return "a var";
    case ITEM_INPUT:
        return "an input";
    case ITEM_EVENT:
        return "an event";
    case ITEM_TIMER:
        return "a timer";
    case ITEM_ACTION:
        return "an action";
    case ITEM_QUERY:
        return "a query";
    case ITEM_ENUM:
    case ITEM_TYPE:
        return "a type";
    case ITEM_IMPORT:
    case ITEM_CODE:
    case ITEM_HEADER_CODE:
    case ITEM_MACHINE:
    case ITEM_CLOCK:
    case ITEM_QUEUE:
    case ITEM_STATE:
    case ITEM_PARALLEL:
    case ITEM_FINAL:
    case ITEM_CHOICE:
    case ITEM_HISTORY:
    case ITEM_DEEP_HISTORY:
    case ITEM_INITIAL:
    case ITEM_ENTRY:
    case ITEM_DURING:
    case ITEM_EXIT:
    case ITEM_ON:
    case ITEM_AFTER:
    case ITEM_EVERY:
    case ITEM_DONE:
    case ITEM_ALWAYS:
    case ITEM_WHEN:
    case ITEM_DEFER:
    case ITEM_ASSERT_ALWAYS:
    case ITEM_ASSERT_EVENTUALLY:
    case ITEM_ASSERT_POSSIBLE:
    case ITEM_ASSUME:
    case ITEM_CONNECT:
        break;
    }
    UNREACHABLE();
}

void note_declaration(const Site *site, const Symbol *symbol)
{
    report_note(site->builder->diagnostics, symbol->name.span, "'%s' is declared here",
                symbol->name.text);
}

Symbol *declare(const Site *site, Namespace space, Name name, const Item *item)
{
    Builder *builder = site->builder;
    Scope *scope = site->scope;
    const Symbol *earlier = map_get(&scope->names[space], name.text);
    if (earlier != NULL) {
        refuse(site, name.span, "'%s' is already declared as %s", name.text,
               describe_symbol(earlier));
        report_note(builder->diagnostics, earlier->name.span, "the first declaration is here");
        return NULL;
    }
    if (!spend_weight(site, name.span, SYMBOL_WEIGHT)) {
        return NULL;
    }
    Symbol *symbol = NEW(builder->arena, Symbol);
    *symbol = (Symbol){
        .space = space, .name = name, .scope = scope, .item = item, .meaning = failed_expr()};
    map_put(&scope->names[space], builder->arena, name.text, symbol);
    PUSH(builder->arena, scope->symbols, symbol);
    PUSH(builder->arena, builder->symbols, symbol);
    return symbol;
}

Symbol *lookup_name(const Scope *scope, Namespace space, const char *name)
{
    for (; scope != NULL; scope = scope->outer) {
        Symbol *symbol = map_get(&scope->names[space], name);
        if (symbol != NULL) {
            return symbol;
        }
    }
    return NULL;
}

Symbol *lookup_path(const Site *site, Namespace space, const Path *path, size_t names)
{
    const char *name = path->names.items[names - 1].text;
    if (names == 1) {
        return lookup_name(site->scope, space, name);
    }
    const StateDraft *state = lookup_state(site, path, names - 1);
    if (state == NULL || state->use == NULL) {
        return NULL;
    }
    Symbol *symbol = map_get(&state->use->names[space], name);
    return symbol != NULL && symbol->binding == NULL ? symbol : NULL;
}

Symbol *find_symbol(const Site *site, Namespace space, const Path *path)
{
    const size_t names = path->names.count;
    Symbol *symbol = lookup_path(site, space, path, names);
    if (symbol != NULL) {
        use_symbol(site, path, names, symbol);
        return symbol;
    }
    const Name last = path->names.items[names - 1];
    if (names == 1) {
        report_unknown(site, space, last);
        return NULL;
    }
    offer_path_ends(site, space, path);
    const StateDraft *state = find_state(site, path, names - 1);
    if (state != NULL && !state->incomplete) {
        report_unknown_in_use(site, space, state, last);
    }
    return NULL;
}

Symbol *lookup_function(const Site *site, const char *name)
{
    const Symbol *visible = lookup_name(site->scope, NAMES_FUNCTION, name);
    if (visible != NULL) {
        return visible->first;
    }
    if (is_original_builtin(name) || site->scope->state == NULL) {
        return NULL;
    }
    return map_get(&function_home(site->scope, name)->functions, name);
}

const Name *lookup_enum_member(const Site *site, const Path *path)
{
    const size_t names = path->names.count;
    const Symbol *type = names > 1 ? lookup_path(site, NAMES_TYPE, path, names - 1) : NULL;
    return type != NULL ? map_get(&type->type->members, path->names.items[names - 1].text) : NULL;
}

Event *find_event(const Site *site, const Path *path)
{
    const Symbol *symbol = find_symbol(site, NAMES_EVENT, path);
    if (symbol == NULL || symbol->event == NULL) {
        return NULL;
    }
    note_mention(site, (Mention){.span = path->span, .event = symbol->event});
    return symbol->event;
}

const Type *find_type(const Site *site, Name name)
{
    Symbol *symbol = lookup_name(site->scope, NAMES_TYPE, name.text);
    if (symbol != NULL) {
        use_name(site, name, symbol);
        const Type *declared = &symbol->type->type;
        return !declared->has_values || check_defined(site, symbol, name.span)
                   ? declared
                   : calculation_type(TYPE_ERROR);
    }
    const Type *type = builtin_type(name.text);
    if (type == NULL) {
        report_unknown(site, NAMES_TYPE, name);
        return calculation_type(TYPE_ERROR);
    }
    return type;
}

static void list_members(Builder *builder, TypeDraft *draft)
{
    for (size_t i = 0; !draft->listed && i < draft->type.members.count; i++) {
        /* The first is what a var of the type starts at. */
        const Declaration member = {draft->type.members.items[i], "member", true,
                                    i == 0 || draft->members_used[i]};
        PUSH(builder->arena, builder->machine->declarations, member);
    }
    draft->listed = true;
}

void list_declarations(Builder *builder)
{
    for (size_t i = 0; i < builder->symbols.count; i++) {
        const Symbol *symbol = builder->symbols.items[i];
        const Item *item = symbol->item;
        if (symbol->space == NAMES_VALUE && symbol->first != NULL) {
            continue; /* a timer is listed as its event */
        }
        const bool is_importable = symbol->scope->state == NULL;
        const Declaration declaration = {
            .name = symbol->name,
            .noun = item != NULL ? strchr(describe_symbol(symbol), ' ') + 1 : "parameter",
            .host_may_use =
                is_importable || (item != NULL && item->kind != ITEM_DEF &&
                                  symbol->space != NAMES_EVENT && symbol->space != NAMES_FUNCTION),
            .used = (symbol->first != NULL ? symbol->first : symbol)->used,
        };
        PUSH(builder->arena, builder->machine->declarations, declaration);
        if (symbol->space == NAMES_TYPE && symbol->used) {
            list_members(builder, symbol->type);
        }
    }
}
