/* Where a duration is calculated, any time that the machine names could be part of it. */
#include "verify/ticks.h"

#include "analysis/walk.h"
#include "fsmrt_math.h"

/* Each length is another move from every global state, so a grid has few. */
enum { COMPLETE_GRID_LIMIT = 24, ADDED_LENGTHS = 8 };
/* A tick takes as long to run as it has instants, so the second grid has none with more. */
enum { MOST_INSTANTS = 1000 };

typedef struct Divisors {
    Walker walker;
    Arena *arena;
    TickList durations; /* the constant ones */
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

static void include_condition(Walker *walker, const Expr *condition)
{
    if (expr_holds(condition, EXPR_TIMER) || expr_holds(condition, EXPR_ELAPSED)) {
        ((Divisors *)walker)->calculated = true;
        include_times(walker, condition);
    }
}

static void include_duration(Walker *walker, const Expr *duration)
{
    Divisors *divisors = (Divisors *)walker;
    if (duration->kind == EXPR_CONSTANT) {
        include(&divisors->of_durations, duration->value.integer);
        PUSH(divisors->arena, divisors->durations, (fsmrt_time)duration->value.integer);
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

static Divisors find_divisors(Arena *arena, const Machine *machine)
{
    Divisors divisors = {.walker = {.condition = include_condition,
                                    .duration = include_duration,
                                    .statement = include_statement},
                         .arena = arena};
    for (size_t i = 0; i < machine->states.count; i++) {
        walk_state(&divisors.walker, machine->states.items[i]);
    }
    for (size_t i = 0; i < machine->fields.count; i++) {
        const Field *field = machine->fields.items[i];
        if (field->slot.type->kind == TYPE_TIME) {
            include(&divisors.of_all_times, field->initial.integer);
        }
    }
    for (size_t i = 0; i < machine->assertions.count; i++) {
        const Assertion *assertion = machine->assertions.items[i];
        include_condition(&divisors.walker, assertion->claim);
        if (assertion->kind == ASSERT_WITHIN) {
            include(&divisors.of_durations, assertion->deadline);
            include(&divisors.of_all_times, assertion->deadline);
        }
    }
    return divisors;
}

static int64_t common_divisor(const Divisors *divisors)
{
    const uint64_t divisor = divisors->calculated ? divisors->of_all_times : divisors->of_durations;
    return divisor == 0 || divisor > UINT32_MAX ? 1 : (int64_t)divisor;
}

fsmrt_time host_tick_from(HostTicks host, int64_t length)
{
    int64_t shortest = host.count == 0 ? length : INT64_MAX;
    int64_t longest = host.count == 0 ? UINT32_MAX : 0;
    for (size_t i = 0; i < host.count; i++) {
        longest = fsmrt_max_i64(longest, host.items[i].high);
        if (host.items[i].high >= length) {
            shortest = fsmrt_min_i64(shortest, fsmrt_max_i64(host.items[i].low, length));
        }
    }
    return (fsmrt_time)fsmrt_clamp_i64(shortest, 0, longest);
}

static bool grid_has(TickList grid, int64_t length)
{
    for (size_t i = 0; i < grid.count; i++) {
        if (grid.items[i] == length) {
            return true;
        }
    }
    return false;
}

static void add_length(Arena *arena, TickList *grid, fsmrt_time length)
{
    if (!grid_has(*grid, length)) {
        PUSH(arena, *grid, length);
    }
}

bool grid_is_complete(TickList grid, HostTicks host)
{
    for (size_t i = 0; i < host.count; i++) {
        for (int64_t length = host.items[i].low; length <= host.items[i].high; length++) {
            if (!grid_has(grid, length)) {
                return false;
            }
        }
    }
    return host.count > 0;
}

TickList first_grid(Arena *arena, const Machine *machine, HostTicks host)
{
    TickList grid = {0};
    uint64_t beyond_one_each = 0;
    for (size_t i = 0; i < host.count; i++) {
        beyond_one_each += interval_span(host.items[i]);
    }
    if (host.count > 0 && beyond_one_each < COMPLETE_GRID_LIMIT) {
        for (size_t i = 0; i < host.count; i++) {
            for (int64_t length = host.items[i].low; length <= host.items[i].high; length++) {
                add_length(arena, &grid, (fsmrt_time)length);
            }
        }
        return grid;
    }
    const Divisors divisors = find_divisors(arena, machine);
    uint64_t step = (uint64_t)common_divisor(&divisors);
    if (!host_has_tick(host, (int64_t)step)) {
        include(&step, host_tick_from(host, UINT32_MAX));
    }
    add_length(arena, &grid, host_tick_from(host, (int64_t)step));
    add_length(arena, &grid, host_tick_from(host, 0));
    return grid;
}

TickList grid_with(Arena *arena, TickList grid, TickList others)
{
    TickList result = {0};
    for (size_t i = 0; i < grid.count; i++) {
        add_length(arena, &result, grid.items[i]);
    }
    for (size_t i = 0; i < others.count && result.count < grid.count + ADDED_LENGTHS; i++) {
        add_length(arena, &result, others.items[i]);
    }
    return result;
}

/* The length divided by its least small factor, or else one unit. */
static int64_t part_of(int64_t length)
{
    for (int64_t factor = 2; factor < 100; factor++) {
        if (length % factor == 0) {
            return length / factor;
        }
    }
    return 1;
}

/* Sums of durations are tried because a tick as long as a cycle meets it at the same place. */
TickList second_grid(Arena *arena, const Machine *machine, HostTicks host)
{
    const TickList first = first_grid(arena, machine, host);
    const TickList durations = find_divisors(arena, machine).durations;
    assert(first.items);
    TickList others = {0};
    add_length(arena, &others, host_tick_from(host, part_of(first.items[0])));
    const int64_t longest = (int64_t)first.items[0] * MOST_INSTANTS;
    int64_t sum = 0;
    for (size_t i = 0; i < durations.count; i++) {
        sum += durations.items[i];
    }
    add_length(arena, &others, host_tick_from(host, fsmrt_min_i64(sum, longest)));
    add_length(arena, &others, host_tick_from(host, 2 * (int64_t)first.items[0]));
    for (size_t i = 0; i < durations.count; i++) {
        const int64_t next = i + 1 < durations.count ? durations.items[i + 1] : 0;
        add_length(arena, &others,
                   host_tick_from(host, fsmrt_min_i64(durations.items[i] + next, longest)));
    }
    return grid_with(arena, first, others);
}
