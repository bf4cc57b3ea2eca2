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

/* Drops the instructions that lead to no result. */
static Routine finish(Lowering *lowering)
{
    Routine routine = lowering->routine;
    Instruction *code = routine.code.items;
    bool *live = NEW_ARRAY(lowering->arena, bool, routine.code.count);
    for (size_t i = routine.code.count; i-- > 0;) {
        live[i] = live[i] || i == 0 || has_result(&code[i]);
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

/* fsmrt_start_timer and fsmrt_stop_timer, lane by lane. */
static void start_timer(Lowering *lowering, size_t timer, const Expr *duration)
{
    const size_t wanted = lower_expr(lowering, duration).at;
    const size_t one = constant_bits(lowering, LANE_INTS, 1);
    write_column(lowering, left_column(lowering->tables, timer),
                 duration->low > 0 ? wanted : call2(lowering, LANE_INTS, "max_u", wanted, one));
    write_column(lowering, running_column(lowering->tables, timer), one);
}

static void stop_timer(Lowering *lowering, size_t timer)
{
    /* With two constants it has the shape of a start, and can share its group. */
    const size_t left = constant_bits(lowering, LANE_INTS, 0);
    const size_t running = constant_bits(lowering, LANE_INTS, 0);
    write_column(lowering, left_column(lowering->tables, timer), left);
    write_column(lowering, running_column(lowering->tables, timer), running);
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

/* A read stands for the column itself, which a later statement may write, so it is copied. */
static void add_let(Lowering *lowering, const Statement *statement)
{
    Lanes lanes = lower_expr(lowering, statement->value);
    const Instruction value = lowering->routine.code.items[lanes.at];
    if (value.kind == LANE_READ) {
        lanes.at =
            call1(lowering, value.type, value.type == LANE_FLOATS ? "copy_f" : "copy", lanes.at);
    }
    PUSH(lowering->arena, lowering->locals, ((LocalLanes){statement->local, lanes}));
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
    case STATEMENT_ASSERT:
        break;
    case STATEMENT_LET:
        add_let(lowering, statement);
        break;
    case STATEMENT_ACTION:
        give_up(lowering,
                arena_printf(lowering->arena, "calls the action '%s'", statement->function->name),
                statement->span);
        break;
    case STATEMENT_RAISE:
    case STATEMENT_SEND:
        give_up(lowering, "raises or sends an event", statement->span);
        break;
    case STATEMENT_SEND_AFTER:
        start_timer(lowering, lowering->tables->event_timers[statement->event->index],
                    statement->value);
        break;
    case STATEMENT_CANCEL:
        if (statement->event->delayed) {
            stop_timer(lowering, lowering->tables->event_timers[statement->event->index]);
        }
        break;
    }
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

Routine lower_always(Arena *arena, const Tables *tables, StateList leaves, const Guard *guard)
{
    Lowering lowering = begin(arena, tables, leaves, guard->span);
    wake(&lowering, passes(&lowering, guard));
    return finish(&lowering);
}

Routine lower_when(Arena *arena, const Tables *tables, StateList leaves, const Guard *guard,
                   GuardList unless, uint32_t step)
{
    Lowering lowering = begin(arena, tables, leaves, guard->span);
    for (size_t i = 0; i < unless.count; i++) {
        lowering.reached = narrow(&lowering, passes(&lowering, unless.items[i]), false);
    }
    const size_t holds = passes(&lowering, guard);
    add_instruction(
        &lowering,
        (Instruction){LANE_FIRE, LANE_MASK, NULL, {lowering.reached, holds}, 2, 0, step});
    return finish(&lowering);
}

/* fsmrt_hold, lane by lane. */
static void add_hold(Lowering *lowering, const Op *hold)
{
    const size_t column = left_column(lowering->tables, hold->timer);
    const size_t holds = lower_expr(lowering, hold->reaction->branches.items[0]->guard).at;
    const size_t duration = lower_expr(lowering, hold->reaction->duration).at;
    const size_t running = is_running(lowering, hold->timer);
    const size_t count = call3(lowering, LANE_INTS, "select", running,
                               read_column(lowering, LANE_INTS, column), duration);
    write_column(
        lowering, column,
        call3(lowering, LANE_INTS, "select", holds, count, constant_bits(lowering, LANE_INTS, 0)));
    write_column(lowering, running_column(lowering->tables, hold->timer),
                 call1(lowering, LANE_INTS, "from_mask", holds));
}

static void keep(RoutineList *routines, Lowering *lowering)
{
    const Routine routine = finish(lowering);
    if (routine.code.count > 1) {
        PUSH(lowering->arena, *routines, routine);
    }
}

static void add_block(RoutineList *routines, const Lowering *outer, const Block *block)
{
    for (size_t i = 0; i < block->count;) {
        const Statement *first = block->items[i];
        const size_t end = first->local != NULL ? block->count : i + 1;
        Lowering lowering = begin(outer->arena, outer->tables, outer->leaves, first->span);
        while (i < end) {
            add_statement(&lowering, block->items[i++]);
        }
        keep(routines, &lowering);
    }
}

RoutineList lower_effect(Arena *arena, const Tables *tables, StateList leaves, const Effect *effect)
{
    RoutineList routines = {0};
    for (size_t i = 0; i < effect->count; i++) {
        const Op *op = &effect->items[i];
        const bool is_timed = op->kind == OP_START_TIMER || op->kind == OP_HOLD;
        const Span span = is_timed ? op->reaction->span : (Span){0};
        Lowering lowering = begin(arena, tables, leaves, span);
        switch (op->kind) {
        case OP_BLOCK:
            add_block(&routines, &lowering, op->block);
            break;
        case OP_START_TIMER:
            start_timer(&lowering, op->timer, op->reaction->duration);
            break;
        case OP_STOP_TIMER:
            stop_timer(&lowering, op->timer);
            break;
        case OP_HOLD:
            add_hold(&lowering, op);
            break;
        case OP_RESET_STOPWATCH:
            write_column(&lowering, stopwatch_column(tables, op->timer),
                         constant_bits(&lowering, LANE_INTS, 0));
            break;
        case OP_TRACE:
            give_up(&lowering, "is traced", span);
            break;
        }
        keep(&routines, &lowering);
    }
    return routines;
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

/* Every row runs this, so `is_waiting` is a constant that leaves them all the same shape. */
Routine lower_declared_timer(Arena *arena, const Tables *tables, size_t timer, bool is_waiting)
{
    Lowering lowering = begin(arena, tables, (StateList){0}, (Span){0});
    const size_t left = read_column(&lowering, LANE_INTS, left_column(tables, timer));
    const size_t running = read_column(&lowering, LANE_INTS, running_column(tables, timer));
    const size_t elapsed = add_instruction(&lowering, (Instruction){.kind = LANE_ELAPSED});
    const size_t awaited = call2(&lowering, LANE_INTS, "bit_and", left,
                                 constant_bits(&lowering, LANE_INTS, is_waiting ? UINT32_MAX : 0));
    wake(&lowering, call2(&lowering, LANE_MASK, "falls_due", awaited, elapsed));
    const size_t rest = call2(&lowering, LANE_INTS, "count_down", left, elapsed);
    write_column(&lowering, left_column(tables, timer), rest);
    write_column(&lowering, running_column(tables, timer),
                 call2(&lowering, LANE_INTS, "min_u", running, rest));
    return finish(&lowering);
}

Routine lower_stopwatch(Arena *arena, const Tables *tables, const State *state)
{
    Lowering lowering = begin(arena, tables, (StateList){0}, (Span){0});
    const size_t column = stopwatch_column(tables, tables->state_stopwatches[state->index]);
    const size_t before = read_column(&lowering, LANE_INTS, column);
    const size_t elapsed = add_instruction(&lowering, (Instruction){.kind = LANE_ELAPSED});
    write_column(&lowering, column, call2(&lowering, LANE_INTS, "count_up", before, elapsed));
    return finish(&lowering);
}
