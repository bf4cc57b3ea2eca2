/* Checks statements. One with an error may be left incomplete, as no later pass then runs. */
#include "model/builder.h"

void require_queue(const Site *site, Span span, const char *what)
{
    const Builder *builder = site->builder;
    if (builder->machine->queue_size == 0) {
        refuse(site, span, "'%s' needs a queue, and this machine has none", what);
        report_note(builder->diagnostics, builder->queue->span, "make this at least 1");
    }
}

static const Symbol *find_var(const Site *site, const Path *path)
{
    const Name name = path->names.items[0];
    if (find_argument(site, name.text) != SIZE_MAX) {
        refuse(site, name.span, "cannot assign to '%s', which is an argument of the event",
               name.text);
        const Symbol *hidden = lookup_name(site->scope, NAMES_VALUE, name.text);
        if (hidden != NULL) {
            report_note(site->builder->diagnostics, hidden->name.span,
                        "it hides this; give the argument another name");
        }
        return NULL;
    }
    const Symbol *symbol = find_symbol(site, NAMES_VALUE, path);
    if (symbol == NULL || (symbol->item != NULL && symbol->item->kind == ITEM_VAR)) {
        return symbol;
    }
    refuse(site, name.span, "cannot assign to '%s', which is %s", name.text,
           describe_symbol(symbol));
    const bool is_input = symbol->item != NULL && symbol->item->kind == ITEM_INPUT;
    report_note(site->builder->diagnostics, symbol->name.span, "%s",
                is_input ? "only the host writes an input; declare it with 'var' to write it here"
                         : "only a 'var' can change");
    return NULL;
}

static void check_assignment(const Site *site, const StatementNode *node, Statement *statement)
{
    const Symbol *var = find_var(site, &node->path);
    const Expr *value = node->op == OPERATOR_BIT_AND ? check_mask(site, node->value)
                                                     : check_expression(site, node->value);
    if (var == NULL) {
        return;
    }
    if (node->op != OPERATOR_NONE) {
        Expr *old = NEW(site->builder->arena, Expr);
        *old = *var->meaning;
        old->span = node->path.span;
        Site assigning = *site;
        assigning.is_compound_assignment = true;
        value =
            apply_binary(&assigning, node->op, span_join(old->span, node->value->span), old, value);
    }
    statement->kind = STATEMENT_ASSIGN;
    statement->field = var->field;
    statement->value = store(site, value, &var->field->slot);
}

static void check_action(const Site *site, const StatementNode *node, Statement *statement)
{
    const Name name = node->path.names.items[0];
    Symbol *symbol = lookup_function(site, name.text);
    if (symbol == NULL && is_builtin_function(name.text)) {
        refuse(site, name.span, "'%s' has no effect, and its value is not used", name.text);
        return;
    }
    if (symbol == NULL) {
        report_unknown(site, NAMES_FUNCTION, name);
    } else if (symbol->item->kind == ITEM_QUERY) {
        refuse(site, name.span, "'%s' is a query, which has no effects", name.text);
        report_note(site->builder->diagnostics, symbol->name.span,
                    "to call it as a statement, declare it as an 'action'");
    } else {
        use_name(site, name, symbol);
        statement->function = symbol->function;
    }
    statement->kind = STATEMENT_ACTION;
    check_arguments(site, &node->path,
                    statement->function != NULL ? &statement->function->parameters : NULL,
                    &node->arguments, &statement->arguments);
}

static void check_delayed_send(const Site *site, const StatementNode *node, Statement *statement)
{
    Event *event = find_event(site, &node->path);
    statement->kind = STATEMENT_SEND_AFTER;
    statement->event = event;
    if (event != NULL && event->parameters.count > 0) {
        refuse(site, node->path.span, "'%s' has parameters, so it cannot be sent with a delay",
               event->name);
        advise(site, "a timer carries no data; keep it in a var");
    } else if (event != NULL) {
        event->delayed = true;
        check_arity(site, node->path.span, event->name, 0, node->arguments.count);
    }
    statement->value = check_duration(site, node->value);
}

static void check_queued(const Site *site, const StatementNode *node, Statement *statement)
{
    Machine *machine = site->builder->machine;
    const bool raises = node->kind == NODE_RAISE;
    require_queue(site, node->span, raises ? "raise" : "send");
    machine->uses_raise |= raises;
    machine->uses_send |= !raises;
    statement->kind = raises ? STATEMENT_RAISE : STATEMENT_SEND;
    statement->event = find_event(site, &node->path);
    check_arguments(site, &node->path,
                    statement->event != NULL ? &statement->event->parameters : NULL,
                    &node->arguments, &statement->arguments);
}

static void check_statement(const Site *site, const StatementNode *node, Statement *statement)
{
    switch (node->kind) {
    case NODE_ASSIGN:
        check_assignment(site, node, statement);
        break;
    case NODE_ACTION:
        check_action(site, node, statement);
        break;
    case NODE_RAISE:
    case NODE_SEND:
        (node->value != NULL ? check_delayed_send : check_queued)(site, node, statement);
        break;
    case NODE_CANCEL:
        statement->kind = STATEMENT_CANCEL;
        statement->event = find_event(site, &node->path);
        break;
    case NODE_IF:
        statement->kind = STATEMENT_IF;
        statement->value = check_condition(site, node->value);
        check_block(site, &node->then, &statement->then);
        check_block(site, &node->otherwise, &statement->otherwise);
        break;
    }
}

void check_block(const Site *site, const BlockNode *node, Block *block)
{
    Builder *builder = site->builder;
    for (size_t i = 0; i < node->statements.count; i++) {
        const StatementNode *source = node->statements.items[i];
        if (!spend_weight(site, source->span, 2)) { /* itself, and the name that it acts on */
            return;
        }
        Statement *statement = NEW(builder->arena, Statement);
        statement->span = source->span;
        builder->code_depth++;
        check_statement(site, source, statement);
        builder->code_depth--;
        PUSH(builder->arena, *block, statement);

        builder->machine->uses_random |= statement->value != NULL && statement->value->draws;
        for (size_t j = 0; j < statement->arguments.count; j++) {
            builder->machine->uses_random |= statement->arguments.items[j]->draws;
        }
    }
}
