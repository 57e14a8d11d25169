/* The walker for sets whose span is just a byte count. The includer defines Span and
 * span_within(remaining, pixel), the most that one step can take. */
#ifndef BLIT_COUNTED_H
#define BLIT_COUNTED_H

typedef void Step(const Rows *rows, ptrdiff_t x, Span span);

INLINE Span span_mirrored(Span span) {
    return span;
}

INLINE ptrdiff_t span_reach(Span span) {
    return (ptrdiff_t)span;
}

INLINE void walk(Rows rows, int pixel, Step *step) {
    if (rows.height <= 0 || rows.bytes <= 0)
        return;
    const Span most = span_within(rows.bytes, pixel);
    const ptrdiff_t whole = rows.bytes - rows.bytes % span_reach(most);
    do {
        for (ptrdiff_t x = 0; x < whole; x += span_reach(most))
            step(&rows, x, most);
        if (whole < rows.bytes)
            step(&rows, whole, span_within(rows.bytes - whole, pixel));
    } while (rows_next(&rows));
}

#endif
