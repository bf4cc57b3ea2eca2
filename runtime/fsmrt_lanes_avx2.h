/* Eight lanes, with AVX2. See fsmrt_lanes.h. */
#ifndef FSMRT_LANES_AVX2_H
#define FSMRT_LANES_AVX2_H

#include <immintrin.h>

#define FSMRT_LANES 8U

typedef uint32_t fsmrt_ints __attribute__((vector_size(32)));
typedef __m256 fsmrt_floats;
typedef fsmrt_ints fsmrt_mask; /* all ones or all zeros in each lane */

typedef struct fsmrt_rows {
    fsmrt_ints lanes;
    const uint8_t *bytes;
} fsmrt_rows;

#define FSMRT_DEFINE_LOAD(name, load, widen)                           \
    FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_load_##name(const void *from) \
    {                                                                  \
        return (fsmrt_ints)widen(load((const __m128i *)from));         \
    }

FSMRT_DEFINE_LOAD(i8, _mm_loadl_epi64, _mm256_cvtepi8_epi32)
FSMRT_DEFINE_LOAD(u8, _mm_loadl_epi64, _mm256_cvtepu8_epi32)
FSMRT_DEFINE_LOAD(i16, _mm_loadu_si128, _mm256_cvtepi16_epi32)
FSMRT_DEFINE_LOAD(u16, _mm_loadu_si128, _mm256_cvtepu16_epi32)

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_load_u32(const void *from)
{
    return (fsmrt_ints)_mm256_loadu_si256((const __m256i *)from);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_load_f(const float *from)
{
    return _mm256_loadu_ps(from);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_splat(uint32_t value)
{
    return (fsmrt_ints)_mm256_set1_epi32((int)value);
}

/* Packing saturates, so the lanes are first cut to the bits that are kept. */
FSMRT_LANE_INLINE __m128i fsmrt_v_pack(fsmrt_ints value, uint32_t kept)
{
    const __m256i low = (__m256i)(value & fsmrt_v_splat(kept));
    return _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1));
}

FSMRT_LANE_INLINE void fsmrt_v_store_u8(void *to, fsmrt_ints value)
{
    const __m128i words = fsmrt_v_pack(value, UINT8_MAX);
    _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(words, words));
}

FSMRT_LANE_INLINE void fsmrt_v_store_u16(void *to, fsmrt_ints value)
{
    _mm_storeu_si128((__m128i *)to, fsmrt_v_pack(value, UINT16_MAX));
}

FSMRT_LANE_INLINE void fsmrt_v_store_u32(void *to, fsmrt_ints value)
{
    _mm256_storeu_si256((__m256i *)to, (__m256i)value);
}

