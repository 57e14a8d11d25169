#include <stdint.h>

/* Which sprites a chip shows on each of 0 to 256 lines, if it can find `limit` sprites and fetch
 * `budget` slices of them on one.
 *
 * Sprite i is on a line if (line - top[i]) mod 256 < height[i]. The first `limit` on each line
 * share the budget, each taking cost[i] (1 or more) or what is left: first to last, or last to
 * first if `backwards` is 1. A sprite is shown if it gets any slice and dropped if it misses any,
 * so one that is cut short is both. In both outputs, sprite i is bit i % 64 of word
 * i / 64 * lines + line, and all (count + 63) / 64 * lines words must be written.
 * count is 0 to 4096, and limit and budget are 0 to 1048576. */
void blit_lines_budget(uint64_t *shown, uint64_t *dropped, const uint8_t *top,
                       const uint8_t *height, const uint8_t *cost, int count, int lines, int limit,
                       int budget, int backwards) {
    for (int word = 0; word < (count + 63) / 64 * lines; word++)
        shown[word] = dropped[word] = 0;
    for (int line = 0; line < lines; line++) {
        uint16_t found[4096];
        int total = 0, left = budget;
        for (int i = 0; i < count; i++) {
            if ((line - top[i] + 256) % 256 < height[i])
                found[total++] = (uint16_t)i;
        }
        for (int turn = 0; turn < total; turn++) {
            const int place = backwards ? total - 1 - turn : turn, i = found[place];
            const int got = place >= limit ? 0 : cost[i] < left ? cost[i] : left;
            left -= got;
            if (got > 0)
                shown[i / 64 * lines + line] |= (uint64_t)1 << i % 64;
            if (got < cost[i])
                dropped[i / 64 * lines + line] |= (uint64_t)1 << i % 64;
        }
    }
}
