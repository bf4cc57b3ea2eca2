/* The arithmetic of the fsmc language, where C's own would overflow, wrap or be undefined.
 * Generated C and the compiler's evaluator both call these, so they cannot disagree. Everything is
 * inline: a machine pays only for what it calls, and for floating point only if it uses it. */
#ifndef FSMRT_MATH_H
#define FSMRT_MATH_H

#include <stdbool.h>
#include <stdint.h>

/* Whether the C compiler may assume that no float is NaN. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && (__FINITE_MATH_ONLY__ != 0))
#define FSMRT_FAST_MATH 1
#else
#define FSMRT_FAST_MATH 0
#endif

/* min and max for one C type. Where a NaN makes a comparison false, they give their first operand.
 */
#define FSMRT_DEFINE_ORDER(suffix, type)                  \
    static inline type fsmrt_min_##suffix(type a, type b) \
    {                                                     \
        return (b < a) ? b : a;                           \
    }                                                     \
    static inline type fsmrt_max_##suffix(type a, type b) \
    {                                                     \
        return (b > a) ? b : a;                           \
    }

#define FSMRT_DEFINE_CLAMP(suffix, type)                                     \
    FSMRT_DEFINE_ORDER(suffix, type)                                         \
    static inline type fsmrt_clamp_##suffix(type value, type low, type high) \
    {                                                                        \
        return fsmrt_min_##suffix(fsmrt_max_##suffix(low, value), high);     \
    }

FSMRT_DEFINE_CLAMP(int, int)
FSMRT_DEFINE_CLAMP(i32, int32_t)
FSMRT_DEFINE_CLAMP(u32, uint32_t)
FSMRT_DEFINE_CLAMP(i64, int64_t)
FSMRT_DEFINE_ORDER(f32, float)

/* `value` after adding `step` so many times, each time up to `high`, which it does not exceed. */
static inline int64_t fsmrt_add_times(int64_t value, uint32_t step, uint64_t times, int64_t high)
{
    const uint32_t room = (uint32_t)(high - value);
    return (times > (room / step)) ? high : (value + (int64_t)((uint32_t)times * step));
}

/* Division that gives 0 for a divisor of 0. The caller rules out the lowest value over -1. */
#define FSMRT_DEFINE_DIVISION(suffix, type)                     \
    static inline type fsmrt_divide_##suffix(type a, type b)    \
    {                                                           \
        return (b == (type)0) ? (type)0 : (a / b);              \
    }                                                           \
    static inline type fsmrt_remainder_##suffix(type a, type b) \
    {                                                           \
        return (b == (type)0) ? (type)0 : (a % b);              \
    }

FSMRT_DEFINE_DIVISION(int, int)
FSMRT_DEFINE_DIVISION(i32, int32_t)
FSMRT_DEFINE_DIVISION(u32, uint32_t)

/* The caller rules out the lowest value. */
static inline int fsmrt_abs_int(int a)
{
    return (a < 0) ? -a : a;
}

static inline int32_t fsmrt_abs_i32(int32_t a)
{
    return (a < 0) ? -a : a;
}

/* The 64-bit operations take any operands, and saturate. */

static inline int64_t fsmrt_negate_i64(int64_t a)
{
    return (a == INT64_MIN) ? INT64_MAX : -a;
}

static inline int64_t fsmrt_abs_i64(int64_t a)
{
    return (a < 0) ? fsmrt_negate_i64(a) : a;
}

static inline int64_t fsmrt_add_i64(int64_t a, int64_t b)
{
    if (b > 0) {
        return (a > (INT64_MAX - b)) ? INT64_MAX : (a + b);
    }
    return (a < (INT64_MIN - b)) ? INT64_MIN : (a + b);
}

static inline int64_t fsmrt_subtract_i64(int64_t a, int64_t b)
{
    if (b < 0) {
        return (a > (INT64_MAX + b)) ? INT64_MAX : (a - b);
    }
    return (a < (INT64_MIN + b)) ? INT64_MIN : (a - b);
}

static inline uint64_t fsmrt_magnitude(int64_t a)
{
    return (a < 0) ? (0U - (uint64_t)a) : (uint64_t)a;
}

static inline int64_t fsmrt_multiply_i64(int64_t a, int64_t b)
{
    const uint64_t size = fsmrt_magnitude(a);
    if ((size != 0U) && (fsmrt_magnitude(b) > ((uint64_t)INT64_MAX / size))) {
        return ((a < 0) == (b < 0)) ? INT64_MAX : INT64_MIN;
    }
    return a * b;
}

static inline int64_t fsmrt_divide_i64(int64_t a, int64_t b)
{
    if (b == -1) {
        return fsmrt_negate_i64(a);
    }
    return (b == 0) ? 0 : (a / b);
}

static inline int64_t fsmrt_remainder_i64(int64_t a, int64_t b)
{
    return ((b == 0) || (b == -1)) ? 0 : (a % b);
}

static inline int64_t fsmrt_shift_left_i64(int64_t a, int64_t count)
{
    const int64_t places = fsmrt_clamp_i64(count, 0, 63);
    if (places == 63) { /* 2 to the 63rd is no int64_t */
        return (a == 0) ? 0 : ((a > 0) ? INT64_MAX : INT64_MIN);
    }
    const uint64_t factor = (uint64_t)1U << (uint64_t)places;
    return fsmrt_multiply_i64(a, (int64_t)factor);
}

/* Floors, without shifting a negative value, which C leaves to the compiler. */
static inline int64_t fsmrt_shift_right_i64(int64_t a, int64_t count)
{
    const uint64_t places = (uint64_t)fsmrt_clamp_i64(count, 0, 63);
    const int64_t mirrored = (a < 0) ? (-1 - a) : a;
    const uint64_t shifted = (uint64_t)mirrored >> places;
    return (a < 0) ? (-1 - (int64_t)shifted) : (int64_t)shifted;
}

