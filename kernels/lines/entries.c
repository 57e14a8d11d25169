/* The public evaluators and schedulers: each is one jump to the chosen kernel. */
#include "dispatch/entry.h"

DISPATCH(lines);
void blit_lines(uint64_t *shown, uint64_t *dropped, const uint8_t *top, const uint8_t *height,
                int count, int lines, int limit) {
    chosen_lines(shown, dropped, top, height, count, lines, limit);
}

DISPATCH(lines_budget);
void blit_lines_budget(uint64_t *shown, uint64_t *dropped, const uint8_t *top,
                       const uint8_t *height, const uint8_t *cost, int count, int lines, int limit,
                       int budget, int backwards) {
    chosen_lines_budget(shown, dropped, top, height, cost, count, lines, limit, budget, backwards);
}

DISPATCH(rotate);
void blit_rotate(uint16_t *order, const uint8_t *pinned, int count, int start, int step) {
    chosen_rotate(order, pinned, count, start, step);
}

DISPATCH(schedule);
void blit_schedule(uint16_t *order, uint32_t *state, const uint16_t *top, const uint16_t *height,
                   const uint8_t *cost, const uint8_t *pinned, int count, int lines, int limit,
                   int budget, int frame) {
    chosen_schedule(order, state, top, height, cost, pinned, count, lines, limit, budget, frame);
}
