/* AVX-512 F, BW, VL and DQ, which every CPU since Skylake-SP that has any of it has. */
#ifndef BLIT_AVX512_H
#define BLIT_AVX512_H

#include "shuffles.h"

#include <stdbool.h>

typedef __m512i Vec;
enum { VEC_BYTES = 64, VEC_MASKS_STORES = true };

/* Bytes [first, end) of an access of `size` bytes: 16, 32 or 64, and a constant. A masked access
 * that crosses a cache line pays for both lines, so narrow rows use narrow accesses. */
typedef struct {
    int size;
    bool whole;
    unsigned first, end;
} Span;

#include "operators.h"

INLINE uint64_t span_lanes(Span span, int pixel) {
    const unsigned bytes = (unsigned)pixel;
    return span.whole ? ~0ULL : _bzhi_u64(~0ULL << span.first / bytes, span.end / bytes);
}

INLINE Span span_mirrored(Span span) {
    const unsigned size = (unsigned)span.size;
    return (Span){span.size, span.whole, size - span.end, size - span.first};
}

INLINE ptrdiff_t span_reach(Span span) {
    return span.size;
}

INLINE Vec vec_load(const uint8_t *p, Span span) {
    const uint64_t lanes = span_lanes(span, 1);
    return span.size == 16   ? _mm512_castsi128_si512(_mm_maskz_loadu_epi8((__mmask16)lanes, p))
           : span.size == 32 ? _mm512_castsi256_si512(_mm256_maskz_loadu_epi8((__mmask32)lanes, p))
           : span.whole      ? _mm512_loadu_si512(p)
                             : _mm512_maskz_loadu_epi8(lanes, p);
}

INLINE void store_lanes(uint8_t *p, Vec v, uint64_t lanes, int size, int pixel) {
    __m128i xmm = _mm512_castsi512_si128(v);
    __m256i ymm = _mm512_castsi512_si256(v);
    /* Or GCC 12 folds the cast into a masked vextract, which faults on lanes that are masked off.
     */
    if (size == 16)
        __asm__("" : "+v"(xmm));
    else if (size == 32)
        __asm__("" : "+v"(ymm));
    if (pixel == 1)
        size == 16   ? _mm_mask_storeu_epi8(p, (__mmask16)lanes, xmm)
        : size == 32 ? _mm256_mask_storeu_epi8(p, (__mmask32)lanes, ymm)
                     : _mm512_mask_storeu_epi8(p, lanes, v);
    else if (pixel == 2)
        size == 16   ? _mm_mask_storeu_epi16(p, (__mmask8)lanes, xmm)
        : size == 32 ? _mm256_mask_storeu_epi16(p, (__mmask16)lanes, ymm)
                     : _mm512_mask_storeu_epi16(p, (__mmask32)lanes, v);
    else
        size == 16   ? _mm_mask_storeu_epi32(p, (__mmask8)lanes, xmm)
        : size == 32 ? _mm256_mask_storeu_epi32(p, (__mmask8)lanes, ymm)
                     : _mm512_mask_storeu_epi32(p, (__mmask16)lanes, v);
}

INLINE void vec_store(uint8_t *p, Vec v, Span span) {
    if (span.whole && span.size == 64)
        _mm512_storeu_si512(p, v);
    else
        store_lanes(p, v, span_lanes(span, 1), span.size, 1);
}

INLINE Vec vec_splat(uint32_t value, int pixel) {
    return _mm512_set1_epi32((int)bytes_repeat(value, pixel));
}

INLINE void vec_store_unless_equal(uint8_t *p, Vec v, Vec a, Vec b, Span span, int pixel) {
    const uint64_t lanes = span_lanes(span, pixel);
    const uint64_t different = pixel == 1   ? _mm512_mask_cmpneq_epi8_mask(lanes, a, b)
                               : pixel == 2 ? _mm512_mask_cmpneq_epi16_mask((__mmask32)lanes, a, b)
                                            : _mm512_mask_cmpneq_epi32_mask((__mmask16)lanes, a, b);
    store_lanes(p, v, different, span.size, pixel);
}

INLINE void vec_store_where_less32(uint8_t *p, Vec v, Vec a, Vec b, Span span) {
    const __mmask16 less = _mm512_mask_cmplt_epu32_mask((__mmask16)span_lanes(span, 4), a, b);
    store_lanes(p, v, less, span.size, 4);
}

INLINE void vec_load_pairs(const uint8_t *p, Span span, Vec *even, Vec *odd) {
    const uint64_t lanes = span_lanes(span, 1);
    const Vec unzip = _mm512_broadcast_i32x4(shuffle_unzipping());
    const Vec first = span.size == 16
                          ? _mm512_castsi256_si512(_mm256_maskz_loadu_epi16((__mmask16)lanes, p))
                          : _mm512_maskz_loadu_epi16((__mmask32)lanes, p);
    const Vec second =
        span.size < 64 ? first : _mm512_maskz_loadu_epi16((__mmask32)(lanes >> 32), p + 64);
    const Vec low = _mm512_shuffle_epi8(first, unzip);
    const Vec high = _mm512_shuffle_epi8(second, unzip);
    *even = _mm512_permutex2var_epi64(low, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), high);
    *odd = _mm512_permutex2var_epi64(low, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), high);
}

INLINE Vec vec_load_widened(const uint8_t *p, Span span) {
    return _mm512_cvtepu8_epi32(_mm_maskz_loadu_epi8((__mmask16)span_lanes(span, 4), p));
}

/* Looks up 16-bit entries in each half of the table, then takes the byte that was asked for. */
INLINE Vec lookup_low_bytes(const uint8_t *table, Vec words) {
    const Vec index = _mm512_srli_epi16(words, 1);
    const Vec low =
        _mm512_permutex2var_epi16(_mm512_loadu_si512(table), index, _mm512_loadu_si512(table + 64));
    const Vec high = _mm512_permutex2var_epi16(_mm512_loadu_si512(table + 128), index,
                                               _mm512_loadu_si512(table + 192));
    const Vec entry =
        _mm512_mask_mov_epi16(low, _mm512_test_epi16_mask(words, _mm512_set1_epi16(0x80)), high);
    return _mm512_mask_srli_epi16(entry, _mm512_test_epi16_mask(words, _mm512_set1_epi16(1)), entry,
                                  8);
}

INLINE Vec vec_lookup(const uint8_t *table, Vec v, Span span) {
    (void)span;
    const Vec odd = _mm512_slli_epi16(lookup_low_bytes(table, _mm512_srli_epi16(v, 8)), 8);
    return _mm512_mask_mov_epi8(odd, 0x5555555555555555, lookup_low_bytes(table, v));
}

INLINE Vec vec_reverse(Vec v, Span span, int pixel) {
    const Vec identity = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    if (pixel == 4)
        return _mm512_permutexvar_epi32(identity ^ _mm512_set1_epi32(span.size / 4 - 1), v);
    v = _mm512_shuffle_epi8(v, _mm512_broadcast_i32x4(shuffle_reversing(16, pixel)));
    return span.size == 16   ? v
           : span.size == 32 ? _mm512_shuffle_i32x4(v, v, 0xE1)
                             : _mm512_shuffle_i32x4(v, v, 0x1B);
}

#include "avx512_walk.h"

#endif
