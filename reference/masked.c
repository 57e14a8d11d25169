#include <stddef.h>
#include <stdint.h>

/* dst = (dst & mask) | sprite, for all byte values of all three. */
void blit_masked(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite, const uint8_t *mask,
                 ptrdiff_t src_stride, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const ink = sprite + y * src_stride;
        const uint8_t *const keep = mask + y * src_stride;
        for (int x = 0; x < width; x++)
            out[x] = (uint8_t)((out[x] & keep[x]) | ink[x]);
    }
}
