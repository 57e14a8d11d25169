/* Arm SVE at any vector length. */
#ifndef BLIT_SVE_H
#define BLIT_SVE_H

#include "bytes.h"

#include <arm_sve.h>

typedef svuint8_t Vec;
typedef uint64_t Span;

INLINE Span span_within(ptrdiff_t remaining, int pixel) {
    (void)pixel;
    return (Span)remaining < svcntb() ? (Span)remaining : svcntb();
}

#include "scalable_walk.h"

/* Wider lanes are governed by their first byte's bit, so this serves every pixel size. */
INLINE svbool_t span_lanes(Span span) {
    return svwhilelt_b8_u64(0, span);
}

INLINE Vec vec_load(const uint8_t *p, Span span) {
    return svld1_u8(span_lanes(span), p);
}

INLINE void vec_store(uint8_t *p, Vec v, Span span) {
    svst1_u8(span_lanes(span), p, v);
}

INLINE Vec vec_splat(uint32_t value, int pixel) {
    return svreinterpret_u8(svdup_n_u32(bytes_repeat(value, pixel)));
}

INLINE Vec vec_and(Vec a, Vec b) {
    return svand_x(svptrue_b8(), a, b);
}

INLINE Vec vec_or(Vec a, Vec b) {
    return svorr_x(svptrue_b8(), a, b);
}

INLINE Vec vec_shift_left(Vec v, int bits) {
    return svlsl_n_u8_x(svptrue_b8(), v, (uint8_t)bits);
}

INLINE Vec vec_shift_right(Vec v, int bits) {
    return svlsr_n_u8_x(svptrue_b8(), v, (uint8_t)bits);
}

INLINE void vec_store_unless_equal(uint8_t *p, Vec v, Vec a, Vec b, Span span, int pixel) {
    const svbool_t lanes = span_lanes(span);
    if (pixel == 1)
        svst1(svcmpne(lanes, a, b), p, v);
    else if (pixel == 2)
        svst1(svcmpne(lanes, svreinterpret_u16(a), svreinterpret_u16(b)), (uint16_t *)p,
              svreinterpret_u16(v));
    else
        svst1(svcmpne(lanes, svreinterpret_u32(a), svreinterpret_u32(b)), (uint32_t *)p,
              svreinterpret_u32(v));
}

INLINE void vec_store_where_less32(uint8_t *p, Vec v, Vec a, Vec b, Span span) {
    svst1(svcmplt(span_lanes(span), svreinterpret_u32(a), svreinterpret_u32(b)), (uint32_t *)p,
          svreinterpret_u32(v));
}

/* Not LD2, which is estimated to be no faster and aborts QEMU 7 at the edge of a page. */
INLINE void vec_load_pairs(const uint8_t *p, Span span, Vec *even, Vec *odd) {
    const Vec low = svld1_u8(span_lanes(2 * span), p);
    const Vec high = svld1_vnum_u8(svwhilelt_b8_u64(svcntb(), 2 * span), p, 1);
    *even = svuzp1(low, high);
    *odd = svuzp2(low, high);
}

INLINE Vec vec_load_widened(const uint8_t *p, Span span) {
    return svreinterpret_u8(svld1ub_u32(span_lanes(span), p));
}

/* A lookup gives zero where its index is out of range, so the table goes a register at a time. */
INLINE Vec vec_lookup(const uint8_t *table, Vec v, Span span) {
    (void)span;
    Vec found = svdup_n_u8(0);
    for (uint64_t part = 0; part < 256; part += svcntb()) {
        const Vec entries = svld1_u8(svwhilelt_b8_u64(part, 256), table + part);
        found = vec_or(found, svtbl(entries, svsub_n_u8_x(svptrue_b8(), v, (uint8_t)part)));
    }
    return found;
}

INLINE Vec vec_reverse(Vec v, Span span, int pixel) {
    const Vec backwards = svindex_u8((uint8_t)(span - 1), UINT8_MAX);
    return svtbl(v, sveor_n_u8_x(svptrue_b8(), backwards, (uint8_t)(pixel - 1)));
}

#endif
