/* A term is found by a key that spells out its whole expression. */
#include "checks/terms.h"

#include "analysis/key.h"
#include "model/model.h"

Bounds slot_ranks(const Slot *slot)
{
    return (Bounds){rank_of(slot->type, slot->low), rank_of(slot->type, slot->high)};
}

static Bounds float_bounds(const Expr *expr, Bounds first)
{
    const Slot any = slot_of_type(expr->type);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return (Bounds){rank_of(expr->type, expr->value), rank_of(expr->type, expr->value)};
    case EXPR_TO_FLOAT:
        return (Bounds){rank_of(expr->type, (Value){.real = (float)first.low}),
                        rank_of(expr->type, (Value){.real = (float)first.high})};
    case EXPR_CLAMP:
        return slot_ranks(expr->slot);
    case EXPR_ABS:
    case EXPR_DT:
        return (Bounds){0, slot_ranks(&any).high};
    case EXPR_FIELD:
    case EXPR_LOCAL:
    case EXPR_TIMER:
    case EXPR_ELAPSED:
    case EXPR_PARAMETER:
    case EXPR_QUERY:
    case EXPR_ACTIVE:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_RANDOM:
    case EXPR_ROUND:
        return slot_ranks(&any);
    }
    UNREACHABLE();
}

Bounds declared_bounds(const Expr *expr)
{
    if (expr->kind == EXPR_FIELD) {
        return slot_ranks(&expr->field->slot);
    }
    if (is_setting(expr)) {
        return (Bounds){0, 1};
    }
    if (expr->type->kind == TYPE_ENUM && expr->kind != EXPR_CONSTANT) {
        return (Bounds){expr->type->least, expr->type->greatest};
    }
    Bounds operands[BOUNDED_OPERANDS] = {{0}};
    for (size_t i = 0; i < expr->operands.count && i < BOUNDED_OPERANDS; i++) {
        operands[i] = declared_bounds(expr->operands.items[i]);
    }
    return expr->type->kind == TYPE_FLOAT ? float_bounds(expr, operands[0])
                                          : node_bounds(expr, operands);
}

bool is_setting(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT && expr->type->kind == TYPE_BOOL && expr->named;
}

/* Frees the key. A new term has no expression yet. */
static GuardTerm *intern(Arena *arena, Map *terms, Buffer *key)
{
    GuardTerm *term = map_get(terms, buffer_text(key));
    if (!term) {
        term = NEW(arena, GuardTerm);
        term->number = terms->count;
        map_put(terms, arena, buffer_finish(key, arena), term);
    }
    buffer_free(key);
    return term;
}

GuardTerm *term_of(Arena *arena, Map *terms, const Expr *expr)
{
    Buffer key = {0};
    if (is_setting(expr)) {
        buffer_printf(&key, "setting %zu", terms->count);
    } else {
        key_add_expr(&key, expr);
    }
    GuardTerm *term = intern(arena, terms, &key);
    if (!term->expr) {
        term->expr = expr;
        term->bounds = declared_bounds(expr);
    }
    return term;
}

static int64_t sign_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

GuardTerm *difference_of(Arena *arena, Map *terms, const GuardTerm *a, const GuardTerm *b)
{
    Buffer key = {0};
    buffer_printf(&key, "difference %zu %zu", a->number, b->number);
    GuardTerm *term = intern(arena, terms, &key);
    term->expr = a->expr;
    term->other = b->expr;
    /* An f32 is compared with itself to test for NaN. */
    if (a != b || a->expr->type->kind == TYPE_FLOAT) {
        term->bounds = (Bounds){sign_of(a->bounds.low, b->bounds.high),
                                sign_of(a->bounds.high, b->bounds.low)};
    }
    return term;
}
