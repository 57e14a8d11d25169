/* Byte-shuffle controls shared by AVX2 and AVX-512. */
#ifndef BLIT_SHUFFLES_H
#define BLIT_SHUFFLES_H

#include "xmm.h"

#include <immintrin.h>

/* Reverses the pixels in the first `size` bytes, up to 16. */
INLINE __m128i shuffle_reversing(int size, int pixel) {
    const __m128i identity = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return identity ^ _mm_set1_epi8((char)((size < 16 ? size : 16) - pixel));
}

/* Even bytes to the low half, odd bytes to the high half. */
INLINE __m128i shuffle_unzipping(void) {
    return _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
}

#endif
