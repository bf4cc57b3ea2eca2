/* Where a duration is calculated, any time that the machine names could be part of it. */
#include "verify/ticks.h"

#include "analysis/walk.h"
#include "fsmrt_math.h"

typedef struct Divisors {
    Walker walker;
    uint64_t of_durations;
    uint64_t of_all_times;
    bool calculated;
} Divisors;

static void include(uint64_t *divisor, int64_t time)
{
    for (uint64_t other = fsmrt_magnitude(time); other != 0;) {
        const uint64_t rest = *divisor % other;
        *divisor = other;
        other = rest;
    }
}

static void include_times(Walker *walker, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT && expr->type->kind == TYPE_TIME) {
        include(&((Divisors *)walker)->of_all_times, expr->value.integer);
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        include_times(walker, expr->operands.items[i]);
    }
}

static void include_duration(Walker *walker, const Expr *duration)
{
    Divisors *divisors = (Divisors *)walker;
    if (duration->kind == EXPR_CONSTANT) {
        include(&divisors->of_durations, duration->value.integer);
    } else {
        divisors->calculated = true;
    }
    include_times(walker, duration);
}

static void include_statement(Walker *walker, const Statement *statement)
{
    if (statement->value) {
        (statement->kind == STATEMENT_SEND_AFTER ? include_duration
                                                 : include_times)(walker, statement->value);
    }
    for (size_t i = 0; posts_event(statement) && i < statement->arguments.count; i++) {
        include_times(walker, statement->arguments.items[i]);
    }
}

TickList default_ticks(Arena *arena, const Machine *machine)
{
    Divisors divisors = {.walker = {NULL, include_duration, include_statement}};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&divisors.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (field->slot.type->kind == TYPE_TIME) {
            include(&divisors.of_all_times, field->initial.integer);
        }
    }
    const uint64_t divisor = divisors.calculated ? divisors.of_all_times : divisors.of_durations;
    TickList ticks = {0};
    PUSH(arena, ticks, divisor == 0 || divisor > UINT32_MAX ? 1 : (fsmrt_time)divisor);
    PUSH(arena, ticks, 0);
    return ticks;
}
