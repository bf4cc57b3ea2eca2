/* Whether a step may change what some guards read. An action that the host defines is taken to
 * change the answers of queries, and no field. */
#include "checks/checker.h"

typedef struct Look {
    Checker *checker;
    const Expr *guard;
    bool found;
} Look;

static bool may_write(const Checker *checker, const Statement *statement, const Expr *read)
{
    if (statement->kind == STATEMENT_ASSIGN) {
        return read->kind == EXPR_FIELD && read->field == statement->field;
    }
    return read->kind == EXPR_QUERY ||
           (read->kind == EXPR_FIELD && checker->names_self[statement->function->index]);
}

static bool may_change(const Checker *checker, const Statement *statement, const Expr *expr)
{
    bool changes = may_write(checker, statement, expr);
    for (size_t i = 0; !changes && i < expr->operands.count; i++) {
        changes = may_change(checker, statement, expr->operands.items[i]);
    }
    return changes;
}

static void look_through(void *context, const Block *block)
{
    Look *look = context;
    for (size_t i = 0; i < block->count && !look->found; i++) {
        const Statement *statement = block->items[i];
        if (!spend_work(&look->checker->logic, look->guard->weight)) {
            look->found = true;
        } else if (statement->kind == STATEMENT_IF) {
            look_through(look, &statement->then);
            look_through(look, &statement->otherwise);
        } else if (statement->kind == STATEMENT_ASSIGN || statement->kind == STATEMENT_ACTION) {
            look->found = may_change(look->checker, statement, look->guard);
        } else {
            look->found = statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_SEND;
        }
    }
}

bool round_trip_may_change_guards(Checker *checker, const Transition *there, const State *home,
                                  const Transition *back, const State *away)
{
    const Expr *const guards[] = {there->guard, back->guard};
    Look look = {.checker = checker};
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        look.guard = guards[i];
        if (look.guard) {
            visit_step(there, home, look_through, &look);
            visit_step(back, away, look_through, &look);
        }
    }
    return look.found;
}
