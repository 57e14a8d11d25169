/* A sprite in the CPC's packed pixels. */
#ifndef FORMATS_PACKED_H
#define FORMATS_PACKED_H

#include "inks.h"

typedef struct {
    int width, height; /* in bytes and lines */
    uint8_t *sprite, *mask;
} Packed;

/* Every opaque colour of the image must have a pen. `flip` is as in blit/place.h. */
Packed *packed_new(const Image *image, const Inks *inks, int flip);

/* Moved right by `pixels` and `width` bytes wide, which is the same or one more. */
Packed *packed_shifted(const Packed *packed, int mode, int pixels, int width);

/* Mask, sprite, mask, sprite... Free it with g_free. */
uint8_t *packed_pairs(const Packed *packed);

/* Of one plane. */
size_t packed_bytes(const Packed *packed);

/* How many bytes a row of so many pixels takes. */
int packed_width(int mode, int pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packed, g_free)

#endif
