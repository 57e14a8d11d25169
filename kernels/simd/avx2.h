#ifndef BLIT_AVX2_H
#define BLIT_AVX2_H

#include "shuffles.h"

typedef __m256i Reg;
enum { REG_BYTES = 32 };

#define reg_shift_left _mm256_slli_epi64
#define reg_shift_right _mm256_srli_epi64

INLINE Reg reg_load(const uint8_t *p, int size) {
    return size == 32 ? _mm256_loadu_si256((const Reg *)p)
                      : _mm256_castsi128_si256(xmm_load(p, size));
}

INLINE void reg_store(uint8_t *p, Reg v, int size) {
    if (size == 32)
        _mm256_storeu_si256((Reg *)p, v);
    else
        xmm_store(p, _mm256_castsi256_si128(v), size);
}

INLINE Reg reg_splat32(uint32_t value) {
    return _mm256_set1_epi32((int)value);
}

INLINE Reg reg_select(Reg where, Reg set, Reg clear) {
    return _mm256_blendv_epi8(clear, set, where);
}

INLINE Reg reg_equal(Reg a, Reg b, int pixel) {
    return pixel == 1   ? _mm256_cmpeq_epi8(a, b)
           : pixel == 2 ? _mm256_cmpeq_epi16(a, b)
                        : _mm256_cmpeq_epi32(a, b);
}

INLINE Reg reg_less32(Reg a, Reg b) {
    const Reg sign = reg_splat32(0x80000000);
    return _mm256_cmpgt_epi32(b ^ sign, a ^ sign);
}

INLINE void reg_load_pairs(const uint8_t *p, int size, Reg *even, Reg *odd) {
    const Reg unzip = _mm256_broadcastsi128_si256(shuffle_unzipping());
    /* Loading the 16-byte lanes in this order saves a shuffle across them. */
    Reg low = reg_load(p, size < 16 ? 2 * size : 16);
    Reg high = size < 16 ? low : reg_load(p + 16, 16);
    if (size == 32) {
        low = _mm256_inserti128_si256(low, xmm_load(p + 32, 16), 1);
        high = _mm256_inserti128_si256(high, xmm_load(p + 48, 16), 1);
    }
    low = _mm256_shuffle_epi8(low, unzip);
    high = _mm256_shuffle_epi8(high, unzip);
    *even = size < 16 ? low : _mm256_unpacklo_epi64(low, high);
    *odd = _mm256_unpackhi_epi64(low, high);
}

INLINE Reg reg_load_widened(const uint8_t *p, int size) {
    return _mm256_cvtepu8_epi32(xmm_load(p, size / 4));
}

/* One shuffle for each sixteenth of the table; an index with its top bit set gives zero. */
INLINE Reg reg_lookup(const uint8_t *table, Reg v, int size) {
    (void)size;
    Reg found = _mm256_setzero_si256();
#pragma GCC unroll 16
    for (int part = 0; part < 256; part += 16) {
        const Reg index = _mm256_adds_epu8(v, _mm256_set1_epi8(0x70));
        found |=
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(xmm_load(table + part, 16)), index);
        v = _mm256_sub_epi8(v, _mm256_set1_epi8(16));
    }
    return found;
}

INLINE Reg reg_reverse(Reg v, int size, int pixel) {
    if (size == 32 && pixel == 4)
        return _mm256_permutevar8x32_epi32(v, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
    v = _mm256_shuffle_epi8(v, _mm256_broadcastsi128_si256(shuffle_reversing(size, pixel)));
    return size == 32 ? _mm256_permute4x64_epi64(v, 0x4E) : v;
}

#include "pieces.h"

#endif
