/* For sets whose Span, which the includer defines, is just a byte count. */
#ifndef BLIT_COUNTED_H
#define BLIT_COUNTED_H

typedef void Step(const Rows *rows, ptrdiff_t x, Span span);

INLINE Span span_mirrored(Span span) {
    return span;
}

INLINE ptrdiff_t span_reach(Span span) {
    return (ptrdiff_t)span;
}

#endif
