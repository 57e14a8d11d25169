/* The walker for avx512.h. It picks a width class once, outside the row loop. */
#ifndef BLIT_AVX512_WALK_H
#define BLIT_AVX512_WALK_H

typedef void Step(const Rows *rows, ptrdiff_t x, Span span);

/* Rows of `lead` whole registers and then a masked access of `size`. */
INLINE void walk_class(Rows rows, ptrdiff_t lead, int size, Step *step) {
    const ptrdiff_t tail = lead * VEC_BYTES;
    const Span last = {size, false, 0, (unsigned)(rows.bytes - tail)};
    do {
        for (ptrdiff_t x = 0; x < tail; x += VEC_BYTES)
            step(&rows, x, (Span){VEC_BYTES, true, 0, VEC_BYTES});
        step(&rows, tail, last);
    } while (rows_next(&rows));
}

INLINE void walk_by_tail(Rows rows, ptrdiff_t lead, Step *step) {
    const ptrdiff_t rest = rows.bytes - lead * VEC_BYTES;
    if (rest <= 16)
        walk_class(rows, lead, 16, step);
    else if (rest <= 32)
        walk_class(rows, lead, 32, step);
    else
        walk_class(rows, lead, 64, step);
}

INLINE void walk(Rows rows, int pixel, Step *step) {
    (void)pixel;
    if (rows.height <= 0 || rows.bytes <= 0)
        return;
    if (rows.bytes <= VEC_BYTES)
        walk_by_tail(rows, 0, step);
    else if (rows.bytes <= 2 * VEC_BYTES)
        walk_by_tail(rows, 1, step);
    else
        walk_by_tail(rows, (rows.bytes - 1) / VEC_BYTES, step);
}

#endif
