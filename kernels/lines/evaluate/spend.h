#ifndef BLIT_SPEND_H
#define BLIT_SPEND_H

#include "job.h"

/* Shares one line's budget among the sprites that the count limit has left in `shown`. */
INLINE void spend_on_line(Job job, int line) {
    const int blocks = (job.count + BLOCK - 1) / BLOCK;
    int left = job.budget;
    for (int step = 0; step < blocks; step++) {
        const int first = (job.backwards ? blocks - 1 - step : step) * BLOCK;
        const size_t at = block_start(job, first) + (size_t)line;
        uint64_t waiting = job.shown[at], cut = 0;
        while (waiting && left > 0) {
            const int i = take_sprite(&waiting, job.backwards);
            left -= job.cost[first + i];
            cut = left < 0 ? sprite_bit(i) : 0;
        }
        job.shown[at] ^= waiting;
        job.dropped[at] |= waiting | cut;
    }
}

#endif
