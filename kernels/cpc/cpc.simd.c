#include "pixels.h"
#include "rect/clip.h"
#include "rect/steps.h"

/* The eight lines of a character row are evenly spaced, so each is one rectangle. */
void KERNEL(cpc_screen)(uint8_t *screen, const uint8_t *pairs, ptrdiff_t src_stride, int width,
                        int height, int x, int y) {
    const Clipped across = clip(x, width, BLIT_CPC_COLUMNS);
    const Clipped down = clip(y, height, BLIT_CPC_LINES);
    if (across.length <= 0)
        return;
    for (int done = 0; done < down.length;) {
        const int line = down.at + done, room = 8 - (line & 7), left = down.length - done;
        const int lines = room < left ? room : left;
        walk(rows_of(screen + blit_cpc_line_offset(line) + across.at, blit_cpc_line_offset(1),
                     pairs + (down.skipped + done) * src_stride + 2 * across.skipped, src_stride,
                     across.length, lines),
             1, interleaved_step);
        done += lines;
    }
}

typedef struct {
    int right, left; /* how far a byte's own pixels move, and those of the byte before */
    uint8_t own;     /* the bits that its own pixels then take */
} Shift;

INLINE uint8_t shifted(Shift shift, unsigned before, unsigned byte) {
    return (uint8_t)((before << shift.left & ~shift.own) | (byte >> shift.right & shift.own));
}

INLINE void shift_step(const Rows *rows, ptrdiff_t x, Span span) {
    const Shift *const shift = rows->context;
    const Vec before = vec_shift_left(vec_load(rows->src + x, span), shift->left);
    const Vec byte = vec_shift_right(vec_load(rows->src + x + 1, span), shift->right);
    vec_store(rows->dst + x,
              vec_or(vec_and(before, vec_splat((uint8_t)~shift->own, 1)),
                     vec_and(byte, vec_splat(shift->own, 1))),
              span);
}

void KERNEL(cpc_shift)(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                       int width, int height, int mode, int pixels, uint8_t fill) {
    const Shift shift = {pixels, blit_cpc_pixels_per_byte(mode) - pixels,
                         pixels_from(mode, pixels)};
    if (height <= 0)
        return;
    Rows edges = rows_of(dst, dst_stride, src, src_stride, 0, height);
    if (width <= 0) {
        do
            *edges.dst = fill;
        while (rows_next(&edges));
        return;
    }
    Rows middle = rows_of(dst + 1, dst_stride, src, src_stride, width - 1, height);
    middle.context = &shift;
    walk(middle, 1, shift_step);
    const uint8_t first = fill & (uint8_t)~shift.own, last = fill & shift.own;
    do {
        edges.dst[0] = first | shifted(shift, 0, edges.src[0]);
        edges.dst[width] = last | shifted(shift, edges.src[width - 1], 0);
    } while (rows_next(&edges));
}

INLINE void mask_table_step(const Rows *rows, ptrdiff_t x, Span span) {
    const Vec sprite = vec_load(rows->src + x, span);
    store_masked(rows->dst + x, vec_lookup(rows->context, sprite, span), sprite, span);
}

void KERNEL(mask_table)(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                        ptrdiff_t src_stride, int width, int height, const uint8_t *table) {
    Rows rows = rows_of(dst, dst_stride, src, src_stride, width, height);
    rows.context = table;
    walk(rows, 1, mask_table_step);
}

INLINE void bitplanes_step(const Rows *rows, ptrdiff_t x, Span span) {
    store_masked(rows->dst + x, vec_splat(rows->value, 1), vec_load(rows->src + x, span), span);
}

void KERNEL(bitplanes)(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                       int width, int height, uint8_t keep) {
    Rows rows = rows_of(dst, dst_stride, src, src_stride, width, height);
    rows.value = keep;
    walk(rows, 1, bitplanes_step);
}
