/* One lane, in plain C and without a branch that depends on a member's state. See fsmrt_lanes.h. */
#ifndef FSMRT_LANES_PLAIN_H
#define FSMRT_LANES_PLAIN_H

#define FSMRT_LANES 1U

typedef uint32_t fsmrt_ints;
typedef float fsmrt_floats;
typedef unsigned fsmrt_mask; /* 0 or 1 */

typedef struct fsmrt_rows {
    fsmrt_ints lanes;
    const uint8_t *bytes;
} fsmrt_rows;

/* A bool is a byte of 0 or 1, and a signed value keeps its bits. */
#define FSMRT_DEFINE_ACCESS(name, type)                                \
    FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_load_##name(const void *from) \
    {                                                                  \
        return (fsmrt_ints)(*(const type *)from);                      \
    }
#define FSMRT_DEFINE_STORE(name, type)                                      \
    FSMRT_LANE_INLINE void fsmrt_v_store_##name(void *to, fsmrt_ints value) \
    {                                                                       \
        *(type *)to = (type)value;                                          \
    }

FSMRT_DEFINE_ACCESS(i8, int8_t)
FSMRT_DEFINE_ACCESS(u8, uint8_t)
FSMRT_DEFINE_ACCESS(i16, int16_t)
FSMRT_DEFINE_ACCESS(u16, uint16_t)
FSMRT_DEFINE_ACCESS(u32, uint32_t)
FSMRT_DEFINE_STORE(u8, uint8_t)
FSMRT_DEFINE_STORE(u16, uint16_t)
FSMRT_DEFINE_STORE(u32, uint32_t)

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_load_f(const float *from)
{
    return *from;
}

FSMRT_LANE_INLINE void fsmrt_v_store_f(float *to, fsmrt_floats value)
{
    *to = value;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_splat(uint32_t value)
{
    return value;
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_as_floats(fsmrt_ints a)
{
    return fsmrt_f32_from_bits(a);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_as_ints(fsmrt_floats a)
{
    return fsmrt_f32_to_bits(a);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_lookup(const FSMRT_ROM uint32_t *table, unsigned word,
                                            unsigned rows, fsmrt_rows row)
{
    (void)rows;
    const FSMRT_ROM uint32_t *words = &table[row.lanes * FSMRT_ROW_WORDS];
    return words[word];
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_all(void)
{
    return 1U;
}

FSMRT_LANE_INLINE unsigned fsmrt_v_bits(fsmrt_mask a)
{
    return a;
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_from_bits(unsigned bits)
{
    return bits;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_select(fsmrt_mask mask, fsmrt_ints a, fsmrt_ints b)
{
    return b ^ ((a ^ b) & ((uint32_t)0U - mask));
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_select_f(fsmrt_mask mask, fsmrt_floats a, fsmrt_floats b)
{
    return fsmrt_v_as_floats(fsmrt_v_select(mask, fsmrt_v_as_ints(a), fsmrt_v_as_ints(b)));
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_only(fsmrt_mask mask, fsmrt_ints a)
{
    return a & ((uint32_t)0U - mask);
}

/* The value of the bits in two's complement; a cast alone would leave that to the compiler. */
FSMRT_LANE_INLINE int32_t fsmrt_v_signed(fsmrt_ints a)
{
    return (a <= (uint32_t)INT32_MAX) ? (int32_t)a : (-1 - (int32_t)(~a));
}

#define FSMRT_DEFINE_COMPARISON(name, type, test)               \
    FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_##name(type a, type b) \
    {                                                           \
        return (test) ? 1U : 0U;                                \
    }

FSMRT_DEFINE_COMPARISON(equal, fsmrt_ints, a == b)
FSMRT_DEFINE_COMPARISON(less, fsmrt_ints, fsmrt_v_signed(a) < fsmrt_v_signed(b))
FSMRT_DEFINE_COMPARISON(less_u, fsmrt_ints, a < b)
FSMRT_DEFINE_COMPARISON(equal_f, fsmrt_floats, fsmrt_equal_f32(a, b))
FSMRT_DEFINE_COMPARISON(less_f, fsmrt_floats, a < b)
FSMRT_DEFINE_COMPARISON(less_equal_f, fsmrt_floats, a <= b)

#define FSMRT_DEFINE_BINARY(name, type, value)            \
    FSMRT_LANE_INLINE type fsmrt_v_##name(type a, type b) \
    {                                                     \
        return (value);                                   \
    }

FSMRT_DEFINE_BINARY(min, fsmrt_ints, (fsmrt_v_less(b, a) != 0U) ? b : a)
FSMRT_DEFINE_BINARY(max, fsmrt_ints, (fsmrt_v_less(a, b) != 0U) ? b : a)
FSMRT_DEFINE_BINARY(min_u, fsmrt_ints, fsmrt_min_u32(a, b))
FSMRT_DEFINE_BINARY(max_u, fsmrt_ints, fsmrt_max_u32(a, b))
FSMRT_DEFINE_BINARY(min_f, fsmrt_floats, fsmrt_min_f32(a, b))
FSMRT_DEFINE_BINARY(max_f, fsmrt_floats, fsmrt_max_f32(a, b))
FSMRT_DEFINE_BINARY(shift_left, fsmrt_ints, (b < 32U) ? (a << b) : 0U)
FSMRT_DEFINE_BINARY(shift_right_u, fsmrt_ints, (b < 32U) ? (a >> b) : 0U)
FSMRT_DEFINE_BINARY(shift_right, fsmrt_ints,
                    (fsmrt_v_signed(a) < 0) ? ~fsmrt_v_shift_right_u(~a, b)
                                            : fsmrt_v_shift_right_u(a, b))

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_to_floats(fsmrt_ints a)
{
    return (float)fsmrt_v_signed(a);
}

/* For a value that fits. */
FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_truncate(fsmrt_floats a)
{
    return (uint32_t)(int32_t)a;
}

#endif
