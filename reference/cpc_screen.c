#include <stddef.h>
#include <stdint.h>

/* screen = (screen & mask) | sprite on the CPC's screen of 80 bytes by 200 lines, where pairs holds
 * mask, sprite, mask, sprite... x counts bytes. x and y may be any int: the sprite is clipped. */
void blit_cpc_screen(uint8_t *screen, const uint8_t *pairs, ptrdiff_t src_stride, int width,
                     int height, int x, int y) {
    for (int row = 0; row < height; row++) {
        const int64_t line = (int64_t)y + row;
        if (line < 0 || line >= 200)
            continue;
        uint8_t *const out = screen + 80 * (line / 8) + 2048 * (line % 8);
        const uint8_t *const in = pairs + row * src_stride;
        for (int i = 0; i < width; i++) {
            const int64_t column = (int64_t)x + i;
            if (column >= 0 && column < 80)
                out[column] = (uint8_t)((out[column] & in[2 * i]) | in[2 * i + 1]);
        }
    }
}
