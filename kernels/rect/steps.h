/* What each blit does to one span. A mirrored step reads backwards from the end of the source
 * row, which is where rows->src then points. */
#ifndef BLIT_STEPS_H
#define BLIT_STEPS_H

#include "simd/simd.h"

#include <stdbool.h>

INLINE Vec load_pixels(const uint8_t *row, ptrdiff_t x, Span span, int pixel, bool mirrored) {
    if (!mirrored)
        return vec_load(row + x, span);
    return vec_reverse(vec_load(row - x - span_reach(span), span_mirrored(span)), span, pixel);
}

INLINE void store_masked(uint8_t *dst, Vec mask, Vec sprite, Span span) {
    vec_store(dst, vec_or(vec_and(vec_load(dst, span), mask), sprite), span);
}

INLINE void draw_masked(const Rows *rows, ptrdiff_t x, Span span, int pixel, bool mirrored) {
    store_masked(rows->dst + x, load_pixels(rows->src2, x, span, pixel, mirrored),
                 load_pixels(rows->src, x, span, pixel, mirrored), span);
}

INLINE void draw_interleaved(const Rows *rows, ptrdiff_t x, Span span, int pixel, bool mirrored) {
    Vec mask, sprite;
    if (mirrored) {
        vec_load_pairs(rows->src - 2 * (x + span_reach(span)), span_mirrored(span), &mask, &sprite);
        mask = vec_reverse(mask, span, pixel);
        sprite = vec_reverse(sprite, span, pixel);
    } else {
        vec_load_pairs(rows->src + 2 * x, span, &mask, &sprite);
    }
    store_masked(rows->dst + x, mask, sprite, span);
}

INLINE void draw_keyed(const Rows *rows, ptrdiff_t x, Span span, int pixel, bool mirrored) {
    const Vec src = load_pixels(rows->src, x, span, pixel, mirrored);
    vec_store_unless_equal(rows->dst + x, src, src, vec_splat(rows->value, pixel), span, pixel);
}

INLINE void draw_id(const Rows *rows, ptrdiff_t x, Span span, int pixel, bool mirrored) {
    const Vec mask = mirrored
                         ? vec_reverse(vec_load_widened(rows->src - ((x + span_reach(span)) >> 2),
                                                        span_mirrored(span)),
                                       span, pixel)
                         : vec_load_widened(rows->src + (x >> 2), span);
    vec_store_where_less32(rows->dst + x, vec_splat(rows->value, pixel), mask, vec_splat(1, pixel),
                           span);
}

#define STEPS(name, draw, pixel)                                                                   \
    INLINE void name##_step(const Rows *rows, ptrdiff_t x, Span span) {                            \
        draw(rows, x, span, pixel, false);                                                         \
    }                                                                                              \
    INLINE void name##_mirrored_step(const Rows *rows, ptrdiff_t x, Span span) {                   \
        draw(rows, x, span, pixel, true);                                                          \
    }

STEPS(masked, draw_masked, 1)
STEPS(interleaved, draw_interleaved, 1)
STEPS(keyed8, draw_keyed, 1)
STEPS(keyed16, draw_keyed, 2)
STEPS(keyed32, draw_keyed, 4)
STEPS(id, draw_id, 4)

#endif
