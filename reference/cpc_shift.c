#include <stddef.h>
#include <stdint.h>

/* Moves CPC pixels right by `pixels`, which is less than a byte holds. A row of dst has width + 1
 * bytes, and its bits that no pixel of src reaches are those of `fill`. */
void blit_cpc_shift(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                    int width, int height, int mode, int pixels, uint8_t fill) {
    /* The bits of a byte's leftmost pixel. Those of pixel p lie p places lower. */
    const unsigned leftmost = mode == 0 ? 0xAA : mode == 1 ? 0x88 : 0x80;
    const int per_byte = 2 << mode;
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const in = src + y * src_stride;
        for (int x = 0; x <= width; x++) {
            unsigned byte = 0;
            for (int to = 0; to < per_byte; to++) {
                const int from_byte = to < pixels ? x - 1 : x;
                const int from = to < pixels ? to - pixels + per_byte : to - pixels;
                if (from_byte >= 0 && from_byte < width)
                    byte |= ((unsigned)in[from_byte] << from & leftmost) >> to;
                else
                    byte |= fill & leftmost >> to;
            }
            out[x] = (uint8_t)byte;
        }
    }
}
