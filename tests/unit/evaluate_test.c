/* The evaluator, on expressions that the model has typed; and the soundness of their bounds. */
#include "base/buffer.h"
#include "fsmrt_math.h"
#include "model/bounds.h"
#include "model/evaluate.h"
#include "model/model.h"
#include "syntax/parse.h"
#include "unit.h"

#include <math.h>

enum { MOST_FIELDS = 16 };

typedef struct Bench {
    World world;
    const Machine *machine;
    Value fields[MOST_FIELDS];
    uint32_t generator;
    Buffer log;
} Bench;

static Value answer(World *world, const Function *query, const Value *arguments)
{
    buffer_printf(&((Bench *)world)->log, "%s(%jd) ", query->name, (intmax_t)arguments[0].integer);
    return arguments[0];
}

static Value draw(World *world, const Expr *call, Value low, Value high)
{
    (void)call;
    return (Value){.integer =
                       fsmrt_random_i64(&((Bench *)world)->generator, low.integer, high.integer)};
}

static void perform(World *world, const Statement *statement, const Value *values)
{
    const char *name = statement->function ? statement->function->name : statement->event->name;
    buffer_printf(&((Bench *)world)->log, "%s(%jd) ", name, (intmax_t)values[0].integer);
}

static void set_up(Bench *bench, const char *declarations, const char *entry)
{
    *bench = (Bench){
        .world = {.fields = bench->fields, .query = answer, .random = draw, .perform = perform},
        .machine = test_machine(arena_printf(test_arena(), "machine m { %s entry { %s } state A; }",
                                             declarations, entry))};
    for (size_t i = 0; i < bench->machine->fields.count; i++) {
        bench->fields[i] = bench->machine->fields.items[i]->initial;
    }
}

static const Block *entry_of(const Bench *bench)
{
    return &bench->machine->states.items[0]->entry;
}

static const char *const truths[] = {
    "one + 2 * 3 == 7",
    "-7 * one / 2 == -3 && -7 * one % 2 == -1",
    "one / 0 == 0 && one % 0 == 0",
    "4294967295 * one * 4294967295 == 9223372036854775807",
    "(one << 100) == 9223372036854775807 && (one << -1) == 1",
    "-5 * one >> 1 == -3",
    "(0xff & ~one) == 0xfe && (one | 6) == 7 && (one ^ 3) == 2",
    "one / 2 == 0 && one / 2.0 == 0.5",
    "16777217 * one == 16777216.0",
    "half + 16777216 == 16777216",
    "round(half) == 1 && round(-half) == -1 && round(half * 0 / 0) == 0",
    "half * 0 / 0 != half * 0 / 0 && !(half * 0 / 0 <= 1)",
    "half / 0 > 3e38",
    "min(one, half) == half && max(one, 2) == 2 && abs(-one) == 1 && abs(-half) == half",
    "(one > 0 ? one : half) / 2 == half",
    "second - 2s < 0s && 2 * second / 3 == 666ms && second / 300ms == 3",
    "3ms * half == 2ms && second / half == 2s",
};

/* The same claim must hold whether it is folded or left for run time. */
START_TEST(claim_holds)
{
    static const char *const declarations[] = {
        "var holds: bool; const one = 1; const half = 0.5; const second = 1s;",
        "var holds: bool; var one: u8 = 1; var half: f32 = 0.5; var second: time = 1s;",
    };
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        Bench bench;
        set_up(&bench, declarations[i], arena_printf(test_arena(), "holds = %s;", truths[_i]));
        ck_assert_int_eq(entry_of(&bench)->items[0]->value->kind == EXPR_CONSTANT, i == 0);
        execute(&bench.world, entry_of(&bench));
        ck_assert_msg(bench.fields[0].integer == 1, "%s", truths[_i]);
    }
}
END_TEST

START_TEST(stores_clamp)
{
    Bench bench;
    set_up(&bench,
           "var a: u8 = 20; var b: i8; var c: u8 in 5..9; var t: time; var f: f32 in 1..2;"
           "var plain: f32; input level: u8 in 0..3; var seen: u8; var start: u8 in 5..9;",
           "a -= 30; b = 1000; c *= 3; t -= 1s; f = plain / 0; plain /= 0; seen = level;");
    bench.fields[6].integer = 200;
    execute(&bench.world, entry_of(&bench));
    ck_assert_int_eq(bench.fields[0].integer, 0);
    ck_assert_int_eq(bench.fields[1].integer, 127);
    ck_assert_int_eq(bench.fields[2].integer, 9);
    ck_assert_int_eq(bench.fields[3].integer, 0);
    ck_assert(fsmrt_equal_f32(bench.fields[4].real, 1.0F));
    ck_assert(isnan(bench.fields[5].real));
    ck_assert_int_eq(bench.fields[7].integer, 3);
    ck_assert_int_eq(bench.fields[8].integer, 5);
}
END_TEST

START_TEST(operands_run_left_to_right_and_only_when_needed)
{
    Bench bench;
    set_up(&bench, "query q(n: u8): u8; action act(n: u8 in 0..5); event go;",
           "act(q(9) - q(1)); if q(0) > 0 && q(2) > 0 { act(1); } else { act(2); }"
           "if q(3) > 0 || q(4) > 0 { send go after q(0) > 0 ? q(5) * 1s : q(6) * 1s; }");
    execute(&bench.world, entry_of(&bench));
    ck_assert_str_eq(buffer_text(&bench.log),
                     "q(9) q(1) act(5) q(0) act(2) q(3) q(0) q(6) go(6000) ");
    buffer_free(&bench.log);
}
END_TEST

