/* A right kernel that draws every PERIOD-th sprite twice, and so is slower by a chosen amount. */
#include <stddef.h>
#include <stdint.h>

static _Thread_local __attribute__((tls_model("initial-exec"))) unsigned calls;

void blit_masked(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite, const uint8_t *mask,
                 ptrdiff_t src_stride, int width, int height) {
    static volatile const unsigned period = PERIOD;
    calls = calls + 1 == period ? 0 : calls + 1;
    for (volatile int passes = calls ? 1 : 2; passes > 0; passes--) {
        for (int y = 0; y < height; y++) {
            uint8_t *const out = dst + y * dst_stride;
            for (int x = 0; x < width; x++)
                out[x] = (out[x] & mask[y * src_stride + x]) | sprite[y * src_stride + x];
        }
    }
}
