#include <stdint.h>

/* Which sprites a chip shows on each of 0 to 256 lines, if it can show `limit` on one.
 *
 * Sprite i is on a line if (line - top[i]) mod 256 < height[i]. The first `limit` on each line are
 * shown and the rest dropped. In both outputs, sprite i is bit i % 64 of word
 * i / 64 * lines + line, and all (count + 63) / 64 * lines words must be written.
 * count is 0 to 4096, and limit 0 to 1048576. */
void blit_lines(uint64_t *shown, uint64_t *dropped, const uint8_t *top, const uint8_t *height,
                int count, int lines, int limit) {
    for (int word = 0; word < (count + 63) / 64 * lines; word++)
        shown[word] = dropped[word] = 0;
    for (int line = 0; line < lines; line++) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            if ((line - top[i] + 256) % 256 >= height[i])
                continue;
            uint64_t *const set = found++ < limit ? shown : dropped;
            set[i / 64 * lines + line] |= (uint64_t)1 << i % 64;
        }
    }
}
