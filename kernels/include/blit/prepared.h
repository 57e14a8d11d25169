/* Sprites encoded once, so that drawing skips what is clear and copies what is solid. */
#ifndef BLIT_PREPARED_H
#define BLIT_PREPARED_H

#include "api.h"

typedef enum { BLIT_MASKED, BLIT_INTERLEAVED, BLIT_KEYED8, BLIT_KEYED16, BLIT_KEYED32 } BlitFormat;

/* A sprite as the function of that format in rect.h takes it. */
typedef struct {
    BlitFormat format;
    const void *pixels;  /* sprite, pairs or src */
    const uint8_t *mask; /* for BLIT_MASKED */
    ptrdiff_t stride;
    int width, height;
    uint32_t key; /* for the keyed formats */
} BlitImage;

/* Its pixels are of the size that the sprites drawn into it have. */
typedef struct {
    void *pixels;
    ptrdiff_t stride;
    int width, height;
} BlitFrame;

typedef struct BlitPrepared BlitPrepared;

typedef struct {
    const BlitPrepared *sprite;
    int x, y;
} BlitPlacement;

/* Encodes a copy of the image, flipped as in place.h. NULL if the format or size is out of range
 * or memory runs out. A sprite never changes, so threads may share it. */
BLIT_API BlitPrepared *blit_prepare(const BlitImage *image, int flip);
BLIT_API void blit_prepared_free(BlitPrepared *sprite);
BLIT_API size_t blit_prepared_bytes(const BlitPrepared *sprite);

/* Draws what the function of place.h would: clipped, and touching only the sprite's rectangle. */
BLIT_API void blit_draw(const BlitFrame *frame, const BlitPrepared *sprite, int x, int y);

/* The same as blit_draw for each placement in turn, so later sprites are in front. Where large
 * sprites pile up, what the later ones hide is not drawn. */
BLIT_API void blit_draw_batch(const BlitFrame *frame, const BlitPlacement *placements,
                              size_t count);

#endif
