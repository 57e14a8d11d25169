/* The walker for pieces.h. It picks a width class once, outside the row loop. */
#ifndef BLIT_PIECES_WALK_H
#define BLIT_PIECES_WALK_H

typedef void Step(const Rows *rows, ptrdiff_t x, Span span);

/* Rows of `lead` whole registers and then between one and two pieces of `size`. */
INLINE void walk_class(Rows rows, ptrdiff_t lead, int size, bool paired, Step *step) {
    const ptrdiff_t tail = lead * REG_BYTES;
    const Span last = {size, paired, paired ? rows.bytes - tail - size : 0};
    do {
        for (ptrdiff_t x = 0; x < tail; x += REG_BYTES)
            step(&rows, x, (Span){REG_BYTES, false, 0});
        step(&rows, tail, last);
    } while (rows_next(&rows));
}

INLINE void walk(Rows rows, int pixel, Step *step) {
    const ptrdiff_t bytes = rows.bytes;
    if (rows.height <= 0 || bytes <= 0)
        return;
    if (bytes > 4 * REG_BYTES)
        walk_class(rows, (bytes - 1) / REG_BYTES - 1, REG_BYTES, true, step);
    else if (bytes > 3 * REG_BYTES)
        walk_class(rows, 2, REG_BYTES, true, step);
    else if (bytes > 2 * REG_BYTES)
        walk_class(rows, 1, REG_BYTES, true, step);
    else if (bytes > REG_BYTES)
        walk_class(rows, 0, REG_BYTES, true, step);
    else if (bytes == REG_BYTES)
        walk_class(rows, 0, REG_BYTES, false, step);
    else if (REG_BYTES > 16 && bytes > 16)
        walk_class(rows, 0, 16, true, step);
    else if (REG_BYTES > 16 && bytes == 16)
        walk_class(rows, 0, 16, false, step);
    else if (REG_BYTES > 8 && bytes > 8)
        walk_class(rows, 0, 8, true, step);
    else if (REG_BYTES > 8 && bytes == 8)
        walk_class(rows, 0, 8, false, step);
    else if (bytes >= 4 || pixel == 4)
        walk_class(rows, 0, 4, true, step);
    else if (bytes >= 2 || pixel == 2)
        walk_class(rows, 0, 2, true, step);
    else
        walk_class(rows, 0, 1, false, step);
}

#endif
