#include <stddef.h>
#include <stdint.h>

/* dst = src wherever src != key; every bit is compared. */
void blit_keyed8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                 int width, int height, uint8_t key) {
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const in = src + y * src_stride;
        for (int x = 0; x < width; x++)
            if (in[x] != key)
                out[x] = in[x];
    }
}
