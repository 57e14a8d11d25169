#ifndef BLIT_SSE2_H
#define BLIT_SSE2_H

#include "xmm.h"

typedef __m128i Reg;
enum { REG_BYTES = 16 };

#define reg_load xmm_load
#define reg_store xmm_store
#define reg_shift_left _mm_slli_epi64
#define reg_shift_right _mm_srli_epi64

INLINE Reg reg_splat32(uint32_t value) {
    return _mm_set1_epi32((int)value);
}

INLINE Reg reg_select(Reg where, Reg set, Reg clear) {
    return (where & set) | _mm_andnot_si128(where, clear);
}

INLINE Reg reg_equal(Reg a, Reg b, int pixel) {
    return pixel == 1   ? _mm_cmpeq_epi8(a, b)
           : pixel == 2 ? _mm_cmpeq_epi16(a, b)
                        : _mm_cmpeq_epi32(a, b);
}

INLINE Reg reg_less32(Reg a, Reg b) {
    const Reg sign = reg_splat32(0x80000000);
    return _mm_cmplt_epi32(a ^ sign, b ^ sign);
}

INLINE void reg_load_pairs(const uint8_t *p, int size, Reg *even, Reg *odd) {
    const Reg low = xmm_load(p, size < 16 ? 2 * size : 16);
    const Reg high = size < 16 ? low : xmm_load(p + 16, 16);
    const Reg low_bytes = _mm_set1_epi16(0xFF);
    *even = _mm_packus_epi16(low & low_bytes, high & low_bytes);
    *odd = _mm_packus_epi16(_mm_srli_epi16(low, 8), _mm_srli_epi16(high, 8));
}

INLINE Reg reg_load_widened(const uint8_t *p, int size) {
    const Reg zero = _mm_setzero_si128();
    return _mm_unpacklo_epi16(_mm_unpacklo_epi8(xmm_load(p, size / 4), zero), zero);
}

/* SSE2 has no byte shuffle, so the table is read through integer registers. */
INLINE Reg reg_lookup(const uint8_t *table, Reg v, int size) {
    const uint64_t low = bytes_lookup(table, (uint64_t)v[0], size < 8 ? size : 8);
    const uint64_t high = bytes_lookup(table, (uint64_t)v[1], size == 16 ? 8 : 0);
    return _mm_set_epi64x((long long)high, (long long)low);
}

INLINE Reg reg_reverse(Reg v, int size, int pixel) {
    if (size == pixel)
        return v;
    if (pixel == 4)
        return size == 16 ? _mm_shuffle_epi32(v, 0x1B) : _mm_shuffle_epi32(v, 0xE1);
    if (size == 16)
        v = _mm_shufflehi_epi16(_mm_shuffle_epi32(v, 0x4E), 0x1B);
    if (size >= 4)
        v = size == 4 ? _mm_shufflelo_epi16(v, 0xE1) : _mm_shufflelo_epi16(v, 0x1B);
    return pixel == 2 ? v : _mm_or_si128(_mm_slli_epi16(v, 8), _mm_srli_epi16(v, 8));
}

#include "pieces.h"

#endif
