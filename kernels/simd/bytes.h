/* Unaligned access to 1, 2, 4 or 8 bytes as an integer in native order. */
#ifndef BLIT_BYTES_H
#define BLIT_BYTES_H

#include "dispatch/kernel.h"

typedef uint16_t Unaligned16 __attribute__((aligned(1), may_alias));
typedef uint32_t Unaligned32 __attribute__((aligned(1), may_alias));
typedef uint64_t Unaligned64 __attribute__((aligned(1), may_alias));

INLINE uint64_t bytes_load(const uint8_t *p, int size) {
    return size == 1   ? *p
           : size == 2 ? *(const Unaligned16 *)p
           : size == 4 ? *(const Unaligned32 *)p
                       : *(const Unaligned64 *)p;
}

INLINE void bytes_store(uint8_t *p, uint64_t value, int size) {
    if (size == 1)
        *p = (uint8_t)value;
    else if (size == 2)
        *(Unaligned16 *)p = (uint16_t)value;
    else if (size == 4)
        *(Unaligned32 *)p = (uint32_t)value;
    else
        *(Unaligned64 *)p = value;
}

/* A pixel repeated to fill 32 bits. */
INLINE uint32_t bytes_repeat(uint32_t value, int pixel) {
    return value * (pixel == 1 ? 0x01010101U : pixel == 2 ? 0x00010001U : 1U);
}

/* table[byte] for each of the low `size` bytes. */
INLINE uint64_t bytes_lookup(const uint8_t *table, uint64_t indexes, int size) {
    uint64_t found = 0;
#pragma GCC unroll 8
    for (int i = 0; i < size; i++)
        found |= (uint64_t)table[indexes >> (8 * i) & 0xFF] << (8 * i);
    return found;
}

#endif
