#include <stddef.h>
#include <stdint.h>

/* dst = (dst & mask) | sprite; pairs holds mask, sprite, mask, sprite... Width counts dst bytes. */
void blit_interleaved(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *pairs,
                      ptrdiff_t src_stride, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const in = pairs + y * src_stride;
        for (int x = 0; x < width; x++)
            out[x] = (uint8_t)((out[x] & in[2 * x]) | in[2 * x + 1]);
    }
}
