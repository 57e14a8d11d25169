#include "steps.h"

void KERNEL(masked)(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite, const uint8_t *mask,
                    ptrdiff_t src_stride, int width, int height) {
    Rows rows = rows_of(dst, dst_stride, sprite, src_stride, width, height);
    rows.src2 = mask;
    walk(rows, 1, masked_step);
}

void KERNEL(interleaved)(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *pairs,
                         ptrdiff_t src_stride, int width, int height) {
    walk(rows_of(dst, dst_stride, pairs, src_stride, width, height), 1, interleaved_step);
}

/* The blits that take one source and one constant. */
#define VALUE_KERNEL(name, Pixel, Source, constant)                                                \
    void KERNEL(name)(Pixel dst[], ptrdiff_t dst_stride, const Source src[], ptrdiff_t src_stride, \
                      int width, int height, Pixel constant) {                                     \
        const int pixel = sizeof(Pixel);                                                           \
        Rows rows = rows_of(dst, dst_stride, src, src_stride, (ptrdiff_t)width * pixel, height);   \
        rows.value = constant;                                                                     \
        walk(rows, pixel, name##_step);                                                            \
    }

VALUE_KERNEL(keyed8, uint8_t, uint8_t, key)
VALUE_KERNEL(keyed16, uint16_t, uint16_t, key)
VALUE_KERNEL(keyed32, uint32_t, uint32_t, key)
VALUE_KERNEL(id, uint32_t, uint8_t, id)

INLINE void id_depth_step(const Rows *rows, ptrdiff_t x, Span span) {
    const Vec ours = vec_load(rows->src + x, span);
    const Vec nearest = vec_load(rows->dst2 + x, span);
    vec_store_where_less32(rows->dst2 + x, ours, ours, nearest, span);
    vec_store_where_less32(rows->dst + x, vec_splat(rows->value, 4), ours, nearest, span);
}

void KERNEL(id_depth)(uint32_t *dst, uint32_t *depth, ptrdiff_t dst_stride, const uint32_t *src,
                      ptrdiff_t src_stride, int width, int height, uint32_t id) {
    Rows rows = rows_of(dst, dst_stride, src, src_stride, (ptrdiff_t)width * 4, height);
    rows.dst2 = (uint8_t *)depth;
    rows.value = id;
    walk(rows, 4, id_depth_step);
}
