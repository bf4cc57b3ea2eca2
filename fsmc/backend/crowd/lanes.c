/* Statements, guards and timers on lanes. An `if` runs both its blocks, each under a mask. */
#include "backend/crowd/lowering.h"

static void write_column(Lowering *lowering, size_t column, size_t value)
{
    const LaneType type = lowering->routine.code.items[value].type;
    add_instruction(
        lowering, (Instruction){LANE_WRITE, type, NULL, {lowering->reached, value}, 2, column, 0});
}

static Lowering begin(Arena *arena, const Tables *tables, StateList leaves, Span span)
{
    Lowering lowering = {.arena = arena, .tables = tables, .leaves = leaves, .routine.span = span};
    add_instruction(&lowering, (Instruction){.kind = LANE_ENABLED, .type = LANE_MASK});
    return lowering;
}

/* Drops the instructions that lead to no write and no wake. */
static Routine finish(Lowering *lowering)
{
    Routine routine = lowering->routine;
    Instruction *code = routine.code.items;
    bool *live = NEW_ARRAY(lowering->arena, bool, routine.code.count);
    for (size_t i = routine.code.count; i-- > 0;) {
        live[i] = live[i] || i == 0 || code[i].kind == LANE_WRITE || code[i].kind == LANE_WAKE;
        for (size_t j = 0; j < code[i].operand_count && live[i]; j++) {
            live[code[i].operands[j]] = true;
        }
    }
    size_t *moved = NEW_ARRAY(lowering->arena, size_t, routine.code.count);
    size_t kept = 0;
    for (size_t i = 0; i < routine.code.count; i++) {
        if (live[i]) {
            moved[i] = kept;
            code[kept] = code[i];
            for (size_t j = 0; j < code[kept].operand_count; j++) {
                code[kept].operands[j] = moved[code[kept].operands[j]];
            }
            kept++;
        }
    }
    routine.code.count = kept;
    return routine;
}

static void add_statement(Lowering *lowering, const Statement *statement);

static void add_branch(Lowering *lowering, const Block *block, size_t condition, bool value)
{
    const size_t reached = lowering->reached;
    lowering->reached = narrow(lowering, condition, value);
    for (size_t i = 0; i < block->count; i++) {
        add_statement(lowering, block->items[i]);
    }
    lowering->reached = reached;
}

static void add_assignment(Lowering *lowering, const Statement *statement)
{
    const TypeKind type = statement->field->slot.type->kind;
    const size_t value = lower_expr(lowering, statement->value).at;
    if (type != TYPE_OPAQUE) {
        write_column(lowering, statement->field->index,
                     type == TYPE_BOOL ? call1(lowering, LANE_INTS, "from_mask", value) : value);
    }
}

static void add_statement(Lowering *lowering, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        add_assignment(lowering, statement);
        break;
    case STATEMENT_IF: {
        const size_t condition = lower_expr(lowering, statement->value).at;
        add_branch(lowering, &statement->then, condition, true);
        add_branch(lowering, &statement->otherwise, condition, false);
        break;
    }
    case STATEMENT_ACTION:
        give_up(lowering,
                arena_printf(lowering->arena, "calls the action '%s'", statement->function->name),
                statement->span);
        break;
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
    case STATEMENT_SEND_AFTER:
    case STATEMENT_CANCEL:
        give_up(lowering, "raises, sends or cancels an event", statement->span);
        break;
    }
}

Routine lower_statement(Arena *arena, const Tables *tables, StateList leaves,
                        const Statement *statement)
{
    Lowering lowering = begin(arena, tables, leaves, statement->span);
    add_statement(&lowering, statement);
    return finish(&lowering);
}

static size_t is_running(Lowering *lowering, size_t timer)
{
    return call1(lowering, LANE_MASK, "nonzero",
                 read_column(lowering, LANE_INTS, running_column(lowering->tables, timer)));
}

static size_t passes(Lowering *lowering, const Guard *guard)
{
    if (guard->condition != NULL) {
        return lower_expr(lowering, guard->condition).at;
    }
    const size_t left =
        read_column(lowering, LANE_INTS, left_column(lowering->tables, guard->timer));
    const size_t is_over =
        call2(lowering, LANE_MASK, "equal", left, constant_bits(lowering, LANE_INTS, 0));
    return call2(lowering, LANE_MASK, "and", is_running(lowering, guard->timer), is_over);
}

Routine lower_test(Arena *arena, const Tables *tables, StateList leaves, const Guard *guard,
                   GuardList unless)
{
    Lowering lowering = begin(arena, tables, leaves, guard->span);
    for (size_t i = 0; i < unless.count; i++) {
        lowering.reached = narrow(&lowering, passes(&lowering, unless.items[i]), false);
    }
    wake(&lowering, passes(&lowering, guard));
    return finish(&lowering);
}

/* fsmrt_hold, lane by lane. */
Routine lower_hold(Arena *arena, const Tables *tables, StateList leaves, const Op *hold)
{
    Lowering lowering = begin(arena, tables, leaves, hold->reaction->span);
    const size_t column = left_column(tables, hold->timer);
    const size_t holds = lower_expr(&lowering, hold->reaction->branches.items[0]->guard).at;
    const size_t duration = lower_expr(&lowering, hold->reaction->duration).at;
    const size_t count = call3(&lowering, LANE_INTS, "select", is_running(&lowering, hold->timer),
                               read_column(&lowering, LANE_INTS, column), duration);
    write_column(&lowering, column,
                 call3(&lowering, LANE_INTS, "select", holds, count,
                       constant_bits(&lowering, LANE_INTS, 0)));
    write_column(&lowering, running_column(tables, hold->timer),
                 call1(&lowering, LANE_INTS, "from_mask", holds));
    return finish(&lowering);
}

Routine lower_timer(Arena *arena, const Tables *tables, size_t timer)
{
    Lowering lowering = begin(arena, tables, (StateList){0}, (Span){0});
    const size_t left = read_column(&lowering, LANE_INTS, left_column(tables, timer));
    const size_t elapsed = add_instruction(&lowering, (Instruction){.kind = LANE_ELAPSED});
    if (timer < tables->runtime.firing_timers) {
        wake(&lowering, call2(&lowering, LANE_MASK, "falls_due", left, elapsed));
    }
    write_column(&lowering, left_column(tables, timer),
                 call2(&lowering, LANE_INTS, "count_down", left, elapsed));
    lowering.routine.is_harmless = true;
    return finish(&lowering);
}
