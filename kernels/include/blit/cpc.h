/* Packed pixels, as the Amstrad CPC stores them: 2, 4 or 8 to a byte in mode 0, 1 or 2.
 * Widths and columns count bytes. The rules of rect.h apply. */
#ifndef BLIT_CPC_H
#define BLIT_CPC_H

#include "api.h"

enum {
    BLIT_CPC_COLUMNS = 80,
    BLIT_CPC_LINES = 200,
    BLIT_CPC_SCREEN_BYTES = 16384,
    BLIT_CPC_CLEAR = 0xFF /* in place of a pen */
};

/* blit_interleaved into the screen, whose lines are not in order. (x, y) may be any ints: the
 * sprite is clipped. */
BLIT_API void blit_cpc_screen(uint8_t *screen, const uint8_t *pairs, ptrdiff_t src_stride,
                              int width, int height, int x, int y);

/* Moves each row right by `pixels`, from 0 to one less than a byte holds. A row of dst has
 * width + 1 bytes, whose uncovered bits come from `fill`: 0 for a sprite, 0xFF for a mask. */
BLIT_API void blit_cpc_shift(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                             ptrdiff_t src_stride, int width, int height, int mode, int pixels,
                             uint8_t fill);

/* dst = (dst & table[src]) | src, for any table of 256 bytes. */
BLIT_API void blit_mask_table(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                              ptrdiff_t src_stride, int width, int height, const uint8_t *table);

/* dst = (dst & keep) | src, where `keep` has the bits that the background owns. */
BLIT_API void blit_bitplanes(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                             ptrdiff_t src_stride, int width, int height, uint8_t keep);

static inline int blit_cpc_pixels_per_byte(int mode) {
    return 2 << mode;
}

static inline int blit_cpc_pen_count(int mode) {
    return 1 << (4 >> mode);
}

/* Where line y starts in the screen. */
static inline int blit_cpc_line_offset(int y) {
    return (y >> 3) * BLIT_CPC_COLUMNS + (y & 7) * 2048;
}

/* A byte with every pixel in this pen, and the pen of a byte's pixel, counted from the left. */
BLIT_API uint8_t blit_cpc_solid(int mode, int pen);
BLIT_API int blit_cpc_pen(int mode, uint8_t byte, int pixel);

/* Packs one row of `count` pens. Every bit of a BLIT_CPC_CLEAR pixel is set in the mask, as is
 * the spare end of the last byte. */
BLIT_API void blit_cpc_pack(uint8_t *sprite, uint8_t *mask, const uint8_t *pens, int count,
                            int mode);

/* The table with which blit_mask_table leaves pen 0 clear. */
BLIT_API void blit_cpc_make_mask_table(uint8_t table[256], int mode);

#endif
