/* Enters declarations in source order, and later has each defined after all that it depends on.
 * That walk keeps its own stack, since a chain of consts may be as long as the file. */
#include "model/builder.h"

#include <string.h>

/* Keeps the longest tick's length in seconds within 64 bits. */
enum { CLOCK_HOURS_LIMIT = 1000000 };

static void add_members(const Site *site, TypeDraft *draft)
{
    const NameList *members = &draft->type.members;
    if (!check_count(site, draft->type.span, members->count, "members in one enum")) {
        return;
    }
    for (size_t i = 0; i < members->count; i++) {
        Name *member = &members->items[i];
        const Name *earlier = map_get(&draft->members, member->text);
        if (earlier != NULL) {
            refuse(site, member->span, "'%s' already has a member '%s'", draft->type.name,
                   member->text);
            report_note(site->builder->diagnostics, earlier->span, "the first one is here");
        } else {
            map_put(&draft->members, site->builder->arena, member->text, member);
        }
    }
}

/* All uses of a submachine share its types, as they share the actions that take them. */
static TypeDraft *make_type(const Site *site, const Item *item)
{
    Builder *builder = site->builder;
    const Item *submachine = site->scope->submachine;
    const char *key = item->name.text;
    if (submachine != NULL) {
        key = arena_printf(builder->arena, "%s.%s", submachine->name.text, key);
        TypeDraft *shared = map_get(&builder->types, key);
        if (shared != NULL) {
            return shared;
        }
    }
    TypeDraft *draft = NEW(builder->arena, TypeDraft);
    draft->full_name = key;
    draft->type = (Type){.kind = TYPE_OPAQUE,
                         .name = item->name.text,
                         .code = item->code,
                         .doc = item->doc,
                         .span = item->name.span};
    if (item->kind == ITEM_ENUM) {
        draft->type.kind = TYPE_ENUM;
        draft->type.members = item->names;
        draft->type.bits = item->names.count <= UINT8_MAX + 1 ? 8 : 16;
        draft->members_used = NEW_ARRAY(builder->arena, bool, item->names.count);
        add_members(site, draft);
    }
    /* Where two have one name, a submachine's goes by "submachine.name". */
    TypeDraft *namesake = map_get(&builder->types, item->name.text);
    if (namesake != NULL) {
        namesake->type.name = namesake->full_name;
        draft->type.name = draft->full_name;
    }
    map_put(&builder->types, builder->arena, item->name.text, draft);
    map_put(&builder->types, builder->arena, key, draft);
    PUSH(builder->arena, builder->machine->types, &draft->type);
    check_count(site, item->name.span, builder->machine->types.count, "types");
    return draft;
}

static void add_value(const Site *site, Symbol *symbol)
{
    Builder *builder = site->builder;
    const Item *item = symbol->item;
    check_count(site, item->name.span, ++builder->values, "values");
    if (item->kind == ITEM_VAR || item->kind == ITEM_INPUT) {
        symbol->field = NEW(builder->arena, Field);
        *symbol->field = (Field){.index = builder->machine->fields.count,
                                 .is_input = item->kind == ITEM_INPUT,
                                 .doc = item->doc};
        PUSH(builder->arena, builder->machine->fields, symbol->field);
    }
}

static void add_event(const Site *site, Symbol *symbol)
{
    Builder *builder = site->builder;
    symbol->event = NEW(builder->arena, Event);
    *symbol->event = (Event){.index = builder->machine->events.count,
                             .doc = symbol->item->doc,
                             .span = symbol->name.span};
    builder->machine->uses_arguments |= symbol->item->slots.count > 0;
    PUSH(builder->arena, builder->machine->events, symbol->event);
    check_count(site, symbol->name.span, builder->machine->events.count, "events");
}

static void add_function(const Site *site, Symbol *symbol)
{
    Builder *builder = site->builder;
    symbol->function = NEW(builder->arena, Function);
    *symbol->function = (Function){.name = symbol->name.text,
                                   .index = builder->machine->functions.count,
                                   .code = symbol->item->code,
                                   .doc = symbol->item->doc,
                                   .span = symbol->name.span};
    symbol->first = map_get(&builder->scopes->functions, symbol->name.text);
    if (symbol->first != NULL) {
        refer(site, symbol->name.span, symbol->first->name.span);
    } else {
        symbol->first = symbol;
        map_put(&builder->scopes->functions, builder->arena, symbol->name.text, symbol);
        PUSH(builder->arena, builder->machine->functions, symbol->function);
        check_count(site, symbol->name.span, builder->machine->functions.count,
                    "actions and queries");
    }
}

static bool claim_setting(const Site *site, const Item *item, const Item **setting)
{
    const char *word = item->kind == ITEM_CLOCK ? "clock" : "queue";
    if (site->scope->submachine != NULL) {
        refuse(site, item->head, "a submachine has no '%s' of its own", word);
        advise(site, "it uses the machine's; declare it there");
        return false;
    }
    if (*setting != NULL) {
        refuse(site, item->head, "the machine already has a '%s'", word);
        report_note(site->builder->diagnostics, (*setting)->head, "the first one is here");
        return false;
    }
    *setting = item;
    return true;
}

static void set_clock(const Site *site, const ExprNode *length)
{
    const int64_t hour_us = INT64_C(3600000000);
    if (length->integer < 1 || length->integer > CLOCK_HOURS_LIMIT * hour_us) {
        refuse(site, length->span, "the clock's unit must lie between 1us and %dh",
               CLOCK_HOURS_LIMIT);
        site->builder->clock_is_unknown = true;
    } else {
        site->builder->machine->clock_us = length->integer;
    }
}

