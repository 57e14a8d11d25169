#include "support/run.h"

#include <blit/cpc.h>
#include <string.h>

/* The bit of a byte that holds each bit of the leftmost pixel's pen. */
static const int pen_bits[3][4] = {{7, 3, 5, 1}, {7, 3}, {7}};

Test(cpc_pixels, every_byte_unpacks_and_packs_as_the_hardware_lays_it_out) {
    for (int mode = 0; mode < 3; mode++) {
        for (int byte = 0; byte < 256; byte++) {
            uint8_t pens[8] = {0}, sprite = 0, mask = 0;
            for (int pixel = 0; pixel < 2 << mode; pixel++) {
                for (int bit = 0; bit < 4 >> mode; bit++)
                    pens[pixel] |= (uint8_t)((byte >> (pen_bits[mode][bit] - pixel) & 1) << bit);
                cr_assert_eq(blit_cpc_pen(mode, (uint8_t)byte, pixel), pens[pixel]);
            }
            blit_cpc_pack(&sprite, &mask, pens, 2 << mode, mode);
            cr_assert(sprite == byte && mask == 0);
        }
    }
}

Test(cpc_pixels, clear_and_spare_pixels_set_all_their_mask_bits) {
    uint8_t sprite[2], mask[2];
    blit_cpc_pack(sprite, mask, (const uint8_t[]){BLIT_CPC_CLEAR, 0, 15}, 3, 0);
    cr_assert_arr_eq(sprite, "\x00\xAA", 2);
    cr_assert_arr_eq(mask, "\xAA\x55", 2);
    blit_cpc_pack(sprite, mask, (const uint8_t[]){1, BLIT_CPC_CLEAR, 2}, 3, 1);
    cr_assert(sprite[0] == 0x82 && mask[0] == 0x55);
}

Test(cpc_pixels, the_mask_table_keeps_what_lies_under_pen_0) {
    for (int mode = 0; mode < 3; mode++) {
        uint8_t table[256];
        blit_cpc_make_mask_table(table, mode);
        for (int byte = 0; byte < 256; byte++)
            for (int pixel = 0; pixel < 2 << mode; pixel++)
                cr_assert_eq(
                    blit_cpc_pen(mode, table[byte], pixel),
                    blit_cpc_pen(mode, (uint8_t)byte, pixel) ? 0 : blit_cpc_pen_count(mode) - 1);
    }
}

Test(cpc_pixels, the_screen_is_interleaved_and_clipped) {
    static uint8_t screen[BLIT_CPC_SCREEN_BYTES], expected[BLIT_CPC_SCREEN_BYTES];
    static const uint8_t pairs[] = {0, 1, 0, 2, 0, 3, 0, 4};
    blit_cpc_screen(screen, pairs, 4, 2, 2, 79, 7);
    blit_cpc_screen(screen, pairs, 4, 2, 2, -1, 199);
    blit_cpc_screen(screen, pairs, 4, 2, 2, INT_MAX, INT_MIN);
    expected[0xF84F - 0xC000] = 1;
    expected[0xC09F - 0xC000] = 3;
    expected[0xFF80 - 0xC000] = 2;
    cr_assert_arr_eq(screen, expected, sizeof screen);
}
