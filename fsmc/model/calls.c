/* Calls in expressions: queries, defs and the built-in functions, which a user's function hides. */
#include "model/builder.h"
#include "syntax/print.h"

#include <string.h>

typedef struct Builtin {
    const char *name;
    ExprKind kind;
    size_t arity;
} Builtin;

static const Builtin builtins[] = {
    {"min", EXPR_MIN, 2},         {"max", EXPR_MAX, 2},       {"abs", EXPR_ABS, 1},
    {"round", EXPR_ROUND, 1},     {"active", EXPR_ACTIVE, 1}, {"random", EXPR_RANDOM, 2},
    {"elapsed", EXPR_ELAPSED, 1},
};

static const Builtin *find_builtin(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (strcmp(builtins[i].name, name) == 0) {
            return &builtins[i];
        }
    }
    return NULL;
}

bool is_builtin_function(const char *name)
{
    return find_builtin(name) != NULL;
}

bool is_original_builtin(const char *name)
{
    return is_builtin_function(name) && find_builtin(name)->kind != EXPR_ELAPSED;
}

static bool is_about_state(const Builtin *builtin)
{
    return builtin->kind == EXPR_ACTIVE || builtin->kind == EXPR_ELAPSED;
}

bool takes_state(const Site *site, const char *name)
{
    const Builtin *builtin = find_builtin(name);
    return builtin != NULL && is_about_state(builtin) && lookup_function(site, name) == NULL;
}

const char *builtin_function_name(size_t index)
{
    return index < COUNT_OF(builtins) ? builtins[index].name : NULL;
}

bool check_allowed(const Site *site, const Expr *expr, const Symbol *through)
{
    if (expr->draws && site->no_random != NULL) {
        refuse(site, expr->span, "'random' is not allowed in %s", site->no_random);
        if (site->in_block && site->is_substituted) {
            advise(site,
                   "it would be drawn at each use of the parameter; name it with 'let' first");
        } else if (!site->builder->for_script) {
            advise(site, "the odds would depend on how often it is asked; roll into a var first");
        }
    } else if (expr->uses_dt && !site->has_dt) {
        refuse(site, expr->span, "'dt' is known only inside 'during'");
    } else {
        return true;
    }
    if (through != NULL) {
        const Span span = through->argument != NULL ? through->argument->span : through->name.span;
        report_note(site->builder->diagnostics, span, "'%s' uses it", through->name.text);
    }
    return false;
}

bool check_arguments(const Site *site, const Path *callee, const SlotList *parameters,
                     const ExprNodeList *nodes, ExprList *arguments)
{
    Arena *arena = site->builder->arena;
    const bool fits = parameters != NULL &&
                      check_arity(site, callee->span, path_text(arena, callee, callee->names.count),
                                  parameters->count, nodes->count);
    if (!fits && parameters != NULL && parameters->count > 0) {
        const Slot *slots = parameters->items;
        report_note(site->builder->diagnostics,
                    span_join(slots[0].span, slots[parameters->count - 1].span),
                    "its parameters are declared here");
    }
    for (size_t i = 0; i < nodes->count && !site->builder->budget->exhausted; i++) {
        const Expr *argument = check_expression(site, nodes->items[i]);
        if (fits) {
            argument = store(site, argument, &parameters->items[i]);
            PUSH(arena, *arguments, argument);
        }
    }
    return fits;
}

/* active and elapsed. */
static const Expr *check_state_test(const Site *site, const ExprNode *node, const Builtin *builtin)
{
    const ExprNode *argument = node->operands.items[0];
    if (argument->kind != NODE_PATH) {
        refuse(site, argument->span, "'%s' takes the name of a state", builtin->name);
        return failed_expr();
    }
    const StateDraft *state = find_state(site, &argument->path, argument->path.names.count);
    if (state == NULL) {
        return failed_expr();
    }
    if (state_is_history(&state->state)) {
        refuse(site, argument->span, "'%s' is a history, which is never active", state->state.name);
        return failed_expr();
    }
    if (builtin->kind == EXPR_ACTIVE) {
        return make_active(site->builder->arena, &state->state, node->span);
    }
    site->builder->uses_elapsed = true;
    const Expr draft = {.kind = EXPR_ELAPSED,
                        .type = calculation_type(TYPE_TIME),
                        .span = node->span,
                        .state = &state->state};
    return make_node(site->builder->arena, draft, NULL, 0);
}

