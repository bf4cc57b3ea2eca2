/* Checks statements. One with an error may be left out, as no later pass then runs. */
#include "model/builder.h"

void require_queue(const Site *site, Span span, const char *what)
{
    const Builder *builder = site->builder;
    if (builder->machine->queue_size == 0) {
        refuse(site, span, "'%s' needs a queue, and this machine has none", what);
        report_note(builder->diagnostics, builder->queue->span, "make this at least 1");
    }
}

/* A var or a timer. */
static const Symbol *find_assignable(const Site *site, const Path *path)
{
    const Name name = path->names.items[0];
    LocalName *local = lookup_local(site, name.text);
    if (local != NULL) {
        refuse(site, name.span, "cannot assign to '%s', which is %s", name.text, local->noun);
        const Symbol *hidden = lookup_name(site->scope, NAMES_VALUE, name.text);
        if (hidden != NULL) {
            report_note(site->builder->diagnostics, hidden->name.span,
                        "it hides this; give the %s another name",
                        local->local != NULL ? "new value" : "argument");
        } else if (local->local != NULL) {
            advise(site, "name the new value with another 'let', or declare a 'var'");
        }
        return NULL;
    }
    Site assigning = *site;
    assigning.is_assigned = assigning.starts_statement = true;
    const Symbol *symbol = find_symbol(&assigning, NAMES_VALUE, path);
    const Item *item = symbol != NULL ? symbol->item : NULL;
    if (symbol == NULL || (item != NULL && (item->kind == ITEM_VAR || item->kind == ITEM_TIMER))) {
        return symbol;
    }
    refuse(site, name.span, "cannot assign to '%s', which is %s", name.text,
           describe_symbol(symbol));
    const bool is_input = item != NULL && item->kind == ITEM_INPUT;
    report_note(site->builder->diagnostics, symbol->name.span, "%s",
                is_input ? "only the host writes an input; declare it with 'var' to write it here"
                         : "only a 'var' can change");
    return NULL;
}

/* The action with a result that the whole expression calls, or NULL. */
static Symbol *action_called_by(const Site *site, const ExprNode *node)
{
    Symbol *symbol =
        node->kind == NODE_CALL ? lookup_function(site, node->path.names.items[0].text) : NULL;
    return symbol != NULL && symbol->item->kind == ITEM_ACTION && symbol->function->returns != NULL
               ? symbol
               : NULL;
}

/* Adds the call, which is not shown, and returns its result. */
static const Expr *call_for_result(const Site *site, Symbol *action, const ExprNode *node,
                                   Block *block)
{
    Builder *builder = site->builder;
    const Slot *returns = action->function->returns;
    Statement call = {.kind = STATEMENT_ACTION, .function = action->function};
    use_name(site, node->path.names.items[0], action);
    if (!check_arguments(site, &node->path, &action->function->parameters, &node->operands,
                         &call.arguments)) {
        return failed_expr();
    }
    if (action->connection != NULL) {
        const Expr *result = NULL;
        call_connection(site, action, &call.arguments, node->span, block, &result);
        return result;
    }
    const Slot raw = slot_of_type(returns->type);
    Local *local = make_parameters(builder->arena, &(SlotList){(Slot[]){raw}, 1});
    local->name = "result";
    local->used = true;
    list_local(builder, local);
    call.local = local;
    add_statement(site, block, call);
    return make_clamp(builder->arena, make_local_read(builder->arena, local, node->span), returns);
}

/* Zero stops a timer, whereas a delay of zero would still fire. */
static void set_timer(const Site *site, const Event *timer, const Expr *value, Block *block)
{
    Arena *arena = site->builder->arena;
    Slot *slot = NEW(arena, Slot);
    *slot = slot_of_type(calculation_type(TYPE_TIME));
    slot->name = timer->name;
    slot->span = timer->span;
    Statement start = {
        .kind = STATEMENT_SEND_AFTER, .event = timer, .value = store(site, value, slot)};
    const Statement stop = {.kind = STATEMENT_CANCEL, .event = timer};
    if (start.value->kind == EXPR_CONSTANT || start.value->low > 0) {
        add_statement(site, block, start.value->high == 0 ? stop : start);
        return;
    }
    start.value = evaluate_once(site, block, "duration", start.value);
    const Expr *zero = make_constant(arena, slot->type, (Value){0}, value->span);
    Statement either = {.kind = STATEMENT_IF,
                        .value = make_binary(arena, OPERATOR_GREATER, start.value, zero)};
    add_statement(site, &either.then, start);
    add_statement(site, &either.otherwise, stop);
    add_statement(site, block, either);
}

static void check_assignment(const Site *site, const StatementNode *node, Block *block)
{
    const Symbol *target = find_assignable(site, &node->path);
    Symbol *action = node->op == OPERATOR_NONE ? action_called_by(site, node->value) : NULL;
    Block lowered = {0};
    const Expr *value = action != NULL ? call_for_result(site, action, node->value, &lowered)
                        : node->op == OPERATOR_BIT_AND ? check_mask(site, node->value)
                                                       : check_expression(site, node->value);
    if (target == NULL) {
        return;
    }
    if (node->op != OPERATOR_NONE) {
        const Expr *old = written_at(site->builder->arena, target->meaning, node->path.span);
        Site assigning = *site;
        assigning.is_compound_assignment = true;
        value =
            apply_binary(&assigning, node->op, span_join(old->span, node->value->span), old, value);
    }
    if (target->item->kind == ITEM_TIMER) {
        set_timer(site, target->first->event, value, &lowered);
    } else {
        add_statement(site, &lowered,
                      (Statement){.kind = STATEMENT_ASSIGN,
                                  .field = target->field,
                                  .value = store(site, value, &target->field->slot)});
    }
    add_scope(site, block, lowered, node->span);
}

