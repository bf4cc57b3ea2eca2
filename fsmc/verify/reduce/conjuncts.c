/* The parts of `a && b` are those of each side, and so are the parts of `!(a || b)`, negated. */
#include "verify/reduce/slice.h"

typedef struct Splitter {
    Arena *arena;
    const Assertion *whole;
    AssertionList parts;
} Splitter;

static const Expr *negation(Arena *arena, const Expr *expr)
{
    Expr *result = NEW(arena, Expr);
    *result =
        (Expr){.kind = EXPR_UNARY, .op = OPERATOR_NOT, .type = expr->type, .span = expr->span};
    PUSH(arena, result->operands, expr);
    return result;
}

static void split(Splitter *splitter, const Expr *expr, bool negated)
{
    if (expr->kind == EXPR_UNARY && expr->op == OPERATOR_NOT) {
        split(splitter, expr->operands.items[0], !negated);
    } else if (expr->kind == EXPR_BINARY && expr->op == (negated ? OPERATOR_OR : OPERATOR_AND)) {
        split(splitter, expr->operands.items[0], negated);
        split(splitter, expr->operands.items[1], negated);
    } else {
        Assertion *part = NEW(splitter->arena, Assertion);
        *part = *splitter->whole;
        part->claim = negated ? negation(splitter->arena, expr) : expr;
        PUSH(splitter->arena, splitter->parts, part);
    }
}

AssertionList conjuncts_of(Arena *arena, const Assertion *assertion)
{
    Splitter splitter = {arena, assertion, {0}};
    split(&splitter, assertion->claim, false);
    return splitter.parts;
}