static const Expr *check_round(const Site *site, const ExprNode *node)
{
    const Slot real = slot_of_type(calculation_type(TYPE_FLOAT));
    const Expr *operand = convert(site, check_expression(site, node->operands.items[0]), &real);
    const Expr draft = {
        .kind = EXPR_ROUND, .type = calculation_type(TYPE_INTEGER), .span = node->span};
    return make_node(site->builder->arena, draft, &operand, 1);
}

/* min, max, abs and random. */
static const Expr *check_arithmetic(const Site *site, const ExprNode *node, const Builtin *builtin)
{
    Arena *arena = site->builder->arena;
    const Expr *pair[2];
    pair[0] = check_expression(site, node->operands.items[0]);
    pair[1] = builtin->arity == 2 ? check_expression(site, node->operands.items[1]) : pair[0];
    const Type *type = unify(arena, pair);
    if (type == NULL) {
        refuse(site, node->span, "the arguments of '%s' differ in type: %s and %s", builtin->name,
               describe_type(arena, pair[0]->type), describe_type(arena, pair[1]->type));
        advise_unifying(site, pair[0], pair[1]);
        return failed_expr();
    }
    type = as_number(type);
    if (type->kind == TYPE_BOOL || type->kind == TYPE_ENUM || type->kind == TYPE_OPAQUE) {
        refuse(site, node->span, "'%s' takes numbers or times, not %s", builtin->name,
               describe_type(arena, type));
        return failed_expr();
    }
    const Expr draft = {.kind = builtin->kind, .type = type, .span = node->span};
    const Expr *call = make_node(arena, draft, pair, builtin->arity);
    return check_allowed(site, call, NULL) ? call : failed_expr();
}

static const Expr *check_builtin(const Site *site, const ExprNode *node, const Builtin *builtin)
{
    if (!check_arity(site, node->path.span, builtin->name, builtin->arity, node->operands.count)) {
        survey(site, NAMES_VALUE, node);
        return failed_expr();
    }
    if (is_about_state(builtin)) {
        return check_state_test(site, node, builtin);
    }
    return builtin->kind == EXPR_ROUND ? check_round(site, node)
                                       : check_arithmetic(site, node, builtin);
}

static void refuse_action(const Site *site, const Symbol *action, const ExprNode *call)
{
    const Name name = call->path.names.items[0];
    if (action->item->returns != NULL) {
        refuse(site, name.span, "'%s' is an action, so it cannot be called inside an expression",
               name.text);
        if (site->in_block) {
            advise(site, "call it first, as in 'let result = %s;', and use 'result' here",
                   print_excerpt(site->builder->arena, call->span));
        } else {
            advise(site, "call it in a block, keep its result in a var, and use the var here; or "
                         "make it a 'query' if it has no effects");
        }
        return;
    }
    refuse(site, name.span, "'%s' is an action, which gives no value", name.text);
    report_note(site->builder->diagnostics, action->name.span,
                "to use it in an expression, declare it as a 'query' with a result type");
}

const Expr *check_call(const Site *site, const ExprNode *node)
{
    const Name name = node->path.names.items[0];
    Symbol *symbol = lookup_function(site, name.text);
    if (symbol == NULL) {
        const Builtin *builtin = find_builtin(name.text);
        if (builtin != NULL) {
            return check_builtin(site, node, builtin);
        }
        /* Its arguments are left alone: one of a misspelt active() is no value. */
        report_unknown(site, NAMES_FUNCTION, name);
        survey(site, NAMES_VALUE, node);
        return failed_expr();
    }
    use_name(site, name, symbol);
    if (symbol->item->kind == ITEM_ACTION) {
        refuse_action(site, symbol, node);
        survey(site, NAMES_VALUE, node);
        return failed_expr();
    }
    const Function *query = symbol->function;
    const bool is_expanded = symbol->item->kind == ITEM_DEF || symbol->connection != NULL;
    Site passing = *site;
    if (is_expanded && site->no_random == NULL) {
        passing.is_substituted = true;
        passing.no_random = symbol->connection != NULL ? "an argument of a connected query"
                                                       : "an argument of a def";
    }
    ExprList arguments = {0};
    if (!check_defined(site, symbol, name.span) ||
        !check_arguments(&passing, &node->path, &query->parameters, &node->operands, &arguments)) {
        return failed_expr();
    }
    if (is_expanded) {
        const Expr *meaning = substitute(site, symbol, &arguments, node->span);
        return check_allowed(site, meaning, symbol) ? meaning : failed_expr();
    }
    const Expr draft = {
        .kind = EXPR_QUERY, .type = query->result, .span = node->span, .function = query};
    return make_node(site->builder->arena, draft, arguments.items, arguments.count);
}
