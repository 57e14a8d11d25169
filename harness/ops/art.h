/* The sprites that workloads draw, sorted into bands by their longer side. */
#ifndef OPS_ART_H
#define OPS_ART_H

#include "engine/operation.h"

enum { FRAME_WIDTH = 640, FRAME_HEIGHT = 400, BAND_COUNT = 6, BAND_PICTURES = 64 };

/* Pixels are 0xFFRRGGBB, or 0 where clear. */
typedef struct {
    int width, height;
    uint32_t *pixels;
} Picture;

typedef struct {
    Picture pictures[BAND_PICTURES];
    size_t count;
    uint64_t offered;
} Band;

struct Art {
    Band bands[BAND_COUNT];
};

/* The longest side in each band. The last takes all that is larger, cropped to the frame. */
extern const int band_limits[BAND_COUNT];

/* Where to put a picture of this size, with its pixels allocated and its size perhaps cropped; or
 * NULL if it is not wanted. Each band keeps an even, repeatable sample of what it is offered. */
Picture *art_offer(Art *art, int width, int height);
void art_free(Art *art);

/* A visible colour at 1, 2 or 4 bytes a pixel. It is never a library's key: neither black,
 * whatever its alpha, nor 16-bit magenta. */
static inline uint32_t art_colour(uint32_t pixel, size_t bytes) {
    const uint32_t rgb332 = (pixel >> 16 & 0xE0) | (pixel >> 11 & 0x1C) | (pixel >> 6 & 3);
    const uint32_t rgb565 = (pixel >> 8 & 0xF800) | (pixel >> 5 & 0x7E0) | (pixel >> 3 & 0x1F);
    const uint32_t colour = bytes == 1 ? rgb332 : bytes == 2 ? rgb565 : pixel;
    return pixel && (!(colour & 0xFFFFFF) || colour == 0xF81F) ? colour ^ 1 : colour;
}

#endif
