/* NEON on little-endian AArch64 and 32-bit Arm. */
#ifndef BLIT_NEON_H
#define BLIT_NEON_H

#include "bytes.h"

#include <arm_neon.h>

typedef uint8x16_t Reg;
enum { REG_BYTES = 16 };

#define reg_select vbslq_u8

INLINE Reg reg_from_half(uint8x8_t half) {
    return vcombine_u8(half, vdup_n_u8(0));
}

INLINE Reg reg_load(const uint8_t *p, int size) {
    return size == 16  ? vld1q_u8(p)
           : size == 8 ? reg_from_half(vld1_u8(p))
                       : (Reg)vdupq_n_u32((uint32_t)bytes_load(p, size));
}

INLINE void reg_store(uint8_t *p, Reg v, int size) {
    if (size == 16)
        vst1q_u8(p, v);
    else if (size == 8)
        vst1_u8(p, vget_low_u8(v));
    else
        bytes_store(p, vgetq_lane_u32((uint32x4_t)v, 0), size);
}

INLINE Reg reg_splat32(uint32_t value) {
    return (Reg)vdupq_n_u32(value);
}

INLINE Reg reg_shift_left(Reg v, int bits) {
    return vshlq_u8(v, vdupq_n_s8((int8_t)bits));
}

INLINE Reg reg_shift_right(Reg v, int bits) {
    return reg_shift_left(v, -bits);
}

INLINE Reg reg_equal(Reg a, Reg b, int pixel) {
    return pixel == 1   ? vceqq_u8(a, b)
           : pixel == 2 ? (Reg)vceqq_u16((uint16x8_t)a, (uint16x8_t)b)
                        : (Reg)vceqq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE Reg reg_less32(Reg a, Reg b) {
    return (Reg)vcltq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE void reg_load_pairs(const uint8_t *p, int size, Reg *even, Reg *odd) {
    const Reg narrow = reg_load(p, size < 16 ? 2 * size : 16);
    const uint8x16x2_t planes = size == 16 ? vld2q_u8(p) : vuzpq_u8(narrow, narrow);
    *even = planes.val[0];
    *odd = planes.val[1];
}

INLINE Reg reg_load_widened(const uint8_t *p, int size) {
    return (Reg)vmovl_u16(vget_low_u16(vmovl_u8(vget_low_u8(reg_load(p, size / 4)))));
}

/* A lookup leaves a lane alone where its index is out of range, so the table goes in parts. */
INLINE Reg reg_lookup(const uint8_t *table, Reg v, int size) {
#ifdef __aarch64__
    (void)size;
    Reg found = v;
#pragma GCC unroll 4
    for (int part = 0; part < 256; part += 64)
        found = vqtbx4q_u8(found, vld1q_u8_x4(table + part), v - vdupq_n_u8((uint8_t)part));
    return found;
#else
    uint8x8_t low = vget_low_u8(v), high = vget_high_u8(v);
    for (int part = 0; part < 256; part += 32) {
        const uint8_t *const p = table + part;
        const uint8x8x4_t entries = {
            {vld1_u8(p), vld1_u8(p + 8), vld1_u8(p + 16), vld1_u8(p + 24)}};
        const Reg index = v - vdupq_n_u8((uint8_t)part);
        low = vtbx4_u8(low, entries, vget_low_u8(index));
        if (size == 16)
            high = vtbx4_u8(high, entries, vget_high_u8(index));
    }
    return vcombine_u8(low, high);
#endif
}

INLINE Reg reg_reverse(Reg v, int size, int pixel) {
    if (size == pixel)
        return v;
    if (size == 2)
        return vrev16q_u8(v);
    if (size == 4)
        return pixel == 1 ? vrev32q_u8(v) : (Reg)vrev32q_u16((uint16x8_t)v);
    v = pixel == 1   ? vrev64q_u8(v)
        : pixel == 2 ? (Reg)vrev64q_u16((uint16x8_t)v)
                     : (Reg)vrev64q_u32((uint32x4_t)v);
    return size == 16 ? vextq_u8(v, v, 8) : v;
}

#include "pieces.h"

#endif
