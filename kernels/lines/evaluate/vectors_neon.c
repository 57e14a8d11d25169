#define LANES 16
#include "lanes.h"

#include <arm_neon.h>

INLINE void lanes_zip(Lanes out[2], Lanes a, Lanes b) {
    const uint8x16x2_t zipped = vzipq_u8((uint8x16_t)a, (uint8x16_t)b);
    out[0] = (Lanes)zipped.val[0];
    out[1] = (Lanes)zipped.val[1];
}

INLINE Lanes lanes_subtract(Lanes a, Lanes b) {
    return (Lanes)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
}

INLINE uint8x16_t add_pairs(uint8x16_t a, uint8x16_t b) {
#ifdef __aarch64__
    return vpaddq_u8(a, b);
#else
    return vcombine_u8(vpadd_u8(vget_low_u8(a), vget_high_u8(a)),
                       vpadd_u8(vget_low_u8(b), vget_high_u8(b)));
#endif
}

INLINE void block_less(uint64_t *out, const Lanes values[4], Lanes bound) {
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    uint8x16_t bits[4];
    UNROLL for (int v = 0; v < 4; v++) {
        bits[v] = vandq_u8(vcltq_s8((int8x16_t)values[v], (int8x16_t)bound), weights);
    }
    const uint8x16_t fours = add_pairs(add_pairs(bits[0], bits[1]), add_pairs(bits[2], bits[3]));
    *out = vgetq_lane_u64(vreinterpretq_u64_u8(add_pairs(fours, fours)), 0);
}

#include "vectors.h"

EVALUATORS(neon, vectors_by_count, vectors_by_budget)
