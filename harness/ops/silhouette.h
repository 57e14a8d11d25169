/* Generated sprites, for runs with no art of the user's. */
#ifndef OPS_SILHOUETTE_H
#define OPS_SILHOUETTE_H

#include "art.h"

typedef enum {
    COVER_FIGURE, /* a body with limbs and perhaps a hole: a little over half is opaque */
    COVER_SPARSE, /* a few sparks */
    COVER_SOLID,
    COVER_DITHERED, /* each pixel by the toss of a coin */
} Cover;

/* Paints a picture whose size is set and whose pixels are clear. */
void silhouette_paint(const Picture *picture, Cover cover, uint64_t seed);

/* Fills each band but the last with figures. */
void silhouette_fill_art(Art *art);

#endif
