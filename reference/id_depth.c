#include <stddef.h>
#include <stdint.h>

/* dst = id and depth = src wherever src < depth. dst and depth share dst_stride. */
void blit_id_depth(uint32_t *dst, uint32_t *depth, ptrdiff_t dst_stride, const uint32_t *src,
                   ptrdiff_t src_stride, int width, int height, uint32_t id) {
    for (int y = 0; y < height; y++) {
        uint32_t *const out = (uint32_t *)((char *)dst + y * dst_stride);
        uint32_t *const nearest = (uint32_t *)((char *)depth + y * dst_stride);
        const uint32_t *const in = (const uint32_t *)((const char *)src + y * src_stride);
        for (int x = 0; x < width; x++) {
            if (in[x] < nearest[x]) {
                nearest[x] = in[x];
                out[x] = id;
            }
        }
    }
}
