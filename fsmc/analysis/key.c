/* Whatever tells two nodes of one kind apart must be in the key: guards and effects with the same
 * key are compiled as one. */
#include "analysis/key.h"

#include "analysis/interval.h"

#include <inttypes.h>

static void add_value(Buffer *key, const Type *type, Value value)
{
    buffer_printf(key, "%" PRId64 " ", ordinal_of(type->kind == TYPE_FLOAT, value));
}

static void add_exprs(Buffer *key, const ExprList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        key_add_expr(key, list->items[i]);
    }
}

void key_add_expr(Buffer *key, const Expr *expr)
{
    if (!expr) {
        buffer_add(key, "()");
        return;
    }
    buffer_printf(key, "(%d %d %d ", (int)expr->kind, (int)expr->op, (int)expr->type->kind);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        add_value(key, expr->type, expr->value);
        break;
    case EXPR_FIELD:
        buffer_printf(key, "%zu", expr->field->index);
        break;
    case EXPR_PARAMETER:
        buffer_printf(key, "%zu %zu", expr->event->index, expr->parameter);
        break;
    case EXPR_QUERY:
        buffer_printf(key, "%zu", expr->function->index);
        break;
    case EXPR_LOCAL:
        buffer_printf(key, "%zu", expr->local->index);
        break;
    case EXPR_TIMER:
        buffer_printf(key, "%zu", expr->event->index);
        break;
    case EXPR_ELAPSED:
    case EXPR_ACTIVE:
        buffer_printf(key, "%zu", expr->state->index);
        break;
    case EXPR_CLAMP:
        add_value(key, expr->slot->type, expr->slot->low);
        add_value(key, expr->slot->type, expr->slot->high);
        break;
    case EXPR_DT:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_RANDOM:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
        break;
    }
    add_exprs(key, &expr->operands);
    buffer_add_char(key, ')');
}

static size_t subject_of(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        return statement->field->index;
    case STATEMENT_ACTION:
        return statement->function->index;
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
    case STATEMENT_SEND_AFTER:
    case STATEMENT_CANCEL:
        return statement->event->index;
    case STATEMENT_ASSERT:
        return statement->assertion->index;
    case STATEMENT_LET:
    case STATEMENT_IF:
        return 0;
    }
    UNREACHABLE();
}

void key_add_block(Buffer *key, const Block *block)
{
    buffer_add_char(key, '{');
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = block->items[i];
        buffer_printf(key, "%d %zu %zu", (int)statement->kind, subject_of(statement),
                      statement->local ? statement->local->index + 1 : 0);
        key_add_expr(key, statement->value);
        add_exprs(key, &statement->arguments);
        key_add_block(key, &statement->then);
        key_add_block(key, &statement->otherwise);
    }
    buffer_add_char(key, '}');
}
