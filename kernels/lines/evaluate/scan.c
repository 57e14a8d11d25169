/* Every sprite tested on every line, as most emulators do. */
#include "spend.h"

INLINE bool is_on(Job job, int sprite, int line) {
    return (uint8_t)(line - job.top[sprite]) < job.height[sprite];
}

INLINE void scan_by_count(Job job) {
    for (int line = 0; line < job.lines; line++) {
        int room = job.limit;
        for (int first = 0; first < job.count; first += BLOCK) {
            uint64_t shown = 0, dropped = 0;
            for (int i = first, end = least(first + BLOCK, job.count); i < end; i++) {
                if (!is_on(job, i, line))
                    continue;
                if (room-- > 0)
                    shown |= sprite_bit(i);
                else
                    dropped |= sprite_bit(i);
            }
            job.shown[block_start(job, first) + (size_t)line] = shown;
            job.dropped[block_start(job, first) + (size_t)line] = dropped;
        }
    }
}

INLINE void scan_by_budget(Job job) {
    scan_by_count(job);
    for (int line = 0; line < job.lines; line++)
        spend_on_line(job, line);
}

EVALUATORS(scalar, scan_by_count, scan_by_budget)
