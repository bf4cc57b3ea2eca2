/* Has each declaration defined after all that it depends on. The walk keeps its own stack, since a
 * chain of consts may be as long as the file. */
#include "model/builder.h"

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
    const Path *path = &node->path;
    const size_t names = path->names.count;
    if (node->kind == NODE_CALL) {
        push_if_waiting(site->builder, lookup_function(site, path->names.items[0].text));
        if (takes_state(site, path->names.items[0].text)) {
            return;
        }
    } else if (node->kind == NODE_PATH && lookup_enum_member(site, path) != NULL) {
        push_if_waiting(site->builder, lookup_path(site, NAMES_TYPE, path, names - 1));
    } else if (node->kind == NODE_PATH &&
               (names > 1 || lookup_local(site, path->names.items[0].text) == NULL)) {
        push_if_waiting(site->builder, lookup_path(site, NAMES_VALUE, path, names));
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        push_names_in(site, node->operands.items[i]);
    }
}

static void push_type(const Site *site, Name type)
{
    if (type.text != NULL) {
        push_if_waiting(site->builder, lookup_name(site->scope, NAMES_TYPE, type.text));
    }
}

static void push_slot(const Site *site, const SlotNode *slot)
{
    push_type(site, slot->type);
    push_names_in(site, slot->low);
    push_names_in(site, slot->high);
}

static void push_connection(Builder *builder, const Connection *connection)
{
    const Item *item = connection->value;
    Site outside = connection_site(builder, connection);
    for (size_t i = 0; i < item->names.count && i < PARAMETER_LIMIT; i++) {
        bind_name(&outside, item->names.items[i], NULL, NULL, NULL);
    }
    push_names_in(&outside, item->value);
}

static void push_item(Site *site, const Item *item)
{
    for (size_t i = 0; i < item->slots.count; i++) {
        push_slot(site, &item->slots.items[i]);
    }
    if (item->kind == ITEM_QUERY) {
        push_type(site, item->result);
    } else if (item->kind == ITEM_ACTION && item->returns != NULL) {
        push_slot(site, item->returns);
    }
    for (size_t i = 0; item->kind == ITEM_ENUM && i < item->values.count; i++) {
        push_names_in(site, item->values.items[i]);
    }
    for (size_t i = 0; item->kind == ITEM_DEF && i < item->slots.count && i < PARAMETER_LIMIT;
         i++) {
        bind_name(site, item->slots.items[i].name, NULL, NULL, NULL);
    }
    push_names_in(site, item->value);
}

static void push_dependencies(Builder *builder, Symbol *symbol)
{
    Site site = declaration_site(builder, symbol);
    if (symbol->binding != NULL) {
        const Site outside = argument_site(builder, symbol);
        push_slot(&site, symbol->binding);
        push_names_in(&outside, symbol->binding->is_event ? NULL : symbol->argument);
    } else if (symbol->space != NAMES_SUBMACHINE) {
        push_if_waiting(builder, symbol->first);
        push_names_in(&site, symbol->override);
        push_item(&site, symbol->item);
    }
    if (symbol->connection != NULL && symbol->connection->value != NULL) {
        push_connection(builder, symbol->connection);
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
