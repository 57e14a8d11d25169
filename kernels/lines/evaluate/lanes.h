/* What the vector evaluators need of an instruction set. The includer defines LANES, the bytes in
 * a vector, and after including this:
 *
 *   lanes_zip(out, a, b)            out[0] and out[1] interleave a and b, within each 16 bytes
 *   lanes_subtract(a, b)            stops at 0
 *   block_less(out, values, bound)  bit i of *out: byte i of 64 is below the bound; each is -1 to
 * 15
 *
 * A set with mask registers defines LANES_HAVE_MASKS, and its own of what that leaves out. */
#ifndef BLIT_LANES_H
#define BLIT_LANES_H

#include "job.h"

#define UNROLL _Pragma("GCC unroll 16")

enum { BLOCK_VECTORS = BLOCK / LANES };

typedef uint8_t Lanes __attribute__((vector_size(LANES)));

INLINE Lanes lanes_of(int value) {
    return (Lanes){0} + (uint8_t)value;
}

#ifndef LANES_HAVE_MASKS
/* The lanes that are left out, which is what x86's unsigned comparisons give most cheaply. */
typedef Lanes Where;

INLINE Lanes lanes_subtract(Lanes a, Lanes b);

INLINE Where everywhere(void) {
    return lanes_of(0);
}

INLINE Where where_zero(Where among, Lanes a) {
    return among | (Lanes)(a != 0);
}

INLINE Where where_set(Where among, Lanes a) {
    return among | (Lanes)(a == 0);
}

INLINE Where where_less(Where among, Lanes a, Lanes b) {
    return among | (Lanes)(a >= b);
}

INLINE Lanes lanes_only(Where where, Lanes a) {
    return ~where & a;
}

INLINE Lanes lanes_take(Lanes from, Where where, Lanes amount) {
    return lanes_subtract(from, lanes_only(where, amount));
}

/* Up to 64 bytes, and then zeros. */
INLINE void block_load(Lanes out[BLOCK_VECTORS], const uint8_t *bytes, int count) {
    if (count == BLOCK) {
        UNROLL for (int v = 0; v < BLOCK_VECTORS; v++) {
            memcpy(&out[v], bytes + v * LANES, LANES);
        }
    } else {
        uint8_t padded[BLOCK] = {0};
        memcpy(padded, bytes, (size_t)count);
        memcpy(out, padded, BLOCK);
    }
}
#endif

#endif
