#include "lettering.h"

void image_fill_square(Image *image, int left, int top, int size, Rgba colour) {
    for (int y = top; y < top + size; y++)
        for (int x = left; x < left + size; x++)
            image->pixels[y * image->width + x] = colour;
}

void image_draw_glyph(Image *image, int left, int top, char character, int dot, Rgba colour) {
    /* An octal digit for each row. */
    static const uint16_t glyphs[256] = {
        ['0'] = 075557, ['1'] = 026227, ['2'] = 071747, ['3'] = 071717, ['4'] = 055711,
        ['5'] = 074717, ['6'] = 074757, ['7'] = 071111, ['8'] = 075757, ['9'] = 075717,
        ['A'] = 025755, ['C'] = 034443, ['D'] = 065556, ['E'] = 074647, ['F'] = 074644,
        ['I'] = 072227, ['L'] = 044447, ['N'] = 075555, ['P'] = 065644, ['R'] = 065655,
        ['T'] = 072222, ['U'] = 055557, ['X'] = 055255};
    for (int i = 0; i < GLYPH_WIDTH * GLYPH_HEIGHT; i++)
        if (glyphs[(uint8_t)character] << i & 040000)
            image_fill_square(image, left + i % GLYPH_WIDTH * dot, top + i / GLYPH_WIDTH * dot, dot,
                              colour);
}
