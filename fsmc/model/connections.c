/* `connect`. A connected input or query is lowered to its expression, as a def is. A call of a
 * connected action is lowered to a `let` for each argument, and then the block. None of them is
 * left in the machine for the host to see. */
#include "model/builder.h"

static bool is_function(const Item *item)
{
    return item->kind == ITEM_ACTION || item->kind == ITEM_QUERY;
}

/* An input and a function may have one name. The form of the `connect` then says which is meant. */
static Namespace space_of(const Map *inputs, const Item *connect)
{
    const bool suits_input = connect->value != NULL && !connect->has_parentheses;
    return suits_input && map_get(inputs, connect->name.text) != NULL ? NAMES_VALUE
                                                                      : NAMES_FUNCTION;
}

void list_connections(const Site *outside, Scope *use)
{
    Builder *builder = outside->builder;
    const ItemList *braces = &use->state->item->items;
    const ItemList *definition = &use->submachine->items;
    Map inputs = {0};
    for (size_t i = 0; braces->count > 0 && i < definition->count; i++) {
        if (definition->items[i]->kind == ITEM_INPUT) {
            map_put(&inputs, &builder->scratch, definition->items[i]->name.text,
                    definition->items[i]);
        }
    }
    for (size_t i = 0; i < braces->count; i++) {
        const Item *item = braces->items[i];
        if (item->kind != ITEM_CONNECT) {
            continue;
        }
        PUSH(builder->arena, use->state->state.connections, item->span);
        Map *connected = &use->connected[space_of(&inputs, item)];
        Connection *connection = map_get(connected, item->name.text);
        if (connection == NULL) {
            connection = NEW(builder->arena, Connection);
            connection->use = use;
            map_put(connected, builder->arena, item->name.text, connection);
        }
        const Item **place = item->value != NULL ? &connection->value : &connection->block;
        if (*place != NULL) {
            refuse(outside, item->head, "'%s' is already connected", item->name.text);
            report_note(builder->diagnostics, (*place)->head, "the first 'connect' is here");
        } else {
            *place = item;
        }
    }
}

/* NULL for one that repeats another. */
static Connection *connection_of(const Scope *use, const Item *item)
{
    for (Namespace space = 0; space < NAMESPACES; space++) {
        Connection *connection = map_get(&use->connected[space], item->name.text);
        if (connection != NULL && (connection->value == item || connection->block == item)) {
            return connection;
        }
    }
    return NULL;
}

static void explain_loose(const Site *site, const Scope *use, Name name)
{
    offer_connections(site, use, name);
    const char *state = use->state->state.name;
    const Symbol *value = map_get(&use->names[NAMES_VALUE], name.text);
    const Symbol *other = value != NULL ? value : map_get(&use->names[NAMES_EVENT], name.text);
    if (value != NULL && value->item != NULL && value->item->kind == ITEM_INPUT) {
        refuse(site, name.span, "'%s' is an input, which has no parameters and no block",
               name.text);
        advise(site, "write 'connect %s = ...;'", name.text);
        return;
    }
    refuse(site, name.span, "'%s' has no action, query or input '%s'", use->submachine->name.text,
           name.text);
    if (other != NULL) {
        report_note(site->builder->diagnostics, other->name.span, "'%s' is %s", name.text,
                    describe_symbol(other));
        if (other->space == NAMES_EVENT && other->binding == NULL) {
            advise(site, "an event goes into a use: write 'send %s.%s' where it happens", state,
                   name.text);
        }
        return;
    }
    Spelling spelling = {.typed = name.text, .work = &site->builder->budget->spelling};
    for (size_t i = 0; error_was_shown(site) && i < use->symbols.count; i++) {
        const Item *item = use->symbols.items[i]->item;
        if (item != NULL && (is_function(item) || item->kind == ITEM_INPUT)) {
            spelling_offer(&spelling, item->name.text);
        }
    }
    report_correction(site->builder->diagnostics, spelling.best);
}

void report_loose_connections(const Site *outside, const Scope *use)
{
    const ItemList *braces = &use->state->item->items;
    for (size_t i = 0; i < braces->count && !outside->builder->budget->exhausted; i++) {
        const Item *item = braces->items[i];
        const Connection *connection = item->kind == ITEM_CONNECT ? connection_of(use, item) : NULL;
        if (connection != NULL && connection->target != NULL) {
            refer(outside, item->name.span, connection->target->name.span);
        } else if (connection != NULL) {
            explain_loose(outside, use, item->name);
        }
    }
}

Scope *function_home(Scope *scope, const char *name)
{
    const Scope *machine = machine_scope(scope);
    while (scope != machine && map_get(&scope->connected[NAMES_FUNCTION], name) == NULL) {
        scope = scope->around;
    }
    return scope;
}

Site connection_site(Builder *builder, const Connection *connection)
{
    const Scope *use = connection->use;
    return (Site){.builder = builder,
                  .scope = use->around,
                  .state = use->state->parent,
                  .owner = &use->state->state,
                  .in_connection = true};
}

void connect_input(Builder *builder, Symbol *input, const Slot *slot)
{
    Site outside = connection_site(builder, input->connection);
    outside.no_random = "the value of an input";
    input->meaning =
        store(&outside, check_expression(&outside, input->connection->value->value), slot);
}

