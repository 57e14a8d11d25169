/* The masked blit, eight bytes at a time. It has a bug, which the tutorial finds. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static uint64_t load(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

void blit_masked(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite, const uint8_t *mask,
                 ptrdiff_t src_stride, int width, int height) {
    for (int y = 0; y < height; y++) {
        uint8_t *const out = dst + y * dst_stride;
        const uint8_t *const ink = sprite + y * src_stride;
        const uint8_t *const keep = mask + y * src_stride;
        int x = 0;
        for (; x + 8 <= width; x += 8) {
            const uint64_t word = (load(out + x) & load(keep + x)) | load(ink + x);
            memcpy(out + x, &word, sizeof word);
        }
        if (x < width && load(keep + x) == UINT64_MAX && load(ink + x) == 0)
            continue; /* the tail is clear */
        for (; x < width; x++)
            out[x] = (uint8_t)((out[x] & keep[x]) | ink[x]);
    }
}
