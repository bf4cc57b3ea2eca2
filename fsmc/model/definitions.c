/* What each declaration means: a value's expression, a field, an event or a function. */
#include "model/builder.h"

#include <string.h>

/* random() and dt are allowed here, and judged where the name is used. */
Site declaration_site(Builder *builder, const Symbol *symbol)
{
    return (Site){
        .builder = builder, .scope = symbol->scope, .state = symbol->scope->state, .has_dt = true};
}

Site argument_site(Builder *builder, const Symbol *symbol)
{
    return (Site){.builder = builder,
                  .scope = symbol->scope->around,
                  .state = symbol->scope->state->parent,
                  .has_dt = true};
}

const char *full_name(Builder *builder, const Symbol *symbol)
{
    if (symbol->scope->submachine == NULL) {
        return symbol->name.text;
    }
    const Site site = declaration_site(builder, symbol);
    const char *name =
        arena_printf(builder->arena, "%s.%s", site.state->state.short_name, symbol->name.text);
    spend_text(&site, symbol->name.span, strlen(name));
    return name;
}

bool check_defined(const Site *site, const Symbol *symbol, Span use)
{
    if (symbol->progress != PROGRESS_DONE) {
        refuse(site, use, "'%s' is defined in terms of itself", symbol->name.text);
        note_declaration(site, symbol);
    }
    return symbol->progress == PROGRESS_DONE;
}

/* The first part of a calculation that keeps it from being constant. */
static const Expr *first_variable(const Expr *expr)
{
    for (size_t i = 0; expr->kind != EXPR_QUERY && i < expr->operands.count; i++) {
        if (expr->operands.items[i]->kind != EXPR_CONSTANT) {
            return first_variable(expr->operands.items[i]);
        }
    }
    return expr;
}

const Expr *require_constant(const Site *site, const Expr *expr, const char *what,
                             const char *advice)
{
    if (expr->kind == EXPR_CONSTANT) {
        return expr;
    }
    const Span part = first_variable(expr)->span;
    const bool is_within = part.source == expr->span.source && part.start >= expr->span.start &&
                           part.end <= expr->span.end;
    refuse(site, is_within ? part : expr->span, "%s must be known at compile time, and this is not",
           what);
    if (advice != NULL) {
        advise(site, "%s", advice);
    }
    return failed_expr();
}

static void define_field(const Site *site, Symbol *symbol)
{
    Arena *arena = site->builder->arena;
    Field *field = symbol->field != NULL ? symbol->field : NEW(arena, Field);
    field->slot = check_slot(site, &symbol->item->slots.items[0]);
    field->slot.name = full_name(site->builder, symbol);
    symbol->slot = &field->slot;
    field->owner = &site->state->state;
    field->initial = default_value(&field->slot);
    if (symbol->item->value != NULL) {
        const Expr *value = store(site, check_expression(site, symbol->item->value), &field->slot);
        field->initial =
            require_constant(site, value, "an initial value",
                             field->is_input ? NULL : "assign it in the machine's 'entry' instead")
                ->value;
    }
    if (symbol->connection != NULL) {
        connect_input(site->builder, symbol, &field->slot);
        return;
    }
    symbol->meaning = make_field_read(arena, field, symbol->name.span);
    if (field->is_input) {
        symbol->meaning = make_clamp(arena, symbol->meaning, &field->slot);
    }
}

static void define_binding(const Site *site, Symbol *symbol)
{
    const Site outside = argument_site(site->builder, symbol);
    const ExprNode *argument = symbol->argument;
    const ExprNodeList *given = &symbol->scope->state->item->arguments;
    const size_t index = (size_t)(symbol->binding - symbol->scope->submachine->slots.items);
    if (argument == NULL && index < given->count) {
        survey(&outside, symbol->space, given->items[index]);
    }
    if (!symbol->binding->is_event) {
        Slot *slot = NEW(site->builder->arena, Slot);
        *slot = check_slot(site, symbol->binding);
        symbol->slot = slot;
        if (argument != NULL) {
            symbol->meaning = store(&outside, check_expression(&outside, argument), slot);
        }
    } else if (argument != NULL && argument->kind == NODE_PATH) {
        symbol->event = find_event(&outside, &argument->path);
    } else if (argument != NULL) {
        refuse(&outside, argument->span, "expected the name of an event for '%s'",
               symbol->name.text);
        note_declaration(&outside, symbol);
    }
}

static const Expr *check_constant(const Site *site, const ExprNode *node)
{
    return require_constant(site, check_expression(site, node), "a const",
                            "a 'def' names an expression that is evaluated at each use");
}

static void define_const(const Site *site, Symbol *symbol)
{
    symbol->meaning = check_constant(site, symbol->item->value);
    if (symbol->override == NULL || has_failed(symbol->meaning)) {
        return;
    }
    Slot slot = slot_of_type(symbol->meaning->type);
    slot.name = symbol->name.text;
    const Expr *given = check_constant(site, symbol->override);
    symbol->meaning = convert(site, given, &slot);
    if (has_failed(symbol->meaning) && !has_failed(given)) {
        note_declaration(site, symbol);
    }
}

static void define_event(const Site *site, Symbol *symbol)
{
    if (symbol->space == NAMES_VALUE) {
        const Expr draft = {.kind = EXPR_TIMER,
                            .type = calculation_type(TYPE_TIME),
                            .span = symbol->name.span,
                            .event = symbol->first->event};
        symbol->meaning = make_node(site->builder->arena, draft, NULL, 0);
        return;
    }
    symbol->event->name = full_name(site->builder, symbol);
    symbol->event->owner = &site->state->state;
    symbol->event->parameters = check_parameters(site, symbol->item);
}

void define(Builder *builder, Symbol *symbol)
{
    const Site site = declaration_site(builder, symbol);
    if (symbol->binding != NULL) {
        define_binding(&site, symbol);
        return;
    }
    switch (symbol->item->kind) {
    case ITEM_CONST:
        define_const(&site, symbol);
        break;
    case ITEM_DEF:
        define_def(&site, symbol);
        break;
    case ITEM_ENUM:
        define_enum(&site, symbol);
        break;
    case ITEM_VAR:
    case ITEM_INPUT:
        define_field(&site, symbol);
        break;
    case ITEM_EVENT:
    case ITEM_TIMER:
        define_event(&site, symbol);
        break;
    case ITEM_ACTION:
    case ITEM_QUERY:
        define_function(&site, symbol);
        break;
    case ITEM_IMPORT:
    case ITEM_CODE:
    case ITEM_HEADER_CODE:
    case ITEM_MACHINE:
    case ITEM_SUBMACHINE:
    case ITEM_TYPE:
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
}
