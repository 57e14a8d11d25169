#ifndef BLIT_LINES_COMMON_H
#define BLIT_LINES_COMMON_H

#include "dispatch/kernel.h"

#include <string.h>

/* Sprites in one word of an evaluator's output. */
enum { BLOCK = 64 };

INLINE int least(int a, int b) {
    return a < b ? a : b;
}

INLINE int greatest(int a, int b) {
    return a > b ? a : b;
}

#endif
