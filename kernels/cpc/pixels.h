/* In every mode a byte is groups of bits, one for each bit of a pen, and each group holds the
 * pixels in order from its highest bit. */
#ifndef BLIT_CPC_PIXELS_H
#define BLIT_CPC_PIXELS_H

#include "dispatch/kernel.h"

/* One group's bits, repeated in every group. */
INLINE uint8_t in_every_group(int mode, unsigned bits) {
    return (uint8_t)(bits * (mode == 0 ? 0x55U : mode == 1 ? 0x11U : 1U));
}

/* All bits of this pixel and of those to its right. */
INLINE uint8_t pixels_from(int mode, int pixel) {
    return in_every_group(mode, (1U << (blit_cpc_pixels_per_byte(mode) - pixel)) - 1);
}

INLINE uint8_t pixel_bits(int mode, int pixel) {
    return in_every_group(mode, 1U << (blit_cpc_pixels_per_byte(mode) - 1 - pixel));
}

#endif
