/* Proves an assertion by searching an over-approximation, in which timers have no lengths, so the
 * proof holds for every length of tick. */
#include "verify/model_checker.h"

static const Expr *negation(Arena *arena, const Expr *expr)
{
    Expr *result = NEW(arena, Expr);
    *result =
        (Expr){.kind = EXPR_UNARY, .op = OPERATOR_NOT, .type = expr->type, .span = expr->span};
    PUSH(arena, result->operands, expr);
    return result;
}

/* The conjuncts of `a && b` are those of each side, and so are those of `!(a || b)`, negated. */
static void add_conjuncts(Arena *arena, ExprList *conjuncts, const Expr *expr, bool negated)
{
    if (expr->kind == EXPR_UNARY && expr->op == OPERATOR_NOT) {
        add_conjuncts(arena, conjuncts, expr->operands.items[0], !negated);
    } else if (expr->kind == EXPR_BINARY && expr->op == (negated ? OPERATOR_OR : OPERATOR_AND)) {
        add_conjuncts(arena, conjuncts, expr->operands.items[0], negated);
        add_conjuncts(arena, conjuncts, expr->operands.items[1], negated);
    } else {
        const Expr *conjunct = negated ? negation(arena, expr) : expr;
        PUSH(arena, *conjuncts, conjunct);
    }
}

/* The cone in which it holds, or NULL. */
static const Cone *prove(Verifier *verifier, Arena *arena, const Assertion *assertion)
{
    Cone *cone = least_cone(verifier, arena);
    cone_add_claim(cone, assertion);
    const SearchPlan plan = {.claims = {&assertion, 1}, .states = UINT32_MAX};
    return check_over_approximation(verifier, cone, plan, &(Usage){0}) ? cone : NULL;
}

/* Each conjunct of an `always` may have a much smaller cone than the whole. */
static const Cone *prove_in_parts(Verifier *verifier, Arena *arena, const Assertion *whole)
{
    ExprList conjuncts = {0};
    add_conjuncts(arena, &conjuncts, whole->claim, false);
    if (whole->kind != ASSERT_ALWAYS || conjuncts.count == 1) {
        return NULL;
    }
    for (size_t i = 0; i < conjuncts.count; i++) {
        Assertion part = *whole;
        part.claim = conjuncts.items[i];
        if (!prove(verifier, arena, &part)) {
            return NULL;
        }
    }
    return least_cone(verifier, arena);
}

/* What time alone must bring about is possible, even where the data is too wide to find a way out.
 * That needs a host that can always go on ticking, which an `assume` may forbid. */
static const Cone *prove_inevitable(Verifier *verifier, Arena *arena, const Assertion *possible)
{
    if (possible->kind != ASSERT_POSSIBLE || verifier->findings->machine->assumptions.count > 0) {
        return NULL;
    }
    Assertion eventually = *possible;
    eventually.kind = ASSERT_EVENTUALLY;
    return prove(verifier, arena, &eventually);
}

void prove_by_abstraction(Verifier *verifier, Claim *claim)
{
    /* A `within` needs the lengths, and the way out for a `possible` may need any length of tick.
     */
    if (!claim->assertion || claim_is(claim, ASSERT_WITHIN) ||
        (claim_is(claim, ASSERT_POSSIBLE) && verifier->options->ticks.count > 0)) {
        return;
    }
    Arena arena = {0};
    /* Where a part fails, the whole is still tried: its cone has the wide vars of all the parts. */
    const Cone *cone = prove_in_parts(verifier, &arena, claim->assertion);
    cone = cone ? cone : prove(verifier, &arena, claim->assertion);
    cone = cone ? cone : prove_inevitable(verifier, &arena, claim->assertion);
    if (cone) {
        conclude_proved(verifier, claim, cone, ENGINE_ABSTRACTION, (TickList){0});
    }
    arena_free(&arena);
}
