/* Any limit and budget, with a line in each byte lane. Each sprite meets a whole vector of lines at
 * once, with no branch, and leaves one bit in a byte that it shares with seven others. Eight such
 * planes are then zipped into one word for each line. */
#ifndef BLIT_COUNTERS_H
#define BLIT_COUNTERS_H

enum { PLANES = 8 };

typedef enum { COUNT_ONLY, FORWARDS, BACKWARDS } Spending;

/* Of the block that starts at `first`, the sprites that may be on a vector's lines. */
INLINE uint64_t sprites_near(Job job, int first, int vector) {
    const int count = least(job.count - first, BLOCK);
    const Lanes line = lanes_of(vector * LANES);
    Lanes top[BLOCK_VECTORS], height[BLOCK_VECTORS], near[BLOCK_VECTORS];
    block_load(top, job.top + first, count);
    block_load(height, job.height + first, count);
    UNROLL for (int v = 0; v < BLOCK_VECTORS; v++) {
        near[v] =
            (Lanes)(((top[v] - line < LANES) & (height[v] != 0)) | (line - top[v] < height[v]));
    }
    uint64_t bits;
    block_less(&bits, near, lanes_of(0));
    return bits;
}

/* Zipping works within 16 bytes, so the lines are dealt to those parts two at a time. */
INLINE Lanes line_numbers(int vector) {
    Lanes numbers;
#pragma GCC unroll 64
    for (int lane = 0; lane < LANES; lane++)
        numbers[lane] = (uint8_t)(lane % 16 / 2 * (LANES / 8) + lane / 16 * 2 + lane % 2);
    return numbers + (uint8_t)(vector * LANES);
}

INLINE void store_words(uint64_t *words, const Lanes planes[PLANES], int lines) {
    Lanes zipped[PLANES];
    memcpy(zipped, planes, sizeof zipped);
    UNROLL for (int round = 0; round < 3; round++) {
        Lanes next[PLANES];
        UNROLL for (int i = 0; i < PLANES / 2; i++) {
            lanes_zip(&next[2 * i], zipped[i], zipped[i + PLANES / 2]);
        }
        UNROLL for (int i = 0; i < PLANES; i++) {
            zipped[i] = next[i];
        }
    }
    UNROLL for (int i = 0; i < PLANES; i++) {
        const int left = lines - i * (LANES / 8);
        if (left >= LANES / 8)
            memcpy(words + i * (LANES / 8), &zipped[i], LANES);
        else if (left > 0)
            memcpy(words + i * (LANES / 8), (Lanes[]){zipped[i]}, (size_t)left * 8);
    }
}

INLINE Where lines_of(Job job, int sprite, Lanes numbers) {
    return where_less(everywhere(), numbers - job.top[sprite], lanes_of(job.height[sprite]));
}

/* `places` counts down those that are free or, going backwards, the sprites that have none. */
typedef struct {
    Lanes numbers, places, slices;
} Counters;

INLINE void serve(Job job, int sprite, Spending spending, Counters *lines, Lanes *shown,
                  Lanes *dropped) {
    static const uint8_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Lanes bit = lanes_of(bits[(unsigned)sprite % 8]);
    const Where on = lines_of(job, sprite, lines->numbers);
    const Where kept =
        spending == BACKWARDS ? where_zero(on, lines->places) : where_set(on, lines->places);
    if (spending == COUNT_ONLY) {
        *shown |= lanes_only(kept, bit);
        *dropped |= lanes_only(on, bit) ^ lanes_only(kept, bit);
    } else {
        const Lanes cost = lanes_of(job.cost[sprite]), offered = lanes_only(kept, lines->slices);
        *shown |= lanes_only(where_set(everywhere(), offered), bit);
        *dropped |= lanes_only(where_less(on, offered, cost), bit);
        lines->slices = lanes_take(lines->slices, kept, cost);
    }
    lines->places = lanes_take(lines->places, on, lanes_of(1));
}

INLINE void serve_block(Job job, int first, int vector, Spending spending, Counters *lines) {
    Lanes shown[PLANES], dropped[PLANES];
    UNROLL for (int plane = 0; plane < PLANES; plane++) {
        shown[plane] = dropped[plane] = lanes_of(0);
    }
    for (uint64_t near = sprites_near(job, first, vector); near;) {
        const int i = take_sprite(&near, spending == BACKWARDS);
        serve(job, first + i, spending, lines, &shown[(unsigned)i / 8], &dropped[(unsigned)i / 8]);
    }
    const size_t at = block_start(job, first) + (size_t)vector * LANES;
    store_words(job.shown + at, shown, job.lines - vector * LANES);
    store_words(job.dropped + at, dropped, job.lines - vector * LANES);
}

INLINE Lanes count_excess(Job job, int vector, Lanes numbers) {
    Lanes load = lanes_of(0);
    for (int first = 0; first < job.count; first += BLOCK) {
        for (uint64_t near = sprites_near(job, first, vector); near;)
            load +=
                lanes_only(lines_of(job, first + take_sprite(&near, false), numbers), lanes_of(1));
    }
    return lanes_take(load, everywhere(), lanes_of(job.limit));
}

/* The limit and the budget must fit a byte, and going backwards so must the count. */
INLINE void evaluate_by_counters(Job job, Spending spending) {
    const int blocks = (job.count + BLOCK - 1) / BLOCK;
    for (int vector = 0; vector * LANES < job.lines; vector++) {
        Counters lines = {line_numbers(vector), lanes_of(job.limit), lanes_of(job.budget)};
        if (spending == BACKWARDS)
            lines.places = count_excess(job, vector, lines.numbers);
        for (int step = 0; step < blocks; step++)
            serve_block(job, (spending == BACKWARDS ? blocks - 1 - step : step) * BLOCK, vector,
                        spending, &lines);
    }
}

#endif
