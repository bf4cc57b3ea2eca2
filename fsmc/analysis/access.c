/* The one list of what each kind of node reads, and each kind of statement writes. */
#include "analysis/access.h"

#include "analysis/walk.h"

typedef struct AccessCollector {
    Walker walker;
    Arena *arena;
    Access *access;
} AccessCollector;

bool is_read(const Expr *node)
{
    switch (node->kind) {
    case EXPR_FIELD:
    case EXPR_PARAMETER:
    case EXPR_QUERY:
    case EXPR_ACTIVE:
    case EXPR_TIMER:
    case EXPR_ELAPSED:
    case EXPR_DT:
        return true;
    case EXPR_CONSTANT:
    case EXPR_LOCAL:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_RANDOM:
    case EXPR_ABS:
    case EXPR_ROUND:
    case EXPR_TO_FLOAT:
    case EXPR_CLAMP:
        return false;
    }
    UNREACHABLE();
}

static void collect_read(Walker *walker, const Expr *node)
{
    AccessCollector *collector = (AccessCollector *)walker;
    if (is_read(node)) {
        PUSH(collector->arena, collector->access->reads, node);
    }
}

static void collect_write(Walker *walker, const Statement *statement)
{
    Arena *arena = ((AccessCollector *)walker)->arena;
    Access *access = ((AccessCollector *)walker)->access;
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        PUSH(arena, access->assigned, statement->field);
        break;
    case STATEMENT_ACTION:
        PUSH(arena, access->actions, statement->function);
        break;
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
        PUSH(arena, access->queued, statement->event);
        break;
    case STATEMENT_SEND_AFTER:
    case STATEMENT_CANCEL:
        if (statement->event->delayed) {
            PUSH(arena, access->timers, statement->event);
        }
        break;
    case STATEMENT_IF:
    case STATEMENT_LET:
    case STATEMENT_ASSERT:
        break;
    }
}

void access_add_expr(Arena *arena, Access *access, const Expr *expr)
{
    AccessCollector collector = {{.node = collect_read}, arena, access};
    walk_expr(&collector.walker, expr);
}

void access_add_block(Arena *arena, Access *access, const Block *block)
{
    AccessCollector collector = {{.statement = collect_write, .node = collect_read}, arena, access};
    walk_block(&collector.walker, block);
}
