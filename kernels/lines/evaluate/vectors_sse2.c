#define LANES 16
#include "lanes.h"

#include <emmintrin.h>

INLINE void lanes_zip(Lanes out[2], Lanes a, Lanes b) {
    out[0] = (Lanes)_mm_unpacklo_epi8((__m128i)a, (__m128i)b);
    out[1] = (Lanes)_mm_unpackhi_epi8((__m128i)a, (__m128i)b);
}

INLINE Lanes lanes_subtract(Lanes a, Lanes b) {
    return (Lanes)_mm_subs_epu8((__m128i)a, (__m128i)b);
}

INLINE void block_less(uint64_t *out, const Lanes values[4], Lanes bound) {
    UNROLL for (int v = 0; v < 4; v++) {
        const uint16_t bits = (uint16_t)_mm_movemask_epi8((__m128i)(values[v] - bound));
        memcpy((uint8_t *)out + 2 * v, &bits, 2);
    }
}

#include "vectors.h"

EVALUATORS(sse2, vectors_by_count, vectors_by_budget)
