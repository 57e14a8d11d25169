#include "dispatch/entry.h"

DISPATCH(cpc_screen);
void blit_cpc_screen(uint8_t *screen, const uint8_t *pairs, ptrdiff_t src_stride, int width,
                     int height, int x, int y) {
    chosen_cpc_screen(screen, pairs, src_stride, width, height, x, y);
}

DISPATCH(cpc_shift);
void blit_cpc_shift(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                    int width, int height, int mode, int pixels, uint8_t fill) {
    chosen_cpc_shift(dst, dst_stride, src, src_stride, width, height, mode, pixels, fill);
}

DISPATCH(mask_table);
void blit_mask_table(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                     int width, int height, const uint8_t *table) {
    chosen_mask_table(dst, dst_stride, src, src_stride, width, height, table);
}

DISPATCH(bitplanes);
void blit_bitplanes(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                    int width, int height, uint8_t keep) {
    chosen_bitplanes(dst, dst_stride, src, src_stride, width, height, keep);
}
