/* One pixel at a time: the baseline that speed-ups are quoted against. */
#ifndef BLIT_SCALAR_H
#define BLIT_SCALAR_H

#include "bytes.h"

typedef uint32_t Vec;
typedef int Span;
enum { VEC_BYTES = 1, VEC_MASKS_STORES = 1 };

#include "counted.h"
#include "operators.h"

INLINE void walk(Rows rows, int pixel, Step *step) {
    if (rows.height <= 0 || rows.bytes <= 0)
        return;
    do {
        for (ptrdiff_t x = 0; x < rows.bytes; x += pixel)
            step(&rows, x, pixel);
    } while (rows_next(&rows));
}

INLINE Vec vec_load(const uint8_t *p, Span span) {
    return (Vec)bytes_load(p, span);
}

INLINE void vec_store(uint8_t *p, Vec v, Span span) {
    bytes_store(p, v, span);
}

INLINE Vec vec_splat(uint32_t value, int pixel) {
    (void)pixel;
    return value;
}

INLINE void vec_store_unless_equal(uint8_t *p, Vec v, Vec a, Vec b, Span span, int pixel) {
    (void)pixel;
    if (a != b)
        vec_store(p, v, span);
}

INLINE void vec_store_where_less32(uint8_t *p, Vec v, Vec a, Vec b, Span span) {
    if (a < b)
        vec_store(p, v, span);
}

INLINE void vec_load_pairs(const uint8_t *p, Span span, Vec *even, Vec *odd) {
    (void)span;
    *even = p[0];
    *odd = p[1];
}

INLINE Vec vec_load_widened(const uint8_t *p, Span span) {
    (void)span;
    return *p;
}

INLINE Vec vec_lookup(const uint8_t *table, Vec v, Span span) {
    (void)span;
    return table[v];
}

INLINE Vec vec_reverse(Vec v, Span span, int pixel) {
    (void)span;
    (void)pixel;
    return v;
}

#endif
