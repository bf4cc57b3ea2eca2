/* Whether a step may change what some guards read. An action that the host defines is taken to
 * change the answers of queries, and no field. */
#include "analysis/walk.h"
#include "checks/checker.h"

typedef struct Interference {
    Walker walker;
    Checker *checker;
    const Expr *guard;
    const Statement *statement; /* the one in hand */
    bool found;
} Interference;

static bool may_be_written(const Expr *read, const void *context)
{
    const Interference *look = context;
    const Statement *statement = look->statement;
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        return read->kind == EXPR_FIELD && read->field == statement->field;
    case STATEMENT_ACTION:
        return read->kind == EXPR_QUERY ||
               (read->kind == EXPR_FIELD && look->checker->names_self[statement->function->index]);
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
        return true; /* its handler may do anything */
    case STATEMENT_SEND_AFTER:
    case STATEMENT_CANCEL:
        return read->kind == EXPR_TIMER && read->event == statement->event;
    case STATEMENT_IF:
    case STATEMENT_LET:
    case STATEMENT_ASSERT:
        return false;
    }
    UNREACHABLE();
}

static void look_at(Walker *walker, const Statement *statement)
{
    Interference *look = (Interference *)walker;
    look->statement = statement;
    look->found = look->found || !spend_work(&look->checker->logic, look->guard->weight) ||
                  expr_find(look->guard, may_be_written, look);
}

static void look_through(void *context, const Block *block)
{
    Interference *look = context;
    if (!look->found) {
        walk_block(&look->walker, block);
    }
}

bool round_trip_may_change_guards(Checker *checker, const Transition *there, const State *home,
                                  const Transition *back, const State *away)
{
    const Expr *const guards[] = {there->guard, back->guard};
    Interference look = {.walker = {.statement = look_at}, .checker = checker};
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        look.guard = guards[i];
        if (look.guard) {
            /* Entering a state starts its stopwatch again. */
            look.found |= expr_holds(look.guard, EXPR_ELAPSED);
            visit_step(there, home, look_through, &look);
            visit_step(back, away, look_through, &look);
        }
    }
    return look.found;
}
