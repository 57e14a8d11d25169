/* Right, though it first stores every sprite in `dropped`, and never reads an absent one's top. */
#include <stdint.h>

void blit_lines(uint64_t *shown, uint64_t *dropped, const uint8_t *top, const uint8_t *height,
                int count, int lines, int limit) {
    const int words = (count + 63) / 64 * lines;
    for (int word = words; word-- > 0;)
        dropped[word] = 0;
    for (int i = count; i-- > 0;) {
        for (int row = 0; row < height[i]; row++) {
            const int line = (top[i] + row) % 256;
            if (line < lines)
                dropped[i / 64 * lines + line] |= (uint64_t)1 << i % 64;
        }
    }
    for (int line = 0; line < lines; line++) {
        for (int word = line, room = limit; word < words; word += lines) {
            shown[word] = dropped[word];
            for (; room > 0 && dropped[word]; room--)
                dropped[word] &= dropped[word] - 1;
            shown[word] ^= dropped[word];
        }
    }
}
