#include <stdint.h>

/* One frame of a rotating sprite order, front first: the sprites whose pinned[i] is 1, in index
 * order, and then the m whose pinned[i] is 0. Of those, place k goes to number
 * (start + k * step) mod m. count is 0 to 65535; start and step are any ints from 0 up, and step
 * is coprime to m. */
void blit_rotate(uint16_t *order, const uint8_t *pinned, int count, int start, int step) {
    uint16_t others[65535];
    int pins = 0, m = 0;
    for (int i = 0; i < count; i++) {
        if (pinned[i])
            order[pins++] = (uint16_t)i;
        else
            others[m++] = (uint16_t)i;
    }
    for (int k = 0; k < m; k++)
        order[pins + k] = others[(start + (int64_t)k * step) % m];
}
