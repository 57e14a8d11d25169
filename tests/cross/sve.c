/* A user's SVE kernel. With -DSTEP=32 it is wrong on shorter vectors. */
#include <arm_sve.h>
#include <stddef.h>
#include <stdint.h>

#ifndef STEP
#define STEP (int)svcntb()
#endif

void blit_interleaved(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *pairs,
                      ptrdiff_t src_stride, int width, int height) {
    for (; height > 0; height--, dst += dst_stride, pairs += src_stride) {
        for (int x = 0; x < width; x += STEP) {
            const svbool_t lanes = svwhilelt_b8(x, width);
            const svuint8x2_t planes = svld2(lanes, pairs + 2 * x);
            const svuint8_t kept = svand_x(lanes, svld1(lanes, dst + x), svget2(planes, 0));
            svst1(lanes, dst + x, svorr_x(lanes, kept, svget2(planes, 1)));
        }
    }
}
