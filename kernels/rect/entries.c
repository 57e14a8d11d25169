/* The public rectangle blits: each is one jump to the chosen kernel. */
#include "dispatch/entry.h"

DISPATCH(masked);
void blit_masked(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *sprite, const uint8_t *mask,
                 ptrdiff_t src_stride, int width, int height) {
    chosen_masked(dst, dst_stride, sprite, mask, src_stride, width, height);
}

DISPATCH(interleaved);
void blit_interleaved(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *pairs,
                      ptrdiff_t src_stride, int width, int height) {
    chosen_interleaved(dst, dst_stride, pairs, src_stride, width, height);
}

DISPATCH(keyed8);
void blit_keyed8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                 int width, int height, uint8_t key) {
    chosen_keyed8(dst, dst_stride, src, src_stride, width, height, key);
}

DISPATCH(keyed16);
void blit_keyed16(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src, ptrdiff_t src_stride,
                  int width, int height, uint16_t key) {
    chosen_keyed16(dst, dst_stride, src, src_stride, width, height, key);
}

DISPATCH(keyed32);
void blit_keyed32(uint32_t *dst, ptrdiff_t dst_stride, const uint32_t *src, ptrdiff_t src_stride,
                  int width, int height, uint32_t key) {
    chosen_keyed32(dst, dst_stride, src, src_stride, width, height, key);
}

DISPATCH(place_masked);
void blit_place_masked(uint8_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                       const uint8_t *sprite, const uint8_t *mask, ptrdiff_t src_stride, int width,
                       int height, int x, int y, int flip) {
    chosen_place_masked(frame, frame_stride, frame_width, frame_height, sprite, mask, src_stride,
                        width, height, x, y, flip);
}

DISPATCH(place_interleaved);
void blit_place_interleaved(uint8_t *frame, ptrdiff_t frame_stride, int frame_width,
                            int frame_height, const uint8_t *pairs, ptrdiff_t src_stride, int width,
                            int height, int x, int y, int flip) {
    chosen_place_interleaved(frame, frame_stride, frame_width, frame_height, pairs, src_stride,
                             width, height, x, y, flip);
}

DISPATCH(place_keyed8);
void blit_place_keyed8(uint8_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                       const uint8_t *src, ptrdiff_t src_stride, int width, int height, int x,
                       int y, int flip, uint8_t key) {
    chosen_place_keyed8(frame, frame_stride, frame_width, frame_height, src, src_stride, width,
                        height, x, y, flip, key);
}

DISPATCH(place_keyed16);
void blit_place_keyed16(uint16_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                        const uint16_t *src, ptrdiff_t src_stride, int width, int height, int x,
                        int y, int flip, uint16_t key) {
    chosen_place_keyed16(frame, frame_stride, frame_width, frame_height, src, src_stride, width,
                         height, x, y, flip, key);
}

DISPATCH(place_keyed32);
void blit_place_keyed32(uint32_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                        const uint32_t *src, ptrdiff_t src_stride, int width, int height, int x,
                        int y, int flip, uint32_t key) {
    chosen_place_keyed32(frame, frame_stride, frame_width, frame_height, src, src_stride, width,
                         height, x, y, flip, key);
}

DISPATCH(place_id);
void blit_place_id(uint32_t *frame, ptrdiff_t frame_stride, int frame_width, int frame_height,
                   const uint8_t *mask, ptrdiff_t src_stride, int width, int height, int x, int y,
                   int flip, uint32_t id) {
    chosen_place_id(frame, frame_stride, frame_width, frame_height, mask, src_stride, width, height,
                    x, y, flip, id);
}

DISPATCH(id);
void blit_id(uint32_t *dst, ptrdiff_t dst_stride, const uint8_t *mask, ptrdiff_t src_stride,
             int width, int height, uint32_t id) {
    chosen_id(dst, dst_stride, mask, src_stride, width, height, id);
}

DISPATCH(id_depth);
void blit_id_depth(uint32_t *dst, uint32_t *depth, ptrdiff_t dst_stride, const uint32_t *src,
                   ptrdiff_t src_stride, int width, int height, uint32_t id) {
    chosen_id_depth(dst, depth, dst_stride, src, src_stride, width, height, id);
}
