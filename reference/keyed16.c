#include <stddef.h>
#include <stdint.h>

/* dst = src wherever src != key; every bit is compared. */
void blit_keyed16(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src, ptrdiff_t src_stride,
                  int width, int height, uint16_t key) {
    for (int y = 0; y < height; y++) {
        uint16_t *const out = (uint16_t *)((char *)dst + y * dst_stride);
        const uint16_t *const in = (const uint16_t *)((const char *)src + y * src_stride);
        for (int x = 0; x < width; x++)
            if (in[x] != key)
                out[x] = in[x];
    }
}
