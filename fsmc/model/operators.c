/* Which types each operator takes, and what it gives. */
#include "model/builder.h"

#include <string.h>

static bool is_number(const Expr *expr)
{
    return as_number(expr->type)->kind == TYPE_INTEGER || expr->type->kind == TYPE_FLOAT;
}

static bool is_time(const Expr *expr)
{
    return expr->type->kind == TYPE_TIME;
}

static bool is_comparison(Operator op)
{
    return op >= OPERATOR_LESS && op <= OPERATOR_NOT_EQUAL;
}

const Type *unify(Arena *arena, const Expr *pair[2])
{
    const Type *a = pair[0]->type;
    const Type *b = pair[1]->type;
    if (a->kind == TYPE_ERROR || b->kind == TYPE_ERROR) {
        return calculation_type(TYPE_ERROR);
    }
    if (!is_number(pair[0]) || !is_number(pair[1]) || (a == b && a->kind == TYPE_ENUM)) {
        return a == b ? a : NULL;
    }
    if (as_number(a)->kind != as_number(b)->kind) {
        pair[0] = make_float(arena, pair[0]);
        pair[1] = make_float(arena, pair[1]);
    }
    return calculation_type(as_number(pair[0]->type)->kind);
}

static const Expr *as_condition(const Site *site, const Expr *operand)
{
    const Slot condition = slot_of_type(calculation_type(TYPE_BOOL));
    return convert(site, operand, &condition);
}

const Expr *check_unary(const Site *site, const ExprNode *node)
{
    Arena *arena = site->builder->arena;
    const Expr *operand = check_expression(site, node->operands.items[0]);
    const TypeKind kind = as_number(operand->type)->kind;
    if (node->op == OPERATOR_NOT) {
        Site negating = *site;
        negating.is_operand = true;
        operand = as_condition(&negating, operand);
    } else if (!has_failed(operand) &&
               (node->op == OPERATOR_COMPLEMENT ? kind != TYPE_INTEGER
                                                : !is_number(operand) && !is_time(operand))) {
        refuse(site, node->span, "'%s' cannot be applied to %s", operator_spelling(node->op),
               describe_type(arena, operand->type));
        if (kind == TYPE_BOOL) {
            report_suggestion(site->builder->diagnostics, "!");
            report_fix(site->builder->diagnostics, node->operator_span, "!");
        }
        return failed_expr();
    }
    const Expr draft = {
        .kind = EXPR_UNARY, .op = node->op, .type = calculation_type(kind), .span = node->span};
    return make_node(arena, draft, &operand, 1);
}

/* Whether the operator takes two values of this kind. */
static bool takes(Operator op, TypeKind kind)
{
    const bool is_equality = op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
    const bool is_additive = op == OPERATOR_ADD || op == OPERATOR_SUBTRACT;
    switch (kind) {
    case TYPE_BOOL:
        return is_equality || op == OPERATOR_AND || op == OPERATOR_OR;
    case TYPE_ENUM:
        return is_equality;
    case TYPE_FLOAT:
        return is_comparison(op) || is_additive || op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE;
    case TYPE_TIME:
        return is_comparison(op) || is_additive || op == OPERATOR_DIVIDE;
    case TYPE_ERROR:
    case TYPE_INTEGER:
        return true;
    case TYPE_OPAQUE:
        return false;
    }
    UNREACHABLE();
}

/* The operator's own place, if nothing but blanks stands with it between the operands. */
static Span operator_between(Operator op, Span a, Span b)
{
    if (a.source == NULL || a.source != b.source || a.end >= b.start) {
        return (Span){0};
    }
    const uint32_t at = a.end + (uint32_t)strspn(a.source->text + a.end, " \t\n");
    const char *text = a.source->text + at;
    const bool is_alone =
        text[0] == operator_spelling(op)[0] && at + 1 + strspn(text + 1, " \t\n") == b.start;
    return is_alone ? (Span){a.source, at, at + 1} : (Span){0};
}

static void advise_bitwise(const Site *site, Operator op, const Expr *a, const Expr *b)
{
    if (a->type->kind == b->type->kind) {
        const char *meant = op == OPERATOR_BIT_AND ? "&&" : op == OPERATOR_BIT_OR ? "||" : "!=";
        report_suggestion(site->builder->diagnostics, meant);
        report_fix(site->builder->diagnostics, operator_between(op, a->span, b->span), meant);
    } else {
        advise(site, "as in C, a comparison binds tighter than '%s': write '(a %s b) == c'",
               operator_spelling(op), operator_spelling(op));
    }
}

