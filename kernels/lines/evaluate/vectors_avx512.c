#define LANES 64
#define LANES_HAVE_MASKS
#include "lanes.h"

#include <immintrin.h>

typedef __mmask64 Where;

INLINE Where everywhere(void) {
    return UINT64_MAX;
}

INLINE Where where_zero(Where among, Lanes a) {
    return _mm512_mask_testn_epi8_mask(among, (__m512i)a, (__m512i)a);
}

INLINE Where where_set(Where among, Lanes a) {
    return _mm512_mask_test_epi8_mask(among, (__m512i)a, (__m512i)a);
}

INLINE Where where_less(Where among, Lanes a, Lanes b) {
    return _mm512_mask_cmplt_epu8_mask(among, (__m512i)a, (__m512i)b);
}

INLINE Lanes lanes_only(Where where, Lanes a) {
    return (Lanes)_mm512_maskz_mov_epi8(where, (__m512i)a);
}

INLINE Lanes lanes_take(Lanes from, Where where, Lanes amount) {
    return (Lanes)_mm512_mask_subs_epu8((__m512i)from, where, (__m512i)from, (__m512i)amount);
}

INLINE void lanes_zip(Lanes out[2], Lanes a, Lanes b) {
    out[0] = (Lanes)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
    out[1] = (Lanes)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

INLINE void block_load(Lanes out[1], const uint8_t *bytes, int count) {
    out[0] = (Lanes)_mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (unsigned)count), bytes);
}

INLINE void block_less(uint64_t *out, const Lanes values[1], Lanes bound) {
    *out = _mm512_cmplt_epi8_mask((__m512i)values[0], (__m512i)bound);
}

#include "vectors.h"

EVALUATORS(avx512, vectors_by_count, vectors_by_budget)
