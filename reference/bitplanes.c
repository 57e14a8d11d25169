#include <stddef.h>
#include <stdint.h>

/* dst = (dst & keep) | src, where `keep` has the bits that the background owns. */
void blit_bitplanes(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                    int width, int height, uint8_t keep) {
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const in = src + y * src_stride;
        for (int x = 0; x < width; x++)
            out[x] = (uint8_t)((out[x] & keep) | in[x]);
    }
}
