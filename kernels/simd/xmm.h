/* Pieces of up to 16 bytes, for every x86 set. */
#ifndef BLIT_XMM_H
#define BLIT_XMM_H

#include "bytes.h"

#include <emmintrin.h>

INLINE __m128i xmm_load(const uint8_t *p, int size) {
    return size == 16  ? _mm_loadu_si128((const __m128i *)p)
           : size == 8 ? _mm_loadl_epi64((const __m128i *)p)
                       : _mm_cvtsi32_si128((int)bytes_load(p, size));
}

INLINE void xmm_store(uint8_t *p, __m128i v, int size) {
    if (size == 16)
        _mm_storeu_si128((__m128i *)p, v);
    else
        bytes_store(p, (uint64_t)_mm_cvtsi128_si64(v), size);
}

#endif