static const char bounded_fields[] =
    "var out: i32; var a: u8; var b: i8; var c: u16; var d: i32; var e: u32;"
    "input f: i8 in -3..-1; input g: u8 in 2..70; input h: i16 in -1..1;";

static const struct {
    const char *expression;
    Bounds bounds;
} tight_cases[] = {
    {"d & 0x0f", {0, 15}}, {"a & ~4", {0, 255}},        {"a | 256", {256, 511}},
    {"a ^ g", {0, 255}},   {"b | f", {-128, -1}},       {"d % 10", {-9, 9}},
    {"e % g", {0, 69}},    {"c / g", {0, 32767}},       {"b / h", {-128, 128}},
    {"e >> 24", {0, 255}}, {"min(e, 7)", {0, 7}},       {"max(b, 0)", {0, 127}},
    {"abs(f)", {1, 3}},    {"a > 1 ? f : g", {-3, 70}}, {"random(g, 1)", {1, 70}},
};

START_TEST(bounds_are_tight)
{
    Bench bench;
    set_up(&bench, bounded_fields,
           arena_printf(test_arena(), "out = %s;", tight_cases[_i].expression));
    const Expr *expr = entry_of(&bench)->items[0]->value;
    ck_assert_int_eq(expr->low, tight_cases[_i].bounds.low);
    ck_assert_int_eq(expr->high, tight_cases[_i].bounds.high);
}
END_TEST

static const char *pick(uint32_t *generator, const char *const *choices, size_t count)
{
    return choices[fsmrt_random_bits(generator) % count];
}

static const char *any_expression(uint32_t *generator, unsigned depth)
{
    static const char *const leaves[] = {
        "a", "b", "c", "d", "e",  "f",  "g",    "h",   "f",  "g",
        "h", "0", "1", "7", "63", "-1", "-256", "255", "-2", "9223372036854775807"};
    static const char *const operators[] = {"+",  "-", "*", "/", "%",  "<<",
                                            ">>", "&", "|", "^", "& ~"};
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
    static const char *const functions[] = {"min", "max", "random"};
    Arena *arena = test_arena();
    if (depth == 0) {
        return pick(generator, leaves, COUNT_OF(leaves));
    }
    const char *a = any_expression(generator, depth - 1);
    const char *b = any_expression(generator, fsmrt_random_bits(generator) % depth);
    switch (fsmrt_random_bits(generator) % 10) {
    case 0:
        return arena_printf(arena, "%s(%s, %s)", pick(generator, functions, 3), a, b);
    case 1:
        return arena_printf(arena, "(abs(%s) + -(%s))", a, b);
    case 2:
        return arena_printf(arena, "(!(%s %s %s) && h < 1 || f == 0 ? %s : g)", a,
                            pick(generator, comparisons, COUNT_OF(comparisons)), b, b);
    default:
        return arena_printf(arena, "(%s %s %s)", a, pick(generator, operators, COUNT_OF(operators)),
                            b);
    }
}

/* Mostly the ends of each type and the values near zero, where bounds go wrong. */
static void scramble_fields(Bench *bench)
{
    for (size_t i = 0; i < bench->machine->fields.count; i++) {
        const Bounds all = type_bounds(bench->machine->fields.items[i]->slot.type);
        const int64_t small = fsmrt_random_i64(&bench->generator, -3, 3);
        const int64_t choices[] = {all.low, all.high, fsmrt_max_i64(small, all.low),
                                   fsmrt_random_i64(&bench->generator, all.low, all.high)};
        bench->fields[i].integer = choices[fsmrt_random_bits(&bench->generator) % 4];
    }
}

static void assert_within_bounds(Bench *bench, const Expr *expr)
{
    const int64_t value = evaluate(&bench->world, expr).integer;
    if (value < expr->low || value > expr->high) {
        ck_abort_msg("%s gave %jd, outside %jd..%jd", span_text(test_arena(), expr->span),
                     (intmax_t)value, (intmax_t)expr->low, (intmax_t)expr->high);
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        assert_within_bounds(bench, expr->operands.items[i]);
    }
}

START_TEST(bounds_hold_every_value)
{
    uint32_t generator = (uint32_t)_i;
    Buffer entry = {0};
    for (unsigned i = 0; i < 400; i++) {
        buffer_printf(&entry, "out = %s;\n", any_expression(&generator, 1 + i % 4));
    }
    Bench bench;
    set_up(&bench, bounded_fields, buffer_finish(&entry, test_arena()));
    for (int round = 0; round < 40; round++) {
        scramble_fields(&bench);
        for (size_t i = 0; i < entry_of(&bench)->count; i++) {
            assert_within_bounds(&bench, entry_of(&bench)->items[i]->value);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, claim_holds, 0, (int)COUNT_OF(truths));
    tcase_add_test(tests, stores_clamp);
    tcase_add_test(tests, operands_run_left_to_right_and_only_when_needed);
    tcase_add_loop_test(tests, bounds_are_tight, 0, (int)COUNT_OF(tight_cases));
    tcase_add_loop_test(tests, bounds_hold_every_value, 0, 20);
}
