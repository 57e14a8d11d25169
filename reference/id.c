#include <stddef.h>
#include <stdint.h>

/* dst = id wherever mask is 0. */
void blit_id(uint32_t *dst, ptrdiff_t dst_stride, const uint8_t *mask, ptrdiff_t src_stride,
             int width, int height, uint32_t id) {
    for (int y = 0; y < height; y++) {
        uint32_t *const out = (uint32_t *)((char *)dst + y * dst_stride);
        const uint8_t *const keep = mask + y * src_stride;
        for (int x = 0; x < width; x++)
            if (keep[x] == 0)
                out[x] = id;
    }
}
