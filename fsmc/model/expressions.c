/* Types literals and names, and converts a value for the place where it goes. Every function
 * returns failed_expr() after an error, and takes one without a word. */
#include "model/builder.h"
#include "syntax/number.h"

#include <string.h>

static const Expr *check_duration_literal(const Site *site, const ExprNode *node)
{
    const Builder *builder = site->builder;
    Arena *arena = builder->arena;
    const int64_t unit = builder->machine->clock_us;
    const Value count = {.integer = node->integer / unit};
    const bool is_whole = node->integer % unit == 0;
    if (is_whole && count.integer <= UINT32_MAX) {
        return make_constant(arena, calculation_type(TYPE_TIME), count, node->span);
    }
    if (builder->clock_is_unknown) {
        return failed_expr();
    }
    if (is_whole) {
        refuse(site, node->span, "this is too long: a time holds at most %ju clock units of %s",
               (uintmax_t)UINT32_MAX, number_spell_duration(arena, unit));
    } else {
        refuse(site, node->span, "this is not a whole number of clock units, which are %s",
               number_spell_duration(arena, unit));
    }
    if (!builder->for_script) {
        const bool in_part = site->state != NULL && machine_scope(site->scope)->around != NULL;
        advise(site, "declare a %s 'clock' in the %smachine", is_whole ? "coarser" : "finer",
               in_part ? "outermost " : "");
    }
    return failed_expr();
}

static const Expr *use_local(const Site *site, LocalName *name, const ExprNode *node)
{
    refer(site, node->path.span, name->name.span);
    name->used = true;
    if (name->local != NULL) {
        name->local->used = true;
    }
    if (has_failed(name->meaning) || !spend_weight(site, node->span, name->meaning->weight - 1)) {
        return failed_expr();
    }
    return written_at(site->builder->arena, name->meaning, node->span);
}

static const Expr *use_value(const Site *site, const Symbol *symbol, Span span)
{
    if (symbol == NULL || !check_defined(site, symbol, span) || has_failed(symbol->meaning) ||
        !spend_weight(site, span, symbol->meaning->weight - 1)) {
        return failed_expr();
    }
    Expr *use = written_at(site->builder->arena, symbol->meaning, span);
    use->named = true;
    if (use->kind == EXPR_CONSTANT) {
        note_mention(site, (Mention){.span = span, .constant = symbol->meaning});
    }
    return check_allowed(site, use, symbol) ? use : failed_expr();
}

static const Expr *check_name(const Site *site, const ExprNode *node)
{
    const char *name = node->path.names.items[0].text;
    LocalName *local = lookup_local(site, name);
    if (local != NULL) {
        return use_local(site, local, node);
    }
    if (strcmp(name, "dt") == 0 && lookup_name(site->scope, NAMES_VALUE, name) == NULL) {
        const Expr draft = {
            .kind = EXPR_DT, .type = calculation_type(TYPE_FLOAT), .span = node->span};
        const Expr *dt = make_node(site->builder->arena, draft, NULL, 0);
        return check_allowed(site, dt, NULL) ? dt : failed_expr();
    }
    return use_value(site, find_symbol(site, NAMES_VALUE, &node->path), node->span);
}

/* An enum's member, or a value of a submachine's use. */
static const Expr *check_dotted_name(const Site *site, const ExprNode *node)
{
    const Path *path = &node->path;
    const size_t last = path->names.count - 1;
    Symbol *type = lookup_path(site, NAMES_TYPE, path, last);
    const Name *member = lookup_enum_member(site, path);
    if (member != NULL) {
        use_symbol(site, path, last, type);
        refer(site, path->names.items[last].span, member->span);
        return use_enumerator(site, type, member, node->span);
    }
    if (lookup_path(site, NAMES_VALUE, path, last + 1) == NULL) {
        if (type != NULL) {
            survey(site, NAMES_VALUE, node);
            report_unknown_member(site, &type->type->type, path->names.items[last]);
            return failed_expr();
        }
        if (map_get(&site->builder->scopes->namesakes, path->names.items[0].text) == NULL) {
            report_unknown_qualifier(site, path->names.items[0]);
            return failed_expr();
        }
    }
    return use_value(site, find_symbol(site, NAMES_VALUE, path), node->span);
}

static const Expr *check_binary(const Site *site, const ExprNode *node)
{
    const Expr *(*const check)(const Site *, const ExprNode *) =
        node->op == OPERATOR_BIT_AND ? check_mask : check_expression;
    const Expr *a = check(site, node->operands.items[0]);
    const Expr *b = check(site, node->operands.items[1]);
    return apply_binary(site, node->op, node->span, a, b);
}

