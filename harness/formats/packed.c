#include "packed.h"

#include <blit/blit.h>

size_t packed_bytes(const Packed *packed) {
    return (size_t)packed->width * (size_t)packed->height;
}

int packed_width(int mode, int pixels) {
    return (pixels + blit_cpc_pixels_per_byte(mode) - 1) / blit_cpc_pixels_per_byte(mode);
}

/* One block, with a spare byte after each plane for packed_shifted. */
static Packed *allocate(int width, int height) {
    const size_t plane = (size_t)width * (size_t)height + 1;
    Packed *const packed = g_malloc(sizeof(Packed) + 2 * plane);
    uint8_t *const planes = (uint8_t *)(packed + 1);
    *packed = (Packed){width, height, planes, planes + plane};
    return packed;
}

Packed *packed_new(const Image *image, const Inks *inks, int flip) {
    Packed *const packed = allocate(packed_width(inks->mode, image->width), image->height);
    g_autofree uint8_t *pens = g_malloc((size_t)image->width);
    for (int y = 0; y < image->height; y++) {
        const Rgba *const row =
            &image->pixels[(flip & BLIT_FLIP_V ? image->height - 1 - y : y) * image->width];
        for (int x = 0; x < image->width; x++)
            pens[flip & BLIT_FLIP_H ? image->width - 1 - x : x] =
                rgba_is_opaque(row[x]) ? (uint8_t)inks_pen(inks, row[x]) : BLIT_CPC_CLEAR;
        blit_cpc_pack(packed->sprite + y * packed->width, packed->mask + y * packed->width, pens,
                      image->width, inks->mode);
    }
    return packed;
}

/* Row by row: where the last byte of each is not wanted, the next row replaces it. */
Packed *packed_shifted(const Packed *packed, int mode, int pixels, int width) {
    Packed *const shifted = allocate(width, packed->height);
    for (int y = 0; y < packed->height; y++) {
        const int from = y * packed->width, to = y * width;
        blit_cpc_shift(shifted->sprite + to, 0, packed->sprite + from, 0, packed->width, 1, mode,
                       pixels, 0);
        blit_cpc_shift(shifted->mask + to, 0, packed->mask + from, 0, packed->width, 1, mode,
                       pixels, 0xFF);
    }
    return shifted;
}

uint8_t *packed_pairs(const Packed *packed) {
    uint8_t *const pairs = g_malloc(2 * packed_bytes(packed));
    for (size_t i = 0; i < packed_bytes(packed); i++) {
        pairs[2 * i] = packed->mask[i];
        pairs[2 * i + 1] = packed->sprite[i];
    }
    return pairs;
}
