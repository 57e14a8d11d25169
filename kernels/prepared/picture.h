/* An image of any format, flipped, as the encoder reads it. */
#ifndef BLIT_PICTURE_H
#define BLIT_PICTURE_H

#include "sprite.h"

/* Bits that say what a pixel does. Several pixels together do the OR of their bits. */
enum { DRAWS = 1, SHOWS_THROUGH = 2 };

typedef struct {
    int pixel, width, height;
    uint8_t *sprite, *mask; /* packed rows; a keyed picture has no mask */
    uint8_t *effects;       /* one for each pixel */
    TileKind edge_kind;     /* of tiles that are not solid */
    uint32_t key;
    int top, bottom; /* rows [top, bottom) hold all that draws */
    uint32_t solid_pixels;
} Picture;

/* False if memory ran out. Close it either way. */
bool blit_picture_open(Picture *picture, const BlitImage *image, int flip);
void blit_picture_close(const Picture *picture);

/* Where the stretch of equal effects that begins at `start` ends. */
int blit_stretch_end(const uint8_t *effects, int start, int width);

#endif
