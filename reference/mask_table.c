#include <stddef.h>
#include <stdint.h>

/* dst = (dst & table[src]) | src, for any table of 256 bytes. */
void blit_mask_table(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                     int width, int height, const uint8_t *table) {
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const in = src + y * src_stride;
        for (int x = 0; x < width; x++)
            out[x] = (uint8_t)((out[x] & table[in[x]]) | in[x]);
    }
}
