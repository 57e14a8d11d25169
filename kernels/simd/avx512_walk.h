/* The walker for avx512.h. It picks a width class once, outside the row loop. */
#ifndef BLIT_AVX512_WALK_H
#define BLIT_AVX512_WALK_H

typedef void Step(const Rows *rows, ptrdiff_t x, Span span);

/* Rows of `lead` whole registers and then a masked access of `size`. */
INLINE void walk_class(Rows rows, ptrdiff_t lead, int size, Step *step) {
    const ptrdiff_t tail = lead * REG_BYTES;
    const Span last = {size, false, 0, (unsigned)(rows.bytes - tail)};
    do {
        for (ptrdiff_t x = 0; x < tail; x += REG_BYTES)
            step(&rows, x, (Span){REG_BYTES, true, 0, REG_BYTES});
        step(&rows, tail, last);
    } while (rows_next(&rows));
}

INLINE void walk(Rows rows, int pixel, Step *step) {
    (void)pixel;
    if (rows.height <= 0 || rows.bytes <= 0)
        return;
    if (rows.bytes <= 16)
        walk_class(rows, 0, 16, step);
    else if (rows.bytes <= 32)
        walk_class(rows, 0, 32, step);
    else if (rows.bytes <= 64)
        walk_class(rows, 0, 64, step);
    else
        walk_class(rows, (rows.bytes - 1) / REG_BYTES, 64, step);
}

#endif