static void set_queue(const Site *site, const ExprNode *size)
{
    if (size->integer > QUEUE_LIMIT) {
        refuse(site, size->span, "a queue holds at most %d events", QUEUE_LIMIT);
    } else {
        site->builder->machine->queue_size = (unsigned)size->integer;
    }
}

static void add_type(const Site *site, Symbol *symbol)
{
    symbol->type = make_type(site, symbol->item);
}

static void add_named(const Site *site, const Item *item, Namespace space,
                      void (*add)(const Site *, Symbol *))
{
    Symbol *symbol = declare(site, space, item->name, item);
    if (symbol != NULL) {
        add(site, symbol);
    }
}

void add_declaration(const Site *site, const Item *item)
{
    switch (item->kind) {
    case ITEM_SUBMACHINE:
        declare(site, NAMES_SUBMACHINE, item->name, item);
        break;
    case ITEM_ENUM:
    case ITEM_TYPE:
        add_named(site, item, NAMES_TYPE, add_type);
        break;
    case ITEM_CONST:
    case ITEM_DEF:
    case ITEM_VAR:
    case ITEM_INPUT:
        add_named(site, item, NAMES_VALUE, add_value);
        break;
    case ITEM_EVENT:
        add_named(site, item, NAMES_EVENT, add_event);
        break;
    case ITEM_ACTION:
    case ITEM_QUERY:
        add_named(site, item, NAMES_FUNCTION, add_function);
        break;
    case ITEM_CLOCK:
        if (claim_setting(site, item, &site->builder->clock)) {
            set_clock(site, item->value);
        }
        break;
    case ITEM_QUEUE:
        if (claim_setting(site, item, &site->builder->queue)) {
            set_queue(site, item->value);
        }
        break;
    case ITEM_IMPORT:
    case ITEM_CODE:
    case ITEM_HEADER_CODE:
    case ITEM_MACHINE:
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
        break;
    }
}

typedef struct Waiting {
    Symbol *symbol;
    struct Waiting *below;
} Waiting;

static void push_if_waiting(Builder *builder, Symbol *symbol)
{
    if (symbol != NULL && symbol->progress == PROGRESS_NONE) {
        Waiting *entry = NEW(&builder->scratch, Waiting);
        *entry = (Waiting){symbol, builder->waiting};
        builder->waiting = entry;
    }
}

static void push_names_in(const Site *site, const ExprNode *node)
{
    if (node == NULL) {
        return;
    }
    if (node->kind == NODE_PATH && lookup_enum_member(site, &node->path) == NULL) {
        push_if_waiting(site->builder,
                        lookup_path(site, NAMES_VALUE, &node->path, node->path.names.count));
    } else if (node->kind == NODE_CALL) {
        Symbol *function = lookup_function(site, node->path.names.items[0].text);
        push_if_waiting(site->builder, function);
        if (function == NULL && strcmp(node->path.names.items[0].text, "active") == 0) {
            return;
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        push_names_in(site, node->operands.items[i]);
    }
}

static void push_dependencies(Builder *builder, Symbol *symbol)
{
    const Site site = declaration_site(builder, symbol);
    if (symbol->binding != NULL) {
        const Site outside = argument_site(builder, symbol);
        push_names_in(&site, symbol->binding->low);
        push_names_in(&site, symbol->binding->high);
        push_names_in(&outside, symbol->binding->is_event ? NULL : symbol->argument);
    } else if (symbol->space != NAMES_SUBMACHINE) {
        push_if_waiting(builder, symbol->first);
        push_names_in(&site, symbol->item->value);
        for (size_t i = 0; i < symbol->item->slots.count; i++) {
            push_names_in(&site, symbol->item->slots.items[i].low);
            push_names_in(&site, symbol->item->slots.items[i].high);
        }
    }
}

static void resolve(Builder *builder, Symbol *goal)
{
    push_if_waiting(builder, goal);
    while (builder->waiting != NULL && !builder->budget->exhausted) {
        Waiting *top = builder->waiting;
        Symbol *symbol = top->symbol;
        if (symbol->progress == PROGRESS_NONE) {
            symbol->progress = PROGRESS_BEGUN;
            push_dependencies(builder, symbol);
            continue;
        }
        builder->waiting = top->below;
        if (symbol->progress == PROGRESS_BEGUN) {
            define(builder, symbol);
            symbol->progress = PROGRESS_DONE;
        }
    }
}

/* A file's const that the machine hides has no name left in C. */
static void list_constant(Builder *builder, const Symbol *symbol)
{
    const Scope *machine = builder->scopes->machine;
    if (symbol->scope->state == NULL && machine != NULL &&
        lookup_name(machine, NAMES_VALUE, symbol->name.text) != symbol) {
        return;
    }
    Constant *constant = NEW(builder->arena, Constant);
    *constant =
        (Constant){.name = full_name(builder, symbol),
                   .owner = symbol->scope->state != NULL ? &symbol->scope->state->state : NULL,
                   .type = symbol->meaning->type,
                   .value = symbol->meaning->value,
                   .doc = symbol->item->doc,
                   .span = symbol->name.span};
    PUSH(builder->arena, builder->machine->constants, constant);
}

void resolve_declarations(Builder *builder)
{
    for (size_t i = 0; i < builder->symbols.count && !builder->budget->exhausted; i++) {
        Symbol *symbol = builder->symbols.items[i];
        resolve(builder, symbol);
        if (symbol->item != NULL && symbol->item->kind == ITEM_CONST) {
            list_constant(builder, symbol);
        }
    }
}
