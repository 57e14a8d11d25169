#ifndef BLIT_JOB_H
#define BLIT_JOB_H

#include "lines/common.h"

/* The arguments of both evaluators. `cost` is NULL where there is no budget. */
typedef struct {
    uint64_t *shown, *dropped;
    const uint8_t *top, *height, *cost;
    int count, lines, limit, budget;
    bool backwards;
} Job;

/* Defines blit_lines_NAME and blit_lines_budget_NAME from two functions of a Job. */
#define EVALUATORS(name, by_count, by_budget)                                                      \
    void blit_lines_##name(uint64_t *shown, uint64_t *dropped, const uint8_t *top,                 \
                           const uint8_t *height, int count, int lines, int limit) {               \
        if (count > 0 && lines > 0)                                                                \
            by_count((Job){shown, dropped, top, height, NULL, count, lines, limit, 0, false});     \
    }                                                                                              \
    void blit_lines_budget_##name(uint64_t *shown, uint64_t *dropped, const uint8_t *top,          \
                                  const uint8_t *height, const uint8_t *cost, int count,           \
                                  int lines, int limit, int budget, int backwards) {               \
        if (count > 0 && lines > 0)                                                                \
            by_budget((Job){shown, dropped, top, height, cost, count, lines, limit, budget,        \
                            backwards != 0});                                                      \
    }

/* Where the words of a sprite's block start. */
INLINE size_t block_start(Job job, int sprite) {
    return (size_t)sprite / BLOCK * (size_t)job.lines;
}

INLINE uint64_t sprite_bit(int sprite) {
    return (uint64_t)1 << (unsigned)sprite % BLOCK;
}

/* Removes the first or the last sprite from a set that is not empty. */
INLINE int take_sprite(uint64_t *set, bool last) {
    const int sprite = last ? (BLOCK - 1) ^ __builtin_clzll(*set) : __builtin_ctzll(*set);
    *set = last ? *set ^ sprite_bit(sprite) : *set & (*set - 1);
    return sprite;
}

#endif
