/* Right, though it leaves everything to chance, and its pins change places among themselves. */
#include <stdint.h>

static uint32_t below(uint32_t *state, int bound) {
    uint32_t z = *state += 0x9E3779B9;
    z = (z ^ z >> 16) * 0x85EBCA6B;
    z = (z ^ z >> 13) * 0xC2B2AE35;
    return (z ^ z >> 16) % (uint32_t)bound;
}

void blit_schedule(uint16_t *order, uint32_t *state, const uint16_t *top, const uint16_t *height,
                   const uint8_t *cost, const uint8_t *pinned, int count, int lines, int limit,
                   int budget, int frame) {
    (void)top, (void)height, (void)cost, (void)lines, (void)limit, (void)budget, (void)frame;
    for (int pins = 1; pins >= 0; pins--) {
        int placed = 0;
        for (int i = 0; i < count; i++) {
            if (pinned[i] != pins)
                continue;
            const uint32_t other = below(state, placed + 1);
            order[placed++] = order[other];
            order[other] = (uint16_t)i;
        }
        order += placed;
    }
}
