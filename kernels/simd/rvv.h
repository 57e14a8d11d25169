/* RISC-V Vector 1.0 at any vector length, on groups of two registers. */
#ifndef BLIT_RVV_H
#define BLIT_RVV_H

#include "bytes.h"

#include <riscv_vector.h>

typedef vuint8m2_t Vec;
typedef size_t Span;

#define ALL_BYTES __riscv_vsetvlmax_e8m2()
#define AS_16(v) __riscv_vreinterpret_u16m2(v)
#define AS_32(v) __riscv_vreinterpret_u32m2(v)

INLINE Span span_within(ptrdiff_t remaining, int pixel) {
    (void)pixel;
    return (Span)remaining < ALL_BYTES ? (Span)remaining : ALL_BYTES;
}

#include "scalable_walk.h"

INLINE Vec vec_load(const uint8_t *p, Span span) {
    return __riscv_vle8_v_u8m2(p, span);
}

INLINE void vec_store(uint8_t *p, Vec v, Span span) {
    __riscv_vse8(p, v, span);
}

INLINE Vec vec_splat(uint32_t value, int pixel) {
    const vuint32m2_t all = __riscv_vmv_v_x_u32m2(bytes_repeat(value, pixel), ALL_BYTES / 4);
    return __riscv_vreinterpret_u8m2(all);
}

INLINE Vec vec_and(Vec a, Vec b) {
    return __riscv_vand(a, b, ALL_BYTES);
}

INLINE Vec vec_or(Vec a, Vec b) {
    return __riscv_vor(a, b, ALL_BYTES);
}

INLINE Vec vec_shift_left(Vec v, int bits) {
    return __riscv_vsll(v, (size_t)bits, ALL_BYTES);
}

INLINE Vec vec_shift_right(Vec v, int bits) {
    return __riscv_vsrl(v, (size_t)bits, ALL_BYTES);
}

INLINE void vec_store_unless_equal(uint8_t *p, Vec v, Vec a, Vec b, Span span, int pixel) {
    const size_t count = span / (size_t)pixel;
    if (pixel == 1)
        __riscv_vse8(__riscv_vmsne(a, b, count), p, v, count);
    else if (pixel == 2)
        __riscv_vse16(__riscv_vmsne(AS_16(a), AS_16(b), count), (uint16_t *)p, AS_16(v), count);
    else
        __riscv_vse32(__riscv_vmsne(AS_32(a), AS_32(b), count), (uint32_t *)p, AS_32(v), count);
}

INLINE void vec_store_where_less32(uint8_t *p, Vec v, Vec a, Vec b, Span span) {
    __riscv_vse32(__riscv_vmsltu(AS_32(a), AS_32(b), span / 4), (uint32_t *)p, AS_32(v), span / 4);
}

/* Narrowing shifts, because many cores make a segment load an element at a time. */
INLINE void vec_load_pairs(const uint8_t *p, Span span, Vec *even, Vec *odd) {
    const vuint16m4_t pairs = __riscv_vreinterpret_u16m4(__riscv_vle8_v_u8m4(p, 2 * span));
    *even = __riscv_vnsrl(pairs, 0, span);
    *odd = __riscv_vnsrl(pairs, 8, span);
}

INLINE Vec vec_load_widened(const uint8_t *p, Span span) {
    const size_t count = span / 4;
    return __riscv_vreinterpret_u8m2(__riscv_vzext_vf4(__riscv_vle8_v_u8mf2(p, count), count));
}

INLINE Vec vec_lookup(const uint8_t *table, Vec v, Span span) {
    return __riscv_vluxei8(table, v, span);
}

INLINE Vec vec_reverse(Vec v, Span span, int pixel) {
    const vuint16m4_t backwards =
        __riscv_vrsub(__riscv_vid_v_u16m4(span), (uint16_t)(span - 1), span);
    return __riscv_vrgatherei16(v, __riscv_vxor(backwards, (uint16_t)(pixel - 1), span), span);
}

#endif
