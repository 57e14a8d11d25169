/* Picking: draw each object's id into a hidden buffer, then read it under the pointer.
 * The rules of rect.h apply. */
#ifndef BLIT_PICK_H
#define BLIT_PICK_H

#include "api.h"

/* dst = id wherever mask is 0, which is where a masked blit hides the background. */
BLIT_API void blit_id(uint32_t *dst, ptrdiff_t dst_stride, const uint8_t *mask,
                      ptrdiff_t src_stride, int width, int height, uint32_t id);

/* dst = id and depth = src wherever src < depth, unsigned; so UINT32_MAX in src is clear.
 * dst and depth share dst_stride. */
BLIT_API void blit_id_depth(uint32_t *dst, uint32_t *depth, ptrdiff_t dst_stride,
                            const uint32_t *src, ptrdiff_t src_stride, int width, int height,
                            uint32_t id);

#endif
