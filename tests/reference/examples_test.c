/* Worked examples that pin what each blit means. Both the reference and libblit must give them. */
#include "ops/golden.h"
#include "ops/operations.h"
#include "support/run.h"

#include <blit/blit.h>
#include <limits.h>

/* Runs the block with `blit` as each of the two. */
#define WITH_EACH(name)                                                                            \
    for (__typeof__(blit_##name) *const                                                            \
             both[] = {(__typeof__(blit_##name) *)name##_operation.reference, blit_##name, NULL},  \
             *const *next = both, *blit;                                                           \
         (blit = *next); next++)

#define assert_pixels(actual, ...)                                                                 \
    do {                                                                                           \
        const __typeof__(*(actual)) expected[] = {__VA_ARGS__};                                    \
        _Static_assert(sizeof expected == sizeof(actual), "every pixel is given");                 \
        cr_assert_arr_eq(actual, expected, sizeof expected);                                       \
    } while (0)

Test(reference, masked_ands_then_ors) {
    const uint8_t mask[] = {0xD2, 0xFF, 0x00, 0x0F, 0xFF},
                  sprite[] = {0x00, 0x00, 0x3C, 0x30, 0x81};
    WITH_EACH(masked) {
        uint8_t dst[] = {0x5A, 0x5A, 0x5A, 0x5A, 0x5A, 0x5A};
        blit(dst, 6, sprite, mask, 5, 5, 1);
        assert_pixels(dst, 0x52, 0x5A, 0x3C, 0x3A, 0xDB, 0x5A);
    }
}

Test(reference, strides_may_be_negative_or_zero) {
    const uint8_t mask[] = {0, 0, 0}, sprite[] = {1, 2, 3};
    WITH_EACH(masked) {
        uint8_t upwards[5] = {0}, repeated[6] = {0};
        blit(upwards + 4, -2, sprite, mask, 1, 1, 3);
        assert_pixels(upwards, 3, 0, 2, 0, 1);
        blit(repeated, 3, sprite, mask, 0, 2, 2);
        assert_pixels(repeated, 1, 2, 0, 1, 2, 0);
    }
}

Test(reference, interleaved_has_the_mask_first) {
    const uint8_t pairs[] = {0xD2, 0x00, 0x00, 0x3C, 0x0F, 0x30, 0xFF, 0x00};
    WITH_EACH(interleaved) {
        uint8_t dst[] = {0x5A, 0x5A, 0x5A, 0x5A};
        blit(dst, 2, pairs, 4, 2, 2);
        assert_pixels(dst, 0x52, 0x3C, 0x3A, 0x5A);
    }
}

Test(reference, keys_compare_every_bit_and_strides_are_bytes) {
    WITH_EACH(keyed8) {
        uint8_t dst[] = {9, 9, 9};
        blit(dst, 3, (const uint8_t[]){0xE3, 0x63, 0}, 3, 3, 1, 0xE3);
        assert_pixels(dst, 9, 0x63, 0);
    }
    WITH_EACH(keyed16) {
        uint16_t dst[] = {9, 9, 9, 9, 9};
        blit(dst, 6, (const uint16_t[]){0xF81F, 0xF83F, 0x1FF8, 0xF81F}, 4, 2, 2, 0xF81F);
        assert_pixels(dst, 9, 0xF83F, 9, 0x1FF8, 9);
    }
    WITH_EACH(keyed32) {
        uint32_t dst[] = {9, 9, 9};
        blit(dst, 4, (const uint32_t[]){0xFF00FF, 0xFFFF00FF, 0x7FA00000}, 4, 1, 3, 0xFF00FF);
        assert_pixels(dst, 9, 0xFFFF00FF, 0x7FA00000);
    }
}

Test(reference, ids_go_only_where_the_mask_is_zero) {
    WITH_EACH(id) {
        uint32_t dst[] = {9, 9, 9, 9};
        blit(dst, 8, (const uint8_t[]){0, 0xFF, 0x01, 0}, 2, 2, 2, 0xABCDEF);
        assert_pixels(dst, 0xABCDEF, 9, 9, 0xABCDEF);
    }
}

Test(reference, depth_is_unsigned_and_a_tie_keeps_the_earlier_id) {
    WITH_EACH(id_depth) {
        uint32_t ids[] = {1, 1, 1, 1}, depth[] = {5, 5, 0x80000000, UINT32_MAX};
        blit(ids, depth, 16, (const uint32_t[]){4, 5, 6, UINT32_MAX}, 16, 4, 1, 7);
        assert_pixels(ids, 7, 1, 7, 1);
        assert_pixels(depth, 4, 5, 6, UINT32_MAX);
    }
}

Test(reference, placing_flips_and_then_clips) {
    static const uint8_t sprite[] = {1, 2, 3, 4, 5, 6};
    static const struct {
        int x, y, flip;
        uint8_t frame[6];
    } examples[] = {
        {0, 0, 0, {1, 2, 3, 4, 5, 6}},
        {0, 0, BLIT_FLIP_H, {3, 2, 1, 6, 5, 4}},
        {0, 0, BLIT_FLIP_V, {4, 5, 6, 1, 2, 3}},
        {-1, 0, BLIT_FLIP_H, {2, 1, 0, 5, 4, 0}},
        {1, 1, BLIT_FLIP_H | BLIT_FLIP_V, {0, 0, 0, 0, 6, 5}},
        {2, -1, 0, {0, 0, 4, 0, 0, 0}},
        {3, 0, 0, {0}},
        {INT_MAX, 0, 0, {0}},
        {0, INT_MIN, 0, {0}},
    };
    WITH_EACH(place_keyed8) {
        for (size_t i = 0; i < COUNT_OF(examples); i++) {
            uint8_t frame[6] = {0};
            blit(frame, 3, 3, 2, sprite, 3, 3, 2, examples[i].x, examples[i].y, examples[i].flip,
                 0xFF);
            cr_assert_arr_eq(frame, examples[i].frame, sizeof frame, "example %zu", i);
        }
    }
}

/* Each draws three pixels mirrored at x = -1, so that the second and then the first show. */
Test(reference, each_placed_blit_mirrors_whole_pixels) {
    WITH_EACH(place_masked) {
        uint8_t frame[] = {0x5A, 0x5A, 0x5A};
        blit(frame, 3, 3, 1, (const uint8_t[]){0x30, 0, 1}, (const uint8_t[]){0x0F, 0xD2, 0}, 3, 3,
             1, -1, 0, BLIT_FLIP_H);
        assert_pixels(frame, 0x52, 0x3A, 0x5A);
    }
    WITH_EACH(place_interleaved) {
        uint8_t frame[] = {0x5A, 0x5A, 0x5A};
        blit(frame, 3, 3, 1, (const uint8_t[]){0x0F, 0x30, 0xD2, 0, 0, 1}, 6, 3, 1, -1, 0,
             BLIT_FLIP_H);
        assert_pixels(frame, 0x52, 0x3A, 0x5A);
    }
    WITH_EACH(place_keyed16) {
        uint16_t frame[] = {9, 9, 9};
        blit(frame, 6, 3, 1, (const uint16_t[]){0x1234, 7, 1}, 6, 3, 1, -1, 0, BLIT_FLIP_H, 7);
        assert_pixels(frame, 9, 0x1234, 9);
    }
    WITH_EACH(place_keyed32) {
        uint32_t frame[] = {9, 9, 9};
        blit(frame, 12, 3, 1, (const uint32_t[]){0x12345678, 7, 1}, 12, 3, 1, -1, 0, BLIT_FLIP_H,
             7);
        assert_pixels(frame, 9, 0x12345678, 9);
    }
    WITH_EACH(place_id) {
        uint32_t frame[] = {9, 9, 9};
        blit(frame, 12, 3, 1, (const uint8_t[]){0, 0xFF, 0}, 3, 3, 1, -1, 0, BLIT_FLIP_H, 7);
        assert_pixels(frame, 9, 7, 9);
    }
}

Test(reference, the_golden_digests_hold) {
    const Run run = RUN(BUILD_DIR "/blitbench-verify", "--print-golden");
    cr_assert_str_eq(run.out, read_text(SOURCE_DIR "/results/golden.txt"));
}

static void draw_nothing(Function kernel, const Word *words, size_t count) {
    (void)kernel;
    (void)words;
    (void)count;
}

Test(reference, another_picture_has_another_digest) {
    Operation changed = masked_operation;
    cr_assert(golden_holds(&changed));
    changed.run = draw_nothing;
    cr_assert_not(golden_holds(&changed));
}
