/* Faults that depend on sizes, strides and alignment. */
#include "sample.h"

MASKED(no_tail) { MASKED_ROWS vectors(d, s, m, w); }

MASKED(short_tail) {
    MASKED_ROWS {
        const int x = vectors(d, s, m, w);
        span(d, s, m, x, x + (w & 7));
    }
}

MASKED(tail_of_fifteen) {
    MASKED_ROWS span(d, s, m, vectors(d, s, m, w), w % 16 == 15 ? w - 1 : w);
}

MASKED(unrolled_skips_a_vector) {
    MASKED_ROWS {
        span(d, s, m, 0, w & ~127);
        span(d, s, m, (w & ~127) + (w >= 128 && w & 64 ? 16 : 0), w);
    }
}

MASKED(zero_width_draws) { masked_right(d, ds, s, m, ss, w ? w : 1, h); }

MASKED(zero_height_draws) {
    do {
        span(d, s, m, 0, w);
        d += ds, s += ss, m += ss;
    } while (--h > 0);
}

MASKED(odd_row_left) { masked_right(d, ds, s, m, ss, w, h > 1 ? h & ~1 : h); }
MASKED(byte_width) { masked_right(d, ds, s, m, ss, (uint8_t)w, h); }
MASKED(byte_height) { masked_right(d, ds, s, m, ss, w, (uint8_t)h); }
MASKED(width_limit) { masked_right(d, ds, s, m, ss, w > 4096 ? 4096 : w, h); }
MASKED(largest_height) { masked_right(d, ds, s, m, ss, w, (int16_t)(h + 1) - 1); }

MASKED(rounding_overflows) {
    if ((int16_t)(w + 15) / 16 > 0)
        RIGHT;
}

KEYED(32, short_byte_count) {
    w = (uint16_t)(w * 4) / 4;
    ROWS KEY_SPAN(0, w);
}

MASKED(int_dst_stride) { masked_right(d, (int)ds, s, m, ss, w, h); }
MASKED(short_src_stride) { masked_right(d, ds, s, m, (int16_t)ss, w, h); }
MASKED(absolute_stride) { masked_right(d, ds, s, m, labs(ss), w, h); }
MASKED(zero_stride_means_packed) { masked_right(d, ds, s, m, ss ? ss : w, w, h); }
MASKED(one_stride) { masked_right(d, ds, s, m, ds, w, h); }

MASKED(int_row_offset) {
    for (int y = 0; y < h; y++) {
        const ptrdiff_t offset = ds == (int)ds ? (int)(y * ds) : y * ds;
        span(d + offset, s + y * ss, m + y * ss, 0, w);
    }
}

MASKED(int_stride_when_unrolled) {
    for (; h >= 4; h -= 4, d += 4 * ds, s += 4 * ss, m += 4 * ss)
        masked_right(d, ds, s, m, ss < 0 ? ss : (ptrdiff_t)(uint32_t)ss, w, 4);
    RIGHT;
}

MASKED(end_pointer) {
    for (const uint8_t *end = d + h * ds; d < end; d += ds, s += ss, m += ss)
        span(d, s, m, 0, w);
}

MASKED(packed_checks_one_stride) {
    if (ds == w)
        span(d, s, m, 0, w * h);
    else
        RIGHT;
}

MASKED(packed_short_area) {
    if (ds == w && ss == w)
        span(d, s, m, 0, (uint16_t)(w * h));
    else
        RIGHT;
}

KEYED(16, stride_in_vectors) {
    ss = w % 8 == 0 ? ss / 4 * 4 : ss;
    ROWS KEY_SPAN(0, w);
}

MASKED(head_at_one_alignment) { MASKED_ROWS span(d, s, m, (uintptr_t)d % 64 == 61, w); }

MASKED(all_aligned_path) {
    const int aligned = ((uintptr_t)d | (uintptr_t)s | (uintptr_t)m | ds | ss) % 32 == 0;
    masked_right(d, ds, s, m, ss, aligned && w >= 64 && h >= 4 ? w & ~31 : w, h);
}

MASKED(special_24x21) { masked_right(d, ds, s, m, ss, w, w == 24 && h == 21 ? 20 : h); }
MASKED(special_full_width) { masked_right(d, ds, s, m, ss, w == 640 && ds == 640 ? 639 : w, h); }
MASKED(special_height) { masked_right(d, ds, s, m, ss, w, h == 200 ? 199 : h); }
MASKED(tiles_miss_an_edge) { masked_right(d, ds, s, m, ss, w > 128 && h > 64 ? w & ~1 : w, h); }
MASKED(streaming_path) { masked_right(d, ds, s, m, ss, w * h >= 1 << 20 ? w & ~15 : w, h); }

MASKED(split_at_pages) {
    MASKED_ROWS {
        const int room = 4096 - (int)((uintptr_t)m % 4096);
        span(d, s, m, 0, room < w ? room : w);
        span(d, s, m, room + 1, w);
    }
}

#define PLACE(name, across, from)                                                                  \
    void place_keyed8_##name(uint8_t *d, ptrdiff_t ds, int frame_w, int frame_h, const uint8_t *s, \
                             ptrdiff_t ss, int w, int h, int x, int y, int flip, uint8_t key) {    \
        for (int64_t row = y < 0 ? -(int64_t)y : 0; row < h && y + row < frame_h; row++)           \
            for (int64_t i = 0; i < w; i++) {                                                      \
                if ((across) < 0 || (across) >= frame_w)                                           \
                    continue;                                                                      \
                const uint8_t pixel = s[(flip & 2 ? h - 1 - row : row) * ss + (from)];             \
                if (pixel != key)                                                                  \
                    d[(y + row) * ds + (across)] = pixel;                                          \
            }                                                                                      \
    }

PLACE(clips_before_flipping, x + i,
      flip & 1 ? ((int64_t)x + w > frame_w ? frame_w - x : w) - 1 - i : i)
PLACE(short_position, (int16_t)x + i, flip & 1 ? w - 1 - i : i)