/* As after `on`, the parameters may be left unnamed. */
static void name_parameters(Site *site, const Symbol *function, const Item *connect)
{
    const NameList *names = &connect->names;
    const size_t count = function != NULL ? function->function->parameters.count : 0;
    const bool fits = function != NULL &&
                      (!connect->has_parentheses ||
                       check_arity(site, connect->head, connect->name.text, count, names->count));
    if (function != NULL && !fits) {
        note_declaration(site, function);
    }
    for (size_t i = 0; i < names->count && !site->builder->budget->exhausted; i++) {
        const Name name = names->items[i];
        Local *local = fits ? &function->parameters[i] : NULL;
        check_unbound(site, NULL, name, "parameters");
        bind_name(site, name, "a parameter",
                  fits ? make_local_read(site->builder->arena, local, name.span) : failed_expr(),
                  connect->value == NULL ? local : NULL);
    }
}

void connect_function(Builder *builder, Symbol *symbol)
{
    const Connection *connection = symbol->connection;
    const Function *function = symbol->function;
    const char *name = symbol->name.text;
    Site outside = connection_site(builder, connection);
    symbol->parameters = make_parameters(builder->arena, &function->parameters);
    if (function->result != NULL && connection->block != NULL) {
        refuse(&outside, connection->block->head, "'%s' is a query, which has no effects", name);
        advise(&outside, "give its answer: 'connect %s = ...;'", name);
    }
    if (connection->value == NULL) {
        return;
    }
    if (function->result == NULL && function->returns == NULL) {
        refuse(&outside, connection->value->head, "'%s' is an action with no result", name);
        advise(&outside, "give it a block: 'connect %s { ... }'", name);
        return;
    }
    Slot *slot = NEW(builder->arena, Slot);
    *slot = function->returns != NULL ? *function->returns : slot_of_type(function->result);
    slot->name = name;
    slot->span = symbol->name.span;
    outside.no_random = function->result != NULL ? "the answer of a query" : NULL;
    name_parameters(&outside, symbol, connection->value);
    symbol->meaning = store(&outside, check_expression(&outside, connection->value->value), slot);
}

static size_t nesting_of(const Block *block)
{
    size_t deepest = 0;
    for (size_t i = 0; i < block->count; i++) {
        const size_t then = nesting_of(&block->items[i]->then);
        const size_t otherwise = nesting_of(&block->items[i]->otherwise);
        deepest = then > deepest ? then : deepest;
        deepest = otherwise > deepest ? otherwise : deepest;
    }
    return deepest + (block->count > 0);
}

/* Members come in source order, so this runs before any call of the action is checked. */
void check_connection_block(Builder *builder, const Scope *use, const Item *item)
{
    Connection *connection = use != NULL ? connection_of(use, item) : NULL;
    if (connection == NULL || item->value != NULL) {
        return;
    }
    Site outside = connection_site(builder, connection);
    const Symbol *action = connection->target;
    name_parameters(&outside, action, item);
    const size_t weight_before = builder->budget->weight;
    check_block(&outside, &item->block, &connection->effect);
    connection->weight = builder->budget->weight - weight_before;
    for (size_t i = 0; action != NULL && i < action->function->parameters.count; i++) {
        list_local(builder, &action->parameters[i]);
    }
    if (!builder->budget->exhausted && nesting_of(&connection->effect) > NESTING_LIMIT) {
        refuse(&outside, item->head,
               "blocks are nested too deep: the limit is %d levels, counting those connected",
               NESTING_LIMIT);
        builder->budget->exhausted = true;
    }
}

static void add_block_call(const Site *site, const Symbol *action, const ExprList *arguments,
                           Span span, Block *block)
{
    const Connection *connection = action->connection;
    Block call = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const Local *parameter = &action->parameters[i];
        const Expr *argument = arguments->items[i];
        if (parameter->used) {
            add_statement(
                site, &call,
                (Statement){.kind = STATEMENT_LET, .local = parameter, .value = argument});
        } else if (argument->draws) {
            add_let(site, &call, parameter->name, argument, (Span){0});
        }
    }
    for (size_t i = 0; i < connection->effect.count; i++) {
        PUSH(site->builder->arena, call, connection->effect.items[i]);
    }
    add_scope(site, block, call, span);
}

void call_connection(const Site *site, const Symbol *action, const ExprList *arguments, Span span,
                     Block *block, const Expr **result)
{
    const Connection *connection = action->connection;
    if (result != NULL) {
        *result = failed_expr();
    }
    if (!spend_weight(site, span, connection->weight + arguments->count)) {
        return;
    }
    if (result == NULL) {
        add_block_call(site, action, arguments, span, block);
        return;
    }
    if (connection->value == NULL) {
        const Site outside = connection_site(site->builder, connection);
        refuse(&outside, connection->block->head,
               "the result of '%s' is used, and is not connected", action->name.text);
        report_note(site->builder->diagnostics, span, "it is used here");
        advise(site, "add 'connect %s = ...;' beside the block", action->name.text);
        return;
    }
    /* The block may change what the arguments read, and the result must not see that. */
    ExprList values = {0};
    for (size_t i = 0; i < arguments->count; i++) {
        const Expr *value =
            evaluate_once(site, block, action->parameters[i].name, arguments->items[i]);
        PUSH(site->builder->arena, values, value);
    }
    if (connection->block != NULL) {
        add_block_call(site, action, &values, (Span){0}, block);
    }
    *result = substitute(site, action, &values, span);
}
