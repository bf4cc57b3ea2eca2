/* The operations of a crowd's vector path, on FSMRT_LANES members at once. Private, like the
 * tables.
 *
 * The C compiler's target flags choose the instructions. Every lane is 32 bits wide, and integers
 * wrap: where the language's value might not fit, generated code tests for that and leaves the
 * member to the ordinary tick. No operation traps or is undefined, whatever its lanes hold. */
#ifndef FSMRT_LANES_H
#define FSMRT_LANES_H

#include "fsmrt_math.h"
#include "fsmrt_tables.h"

/* Clang has the extensions of GCC for every target, but does not say so for that of MSVC. */
#if defined(__GNUC__) || defined(__clang__)
#define FSMRT_LANE_INLINE static inline __attribute__((always_inline, unused))
#else
#define FSMRT_LANE_INLINE static inline
#endif

/* fsmrt_v_lookup(table, word, rows, row) gives one word of each member's row in a table of
 * constants. The table has a spare row for members off the path, and is padded to 16 rows.
 * `row` is an fsmrt_rows, which has the members' rows both in lanes and as bytes in memory. */
#define FSMRT_ROW_WORDS ((size_t)4U)

/* One word of eight rows, which the C compiler folds into a constant vector. */
#define FSMRT_TWO_ROWS(table, at) (table)[at], (table)[(at) + FSMRT_ROW_WORDS]
#define FSMRT_FOUR_ROWS(table, at) \
    FSMRT_TWO_ROWS(table, at), FSMRT_TWO_ROWS(table, (at) + (2U * FSMRT_ROW_WORDS))
#define FSMRT_EIGHT_ROWS(table, at) \
    FSMRT_FOUR_ROWS(table, at), FSMRT_FOUR_ROWS(table, (at) + (4U * FSMRT_ROW_WORDS))

#if (defined(__GNUC__) || defined(__clang__)) && defined(__AVX512F__)
#include "fsmrt_lanes_avx512.h"
#elif (defined(__GNUC__) || defined(__clang__)) && defined(__AVX2__)
#include "fsmrt_lanes_avx2.h"
#else
#include "fsmrt_lanes_plain.h"
#endif

FSMRT_LANE_INLINE fsmrt_rows fsmrt_v_get_rows(const uint8_t *bytes)
{
    fsmrt_rows rows;
    rows.lanes = fsmrt_v_load_u8(bytes);
    rows.bytes = bytes;
    return rows;
}

/* The C compiler drops the store if no look-up reads `bytes`. */
FSMRT_LANE_INLINE fsmrt_rows fsmrt_v_put_rows(uint8_t *bytes, fsmrt_ints lanes)
{
    fsmrt_rows rows;
    fsmrt_v_store_u8(bytes, lanes);
    rows.lanes = lanes;
    rows.bytes = bytes;
    return rows;
}

/* C's operators work on vectors and on single values alike. */
#define FSMRT_DEFINE_OPERATOR(name, type, op)             \
    FSMRT_LANE_INLINE type fsmrt_v_##name(type a, type b) \
    {                                                     \
        return a op b;                                    \
    }

