/* The obvious loops, written so that a compiler can vectorise them: no aliasing, no branches. */
#include <stddef.h>
#include <stdint.h>

void blit_masked(uint8_t *restrict dst, ptrdiff_t dst_stride, const uint8_t *restrict sprite,
                 const uint8_t *restrict mask, ptrdiff_t src_stride, int width, int height) {
    for (int y = 0; y < height; y++, dst += dst_stride, sprite += src_stride, mask += src_stride)
        for (int x = 0; x < width; x++)
            dst[x] = (uint8_t)((dst[x] & mask[x]) | sprite[x]);
}

void blit_interleaved(uint8_t *restrict dst, ptrdiff_t dst_stride, const uint8_t *restrict pairs,
                      ptrdiff_t src_stride, int width, int height) {
    for (int y = 0; y < height; y++, dst += dst_stride, pairs += src_stride)
        for (int x = 0; x < width; x++)
            dst[x] = (uint8_t)((dst[x] & pairs[2 * x]) | pairs[2 * x + 1]);
}

#define KEYED(bits)                                                                                \
    void blit_keyed##bits(uint##bits##_t *restrict dst, ptrdiff_t dst_stride,                      \
                          const uint##bits##_t *restrict src, ptrdiff_t src_stride, int width,     \
                          int height, uint##bits##_t key) {                                        \
        for (int y = 0; y < height;                                                                \
             y++, dst += dst_stride / ((bits) / 8), src += src_stride / ((bits) / 8))              \
            for (int x = 0; x < width; x++)                                                        \
                dst[x] = src[x] == key ? dst[x] : src[x];                                          \
    }

KEYED(8)
KEYED(16)
KEYED(32)
