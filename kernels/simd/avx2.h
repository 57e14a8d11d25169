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

/* Sixteen entries from each half of the table: an index with its top bit set shuffles to zero. */
INLINE Reg lookup_sixteen(const uint8_t *entries, Reg v) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(xmm_load(entries, 16)), v) |
           _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(xmm_load(entries + 128, 16)),
                               v ^ reg_splat32(0x80808080));
}

/* Bits 4, 5 and 6 of the index choose in turn, each moved to the top for the blend. */
INLINE Reg lookup_sixty_four(const uint8_t *entries, Reg v) {
    const Reg bit4 = reg_shift_left(v, 3);
    return reg_select(
        reg_shift_left(v, 2),
        reg_select(bit4, lookup_sixteen(entries + 48, v), lookup_sixteen(entries + 32, v)),
        reg_select(bit4, lookup_sixteen(entries + 16, v), lookup_sixteen(entries, v)));
}

/* Sixteen shuffles do not pay for a few bytes. */
INLINE Reg reg_lookup(const uint8_t *table, Reg v, int size) {
    if (size <= 8) {
        const uint64_t indexes = (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(v));
        return _mm256_castsi128_si256(
            _mm_cvtsi64_si128((long long)bytes_lookup(table, indexes, size)));
    }
    return reg_select(reg_shift_left(v, 1), lookup_sixty_four(table + 64, v),
                      lookup_sixty_four(table, v));
}

INLINE Reg reg_reverse(Reg v, int size, int pixel) {
    if (size == 32 && pixel == 4)
        return _mm256_permutevar8x32_epi32(v, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
    v = _mm256_shuffle_epi8(v, _mm256_broadcastsi128_si256(shuffle_reversing(size, pixel)));
    return size == 32 ? _mm256_permute4x64_epi64(v, 0x4E) : v;
}

#include "pieces.h"

#endif