/* Adding to zero turns -0 into +0. */
static inline float fsmrt_abs_f32(float a)
{
    return (a < 0.0F) ? -a : (a + 0.0F);
}

/* The == of two floats, spelt so that -Wfloat-equal stays quiet. */
static inline bool fsmrt_equal_f32(float a, float b)
{
    return (a <= b) && (a >= b);
}

/* Reading the other member of a union is defined in C99, and by every C++ compiler. */
typedef union fsmrt_f32_bits {
    float value;
    uint32_t bits;
} fsmrt_f32_bits;

/* Also gives an f32 that no literal can spell, such as an infinity. */
static inline float fsmrt_f32_from_bits(uint32_t bits)
{
    fsmrt_f32_bits both;
    both.bits = bits;
    return both.value;
}

static inline uint32_t fsmrt_f32_to_bits(float value)
{
    fsmrt_f32_bits both;
    both.value = value;
    return both.bits;
}

/* With fast math, comparisons no longer find a NaN, so its bits are tested. */
static inline bool fsmrt_is_hidden_nan(float value)
{
    return FSMRT_FAST_MATH && ((fsmrt_f32_to_bits(value) & 0x7FFFFFFFUL) > 0x7F800000UL);
}

/* NaN gives the low end. */
static inline float fsmrt_clamp_f32(float value, float low, float high)
{
    return fsmrt_is_hidden_nan(value) ? low : fsmrt_min_f32(fsmrt_max_f32(low, value), high);
}

/* Halves go away from zero, and NaN to 0. */
static inline int64_t fsmrt_round(float a)
{
    const float whole = 8388608.0F;              /* from 2^23 up, every float is an integer */
    const float beyond = 9223372036854775808.0F; /* 2^63 */
    if (fsmrt_is_hidden_nan(a)) {
        return 0;
    }
    if ((a > -whole) && (a < whole)) {
        const int32_t truncated = (int32_t)a;
        const float rest = a - (float)truncated;
        return (int64_t)truncated + ((rest >= 0.5F) ? 1 : 0) - ((rest <= -0.5F) ? 1 : 0);
    }
    if ((a > -beyond) && (a < beyond)) {
        return (int64_t)a;
    }
    return (a > 0.0F) ? INT64_MAX : ((a < 0.0F) ? INT64_MIN : 0);
}

/* For elapsed(), which saturates. */
static inline uint32_t fsmrt_count_up(uint32_t elapsed, uint32_t stride)
{
    const uint32_t sum = elapsed + stride;
    return (sum < stride) ? UINT32_MAX : sum;
}

/* dt: the float nearest to `ticks` units of `clock_us` microseconds, in seconds. */
static inline float fsmrt_seconds(uint32_t ticks, uint64_t clock_us)
{
    const uint32_t million = 1000000UL;
    const uint64_t exact = 16777216UL; /* floats hold every integer up to 2^24 */
    if ((ticks <= exact) && (clock_us <= exact) && ((ticks * clock_us) <= exact)) {
        return (float)(uint32_t)(ticks * clock_us) / (float)million;
    }
    /* Long division, to more bits than a float has. The last bit stands for any remainder, so that
     * the conversion is the only rounding. */
    const uint64_t fraction = (clock_us % million) * ticks;
    uint64_t quotient = ((clock_us / million) * ticks) + (fraction / million);
    uint32_t rest = (uint32_t)(fraction % million);
    float scale = 1.0F;
    while ((ticks != 0U) && (quotient < (exact * 4U))) {
        rest *= 2U;
        const uint32_t bit = rest / million;
        quotient = (quotient * 2U) + bit;
        rest %= million;
        scale *= 0.5F;
    }
    quotient |= (rest != 0U) ? 1U : 0U;
    return (float)quotient * scale;
}

/* An instance's generator: a counter put through a mixing function, so any seed is a good one and
 * neighbouring seeds give unrelated streams. Saved instances hold its state: it must not change. */
static inline uint32_t fsmrt_random_bits(uint32_t *generator)
{
    *generator += 0x9E3779B9U;
    uint32_t bits = *generator;
    bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16U);
}

/* random() includes both bounds, which may come in either order. */
static inline int64_t fsmrt_random_i64(uint32_t *generator, int64_t a, int64_t b)
{
    const int64_t low = fsmrt_min_i64(a, b);
    const uint64_t span = (uint64_t)fsmrt_max_i64(a, b) - (uint64_t)low;
    uint64_t offset = fsmrt_random_bits(generator);
    if (span <= UINT32_MAX) {
        offset = (offset * (span + 1U)) >> 32U;
        return low + (int64_t)offset;
    }
    offset = (offset << 32U) | fsmrt_random_bits(generator);
    if (span != UINT64_MAX) {
        offset %= span + 1U;
    }
    /* The offset may be no int64_t, but each of its halves is. */
    const uint64_t half = offset / 2U;
    const uint64_t odd = offset % 2U;
    return low + (int64_t)half + (int64_t)half + (int64_t)odd;
}

static inline float fsmrt_random_f32(uint32_t *generator, float a, float b)
{
    const float low = fsmrt_min_f32(a, b);
    const float high = fsmrt_max_f32(a, b);
    const uint32_t bits = fsmrt_random_bits(generator) >> 8U;
    const float share = (float)bits / 16777215.0F;
    const float from_low = low * (1.0F - share);
    const float from_high = high * share;
    return fsmrt_clamp_f32(from_low + from_high, low, high);
}

#endif
