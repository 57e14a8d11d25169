/* A bitset swept down the screen: each sprite's bit is flipped where it starts and where it ends,
 * so its height costs nothing. */
#include "spend.h"

/* Counts each line's sprites from the same events, as not every CPU can count bits quickly. */
INLINE void sweep_block(Job job, int first, int room[BLIT_BAND_LINES]) {
    uint64_t flips[BLIT_BAND_LINES] = {0}, active = 0;
    int8_t changes[BLIT_BAND_LINES] = {0};
    int load = 0;
    for (int i = first, end = least(first + BLOCK, job.count); i < end; i++) {
        const uint8_t top = job.top[i], bottom = (uint8_t)(top + job.height[i]);
        flips[top] ^= sprite_bit(i);
        flips[bottom] ^= sprite_bit(i);
        changes[top]++;
        changes[bottom]--;
        active |= bottom < top ? sprite_bit(i) : 0;
        load += bottom < top;
    }
    uint64_t *const shown = job.shown + block_start(job, first);
    uint64_t *const dropped = job.dropped + block_start(job, first);
    for (int line = 0; line < job.lines; line++) {
        active ^= flips[line];
        load += changes[line];
        const int places = first ? room[line] : job.limit;
        uint64_t refused = 0;
        if (load > places) {
            refused = active;
            for (int taken = 0; taken < places; taken++)
                refused &= refused - 1;
        }
        room[line] = places - load;
        shown[line] = active ^ refused;
        dropped[line] = refused;
    }
}

INLINE void sweep_by_count(Job job) {
    int room[BLIT_BAND_LINES];
    sweep_block(job, 0, room);
    for (int first = BLOCK; first < job.count; first += BLOCK)
        sweep_block(job, first, room);
}

INLINE void sweep_by_budget(Job job) {
    sweep_by_count(job);
    for (int line = 0; line < job.lines; line++)
        spend_on_line(job, line);
}

EVALUATORS(sweep, sweep_by_count, sweep_by_budget)
