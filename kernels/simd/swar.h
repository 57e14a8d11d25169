/* Eight bytes in a 64-bit integer, in either byte order. */
#ifndef BLIT_SWAR_H
#define BLIT_SWAR_H

#include "bytes.h"

typedef uint64_t Reg;
enum { REG_BYTES = 8 };

#define reg_load bytes_load
#define reg_store bytes_store
#define reg_lookup bytes_lookup

INLINE Reg reg_splat32(uint32_t value) {
    return (Reg)value << 32 | value;
}

INLINE Reg reg_shift_left(Reg v, int bits) {
    return v << bits;
}

INLINE Reg reg_shift_right(Reg v, int bits) {
    return v >> bits;
}

INLINE Reg reg_select(Reg where, Reg set, Reg clear) {
    return clear ^ ((set ^ clear) & where);
}

INLINE Reg lane_tops(int pixel) {
    return reg_splat32(bytes_repeat(1U << (8 * pixel - 1), pixel));
}

INLINE Reg fill_lanes_from_tops(Reg tops, int pixel) {
    return (tops << 1) - (tops >> (8 * pixel - 1));
}

INLINE Reg reg_equal(Reg a, Reg b, int pixel) {
    const Reg tops = lane_tops(pixel);
    const Reg different = a ^ b;
    return fill_lanes_from_tops(~(((different & ~tops) + ~tops) | different) & tops, pixel);
}

INLINE Reg reg_less32(Reg a, Reg b) {
    const Reg tops = lane_tops(4);
    const Reg low_bits_less = ~((a | tops) - (b & ~tops));
    return fill_lanes_from_tops(reg_select(a ^ b, b, low_bits_less) & tops, 4);
}

/* Bytes 0, 2, 4 and 6 by significance, side by side. */
INLINE Reg alternate_bytes(Reg v) {
    v &= 0x00FF00FF00FF00FF;
    v = (v | v >> 8) & 0x0000FFFF0000FFFF;
    return (uint32_t)(v | v >> 16);
}

INLINE void reg_load_pairs(const uint8_t *p, int size, Reg *even, Reg *odd) {
    const int big = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    const Reg low = size < 8 ? bytes_load(p, 2 * size) : bytes_load(p + 8 * big, 8);
    const Reg high = size < 8 ? 0 : bytes_load(p + 8 * !big, 8);
    *(big ? odd : even) = alternate_bytes(low) | alternate_bytes(high) << 32;
    *(big ? even : odd) = alternate_bytes(low >> 8) | alternate_bytes(high >> 8) << 32;
}

INLINE Reg reg_load_widened(const uint8_t *p, int size) {
    const Reg bytes = bytes_load(p, size / 4);
    return (bytes | bytes << 24) & reg_splat32(0xFF);
}

INLINE Reg reg_reverse(Reg v, int size, int pixel) {
    if (pixel == 1)
        v = __builtin_bswap64(v);
    else
        v = v << 32 | v >> 32;
    if (pixel == 2)
        v = reg_select(reg_splat32(0xFFFF), v >> 16, v << 16);
    return v >> (64 - 8 * size);
}

#include "pieces.h"

#endif
