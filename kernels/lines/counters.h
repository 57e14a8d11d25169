/* Any limit and budget, with a line in each byte lane. Each sprite meets a whole vector of lines at
 * once, with no branch, and leaves one bit in a byte that it shares with seven others. Eight such
 * planes are then zipped into one word for each line. */
#ifndef BLIT_COUNTERS_H
#define BLIT_COUNTERS_H

enum { PLANES = 8, BAND_VECTORS = BLIT_BAND_LINES / LANES };

typedef enum { COUNT_ONLY, FORWARDS, BACKWARDS } Spending;

/* One block's sprites, each byte repeated so that a load alone fills a vector with it. */
typedef struct {
    Repeated top[BLOCK], height[BLOCK], cost[BLOCK];
} Block;

INLINE void repeat_bytes(Repeated out[BLOCK], const uint8_t *bytes, int count) {
    Lanes padded[BLOCK / LANES];
    block_load(padded, bytes, count);
    for (int i = 0; i < BLOCK; i++)
        out[i] = repeated(((const uint8_t *)padded)[i]);
}

INLINE void load_block(Block *block, Job job, int first, Spending spending) {
    const int count = least(job.count - first, BLOCK);
    repeat_bytes(block->top, job.top + first, count);
    repeat_bytes(block->height, job.height + first, count);
    if (spending != COUNT_ONLY)
        repeat_bytes(block->cost, job.cost + first, count);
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

INLINE Where lines_of(const Block *block, int sprite, Lanes numbers) {
    return where_less(everywhere(), numbers - lanes_from(block->top[sprite]),
                      lanes_from(block->height[sprite]));
}

/* `places` counts down those that are free or, going backwards, the sprites that have none. */
INLINE void serve(const Block *block, int sprite, Lanes numbers, Spending spending, Lanes *places,
                  Lanes *slices, Lanes bit, Lanes *shown, Lanes *dropped) {
    const Where on = lines_of(block, sprite, numbers);
    const Where kept = spending == BACKWARDS ? where_zero(on, *places) : where_set(on, *places);
    *places = lanes_take(*places, on, lanes_of(1));
    if (spending == COUNT_ONLY) {
        *shown = lanes_mark(*shown, kept, bit);
        *dropped = lanes_mark(*dropped, on, bit);
        return;
    }
    const Lanes cost = lanes_from(block->cost[sprite]), offered = lanes_only(kept, *slices);
    *shown = lanes_mark(*shown, where_set(everywhere(), offered), bit);
    *dropped = lanes_mark(*dropped, where_less(on, offered, cost), bit);
    *slices = lanes_take(*slices, kept, cost);
}

INLINE void evaluate_vector(Job job, const Block *block, int first, int vector, Spending spending,
                            Lanes *places, Lanes *slices) {
    const Lanes numbers = line_numbers(vector);
    const int used = (least(job.count - first, BLOCK) + 7) / 8;
    Lanes shown[PLANES], dropped[PLANES], places_now = *places, slices_now = *slices;
    UNROLL for (int plane = 0; plane < PLANES; plane++) {
        shown[plane] = dropped[plane] = lanes_of(0);
    }
    for (int step = 0; step < used; step++) {
        const int plane = spending == BACKWARDS ? used - 1 - step : step;
        Lanes some = lanes_of(0), missing = lanes_of(0);
        UNROLL for (int turn = 0; turn < 8; turn++) {
            const int bit = spending == BACKWARDS ? 7 - turn : turn;
            serve(block, plane * 8 + bit, numbers, spending, &places_now, &slices_now,
                  lanes_of(1 << bit), &some, &missing);
        }
        shown[plane] = some;
        dropped[plane] = spending == COUNT_ONLY ? missing ^ some : missing;
    }
    *places = places_now;
    *slices = slices_now;
    const size_t at = block_start(job, first) + (size_t)vector * LANES;
    store_words(job.shown + at, shown, job.lines - vector * LANES);
    store_words(job.dropped + at, dropped, job.lines - vector * LANES);
}

INLINE void count_excess(Job job, Block *block, int vectors, Lanes excess[BAND_VECTORS]) {
    for (int vector = 0; vector < vectors; vector++)
        excess[vector] = lanes_of(0);
    for (int first = 0; first < job.count; first += BLOCK) {
        load_block(block, job, first, COUNT_ONLY);
        for (int vector = 0; vector < vectors; vector++) {
            const Lanes numbers = line_numbers(vector);
            Lanes loads[2] = {excess[vector], lanes_of(0)};
            for (int i = 0; i < BLOCK; i += 2) {
                loads[0] += lanes_only(lines_of(block, i, numbers), lanes_of(1));
                loads[1] += lanes_only(lines_of(block, i + 1, numbers), lanes_of(1));
            }
            excess[vector] = loads[0] + loads[1];
        }
    }
    for (int vector = 0; vector < vectors; vector++)
        excess[vector] = lanes_take(excess[vector], everywhere(), lanes_of(job.limit));
}

/* The limit and the budget must fit a byte, and going backwards so must the count. */
INLINE void evaluate_by_counters(Job job, Spending spending) {
    const int vectors = (job.lines + LANES - 1) / LANES, blocks = (job.count + BLOCK - 1) / BLOCK;
    Lanes places[BAND_VECTORS], slices[BAND_VECTORS];
    Block block;
    for (int vector = 0; vector < vectors; vector++) {
        places[vector] = lanes_of(job.limit);
        slices[vector] = lanes_of(job.budget);
    }
    if (spending == BACKWARDS)
        count_excess(job, &block, vectors, places);
    for (int step = 0; step < blocks; step++) {
        const int first = (spending == BACKWARDS ? blocks - 1 - step : step) * BLOCK;
        load_block(&block, job, first, spending);
        for (int vector = 0; vector < vectors; vector++)
            evaluate_vector(job, &block, first, vector, spending, &places[vector], &slices[vector]);
    }
}

#endif
