/* Expressions with parameters. One is checked once, with a Local for each parameter, and each call
 * is a copy with the arguments in their places. */
#include "model/bounds.h"
#include "model/builder.h"

Local *make_parameters(Arena *arena, const SlotList *slots)
{
    Local *locals = NEW_ARRAY(arena, Local, slots->count);
    for (size_t i = 0; i < slots->count; i++) {
        const Slot *slot = &slots->items[i];
        const bool is_clamped = slot->type->kind == TYPE_INTEGER || slot->type->kind == TYPE_TIME;
        const Bounds bounds =
            is_clamped ? (Bounds){slot->low.integer, slot->high.integer} : type_bounds(slot->type);
        locals[i] =
            (Local){.name = slot->name, .type = slot->type, .low = bounds.low, .high = bounds.high};
    }
    return locals;
}

void define_def(const Site *site, Symbol *symbol)
{
    Arena *arena = site->builder->arena;
    Site inside = *site;
    if (symbol->space == NAMES_FUNCTION) {
        const SlotList slots = check_parameters(site, symbol->item);
        symbol->function->parameters = slots;
        symbol->parameters = make_parameters(arena, &slots);
        for (size_t i = 0; i < slots.count; i++) {
            const Name name = symbol->item->slots.items[i].name;
            bind_name(&inside, name, "a parameter",
                      make_local_read(arena, &symbol->parameters[i], name.span), NULL);
        }
    }
    symbol->meaning = check_expression(&inside, symbol->item->value);
}

static Expr *one_level_deeper(Arena *arena, const Expr *expr, Span span)
{
    Expr *copy = written_at(arena, expr, span);
    copy->depth += expr->kind != EXPR_CONSTANT;
    return copy;
}

static const Expr *copy_with(const Site *site, const Expr *expr, const Local *parameters,
                             const ExprList *arguments)
{
    if (expr->kind == EXPR_LOCAL) {
        const Expr *argument = arguments->items[expr->local - parameters];
        return spend_weight(site, argument->span, argument->weight) ? argument : failed_expr();
    }
    Arena *arena = site->builder->arena;
    const Expr **operands = NEW_ARRAY(arena, const Expr *, expr->operands.count);
    bool changed = false;
    for (size_t i = 0; i < expr->operands.count; i++) {
        operands[i] = copy_with(site, expr->operands.items[i], parameters, arguments);
        changed |= operands[i] != expr->operands.items[i];
    }
    const Expr *copy = changed ? make_node(arena, *expr, operands, expr->operands.count) : expr;
    /* Calls within calls can pile up clamps without end, so here they count as levels. */
    return changed && copy->kind == EXPR_CLAMP ? one_level_deeper(arena, copy, copy->span) : copy;
}

const Expr *substitute(const Site *site, const Symbol *symbol, const ExprList *arguments, Span span)
{
    if (has_failed(symbol->meaning) || !spend_weight(site, span, symbol->meaning->weight)) {
        return failed_expr();
    }
    const Expr *meaning = copy_with(site, symbol->meaning, symbol->parameters, arguments);
    Expr *call = one_level_deeper(site->builder->arena, meaning, span);
    call->named = true;
    return has_failed(meaning) ? meaning : call;
}