FSMRT_LANE_INLINE void fsmrt_v_store_f(float *to, fsmrt_floats value)
{
    _mm256_storeu_ps(to, value);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_as_floats(fsmrt_ints a)
{
    return (fsmrt_floats)a;
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_as_ints(fsmrt_floats a)
{
    return (fsmrt_ints)a;
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_all(void)
{
    return fsmrt_v_splat(UINT32_MAX);
}

FSMRT_LANE_INLINE unsigned fsmrt_v_bits(fsmrt_mask a)
{
    return (unsigned)_mm256_movemask_ps((__m256)a);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_from_bits(unsigned bits)
{
    const fsmrt_ints places = {1U, 2U, 4U, 8U, 16U, 32U, 64U, 128U};
    return (fsmrt_mask)((fsmrt_v_splat(bits) & places) == places);
}

/* Only the top bit of each lane of the mask counts. */
FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_select_f(fsmrt_mask mask, fsmrt_floats a, fsmrt_floats b)
{
    return _mm256_blendv_ps(b, a, (__m256)mask);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_select(fsmrt_mask mask, fsmrt_ints a, fsmrt_ints b)
{
    return (fsmrt_ints)fsmrt_v_select_f(mask, (__m256)a, (__m256)b);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_only(fsmrt_mask mask, fsmrt_ints a)
{
    return mask & a;
}

/* The rows of one member in each half of the vector. */
FSMRT_LANE_INLINE __m256 fsmrt_v_two_rows(const uint32_t *table, const uint8_t *row)
{
    const __m128i low = _mm_loadu_si128((const __m128i *)&table[row[0] * FSMRT_ROW_WORDS]);
    const __m128i high = _mm_loadu_si128((const __m128i *)&table[row[4] * FSMRT_ROW_WORDS]);
    return (__m256)_mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}

FSMRT_LANE_INLINE __m256 fsmrt_v_interleave(const uint32_t *table, unsigned word,
                                            const uint8_t *row)
{
    const __m256 first = fsmrt_v_two_rows(table, row);
    const __m256 second = fsmrt_v_two_rows(table, &row[1]);
    return (word < 2U) ? _mm256_unpacklo_ps(first, second) : _mm256_unpackhi_ps(first, second);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_permute(const uint32_t *table, unsigned word, fsmrt_rows row)
{
    const fsmrt_ints column = {FSMRT_EIGHT_ROWS(table, word)};
    return (fsmrt_ints)_mm256_permutevar8x32_epi32((__m256i)column, (__m256i)row.lanes);
}

/* A table that fits two registers is permuted. Otherwise each member's whole row is loaded, and the
 * rows are transposed: the words of a row share most of that work, however long the table is. */
FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_lookup(const uint32_t *table, unsigned word, unsigned rows,
                                            fsmrt_rows row)
{
    if (rows <= FSMRT_LANES) {
        return fsmrt_v_permute(table, word, row);
    }
    if (rows <= (2U * FSMRT_LANES)) {
        const fsmrt_ints high = fsmrt_v_permute(&table[FSMRT_LANES * FSMRT_ROW_WORDS], word, row);
        return fsmrt_v_select(row.lanes << 28U, high, fsmrt_v_permute(table, word, row));
    }
    const __m256 first = fsmrt_v_interleave(table, word, row.bytes);
    const __m256 second = fsmrt_v_interleave(table, word, &row.bytes[2]);
    return (fsmrt_ints)(((word % 2U) == 0U) ? _mm256_shuffle_ps(first, second, 0x44)
                                            : _mm256_shuffle_ps(first, second, 0xEE));
}

#define FSMRT_DEFINE_INTS(name, instruction)                                \
    FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_##name(fsmrt_ints a, fsmrt_ints b) \
    {                                                                       \
        return (fsmrt_ints)instruction((__m256i)a, (__m256i)b);             \
    }

FSMRT_DEFINE_INTS(equal, _mm256_cmpeq_epi32)
FSMRT_DEFINE_INTS(greater, _mm256_cmpgt_epi32)
FSMRT_DEFINE_INTS(min, _mm256_min_epi32)
FSMRT_DEFINE_INTS(max, _mm256_max_epi32)
FSMRT_DEFINE_INTS(min_u, _mm256_min_epu32)
FSMRT_DEFINE_INTS(max_u, _mm256_max_epu32)
FSMRT_DEFINE_INTS(shift_left, _mm256_sllv_epi32)
FSMRT_DEFINE_INTS(shift_right, _mm256_srav_epi32)
FSMRT_DEFINE_INTS(shift_right_u, _mm256_srlv_epi32)

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_less(fsmrt_ints a, fsmrt_ints b)
{
    return fsmrt_v_greater(b, a);
}

FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_less_u(fsmrt_ints a, fsmrt_ints b)
{
    return (fsmrt_mask)(a < b);
}

#define FSMRT_DEFINE_COMPARISON(name, predicate)                                \
    FSMRT_LANE_INLINE fsmrt_mask fsmrt_v_##name(fsmrt_floats a, fsmrt_floats b) \
    {                                                                           \
        return (fsmrt_mask)_mm256_cmp_ps(a, b, predicate);                      \
    }

FSMRT_DEFINE_COMPARISON(equal_f, _CMP_EQ_OQ)
FSMRT_DEFINE_COMPARISON(less_f, _CMP_LT_OQ)
FSMRT_DEFINE_COMPARISON(less_equal_f, _CMP_LE_OQ)

/* With a NaN these instructions give their second operand, and the language its first. */
FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_min_f(fsmrt_floats a, fsmrt_floats b)
{
    return _mm256_min_ps(b, a);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_max_f(fsmrt_floats a, fsmrt_floats b)
{
    return _mm256_max_ps(b, a);
}

FSMRT_LANE_INLINE fsmrt_floats fsmrt_v_to_floats(fsmrt_ints a)
{
    return _mm256_cvtepi32_ps((__m256i)a);
}

FSMRT_LANE_INLINE fsmrt_ints fsmrt_v_truncate(fsmrt_floats a)
{
    return (fsmrt_ints)_mm256_cvttps_epi32(a);
}

#endif
