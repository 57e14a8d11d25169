/* Bitwise primitives for sets whose Vec takes C's operators. */
#ifndef BLIT_OPERATORS_H
#define BLIT_OPERATORS_H

INLINE Vec vec_and(Vec a, Vec b) {
    return a & b;
}

INLINE Vec vec_or(Vec a, Vec b) {
    return a | b;
}

INLINE Vec vec_shift_left(Vec v, int bits) {
    return v << bits;
}

INLINE Vec vec_shift_right(Vec v, int bits) {
    return v >> bits;
}

#endif
