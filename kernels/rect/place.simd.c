#include "clip.h"
#include "steps.h"

typedef struct {
    int frame_width, frame_height, width, x, y, flip;
} Placing;

/* `rows` comes with the frame's and the sprite's origins and the sprite's height. */
INLINE void place(Rows rows, Placing at, int pixel, int source_pixel, Step *step,
                  Step *mirrored_step) {
    const Clipped across = clip(at.x, at.width, at.frame_width);
    const Clipped down = clip(at.y, rows.height, at.frame_height);
    if (across.length <= 0 || down.length <= 0)
        return;
    const bool mirrored = at.flip & BLIT_FLIP_H, upside_down = at.flip & BLIT_FLIP_V;
    const ptrdiff_t column = mirrored ? at.width - across.skipped : across.skipped;
    const ptrdiff_t row = upside_down ? rows.height - 1 - down.skipped : down.skipped;
    const ptrdiff_t source = row * rows.src_stride + column * source_pixel;
    rows.src += source;
    rows.src2 += source;
    rows.src_stride = upside_down ? -rows.src_stride : rows.src_stride;
    rows.dst += down.at * rows.dst_stride + (ptrdiff_t)across.at * pixel;
    rows.bytes = (ptrdiff_t)across.length * pixel;
    rows.height = down.length;
    if (mirrored)
        walk(rows, pixel, mirrored_step);
    else
        walk(rows, pixel, step);
}

void KERNEL(place_masked)(uint8_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                          const uint8_t *sprite, const uint8_t *mask, ptrdiff_t src_stride,
                          int width, int height, int x, int y, int flip) {
    Rows rows = rows_of(frame, frame_stride, sprite, src_stride, 0, height);
    rows.src2 = mask;
    place(rows, (Placing){frame_width, frame_height, width, x, y, flip}, 1, 1, masked_step,
          masked_mirrored_step);
}

void KERNEL(place_interleaved)(uint8_t *frame, ptrdiff_t frame_stride, int frame_width,
                               int frame_height, const uint8_t *pairs, ptrdiff_t src_stride,
                               int width, int height, int x, int y, int flip) {
    place(rows_of(frame, frame_stride, pairs, src_stride, 0, height),
          (Placing){frame_width, frame_height, width, x, y, flip}, 1, 2, interleaved_step,
          interleaved_mirrored_step);
}

#define VALUE_KERNEL(name, Pixel, Source, constant)                                                \
    void KERNEL(place_##name)(Pixel frame[], ptrdiff_t frame_stride, int frame_width,              \
                              int frame_height, const Source src[], ptrdiff_t src_stride,          \
                              int width, int height, int x, int y, int flip, Pixel constant) {     \
        Rows rows = rows_of(frame, frame_stride, src, src_stride, 0, height);                      \
        rows.value = constant;                                                                     \
        place(rows, (Placing){frame_width, frame_height, width, x, y, flip}, sizeof(Pixel),        \
              sizeof(Source), name##_step, name##_mirrored_step);                                  \
    }

VALUE_KERNEL(keyed8, uint8_t, uint8_t, key)
VALUE_KERNEL(keyed16, uint16_t, uint16_t, key)
VALUE_KERNEL(keyed32, uint32_t, uint32_t, key)
VALUE_KERNEL(id, uint32_t, uint8_t, id)
