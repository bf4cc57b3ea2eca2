/* Sixteen lanes, with AVX-512F. See fsmrt_lanes.h.
 *
 * Instructions are spelt in their zero-masking form with every lane on. It compiles to the same
 * code, and the plain forms make g++ 12 warn of uninitialised values in its own headers. */
#ifndef FSMRT_LANES_AVX512_H
#define FSMRT_LANES_AVX512_H

#include <immintrin.h>

#define FSMRT_LANES 16U

typedef uint32_t fsmrt_ints __attribute__((vector_size(64)));
typedef __m512 fsmrt_floats;
typedef __mmask16 fsmrt_mask;

typedef struct fsmrt_rows {
    fsmrt_ints lanes;
    const uint8_t *bytes;
} fsmrt_rows;

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_all(void)
{
    return UINT16_MAX;
}

FSMRT_LANE_INLINE unsigned fsmrt_v_bits(fsmrt_mask a)
{
    return a;
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_from_bits(unsigned bits)
{
    return (fsmrt_mask)bits;
}

#define FSMRT_DEFINE_LOAD(name, load, type, widen)                         \
    FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_load_##name(const void *from)     \
    {                                                                      \
        return (fsmrt_ints)widen(fsmrt_v_all(), load((const type *)from)); \
    }

FSMRT_DEFINE_LOAD(i8, _mm_loadu_si128, __m128i, _mm512_maskz_cvtepi8_epi32)
FSMRT_DEFINE_LOAD(u8, _mm_loadu_si128, __m128i, _mm512_maskz_cvtepu8_epi32)
FSMRT_DEFINE_LOAD(i16, _mm256_loadu_si256, __m256i, _mm512_maskz_cvtepi16_epi32)
FSMRT_DEFINE_LOAD(u16, _mm256_loadu_si256, __m256i, _mm512_maskz_cvtepu16_epi32)

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_load_u32(const void *from)
{
    return (fsmrt_ints)_mm512_loadu_si512(from);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_load_f(const float *from)
{
    return _mm512_loadu_ps(from);
}

FSMRT_LANE_INLINE void fsmrt_v_store_u8(void *to, fsmrt_ints value)
{
    _mm_storeu_si128((__m128i *)to, _mm512_maskz_cvtepi32_epi8(fsmrt_v_all(), (__m512i)value));
}

FSMRT_LANE_INLINE void fsmrt_v_store_u16(void *to, fsmrt_ints value)
{
    _mm256_storeu_si256((__m256i *)to, _mm512_maskz_cvtepi32_epi16(fsmrt_v_all(), (__m512i)value));
}

FSMRT_LANE_INLINE void fsmrt_v_store_u32(void *to, fsmrt_ints value)
{
    _mm512_storeu_si512(to, (__m512i)value);
}

FSMRT_LANE_INLINE void fsmrt_v_store_f(float *to, fsmrt_floats value)
{
    _mm512_storeu_ps(to, value);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_splat(uint32_t value)
{
    return (fsmrt_ints)_mm512_set1_epi32((int)value);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_as_floats(fsmrt_ints a)
{
    return (fsmrt_floats)a;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_as_ints(fsmrt_floats a)
{
    return (fsmrt_ints)a;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_select(fsmrt_mask mask, fsmrt_ints a, fsmrt_ints b)
{
    return (fsmrt_ints)_mm512_mask_mov_epi32((__m512i)b, mask, (__m512i)a);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_select_f(fsmrt_mask mask, fsmrt_floats a, fsmrt_floats b)
{
    return _mm512_mask_mov_ps(b, mask, a);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_only(fsmrt_mask mask, fsmrt_ints a)
{
    return (fsmrt_ints)_mm512_maskz_mov_epi32(mask, (__m512i)a);
}

FSMRT_LANE_INLINE __m512i fsmrt_v_column(const uint32_t *table)
{
    const fsmrt_ints column = {FSMRT_EIGHT_ROWS(table, 0U),
                               FSMRT_EIGHT_ROWS(table, 8U * FSMRT_ROW_WORDS)};
    return (__m512i)column;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_lookup32(const uint32_t *table, unsigned rows, fsmrt_ints row)
{
    const __m512i low = fsmrt_v_column(table);
    if (rows <= 16U) {
        return (fsmrt_ints)_mm512_maskz_permutexvar_epi32(fsmrt_v_all(), (__m512i)row, low);
    }
    const __m512i high = fsmrt_v_column(&table[16U * FSMRT_ROW_WORDS]);
    return (fsmrt_ints)_mm512_permutex2var_epi32(low, (__m512i)row, high);
}

/* Looks in both halves, and chooses by one bit of the row. `rows` is a constant, so a half that the
 * table does not have costs nothing. */
#define FSMRT_DEFINE_LOOKUP(size, half)                                                            \
    FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_lookup##size(const uint32_t *table, unsigned rows,        \
                                                      fsmrt_ints row)                              \
    {                                                                                              \
        const fsmrt_ints low = fsmrt_v_lookup##half(table, rows, row);                             \
        return (rows <= half##U)                                                                   \
                   ? low                                                                           \
                   : fsmrt_v_select(_mm512_test_epi32_mask((__m512i)row, _mm512_set1_epi32(half)), \
                                    fsmrt_v_lookup##half(&table[half##U * FSMRT_ROW_WORDS],        \
                                                         rows - half##U, row),                     \
                                    low);                                                          \
    }

FSMRT_DEFINE_LOOKUP(64, 32)
FSMRT_DEFINE_LOOKUP(128, 64)
FSMRT_DEFINE_LOOKUP(256, 128)

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_lookup(const uint32_t *table, unsigned word, unsigned rows,
                                            fsmrt_rows row)
{
    return fsmrt_v_lookup256(&table[word], rows, row.lanes);
}

#define FSMRT_DEFINE_INTS(name, instruction)                                   \
    FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_##name(fsmrt_ints a, fsmrt_ints b)    \
    {                                                                          \
        return (fsmrt_ints)instruction(fsmrt_v_all(), (__m512i)a, (__m512i)b); \
    }

FSMRT_DEFINE_INTS(min, _mm512_maskz_min_epi32)
FSMRT_DEFINE_INTS(max, _mm512_maskz_max_epi32)
FSMRT_DEFINE_INTS(min_u, _mm512_maskz_min_epu32)
FSMRT_DEFINE_INTS(max_u, _mm512_maskz_max_epu32)
FSMRT_DEFINE_INTS(shift_left, _mm512_maskz_sllv_epi32)
FSMRT_DEFINE_INTS(shift_right, _mm512_maskz_srav_epi32)
FSMRT_DEFINE_INTS(shift_right_u, _mm512_maskz_srlv_epi32)

#define FSMRT_DEFINE_COMPARISON(name, type, test)               \
    FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_##name(type a, type b) \
    {                                                           \
        return (test);                                          \
    }

FSMRT_DEFINE_COMPARISON(equal, fsmrt_ints, _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b))
FSMRT_DEFINE_COMPARISON(less, fsmrt_ints, _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b))
FSMRT_DEFINE_COMPARISON(less_u, fsmrt_ints, _mm512_cmplt_epu32_mask((__m512i)a, (__m512i)b))
/* Without optimisation gcc's own macro for this passes its mask as a signed -1. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
FSMRT_DEFINE_COMPARISON(equal_f, fsmrt_floats, _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ))
FSMRT_DEFINE_COMPARISON(less_f, fsmrt_floats, _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ))
FSMRT_DEFINE_COMPARISON(less_equal_f, fsmrt_floats, _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ))
#pragma GCC diagnostic pop

/* With a NaN these instructions give their second operand, and the language its first. */
FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_min_f(fsmrt_floats a, fsmrt_floats b)
{
    return _mm512_maskz_min_ps(fsmrt_v_all(), b, a);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_max_f(fsmrt_floats a, fsmrt_floats b)
{
    return _mm512_maskz_max_ps(fsmrt_v_all(), b, a);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_to_floats(fsmrt_ints a)
{
    return _mm512_maskz_cvtepi32_ps(fsmrt_v_all(), (__m512i)a);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_truncate(fsmrt_floats a)
{
    return (fsmrt_ints)_mm512_maskz_cvttps_epi32(fsmrt_v_all(), a);
}

#endif
