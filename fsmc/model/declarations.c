/* Enters declarations, in source order. What they mean is worked out later. */
#include "model/builder.h"

/* Keeps the longest tick's length in seconds within 64 bits. */
enum { CLOCK_HOURS_LIMIT = 1000000 };

/* All uses of a submachine share its types, as they share the actions that take them. */
static TypeDraft *make_type(const Site *site, const Item *item)
{
    Builder *builder = site->builder;
    const Item *submachine = site->scope->submachine;
    const char *place = arena_printf(builder->arena, "at %p", (const void *)item);
    TypeDraft *draft = map_get(&builder->types, place);
    if (draft != NULL) {
        return draft;
    }
    draft = NEW(builder->arena, TypeDraft);
    draft->full_name = submachine == NULL ? item->name.text
                                          : arena_printf(builder->arena, "%s.%s",
                                                         submachine->name.text, item->name.text);
    draft->type = (Type){
        .kind = TYPE_OPAQUE, .name = item->name.text, .doc = item->doc, .span = item->name.span};
    if (item->kind == ITEM_ENUM) {
        list_enumerators(site, draft, item);
    } else {
        draft->type.code = item->code;
    }
    /* Where two have one name, a submachine's goes by "submachine.name". */
    TypeDraft *namesake = map_get(&builder->types, item->name.text);
    if (namesake != NULL) {
        namesake->type.name = namesake->full_name;
        draft->type.name = draft->full_name;
    }
    map_put(&builder->types, builder->arena, item->name.text, draft);
    map_put(&builder->types, builder->arena, place, draft);
    PUSH(builder->arena, builder->machine->types, &draft->type);
    check_count(site, item->name.span, builder->machine->types.count, "types");
    return draft;
}

static void add_value(const Site *site, Symbol *symbol)
{
    Builder *builder = site->builder;
    const Item *item = symbol->item;
    check_count(site, item->name.span, ++builder->values, "values");
    if (item->kind == ITEM_INPUT) {
        symbol->connection = map_get(&site->scope->connected[NAMES_VALUE], item->name.text);
    }
    if (symbol->connection != NULL) {
        symbol->connection->target = symbol;
    } else if (item->kind == ITEM_VAR || item->kind == ITEM_INPUT) {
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
    const bool is_timer = symbol->item->kind == ITEM_TIMER;
    symbol->event = NEW(builder->arena, Event);
    *symbol->event = (Event){.index = builder->machine->events.count,
                             .delayed = is_timer,
                             .is_private = is_timer || symbol->item->is_private,
                             .is_timer = is_timer,
                             .doc = symbol->item->doc,
                             .span = symbol->name.span};
    builder->machine->uses_arguments |= symbol->item->slots.count > 0;
    PUSH(builder->arena, builder->machine->events, symbol->event);
    PUSH(&builder->scratch, builder->event_symbols, symbol);
    check_count(site, symbol->name.span, builder->machine->events.count, "events");
}

/* A timer is an event, and a value of the same name. */
static void add_timer(const Site *site, Symbol *event)
{
    add_event(site, event);
    Symbol *value = declare(site, NAMES_VALUE, event->name, event->item);
    if (value != NULL) {
        value->first = event;
    }
}

static void add_def(const Site *site, Symbol *symbol)
{
    symbol->first = symbol;
    symbol->function = NEW(site->builder->arena, Function);
    check_count(site, symbol->name.span, ++site->builder->values, "values");
}

static void add_function(const Site *site, Symbol *symbol)
{
    Builder *builder = site->builder;
    const char *name = symbol->name.text;
    symbol->function = NEW(builder->arena, Function);
    *symbol->function = (Function){.name = name,
                                   .index = builder->machine->functions.count,
                                   .code = symbol->item->code,
                                   .doc = symbol->item->doc,
                                   .span = symbol->name.span};
    Scope *home = function_home(site->scope, name);
    symbol->first = map_get(&home->functions, name);
    if (symbol->first != NULL) {
        refer(site, symbol->name.span, symbol->first->name.span);
        return;
    }
    symbol->first = symbol;
    map_put(&home->functions, builder->arena, name, symbol);
    symbol->connection = map_get(&home->connected[NAMES_FUNCTION], name);
    if (symbol->connection != NULL) {
        symbol->connection->target = symbol;
        return;
    }
    PUSH(builder->arena, builder->machine->functions, symbol->function);
    check_count(site, symbol->name.span, builder->machine->functions.count, "actions and queries");
}

static bool claim_setting(const Site *site, const Item *item, const Item **setting)
{
    const char *word = item->kind == ITEM_CLOCK ? "clock" : "queue";
    if (site->state->state.is_part) {
        return false; /* the outer machine's applies */
    }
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
    case ITEM_DEF:
        if (item->slots.count > 0) {
            add_named(site, item, NAMES_FUNCTION, add_def);
        } else {
            add_named(site, item, NAMES_VALUE, add_value);
        }
        break;
    case ITEM_TIMER:
        add_named(site, item, NAMES_EVENT, add_timer);
        break;
    case ITEM_CONST:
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
    case ITEM_ASSUME:
    case ITEM_CONNECT:
        break;
    }
}