/* `outermost` is the last name that was bound before the block. */
static void check_let(Site *site, const StatementNode *node, const LocalName *outermost,
                      Block *block)
{
    const Name name = node->slot->name;
    Symbol *action = action_called_by(site, node->value);
    const Expr *value = action != NULL ? call_for_result(site, action, node->value, block)
                                       : check_expression(site, node->value);
    const Type *type = value->type;
    if (node->slot->type.text != NULL) {
        Slot *slot = NEW(site->builder->arena, Slot);
        *slot = check_slot(site, node->slot);
        value = store(site, value, slot);
        type = slot->type;
    }
    Local *local = add_let(site, block, name.text, value, node->span);
    local->type = has_failed(value) ? value->type : type;
    check_unbound(site, outermost, name, "values in this block");
    bind_name(site, name, "named by 'let'", make_local_read(site->builder->arena, local, name.span),
              local);
}

static void check_action(const Site *site, const StatementNode *node, Block *block)
{
    const Name name = node->path.names.items[0];
    Symbol *symbol = lookup_function(site, name.text);
    Statement call = {.kind = STATEMENT_ACTION, .span = node->span};
    if (symbol != NULL ? symbol->item->kind == ITEM_DEF : is_builtin_function(name.text)) {
        refuse(site, name.span, "'%s' has no effect, and its value is not used", name.text);
        return;
    }
    if (symbol == NULL) {
        Site calling = *site;
        calling.starts_statement = true;
        report_unknown(&calling, NAMES_FUNCTION, name);
    } else if (symbol->item->kind == ITEM_QUERY) {
        refuse(site, name.span, "'%s' is a query, which has no effects", name.text);
        report_note(site->builder->diagnostics, symbol->name.span,
                    "to call it as a statement, declare it as an 'action'");
    } else {
        use_name(site, name, symbol);
        call.function = symbol->function;
    }
    if (!check_arguments(site, &node->path,
                         call.function != NULL ? &call.function->parameters : NULL,
                         &node->arguments, &call.arguments)) {
        return;
    }
    if (symbol != NULL && symbol->connection != NULL) {
        call_connection(site, symbol, &call.arguments, node->span, block, NULL);
    } else {
        add_statement(site, block, call);
    }
}

/* A use's event that a `connect` sends is no longer the host's. */
static Event *find_posted_event(const Site *site, const Path *path)
{
    Event *event = find_event(site, path);
    if (event != NULL && site->in_connection &&
        !state_contains(event->owner, &site->scope->state->state)) {
        event->is_private = true;
    }
    return event;
}

static void check_delayed_send(const Site *site, const StatementNode *node, Statement *statement)
{
    Event *event = find_posted_event(site, &node->path);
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
    statement->event = find_posted_event(site, &node->path);
    check_arguments(site, &node->path,
                    statement->event != NULL ? &statement->event->parameters : NULL,
                    &node->arguments, &statement->arguments);
}

static void check_statement(Site *site, const StatementNode *node, const LocalName *outermost,
                            Block *block)
{
    Statement statement = {.span = node->span};
    switch (node->kind) {
    case NODE_ASSIGN:
        check_assignment(site, node, block);
        return;
    case NODE_LET:
        check_let(site, node, outermost, block);
        return;
    case NODE_ACTION:
        check_action(site, node, block);
        return;
    case NODE_RAISE:
    case NODE_SEND:
        (node->value != NULL ? check_delayed_send : check_queued)(site, node, &statement);
        break;
    case NODE_CANCEL:
        statement.kind = STATEMENT_CANCEL;
        statement.event = find_event(site, &node->path);
        break;
    case NODE_ASSERT:
        statement.kind = STATEMENT_ASSERT;
        statement.assertion =
            check_claim(site, ASSERT_STATEMENT, node->value, node->doc, node->span);
        statement.value = statement.assertion->claim;
        break;
    case NODE_IF:
        statement.kind = STATEMENT_IF;
        statement.value = check_condition(site, node->value);
        check_block(site, &node->then, &statement.then);
        check_block(site, &node->otherwise, &statement.otherwise);
        break;
    }
    add_statement(site, block, statement);
}

void check_block(const Site *site, const BlockNode *node, Block *block)
{
    Builder *builder = site->builder;
    Site inside = *site;
    inside.in_block = true;
    for (size_t i = 0; i < node->statements.count; i++) {
        const StatementNode *source = node->statements.items[i];
        if (!spend_weight(site, source->span, 2)) { /* itself, and the name that it acts on */
            return;
        }
        builder->code_depth++;
        check_statement(&inside, source, site->locals, block);
        builder->code_depth--;
    }
    for (const LocalName *let = inside.locals; let != site->locals; let = let->outer) {
        const Declaration declaration = {.name = let->name, .noun = "let", .used = let->used};
        PUSH(builder->arena, builder->machine->declarations, declaration);
    }
}
