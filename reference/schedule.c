#include <stdint.h>

/* Writes this frame's order of the sprites, front first. The policy is yours; the rules are:
 *
 * - order holds each of 0 to count - 1 once.
 * - If the sprites whose pinned[i] is 1 fit together, none of them is ever hidden.
 * - While nothing moves, a sprite that fits beside them is not hidden for 32 * count frames
 * running.
 *
 * Sprite i is on height[i] (0 to lines) lines from top[i]; those past the last continue at line 0.
 * It is hidden if on any of them `limit` sprites come before it, or if `budget` is not 0 and their
 * costs and its own add up to more than that. count is 0 to 65535, and lines 1 to 32767.
 *
 * frame counts from 0, and any sprite may move or be pinned between frames. state has
 * 16 * (count + lines) + 1024 words, which are zero before frame 0 and yours to keep. Keep nothing
 * in static variables: several schedules may run at once.
 *
 * This one turns the order by one place a frame. See how it ranks with
 *   blitbench rotate --scheduler schedule.c --machine nes oam.bin */
void blit_schedule(uint16_t *order, uint32_t *state, const uint16_t *top, const uint16_t *height,
                   const uint8_t *cost, const uint8_t *pinned, int count, int lines, int limit,
                   int budget, int frame) {
    (void)top, (void)height, (void)cost, (void)lines, (void)limit, (void)budget, (void)frame;
    int placed = 0;
    for (int i = 0; i < count; i++) {
        if (pinned[i])
            order[placed++] = (uint16_t)i;
    }
    const int first = (int)state[0];
    for (int i = first; i < first + count; i++) {
        if (!pinned[i % count])
            order[placed++] = (uint16_t)(i % count);
    }
    state[0] = first + 1 < count ? (uint32_t)first + 1 : 0;
}
