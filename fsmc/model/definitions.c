/* What each declaration means: a value's expression, a slot's type and range, a signature. */
#include "fsmrt_math.h"
#include "model/builder.h"
#include "model/evaluate.h"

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

static bool check_range_end(const Site *site, const ExprNode *node, const Slot *slot, Value *end)
{
    const Expr *expr = convert(site, check_expression(site, node), slot);
    expr = require_constant(site, expr, "a range", NULL);
    if (has_failed(expr)) {
        return false;
    }
    *end = expr->value;
    if (slot->type->kind == TYPE_FLOAT) {
        if (!fsmrt_equal_f32(end->real, end->real)) {
            refuse(site, node->span, "the end of a range cannot be NaN");
            return false;
        }
    } else if (clamp_to_slot(slot, *end).integer != end->integer) {
        refuse(site, node->span, "%jd does not fit in '%s', which holds %jd to %jd",
               (intmax_t)end->integer, slot->type->name, (intmax_t)slot->low.integer,
               (intmax_t)slot->high.integer);
        return false;
    }
    return true;
}

static void check_range(const Site *site, const SlotNode *node, Slot *slot)
{
    const Span span = span_join(node->low->span, node->high->span);
    const TypeKind kind = slot->type->kind;
    if (kind == TYPE_BOOL || kind == TYPE_ENUM || kind == TYPE_OPAQUE) {
        refuse(site, span, "'%s' cannot have a range; only numbers and times can",
               slot->type->name);
        return;
    }
    Value low = {0};
    Value high = {0};
    const bool has_low = check_range_end(site, node->low, slot, &low);
    if (!check_range_end(site, node->high, slot, &high) || !has_low) {
        return;
    }
    if (kind == TYPE_FLOAT ? low.real > high.real : low.integer > high.integer) {
        refuse(site, span, "this range is empty: its low end must come first");
        return;
    }
    slot->ranged = true;
    slot->low = low;
    slot->high = high;
}

Slot check_slot(const Site *site, const SlotNode *node)
{
    Slot slot = slot_of_type(find_type(site, node->type));
    slot.name = node->name.text;
    slot.span = node->name.span;
    if (node->low != NULL) {
        check_range(site, node, &slot);
    }
    slot.wraps = node->wraps && slot.type->kind == TYPE_INTEGER;
    if (node->wraps && !slot.wraps && slot.type->kind != TYPE_ERROR) {
        refuse(site, node->span, "'%s' cannot wrap; only integers can", slot.type->name);
    }
    return slot;
}

SlotList check_parameters(const Site *site, const Item *item)
{
    SlotList slots = {0};
    if (item->slots.count > PARAMETER_LIMIT) {
        refuse(site, item->slots.items[PARAMETER_LIMIT].span, "'%s' has more than %d parameters",
               item->name.text, PARAMETER_LIMIT);
        site->builder->budget->exhausted = true;
    }
    if (!spend_weight(site, item->name.span, item->slots.count)) {
        return slots;
    }
    for (size_t i = 0; i < item->slots.count; i++) {
        const Slot slot = check_slot(site, &item->slots.items[i]);
        for (size_t j = 0; j < i; j++) {
            if (strcmp(slots.items[j].name, slot.name) == 0) {
                refuse(site, slot.span, "'%s' already has a parameter '%s'", item->name.text,
                       slot.name);
                break;
            }
        }
        PUSH(site->builder->arena, slots, slot);
    }
    return slots;
}

static void define_field(const Site *site, Symbol *symbol)
{
    Arena *arena = site->builder->arena;
    Field *field = symbol->field != NULL ? symbol->field : NEW(arena, Field);
    field->slot = check_slot(site, &symbol->item->slots.items[0]);
    field->slot.name = full_name(site->builder, symbol);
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
    if (!symbol->binding->is_event) {
        Slot *slot = NEW(site->builder->arena, Slot);
        *slot = check_slot(site, symbol->binding);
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

static bool same_type(const Type *a, const Type *b)
{
    return a == b || (a != NULL && b != NULL && (a->kind == TYPE_ERROR || b->kind == TYPE_ERROR));
}

static bool same_slot(const Slot *a, const Slot *b)
{
    if (a == NULL || b == NULL) {
        return a == b;
    }
    if (a->type != b->type) {
        return same_type(a->type, b->type);
    }
    if (a->type->kind == TYPE_FLOAT) {
        return fsmrt_equal_f32(a->low.real, b->low.real) &&
               fsmrt_equal_f32(a->high.real, b->high.real);
    }
    return a->low.integer == b->low.integer && a->high.integer == b->high.integer &&
           a->wraps == b->wraps;
}

static bool same_signature(const Function *a, const Function *b)
{
    bool same = same_type(a->result, b->result) && same_slot(a->returns, b->returns) &&
                a->parameters.count == b->parameters.count;
    for (size_t i = 0; same && i < a->parameters.count; i++) {
        same = same_slot(&a->parameters.items[i], &b->parameters.items[i]);
    }
    return same;
}

/* Declarations of one name in the machine and its submachines are one C function. */
static void share_function(const Site *site, const Function *again, Function *shared)
{
    Diagnostics *diagnostics = site->builder->diagnostics;
    if (!same_signature(again, shared)) {
        refuse(site, again->span, "'%s' is declared with two different signatures", again->name);
        report_note(diagnostics, shared->span,
                    "this is the same C function: actions and queries are shared by name");
    } else if (again->code.text != NULL && shared->code.text == NULL) {
        /* The body knows the parameters by the names that stand beside it. */
        shared->code = again->code;
        for (size_t i = 0; i < again->parameters.count; i++) {
            shared->parameters.items[i] = again->parameters.items[i];
        }
    } else if (again->code.text != NULL && strcmp(again->code.text, shared->code.text) != 0) {
        refuse(site, again->span, "'%s' has two different C bodies", again->name);
        report_note(diagnostics, shared->code.span, "the first one is here");
    }
}

/* What a machine leaves to its host belongs to each use of it. */
static void name_function(Builder *builder, Symbol *symbol)
{
    const Symbol in_machine = {.name = symbol->name, .scope = machine_scope(symbol->scope)};
    symbol->function->name = full_name(builder, &in_machine);
    map_put(&builder->scopes->functions, builder->arena, symbol->function->name, symbol);
}

static void define_function(const Site *site, Symbol *symbol)
{
    const Item *item = symbol->item;
    Function *function = symbol->function;
    function->parameters = check_parameters(site, item);
    if (item->kind == ITEM_QUERY) {
        function->result = find_type(site, item->result);
    } else if (item->returns != NULL) {
        Slot *returns = NEW(site->builder->arena, Slot);
        *returns = check_slot(site, item->returns);
        returns->name = symbol->name.text;
        returns->span = item->returns->span;
        function->returns = returns;
    }
    if (symbol->connection != NULL) {
        connect_function(site->builder, symbol);
    } else if (symbol->first == symbol) {
        name_function(site->builder, symbol);
    } else if (symbol->first->progress == PROGRESS_DONE) {
        share_function(site, function, symbol->first->function);
    }
    if (symbol->first->connection == NULL) {
        check_body_in_part(site, symbol);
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
