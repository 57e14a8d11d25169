/* Blits of one rectangle, already clipped.
 *
 * Width and height are 0 to BLIT_MAX_SIZE. Strides are in bytes and may be negative; a source's
 * may be 0. dst never overlaps a source. No byte outside the rectangles' rows is touched, and any
 * function may run on several threads at once. */
#ifndef BLIT_RECT_H
#define BLIT_RECT_H

#include "api.h"

enum { BLIT_MAX_SIZE = 32767 };

/* dst = (dst & mask) | sprite, for all byte values of all three. */
BLIT_API void blit_masked(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite,
                          const uint8_t *mask, ptrdiff_t src_stride, int width, int height);

/* The same; pairs holds mask, sprite, mask, sprite... Width counts dst bytes. */
BLIT_API void blit_interleaved(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *pairs,
                               ptrdiff_t src_stride, int width, int height);

/* dst = src wherever src != key; every bit is compared. */
BLIT_API void blit_keyed8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                          ptrdiff_t src_stride, int width, int height, uint8_t key);
BLIT_API void blit_keyed16(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src,
                           ptrdiff_t src_stride, int width, int height, uint16_t key);
BLIT_API void blit_keyed32(uint32_t *dst, ptrdiff_t dst_stride, const uint32_t *src,
                           ptrdiff_t src_stride, int width, int height, uint32_t key);

#endif
