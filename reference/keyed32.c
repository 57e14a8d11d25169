#include <stddef.h>
#include <stdint.h>

/* dst = src wherever src != key; every bit is compared. */
void blit_keyed32(uint32_t *dst, ptrdiff_t dst_stride, const uint32_t *src, ptrdiff_t src_stride,
                  int width, int height, uint32_t key) {
    for (int y = 0; y < height; y++) {
        uint32_t *const out = (uint32_t *)((char *)dst + y * dst_stride);
        const uint32_t *const in = (const uint32_t *)((const char *)src + y * src_stride);
        for (int x = 0; x < width; x++)
            if (in[x] != key)
                out[x] = in[x];
    }
}
