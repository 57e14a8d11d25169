#define LANES 32
#include "lanes.h"

#include <immintrin.h>

INLINE void lanes_zip(Lanes out[2], Lanes a, Lanes b) {
    out[0] = (Lanes)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
    out[1] = (Lanes)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

INLINE Lanes lanes_subtract(Lanes a, Lanes b) {
    return (Lanes)_mm256_subs_epu8((__m256i)a, (__m256i)b);
}

INLINE void block_less(uint64_t *out, const Lanes values[2], Lanes bound) {
    const uint64_t low = (uint32_t)_mm256_movemask_epi8((__m256i)(values[0] - bound));
    const uint64_t high = (uint32_t)_mm256_movemask_epi8((__m256i)(values[1] - bound));
    *out = low | high << 32;
}

#include "vectors.h"

EVALUATORS(avx2, vectors_by_count, vectors_by_budget)
