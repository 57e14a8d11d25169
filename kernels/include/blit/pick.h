/* Picking: draw each object's id into a hidden buffer, then read it under the pointer.
 * The rules of rect.h apply. */
#ifndef BLIT_PICK_H
#define BLIT_PICK_H

#include "api.h"

/* Ids have 24 bits, so that each has a colour. The last is kept for where nothing was drawn. */
enum { BLIT_ID_MAX = 0xFFFFFE, BLIT_ID_BACKGROUND = 0xFFFFFF };

/* dst = id wherever mask is 0, which is where a masked blit hides the background. */
BLIT_API void blit_id(uint32_t *dst, ptrdiff_t dst_stride, const uint8_t *mask,
                      ptrdiff_t src_stride, int width, int height, uint32_t id);

/* dst = id and depth = src wherever src < depth, unsigned; so UINT32_MAX in src is clear.
 * dst and depth share dst_stride. */
BLIT_API void blit_id_depth(uint32_t *dst, uint32_t *depth, ptrdiff_t dst_stride,
                            const uint32_t *src, ptrdiff_t src_stride, int width, int height,
                            uint32_t id);

typedef enum {
    BLIT_ID_DIRECT,    /* red, green and blue are the id's three bytes, highest first */
    BLIT_ID_PROCESSING /* colour = -id; id 0, whose negative would be transparent, is black */
} BlitIdRule;

/* Colours are 0xAARRGGBB. Alpha is written as opaque and is ignored when read. */
BLIT_API uint32_t blit_id_to_colour(uint32_t id, BlitIdRule rule);
BLIT_API uint32_t blit_id_from_colour(uint32_t colour, BlitIdRule rule);

#endif
