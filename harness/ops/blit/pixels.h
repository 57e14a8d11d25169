#ifndef OPS_BLIT_PIXELS_H
#define OPS_BLIT_PIXELS_H

#include "family.h"

/* Stores one pixel of a plane. A pair's value has the mask in its low byte. */
static inline void pixel_store(void *row, size_t x, uint32_t value, Plane plane, size_t bytes) {
    if (plane == PLANE_PAIRS) {
        ((uint8_t *)row)[2 * x] = (uint8_t)value;
        ((uint8_t *)row)[2 * x + 1] = (uint8_t)(value >> 8);
    } else if (bytes == 1) {
        ((uint8_t *)row)[x] = (uint8_t)value;
    } else if (bytes == 2) {
        ((uint16_t *)row)[x] = (uint16_t)value;
    } else {
        ((uint32_t *)row)[x] = value;
    }
}

/* A mask byte and a sprite byte as a plane holds them. */
static inline uint32_t pixel_of_pair(Plane plane, uint32_t mask, uint32_t sprite) {
    return plane == PLANE_MASK     ? mask & 0xFF
           : plane == PLANE_SPRITE ? sprite & 0xFF
                                   : (mask & 0xFF) | (sprite & 0xFF) << 8;
}

#endif
