/* The blits of rect.h, flipped and then clipped to a frame. (x, y) is where the flipped sprite's
 * top left corner goes, and may be any int. */
#ifndef BLIT_PLACE_H
#define BLIT_PLACE_H

#include "api.h"

enum { BLIT_FLIP_H = 1, BLIT_FLIP_V = 2 };

BLIT_API void blit_place_masked(uint8_t *frame, ptrdiff_t frame_stride, int frame_width,
                                int frame_height, const uint8_t *sprite, const uint8_t *mask,
                                ptrdiff_t src_stride, int width, int height, int x, int y,
                                int flip);
BLIT_API void blit_place_interleaved(uint8_t *frame, ptrdiff_t frame_stride, int frame_width,
                                     int frame_height, const uint8_t *pairs, ptrdiff_t src_stride,
                                     int width, int height, int x, int y, int flip);
BLIT_API void blit_place_keyed8(uint8_t *frame, ptrdiff_t frame_stride, int frame_width,
                                int frame_height, const uint8_t *src, ptrdiff_t src_stride,
                                int width, int height, int x, int y, int flip, uint8_t key);
BLIT_API void blit_place_keyed16(uint16_t *frame, ptrdiff_t frame_stride, int frame_width,
                                 int frame_height, const uint16_t *src, ptrdiff_t src_stride,
                                 int width, int height, int x, int y, int flip, uint16_t key);
BLIT_API void blit_place_keyed32(uint32_t *frame, ptrdiff_t frame_stride, int frame_width,
                                 int frame_height, const uint32_t *src, ptrdiff_t src_stride,
                                 int width, int height, int x, int y, int flip, uint32_t key);
/* blit_id of pick.h. */
BLIT_API void blit_place_id(uint32_t *frame, ptrdiff_t frame_stride, int frame_width,
                            int frame_height, const uint8_t *mask, ptrdiff_t src_stride, int width,
                            int height, int x, int y, int flip, uint32_t id);

#endif
