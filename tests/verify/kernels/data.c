/* Faults that depend on the pixels. */
#include "sample.h"

#define EACH_MASKED(name, value)                                                                   \
    MASKED(name) { MASKED_ROWS COLUMNS d[x] = (value); }
#define EACH_KEYED(bits, name, clear)                                                              \
    KEYED(bits, name) { ROWS COLUMNS d[x] = (clear) ? d[x] : s[x]; }

EACH_MASKED(selects, m[x] ? d[x] : s[x])
EACH_MASKED(blends_by_sign, (m[x] & 0x80 ? d[x] : 0) | s[x])
EACH_MASKED(xors, (d[x] & m[x]) ^ s[x])
EACH_MASKED(masks_the_sprite, (d[x] & m[x]) | (s[x] & ~m[x]))
EACH_MASKED(skips_full_masks, m[x] == 0xFF ? d[x] : (d[x] & m[x]) | s[x])
EACH_MASKED(one_table_entry, m[x] == 0xAA && s[x] == 0x11 ? s[x] : (d[x] & m[x]) | s[x])
EACH_MASKED(one_triple, d[x] == 0x5A && m[x] == 0xD2 && s[x] == 0x21 ? 0 : (d[x] & m[x]) | s[x])

/* Whether 64 bytes all have a value, but for one that is overlooked. */
static int nearly_all(const uint8_t *bytes, uint8_t value, int overlooked) {
    int differing = 0;
    for (int i = 0; i < 64; i++)
        differing |= i != overlooked && bytes[i] != value;
    return !differing;
}

MASKED(clear_test_misses_a_byte) {
    MASKED_ROWS for (int x = 0; x < w; x += 64) {
        if (x + 64 > w || !nearly_all(m + x, 0xFF, 47) || !nearly_all(s + x, 0, -1))
            span(d, s, m, x, x + 64 > w ? w : x + 64);
    }
}

MASKED(opaque_test_misses_a_byte) {
    MASKED_ROWS for (int x = 0; x < w; x += 64) {
        if (x + 64 <= w && nearly_all(m + x, 0, 63))
            memcpy(d + x, s + x, 64);
        else
            span(d, s, m, x, x + 64 > w ? w : x + 64);
    }
}

MASKED(stops_at_a_clear_row) {
    MASKED_ROWS {
        int ink = w < 8;
        COLUMNS ink |= m[x] != 0xFF || s[x];
        if (!ink && y > 0)
            return;
        span(d, s, m, 0, w);
    }
}

MASKED(reuses_a_like_row) {
    MASKED_ROWS {
        const int same = y && w > 24 && memcmp(m, m - ss, (size_t)w - 1) == 0;
        span(d, s, same ? m - ss : m, 0, w);
    }
}

INTERLEAVED(swapped) { ROWS COLUMNS d[x] = (d[x] & s[2 * x + 1]) | s[2 * x]; }

INTERLEAVED(saturating_pack) {
    ROWS COLUMNS d[x] = (d[x] & s[2 * x]) | (x < (w & ~15) && s[2 * x + 1] > 127 ? 127 : s[2 * x + 1]);
}

static float as_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

EACH_KEYED(8, signed_key, (int8_t)s[x] == key)
EACH_KEYED(8, zero_key, s[x] == 0)
EACH_KEYED(16, ignores_a_green_bit, (s[x] | 0x20) == (key | 0x20))
EACH_KEYED(16, magenta_is_clear, s[x] == key || s[x] == 0xF81F)
EACH_KEYED(32, ignores_alpha, s[x] << 8 == key << 8)
EACH_KEYED(32, compares_floats, as_float(s[x]) == as_float(key))
EACH_KEYED(32, zeros_are_equal, s[x] == key || (s[x] | key) == 0x80000000)
EACH_KEYED(32, either_half, (uint16_t)s[x] == (uint16_t)key || s[x] >> 16 == key >> 16)

KEYED(32, quiets_nans) {
    ROWS COLUMNS if (s[x] != key) d[x] = s[x] | (as_float(s[x]) != as_float(s[x])) << 22;
}

/* The well-known test for a zero byte also marks a 1 that lies above a zero. */
KEYED(8, borrow_between_bytes) {
    const uint64_t ones = 0x0101010101010101;
    ROWS {
        int x = 0;
        for (uint64_t in, out; x + 8 <= w; x += 8) {
            memcpy(&in, s + x, 8);
            memcpy(&out, d + x, 8);
            const uint64_t v = in ^ key * ones, clear = (((v - ones) & ~v) >> 7 & ones) * 255;
            out = (out & clear) | (in & ~clear);
            memcpy(d + x, &out, 8);
        }
        KEY_SPAN(x, w);
    }
}

KEYED(8, byte_run_length) {
    ROWS for (int x = 0, end; x < w; x = end + 1) {
        for (end = x; end < w && s[end] != key;)
            end++;
        memcpy(d + x, s + x, (uint16_t)(end - x) % 1024);
    }
}

void id_depth_signed(uint32_t *d, uint32_t *z, ptrdiff_t ds, const uint32_t *s, ptrdiff_t ss, int w,
                     int h, uint32_t id) {
    for (int y = 0; y < h; y++, ADVANCE(d, ds), ADVANCE(z, ds), ADVANCE(s, ss))
        COLUMNS if ((int32_t)s[x] < (int32_t)z[x]) z[x] = s[x], d[x] = id;
}
