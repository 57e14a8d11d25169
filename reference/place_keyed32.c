#include <stddef.h>
#include <stdint.h>

/* blit_keyed32, flipped (bit 0: left to right, bit 1: top to bottom), then drawn with its top left
 * corner at (x, y) and clipped to the frame. x and y may be any int. */
void blit_place_keyed32(uint32_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                        const uint32_t *src, ptrdiff_t src_stride, int width, int height, int x,
                        int y, int flip, uint32_t key) {
    for (int row = 0; row < height; row++) {
        const int64_t down = (int64_t)y + row;
        if (down < 0 || down >= frame_height)
            continue;
        const int from_row = flip & 2 ? height - 1 - row : row;
        uint32_t *const out = (uint32_t *)((char *)frame + down * frame_stride);
        const uint32_t *const in = (const uint32_t *)((const char *)src + from_row * src_stride);
        for (int column = 0; column < width; column++) {
            const int64_t across = (int64_t)x + column;
            const int from = flip & 1 ? width - 1 - column : column;
            if (across >= 0 && across < frame_width && in[from] != key)
                out[across] = in[from];
        }
    }
}
