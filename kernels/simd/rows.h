#ifndef BLIT_ROWS_H
#define BLIT_ROWS_H

#include "dispatch/kernel.h"

/* A blit in progress. Once inlined it lives in registers, and unused fields cost nothing. */
typedef struct {
    uint8_t *dst;
    const uint8_t *src;
    ptrdiff_t dst_stride, src_stride;
    ptrdiff_t bytes; /* in a row of dst */
    int height;
    /* Second planes, which move with the first. */
    uint8_t *dst2;
    const uint8_t *src2;
    /* Constants of the operation. */
    uint32_t value;
    const void *context;
} Rows;

INLINE Rows rows_of(void *dst, ptrdiff_t dst_stride, const void *src, ptrdiff_t src_stride,
                    ptrdiff_t bytes, int height) {
    return (Rows){dst, src, dst_stride, src_stride, bytes, height, dst, src, 0, NULL};
}

/* Moves down a row; false once there is none. */
INLINE _Bool rows_next(Rows *rows) {
    rows->dst += rows->dst_stride;
    rows->dst2 += rows->dst_stride;
    rows->src += rows->src_stride;
    rows->src2 += rows->src_stride;
    return --rows->height > 0;
}

#endif
