/* Lists all that has a name, with what the passes have worked out about it. A declaration that
 * repeats a name is left out, since nothing can refer to it. */
#include "model/builder.h"

#include <string.h>

EntityKind entity_kind_of(ItemKind kind)
{
    static const struct {
        ItemKind item;
        EntityKind entity;
    } kinds[] = {
        {ITEM_MACHINE, ENTITY_MACHINE}, {ITEM_SUBMACHINE, ENTITY_SUBMACHINE},
        {ITEM_CONST, ENTITY_CONST},     {ITEM_ENUM, ENTITY_ENUM},
        {ITEM_TYPE, ENTITY_TYPE},       {ITEM_DEF, ENTITY_DEF},
        {ITEM_VAR, ENTITY_VAR},         {ITEM_INPUT, ENTITY_INPUT},
        {ITEM_EVENT, ENTITY_EVENT},     {ITEM_TIMER, ENTITY_TIMER},
        {ITEM_ACTION, ENTITY_ACTION},   {ITEM_QUERY, ENTITY_QUERY},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].item == kind) {
            return kinds[i].entity;
        }
    }
    return item_is_state(kind) ? ENTITY_STATE : ENTITY_KINDS;
}

EntityKind entity_kind_of_symbol(const Symbol *symbol)
{
    if (symbol->item != NULL) {
        return entity_kind_of(symbol->item->kind);
    }
    return symbol->space == NAMES_EVENT ? ENTITY_EVENT : ENTITY_PARAMETER;
}

bool name_is_builtin(const char *name)
{
    return is_builtin_function(name) || builtin_type(name) != NULL || strcmp(name, "dt") == 0;
}

static void add_entity(Builder *builder, const Scope *scope, Entity entity)
{
    entity.machine = builder->machine;
    /* A use with no place only serves to check a submachine that nothing else uses. */
    if (entity.state == NULL && scope != NULL && scope->submachine != NULL &&
        scope->state->item->submachine.span.source != NULL) {
        entity.state = &scope->state->state;
    }
    if (entity.meaning != NULL && has_failed(entity.meaning)) {
        entity.meaning = NULL;
    }
    if (entity.slot != NULL) {
        entity.type = entity.slot->type;
    } else if (entity.meaning != NULL && entity.type == NULL) {
        entity.type = entity.meaning->type;
    }
    if (entity.meaning != NULL && entity.meaning->kind == EXPR_CONSTANT) {
        entity.value = &entity.meaning->value;
    }
    if (entity.name.span.source != NULL) {
        PUSH(builder->arena, builder->model->entities, entity);
    }
}

void note_local(const Site *site, const LocalName *local)
{
    if (site->builder->model != NULL && local->meaning != NULL) {
        add_entity(site->builder, site->scope,
                   (Entity){.kind = ENTITY_LOCAL, .name = local->name, .meaning = local->meaning});
    }
}

void note_parameter(const Site *site, const Item *item, Slot slot)
{
    if (site->builder->model != NULL) {
        Slot *kept = NEW(site->builder->arena, Slot);
        *kept = slot;
        const Entity entity = {
            .kind = ENTITY_PARAMETER, .name = {slot.name, slot.span}, .item = item, .slot = kept};
        add_entity(site->builder, site->scope, entity);
    }
}

static void list_members(Builder *builder, const Symbol *symbol)
{
    const Type *type = &symbol->type->type;
    for (size_t i = 0; i < type->members.count; i++) {
        const Name *member = &type->members.items[i];
        if (map_get(&symbol->type->members, member->text) == member) {
            Value *value = NEW(builder->arena, Value);
            value->integer = type->values[i];
            add_entity(
                builder, NULL,
                (Entity){ENTITY_MEMBER, *member, symbol->item, .type = type, .value = value});
        }
    }
}

static void list_symbol(Builder *builder, const Symbol *symbol)
{
    Entity entity = {entity_kind_of_symbol(symbol), symbol->name, symbol->item,
                     .slot = symbol->slot, .meaning = symbol->meaning};
    if (symbol->space == NAMES_TYPE) {
        entity.type = &symbol->type->type;
        list_members(builder, symbol);
    } else if (symbol->space == NAMES_FUNCTION) {
        entity.parameters = &symbol->function->parameters;
        entity.type = symbol->function->result;
        entity.slot = symbol->function->returns;
    } else if (symbol->space == NAMES_EVENT && symbol->event != NULL) {
        entity.event = symbol->event;
        entity.parameters = &symbol->event->parameters;
    } else if (symbol->space == NAMES_VALUE && symbol->field != NULL && symbol->slot != NULL) {
        entity.value = &symbol->field->initial;
    }
    add_entity(builder, symbol->scope, entity);
}

void list_entities(Builder *builder)
{
    if (builder->model == NULL) {
        return;
    }
    for (size_t i = 0; i < builder->symbols.count; i++) {
        list_symbol(builder, builder->symbols.items[i]);
    }
    for (size_t i = 1; i < builder->scopes->states.count; i++) {
        const StateDraft *draft = builder->scopes->states.items[i];
        const Item *item = draft->item;
        const bool is_made_up = draft->use != NULL && item->submachine.span.source == NULL;
        if (!is_made_up && map_get(&draft->parent->children, item->name.text) == draft) {
            add_entity(builder, NULL,
                       (Entity){ENTITY_STATE, item->name, item, .state = &draft->state});
        }
    }
}

void list_machines(Builder *builder, FileList files)
{
    for (size_t i = 0; builder->model != NULL && i < files.count; i++) {
        const ItemList *items = &files.items[i]->tree->items;
        for (size_t j = 0; j < items->count; j++) {
            const Item *item = items->items[j];
            if (item->kind == ITEM_MACHINE) {
                add_entity(builder, NULL, (Entity){ENTITY_MACHINE, item->name, .item = item});
            }
        }
    }
}