static void advise_operator(const Site *site, Operator op, const Expr *a, const Expr *b)
{
    const bool is_bitwise = op >= OPERATOR_BIT_AND && op <= OPERATOR_BIT_OR;
    const bool orders = op >= OPERATOR_LESS && op <= OPERATOR_GREATER_EQUAL;
    const TypeKind left = a->type->kind;
    const TypeKind right = b->type->kind;
    if (is_bitwise && (left == TYPE_BOOL || right == TYPE_BOOL)) {
        advise_bitwise(site, op, a, b);
    } else if (left == TYPE_BOOL && is_comparison(op) &&
               (is_comparison(a->op) || (orders && a->kind == EXPR_CONSTANT))) {
        advise(site, "comparisons do not chain: write 'a < b && b < c'");
    } else if (left == TYPE_OPAQUE || right == TYPE_OPAQUE) {
        advise(site, "an opaque value is only stored and passed on; a 'query' can look into it");
    } else if (left == TYPE_ENUM && (orders || a->type == b->type)) {
        advise(site, "enums compare only with '==' and '!='");
    } else if (orders && (left == TYPE_BOOL || right == TYPE_BOOL)) {
        Site operand = *site;
        operand.is_operand = true;
        advise_conversion(&operand, left == TYPE_BOOL ? a : b, calculation_type(TYPE_INTEGER));
    } else if (is_comparison(op) ||
               ((op == OPERATOR_ADD || op == OPERATOR_SUBTRACT) && (is_time(a) || is_time(b)))) {
        advise_unifying(site, a, b);
    }
}

/* A time times, or over, a number. By an f32 the calculation is in f32, and is then rounded. */
static const Expr *scale_time(const Site *site, Expr draft, const Expr *pair[2])
{
    Arena *arena = site->builder->arena;
    const Type *time = calculation_type(TYPE_TIME);
    if (pair[0]->type->kind != TYPE_FLOAT && pair[1]->type->kind != TYPE_FLOAT) {
        draft.type = time;
        return make_node(arena, draft, pair, 2);
    }
    if (!spend_weight(site, draft.span, 2)) { /* the conversions there and back */
        return failed_expr();
    }
    pair[0] = make_float(arena, pair[0]);
    pair[1] = make_float(arena, pair[1]);
    draft.type = calculation_type(TYPE_FLOAT);
    const Expr *scaled = make_node(arena, draft, pair, 2);
    return make_node(arena, (Expr){.kind = EXPR_ROUND, .type = time, .span = draft.span}, &scaled,
                     1);
}

const Expr *apply_binary(const Site *site, Operator op, Span span, const Expr *a, const Expr *b)
{
    Arena *arena = site->builder->arena;
    Expr draft = {.kind = EXPR_BINARY, .op = op, .span = span};
    const Expr *pair[2] = {a, b};
    if (op == OPERATOR_AND || op == OPERATOR_OR) {
        pair[0] = as_condition(site, a);
        pair[1] = as_condition(site, b);
    }
    if ((op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER) && !site->builder->for_script) {
        PUSH(arena, site->builder->machine->divisors, b);
    }
    if ((op == OPERATOR_MULTIPLY && is_number(a) && is_time(b)) ||
        ((op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE) && is_time(a) && is_number(b))) {
        return scale_time(site, draft, pair);
    }
    const Type *common = unify(arena, pair);
    draft.type = common != NULL ? as_number(common) : NULL;
    if (draft.type == NULL || !takes(op, draft.type->kind)) {
        refuse(site, span, "'%s' cannot be applied to %s and %s", operator_spelling(op),
               describe_type(arena, a->type), describe_type(arena, b->type));
        advise_operator(site, op, a, b);
        return failed_expr();
    }
    if (is_comparison(op)) {
        draft.type = calculation_type(TYPE_BOOL);
    } else if (op == OPERATOR_DIVIDE && is_time(b)) {
        draft.type = calculation_type(TYPE_INTEGER);
    }
    return make_node(arena, draft, pair, 2);
}
