/* The runtime's arithmetic against wider arithmetic, on every pair of values near an edge and on
 * random ones. */
#include "fsmrt_math.h"
#include "unit.h"

#include <math.h>

#if defined(__SIZEOF_INT128__)
__extension__ typedef __int128 Wide;

static int64_t saturate(Wide exact)
{
    if (exact > INT64_MAX) {
        return INT64_MAX;
    }
    return exact < INT64_MIN ? INT64_MIN : (int64_t)exact;
}

static bool agrees_with_wide(int64_t a, int64_t b)
{
    const Wide wide = a;
    const Wide power = (Wide)1 << (b < 0 ? 0 : (b > 63 ? 63 : b));
    const Wide floored = wide / power - (wide % power < 0);
    return fsmrt_add_i64(a, b) == saturate(wide + b) &&
           fsmrt_subtract_i64(a, b) == saturate(wide - b) &&
           fsmrt_multiply_i64(a, b) == saturate(wide * b) &&
           fsmrt_divide_i64(a, b) == (b == 0 ? 0 : saturate(wide / b)) &&
           fsmrt_remainder_i64(a, b) == (b == 0 ? 0 : wide % b) &&
           fsmrt_shift_left_i64(a, b) == saturate(wide * power) &&
           fsmrt_shift_right_i64(a, b) == floored && fsmrt_negate_i64(a) == saturate(-wide) &&
           fsmrt_abs_i64(a) == saturate(a < 0 ? -wide : wide);
}

/* Each power of two and its neighbours, with both signs. */
enum { EDGES = 64 * 3 * 2 };

static int64_t edge(int index)
{
    const Wide size = ((Wide)1 << (index / 6)) + index % 3 - 1;
    return saturate(index % 6 < 3 ? size : -size);
}

static int64_t any_integer(uint32_t *generator)
{
    const int64_t whole = fsmrt_random_i64(generator, INT64_MIN, INT64_MAX);
    return whole / ((int64_t)1 << (fsmrt_random_bits(generator) % 63));
}

START_TEST(integers_are_exact_or_saturate)
{
    uint32_t generator = 1;
    for (int i = 0; i < EDGES * EDGES * 2; i++) {
        const bool at_edges = i < EDGES * EDGES;
        const int64_t a = at_edges ? edge(i / EDGES) : any_integer(&generator);
        const int64_t b = at_edges ? edge(i % EDGES) : any_integer(&generator);
        if (!agrees_with_wide(a, b)) {
            ck_abort_msg("wrong for %jd and %jd", (intmax_t)a, (intmax_t)b);
        }
    }
}
END_TEST

/* True if no float lies nearer to microseconds / 10^6. */
static bool is_nearest(float seconds, Wide microseconds)
{
    const long double exact = (long double)microseconds;
    const long double error = fabsl((long double)seconds * 1e6L - exact);
    return error <= fabsl((long double)nextafterf(seconds, INFINITY) * 1e6L - exact) &&
           error <= fabsl((long double)nextafterf(seconds, -INFINITY) * 1e6L - exact);
}

START_TEST(dt_is_the_nearest_float)
{
    static const uint64_t clocks[] = {1, 7, 125, 1000, 16667, 1000000, 3600000000000000};
    uint32_t generator = 2;
    for (size_t i = 0; i < 70000; i++) {
        const uint64_t clock = clocks[i % COUNT_OF(clocks)];
        const uint32_t ticks = fsmrt_random_bits(&generator) >> (i % 32);
        if (!is_nearest(fsmrt_seconds(ticks, clock), (Wide)ticks * clock)) {
            ck_abort_msg("wrong for %ju of %juus", (uintmax_t)ticks, (uintmax_t)clock);
        }
    }
}
END_TEST
#endif

static int64_t round_by_libm(float a)
{
    const long double whole = roundl((long double)a);
    if (isnan(whole)) {
        return 0;
    }
    if (whole >= 0x1p63L) {
        return INT64_MAX;
    }
    return whole <= -0x1p63L ? INT64_MIN : (int64_t)whole;
}

START_TEST(round_takes_halves_away_from_zero)
{
    static const float edges[] = {0.0F,       0.49999997F, 0.5F,    1.5F,     2.5F,
                                  8388607.5F, 8388609.0F,  0x1p63F, INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        ck_assert_int_eq(fsmrt_round(edges[i]), round_by_libm(edges[i]));
        ck_assert_int_eq(fsmrt_round(-edges[i]), round_by_libm(-edges[i]));
    }
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 9973) {
        const float a = fsmrt_f32_from_bits((uint32_t)bits);
        if (fsmrt_round(a) != round_by_libm(a)) {
            ck_abort_msg("wrong for %a", (double)a);
        }
    }
}
END_TEST

START_TEST(nan_and_negative_zero_have_fixed_places)
{
    ck_assert(fsmrt_equal_f32(fsmrt_clamp_f32(NAN, -1.0F, 1.0F), -1.0F));
    ck_assert(fsmrt_equal_f32(fsmrt_min_f32(2.0F, NAN), 2.0F));
    ck_assert(isnan(fsmrt_max_f32(NAN, 2.0F)));
    ck_assert(!fsmrt_equal_f32(NAN, NAN));
    ck_assert(fsmrt_equal_f32(-0.0F, 0.0F));
    ck_assert(!signbit(fsmrt_abs_f32(-0.0F)));
}
END_TEST

START_TEST(random_is_inclusive_and_even)
{
    enum { SIDES = 6, EACH = 10000 };
    int seen[SIDES] = {0};
    uint32_t generator = 0;
    for (int i = 0; i < SIDES * EACH; i++) {
        const int64_t side = i % 2 ? fsmrt_random_i64(&generator, -2, 3) + 2
                                   : fsmrt_random_i64(&generator, SIDES - 1, 0);
        const int64_t wide = fsmrt_random_i64(&generator, -5, INT64_MAX);
        const float real = fsmrt_random_f32(&generator, 3e38F, -3e38F);
        if (side < 0 || side >= SIDES || wide < -5 || !(fabsf(real) <= 3e38F)) {
            ck_abort_msg("draw %d is out of bounds", i);
        }
        seen[side]++;
    }
    for (int side = 0; side < SIDES; side++) {
        ck_assert(seen[side] > EACH * 95 / 100 && seen[side] < EACH * 105 / 100);
    }
}
END_TEST

void add_tests(TCase *tests)
{
#if defined(__SIZEOF_INT128__)
    tcase_add_test(tests, integers_are_exact_or_saturate);
    tcase_add_test(tests, dt_is_the_nearest_float);
#endif
    tcase_add_test(tests, round_takes_halves_away_from_zero);
    tcase_add_test(tests, nan_and_negative_zero_have_fixed_places);
    tcase_add_test(tests, random_is_inclusive_and_even);
}