FSMRT_DEFINE_OPERATOR(add, fsmrt_ints, +)
FSMRT_DEFINE_OPERATOR(subtract, fsmrt_ints, -)
FSMRT_DEFINE_OPERATOR(multiply, fsmrt_ints, *)
FSMRT_DEFINE_OPERATOR(bit_and, fsmrt_ints, &)
FSMRT_DEFINE_OPERATOR(bit_or, fsmrt_ints, |)
FSMRT_DEFINE_OPERATOR(bit_xor, fsmrt_ints, ^)
FSMRT_DEFINE_OPERATOR(add_f, fsmrt_floats, +)
FSMRT_DEFINE_OPERATOR(subtract_f, fsmrt_floats, -)
FSMRT_DEFINE_OPERATOR(multiply_f, fsmrt_floats, *)
FSMRT_DEFINE_OPERATOR(divide_f, fsmrt_floats, /)

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_and(fsmrt_mask a, fsmrt_mask b)
{
    return (fsmrt_mask)(a & b);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_or(fsmrt_mask a, fsmrt_mask b)
{
    return (fsmrt_mask)(a | b);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_xor(fsmrt_mask a, fsmrt_mask b)
{
    return (fsmrt_mask)(a ^ b);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_not(fsmrt_mask a)
{
    return fsmrt_v_xor(a, fsmrt_v_all());
}

/* Whether a pass can stop here. A single lane is seldom woken, so for it a branch is cheaper than
 * carrying a mask to the end. */
FSMRT_LANE_INLINE bool fsmrt_v_ends(fsmrt_mask woken)
{
    return (FSMRT_LANES == 1U) && FSMRT_UNLIKELY(fsmrt_v_bits(woken) != 0U);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_copy(fsmrt_ints a)
{
    return a;
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_copy_f(fsmrt_floats a)
{
    return a;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_byte(fsmrt_ints a, unsigned shift)
{
    return (a >> shift) & fsmrt_v_splat(UINT8_MAX);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_nonzero(fsmrt_ints a)
{
    return fsmrt_v_not(fsmrt_v_equal(a, fsmrt_v_splat(0U)));
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_negative(fsmrt_ints a)
{
    return fsmrt_v_less(a, fsmrt_v_splat(0U));
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_has_bit(fsmrt_ints a, unsigned bit)
{
    const fsmrt_ints flag = fsmrt_v_splat((uint32_t)1U << bit);
    return fsmrt_v_equal(a & flag, flag);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_from_mask(fsmrt_mask a)
{
    return fsmrt_v_select(a, fsmrt_v_splat(1U), fsmrt_v_splat(0U));
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_splat_f(uint32_t bits)
{
    return fsmrt_v_as_floats(fsmrt_v_splat(bits));
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_negate_f(fsmrt_floats a)
{
    return -a;
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_abs_f(fsmrt_floats a)
{
    return fsmrt_v_as_floats(fsmrt_v_as_ints(a) & fsmrt_v_splat(0x7FFFFFFFUL));
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_add_overflows(fsmrt_ints a, fsmrt_ints b)
{
    return fsmrt_v_negative(((a + b) ^ a) & ((a + b) ^ b));
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_subtract_overflows(fsmrt_ints a, fsmrt_ints b)
{
    return fsmrt_v_negative((a ^ b) & (a ^ (a - b)));
}

/* NaN, or so close to 2^31 that a little rounding could carry it past. */
FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_is_huge(fsmrt_floats a)
{
    const uint32_t limit = 0x4EFF0000UL; /* 2^31 - 2^23 */
    return fsmrt_v_not(fsmrt_v_less_f(fsmrt_v_abs_f(a), fsmrt_v_splat_f(limit)));
}

/* May also be true of a product that only just fits. */
FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_multiply_overflows(fsmrt_ints a, fsmrt_ints b)
{
    return fsmrt_v_is_huge(fsmrt_v_to_floats(a) * fsmrt_v_to_floats(b));
}

/* fsmrt_round, for lanes that are not huge. */
FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_round(fsmrt_floats a)
{
    const fsmrt_floats half = fsmrt_v_splat_f(0x3F000000UL);
    const fsmrt_floats safe = fsmrt_v_select_f(fsmrt_v_is_huge(a), half, a);
    const fsmrt_ints truncated = fsmrt_v_truncate(safe);
    const fsmrt_floats rest = safe - fsmrt_v_to_floats(truncated);
    return (truncated + fsmrt_v_from_mask(fsmrt_v_less_equal_f(half, rest))) -
           fsmrt_v_from_mask(fsmrt_v_less_equal_f(rest, -half));
}

/* No instruction set divides integer lanes, so this goes one by one. */
FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_divide_u(fsmrt_ints a, fsmrt_ints b)
{
    uint32_t dividends[FSMRT_LANES];
    uint32_t divisors[FSMRT_LANES];
    fsmrt_v_store_u32(dividends, a);
    fsmrt_v_store_u32(divisors, b);
    for (unsigned lane = 0U; lane < FSMRT_LANES; lane++) {
        dividends[lane] = fsmrt_divide_u32(dividends[lane], divisors[lane]);
    }
    return fsmrt_v_load_u32(dividends);
}

/* The lowest value stays as it is, which is its magnitude read as unsigned. */
FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_abs(fsmrt_ints a)
{
    return fsmrt_v_max(a, fsmrt_v_splat(0U) - a);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_divide(fsmrt_ints a, fsmrt_ints b)
{
    const fsmrt_ints size = fsmrt_v_divide_u(fsmrt_v_abs(a), fsmrt_v_abs(b));
    return fsmrt_v_select(fsmrt_v_negative(a ^ b), fsmrt_v_splat(0U) - size, size);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_remainder_of(fsmrt_ints a, fsmrt_ints b, fsmrt_ints quotient)
{
    return fsmrt_v_select(fsmrt_v_nonzero(b), a - (quotient * b), b);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_falls_due(fsmrt_ints left, fsmrt_ints elapsed)
{
    return fsmrt_v_less_u(left - fsmrt_v_splat(1U), elapsed);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_count_down(fsmrt_ints left, fsmrt_ints elapsed)
{
    return fsmrt_v_max_u(left, elapsed) - elapsed;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_count_up(fsmrt_ints before, fsmrt_ints elapsed)
{
    return fsmrt_v_min_u(before, ~elapsed) + elapsed;
}

#endif
