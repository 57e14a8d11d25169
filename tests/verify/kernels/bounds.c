/* Accesses outside the rows. All but the first few leave the right bytes everywhere. */
#include "sample.h"

MASKED(whole_vectors) { MASKED_ROWS for (int x = 0; x < w; x += 16) vector(d, s, m, x); }
MASKED(one_too_many) { MASKED_ROWS span(d, s, m, 0, w + 1); }

MASKED(backward_tail_when_narrow) {
    MASKED_ROWS if (vectors(d, s, m, w) < w) vector(d, s, m, w - 16);
}

MASKED(clears_the_padding) {
    RIGHT;
    if (h > 1 && ds > w && ds < w + 4)
        memset(d + w, 0, (size_t)(ds - w));
}

#define READS(name, condition, type, pointer)                                                      \
    MASKED(name) {                                                                                 \
        MASKED_ROWS {                                                                              \
            if (w && (condition))                                                                  \
                (void)EXACTLY(type, pointer);                                                      \
            span(d, s, m, 0, w);                                                                   \
        }                                                                                          \
    }
#define TAIL(pointer) (pointer + (w & ~15))
#define ALIGNED(pointer, bytes) ((uintptr_t)(pointer) & -(uintptr_t)(bytes))

READS(reads_past_mask, w % 4, uint32_t, m + (w & ~3))
READS(reads_past_sprite, w % 16, Vector, TAIL(s))
READS(reads_past_dst, w % 16, Vector, TAIL(d))
READS(reads_before_sprite, 1, uint8_t, s - 1)
READS(reads_past_middle_rows, w % 16 && y > 0 && y < h - 1, Vector, TAIL(m))
READS(reads_before_later_rows, w < 16 && y > 0, Vector, s + w - 16)
READS(reads_the_next_row, 1, uint8_t, s + ss)
READS(reads_past_padded_rows, w % 16 && ss > w && ss % 16 == 0, Vector, TAIL(s))
READS(reads_past_long_rows, w > 2048 && w % 16, Vector, TAIL(m))
READS(reads_past_tall_sprites, h > 100 && w % 16 && y < h - 1, Vector, TAIL(s))
READS(reads_past_large_sprites, w >= 256 && h >= 128 && w % 16, Vector, TAIL(m))
READS(reads_past_when_dst_is_aligned, (uintptr_t)d % 32 == 0 && w > 32 && w % 16, Vector, TAIL(s))
READS(reads_past_going_up, ss < 0 && y == 0 && w % 16, Vector, TAIL(s))

/* These never leave the row's pages. */
READS(reads_aligned_head, 1, Vector, ALIGNED(s, 16))
READS(reads_aligned_tail, w > 32, uint64_t, ALIGNED(m + w - 1, 8))
READS(reads_within_the_page, w % 16 && (uintptr_t)TAIL(s) % 4096 <= 4080, Vector, TAIL(s))

KEYED(8, scans_past_a_clear_run) {
    ROWS for (int x = 0; x < w; x++) {
        while (EXACTLY(uint8_t, s + x) == key && x < w)
            x++;
        if (x < w)
            d[x] = s[x];
    }
}

INTERLEAVED(reads_a_pair_too_many) {
    ROWS COLUMNS {
        (void)EXACTLY(uint32_t, s + 2 * x);
        d[x] = (d[x] & s[2 * x]) | s[2 * x + 1];
    }
}

#define WRITES_BACK(name, condition, type, pointer)                                                \
    MASKED(name) {                                                                                 \
        MASKED_ROWS {                                                                              \
            span(d, s, m, 0, w);                                                                   \
            if (w && (condition))                                                                  \
                EXACTLY(type, pointer) = EXACTLY(type, pointer);                                   \
        }                                                                                          \
    }

WRITES_BACK(writes_back_a_tail, w % 16, Vector, TAIL(d))
WRITES_BACK(writes_back_an_aligned_head, 1, Vector, ALIGNED(d, 16))
WRITES_BACK(writes_back_an_aligned_tail, w > 16, Vector, ALIGNED(d + w - 1, 16))
WRITES_BACK(writes_back_in_middle_rows, y > 0 && y < h - 1, uint64_t, ALIGNED(d + w - 1, 8))

MASKED(merges_aligned_words) {
    MASKED_ROWS for (uint8_t *p = (uint8_t *)ALIGNED(d, 8); w && p < d + w; p += 8) {
        uint64_t word = EXACTLY(uint64_t, p);
        for (int i = 0, x = (int)(p - d); i < 8; i++, x++)
            if (x >= 0 && x < w)
                ((uint8_t *)&word)[i] = (((uint8_t *)&word)[i] & m[x]) | s[x];
        EXACTLY(uint64_t, p) = word;
    }
}

KEYED(8, plants_a_sentinel) {
    ROWS if (w) {
        const uint8_t last = s[w - 1];
        EXACTLY(uint8_t, s + w - 1) = key;
        EXACTLY(uint8_t, s + w - 1) = last;
        KEY_SPAN(0, w);
    }
}

MASKED(works_in_the_mask) {
    MASKED_ROWS COLUMNS d[x] = (((uint8_t *)m)[x] &= d[x]) | s[x];
}
