/* Vectors for sets with no masked access. A ragged length is covered by two whole pieces that
 * overlap, both loaded before either is stored; a Vec holds both. Where a span has one piece the
 * second is dead code.
 *
 * The includer defines Reg, REG_BYTES and the reg_ primitives, whose `size` is a constant power of
 * two. Bytes of a Reg past `size` are unspecified. */
#ifndef BLIT_PIECES_H
#define BLIT_PIECES_H

#include <stdbool.h>

enum { VEC_BYTES = REG_BYTES, VEC_MASKS_STORES = false };

typedef struct {
    Reg first, second;
} Vec;

typedef struct {
    int size;
    bool paired;
    ptrdiff_t second; /* offset of the second piece */
} Span;

INLINE Span span_mirrored(Span span) {
    return span;
}

INLINE ptrdiff_t span_reach(Span span) {
    return span.second + span.size;
}

INLINE Vec vec_load(const uint8_t *p, Span span) {
    return (Vec){reg_load(p, span.size), reg_load(p + span.second, span.size)};
}

INLINE void vec_store(uint8_t *p, Vec v, Span span) {
    reg_store(p, v.first, span.size);
    if (span.paired)
        reg_store(p + span.second, v.second, span.size);
}

INLINE Vec vec_splat(uint32_t value, int pixel) {
    const Reg all = reg_splat32(bytes_repeat(value, pixel));
    return (Vec){all, all};
}

INLINE Vec vec_and(Vec a, Vec b) {
    return (Vec){a.first & b.first, a.second & b.second};
}

INLINE Vec vec_or(Vec a, Vec b) {
    return (Vec){a.first | b.first, a.second | b.second};
}

INLINE Vec vec_shift_left(Vec v, int bits) {
    return (Vec){reg_shift_left(v.first, bits), reg_shift_left(v.second, bits)};
}

INLINE Vec vec_shift_right(Vec v, int bits) {
    return (Vec){reg_shift_right(v.first, bits), reg_shift_right(v.second, bits)};
}

INLINE Vec vec_select(Vec where, Vec set, Vec clear) {
    return (Vec){reg_select(where.first, set.first, clear.first),
                 reg_select(where.second, set.second, clear.second)};
}

INLINE void vec_store_unless_equal(uint8_t *p, Vec v, Vec a, Vec b, Span span, int pixel) {
    const Vec equal = {reg_equal(a.first, b.first, pixel), reg_equal(a.second, b.second, pixel)};
    vec_store(p, vec_select(equal, vec_load(p, span), v), span);
}

INLINE void vec_store_where_less32(uint8_t *p, Vec v, Vec a, Vec b, Span span) {
    const Vec less = {reg_less32(a.first, b.first), reg_less32(a.second, b.second)};
    vec_store(p, vec_select(less, v, vec_load(p, span)), span);
}

INLINE void vec_load_pairs(const uint8_t *p, Span span, Vec *even, Vec *odd) {
    reg_load_pairs(p, span.size, &even->first, &odd->first);
    reg_load_pairs(p + 2 * span.second, span.size, &even->second, &odd->second);
}

INLINE Vec vec_load_widened(const uint8_t *p, Span span) {
    return (Vec){reg_load_widened(p, span.size),
                 reg_load_widened(p + (span.second >> 2), span.size)};
}

INLINE Vec vec_lookup(const uint8_t *table, Vec v, Span span) {
    return (Vec){reg_lookup(table, v.first, span.size), reg_lookup(table, v.second, span.size)};
}

INLINE Vec vec_reverse(Vec v, Span span, int pixel) {
    return (Vec){reg_reverse(v.second, span.size, pixel), reg_reverse(v.first, span.size, pixel)};
}

#include "pieces_walk.h"

#endif
