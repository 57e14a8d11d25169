/* A user's NEON kernel. With -DOVERREAD it loads a whole register at the end of a row. */
#include <arm_neon.h>
#include <stddef.h>
#include <stdint.h>

void blit_masked(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite, const uint8_t *mask,
                 ptrdiff_t src_stride, int width, int height) {
    for (; height > 0; height--, dst += dst_stride, sprite += src_stride, mask += src_stride) {
        int x = 0;
        for (; x + 16 <= width; x += 16)
            vst1q_u8(dst + x, (vld1q_u8(dst + x) & vld1q_u8(mask + x)) | vld1q_u8(sprite + x));
        for (; x < width; x++) {
#ifdef OVERREAD
            volatile uint8x16_t ahead = vld1q_u8(mask + x);
            (void)ahead;
#endif
            dst[x] = (dst[x] & mask[x]) | sprite[x];
        }
    }
}
