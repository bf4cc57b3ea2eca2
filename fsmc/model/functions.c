/* The signatures of actions and queries, and how declarations of one name come to share one. */
#include "fsmrt_math.h"
#include "model/builder.h"

#include <string.h>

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

void define_function(const Site *site, Symbol *symbol)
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

bool has_answer(const Function *function)
{
    return function->result || function->returns;
}

Slot answer_slot(const Function *function)
{
    Slot slot = function->returns ? *function->returns : slot_of_type(function->result);
    slot.name = function->name;
    return slot;
}
