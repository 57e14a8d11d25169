/* The walker for sets whose vector length is known only at run time. The includer defines
 * span_within(remaining, pixel), the most that one step can take. */
#ifndef BLIT_SCALABLE_WALK_H
#define BLIT_SCALABLE_WALK_H

#include "counted.h"

#define VEC_BYTES ((int)span_reach(span_within(PTRDIFF_MAX, 1)))
enum { VEC_MASKS_STORES = 1 };

/* Rows of `whole` bytes in full steps, and then one step over the rest. */
INLINE void walk_rows(Rows rows, ptrdiff_t whole, Span most, int pixel, Step *step) {
    const Span last = span_within(rows.bytes - whole, pixel);
    do {
        for (ptrdiff_t x = 0; x < whole; x += span_reach(most))
            step(&rows, x, most);
        step(&rows, whole, last);
    } while (rows_next(&rows));
}

/* Rows of one and two steps get loops with no inner loop, and avoid the division. */
INLINE void walk(Rows rows, int pixel, Step *step) {
    if (rows.height <= 0 || rows.bytes <= 0)
        return;
    const Span most = span_within(PTRDIFF_MAX, pixel);
    const ptrdiff_t reach = span_reach(most);
    if (rows.bytes <= reach) {
        walk_rows(rows, 0, most, pixel, step);
    } else if (rows.bytes <= 2 * reach) {
        const Span last = span_within(rows.bytes - reach, pixel);
        do {
            step(&rows, 0, most);
            step(&rows, reach, last);
        } while (rows_next(&rows));
    } else {
        walk_rows(rows, (rows.bytes - 1) / reach * reach, most, pixel, step);
    }
}

#endif