static const Expr *check_conditional(const Site *site, const ExprNode *node)
{
    Arena *arena = site->builder->arena;
    const Expr *operands[3];
    operands[0] = check_condition(site, node->operands.items[0]);
    operands[1] = check_expression(site, node->operands.items[1]);
    operands[2] = check_expression(site, node->operands.items[2]);
    const Type *type = unify(arena, &operands[1]);
    if (type == NULL) {
        refuse(site, node->span, "the two results of '?:' differ in type: %s and %s",
               describe_type(arena, operands[1]->type), describe_type(arena, operands[2]->type));
        advise_unifying(site, operands[1], operands[2]);
        return failed_expr();
    }
    const Expr draft = {.kind = EXPR_CONDITIONAL, .type = type, .span = node->span};
    return make_node(arena, draft, operands, COUNT_OF(operands));
}

static const Expr *check_node(const Site *site, const ExprNode *node)
{
    Arena *arena = site->builder->arena;
    Value value = {.integer = node->integer};
    switch (node->kind) {
    case NODE_BOOL:
        return make_constant(arena, calculation_type(TYPE_BOOL), value, node->span);
    case NODE_INTEGER:
        return make_constant(arena, calculation_type(TYPE_INTEGER), value, node->span);
    case NODE_FLOAT:
        value.real = node->real;
        return make_constant(arena, calculation_type(TYPE_FLOAT), value, node->span);
    case NODE_DURATION:
        return check_duration_literal(site, node);
    case NODE_PATH:
        return node->path.names.count == 1 ? check_name(site, node) : check_dotted_name(site, node);
    case NODE_CALL:
        return check_call(site, node);
    case NODE_UNARY:
        return check_unary(site, node);
    case NODE_BINARY:
        return check_binary(site, node);
    case NODE_CONDITIONAL:
        return check_conditional(site, node);
    }
    UNREACHABLE();
}

/* Lists the smallest expression in which it happens, and none around that. */
static const Expr *list_dropped_fraction(const Site *site, const Expr *expr)
{
    Builder *builder = site->builder;
    if (!expr->drops_fraction || builder->for_script) {
        return expr;
    }
    Expr *listed = NEW(builder->arena, Expr);
    *listed = *expr;
    listed->drops_fraction = false;
    PUSH(builder->arena, builder->machine->dropped_fractions, listed);
    return listed;
}

const Expr *check_mask(const Site *site, const ExprNode *node)
{
    if (!spend_weight(site, node->span, 1)) {
        return failed_expr();
    }
    site->builder->code_depth++;
    const Expr *expr = list_dropped_fraction(site, check_node(site, node));
    site->builder->code_depth--;
    /* The operand at the bottom is no level of nesting. */
    if (expr->depth > NESTING_LIMIT + 1) {
        refuse(site, node->span,
               "this expression is nested too deep: the limit is %d levels, counting its defs",
               NESTING_LIMIT);
        return failed_expr();
    }
    return expr;
}

const Expr *check_expression(const Site *site, const ExprNode *node)
{
    const Expr *expr = check_mask(site, node);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_COMPLEMENT && !has_failed(expr)) {
        refuse(site, node->span, "'~' is allowed only as an operand of '&' or '&='");
        advise(site, "integers have no fixed width; say which bits you mean, as in '~x & 0xff'");
        return failed_expr();
    }
    return expr;
}

const Expr *convert(const Site *site, const Expr *value, const Slot *slot)
{
    Arena *arena = site->builder->arena;
    const Type *wanted = slot->type;
    if (has_failed(value) || wanted->kind == TYPE_ERROR) {
        return failed_expr();
    }
    const bool is_integer = as_number(value->type)->kind == TYPE_INTEGER;
    if (is_integer && wanted->kind == TYPE_FLOAT) {
        return list_dropped_fraction(site, make_float(arena, value));
    }
    if (value->type->has_values && wanted->kind == TYPE_INTEGER && value->kind == EXPR_CONSTANT) {
        return make_integer(arena, value->value.integer, value->span);
    }
    if (value->type == wanted || (is_integer && wanted->kind == TYPE_INTEGER)) {
        return value;
    }
    const char *purpose = slot->name != NULL ? arena_printf(arena, " for '%s'", slot->name) : "";
    site->builder->code_depth++;
    refuse(site, value->span, "expected %s%s, but this is %s", describe_type(arena, wanted),
           purpose, describe_type(arena, value->type));
    site->builder->code_depth--;
    advise_conversion(site, value, wanted);
    return failed_expr();
}

const Expr *store(const Site *site, const Expr *value, const Slot *slot)
{
    Builder *builder = site->builder;
    const ClampedStore passed = {slot, convert(site, value, slot)};
    const Expr *clamped = make_clamp(builder->arena, passed.value, slot);
    if (clamped != passed.value && !slot->wraps && !builder->for_script) {
        PUSH(builder->arena, builder->machine->clamped_stores, passed);
    }
    return clamped;
}

const Expr *check_condition(const Site *site, const ExprNode *node)
{
    const Slot condition = slot_of_type(calculation_type(TYPE_BOOL));
    return convert(site, check_expression(site, node), &condition);
}

const Expr *check_duration(const Site *site, const ExprNode *node)
{
    Slot *slot = NEW(site->builder->arena, Slot);
    *slot = slot_of_type(calculation_type(TYPE_TIME));
    return store(site, check_expression(site, node), slot);
}
