#include <stddef.h>
#include <stdint.h>

/* blit_interleaved, flipped (bit 0: left to right, bit 1: top to bottom), then drawn with its top
 * left corner at (x, y) and clipped to the frame. x and y may be any int. */
void blit_place_interleaved(uint8_t *frame, ptrdiff_t frame_stride, int frame_width,
                            int frame_height, const uint8_t *pairs, ptrdiff_t src_stride, int width,
                            int height, int x, int y, int flip) {
    for (int row = 0; row < height; row++) {
        const int64_t down = (int64_t)y + row;
        if (down < 0 || down >= frame_height)
            continue;
        const int from_row = flip & 2 ? height - 1 - row : row;
        uint8_t *const out = frame + down * frame_stride;
        const uint8_t *const in = pairs + from_row * src_stride;
        for (int column = 0; column < width; column++) {
            const int64_t across = (int64_t)x + column;
            const int from = flip & 1 ? width - 1 - column : column;
            if (across >= 0 && across < frame_width)
                out[across] = (uint8_t)((out[across] & in[2 * from]) | in[2 * from + 1]);
        }
    }
}
