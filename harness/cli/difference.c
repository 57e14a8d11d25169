#include "difference.h"

#include "formats/lettering.h"

#include <string.h>

enum { PANELS = 3, PANEL_SIZE = 512, MAX_SCALE = 32, BORDER = 12 };
enum { DOT = 3, LETTER_WIDTH = 4 * DOT, TITLE_HEIGHT = 7 * DOT, TITLE_WIDTH = 10 * LETTER_WIDTH };

static void draw_title(Image *image, int left, int top, const char *title) {
    for (; *title; title++, left += LETTER_WIDTH)
        image_draw_glyph(image, left, top, *title, DOT, (Rgba){255, 255, 255, 255});
}

/* One byte is a grey; wider pixels are spread over the channels so that any change shows. */
static Rgba colour_of(const uint8_t *pixel, size_t bytes) {
    const uint8_t fourth = bytes > 3 ? pixel[3] : 0;
    return (Rgba){pixel[2 % bytes] ^ fourth, pixel[1 % bytes] ^ fourth, pixel[0] ^ fourth, 255};
}

GBytes *difference_picture(const Excerpt *excerpt) {
    const size_t bytes = excerpt->element;
    const int columns = (int)(excerpt->bytes / bytes), rows = (int)excerpt->rows;
    const int scale = CLAMP(PANEL_SIZE / MAX(columns, rows), 2, MAX_SCALE);
    const int width = MAX(columns * scale, TITLE_WIDTH) + BORDER,
              height = TITLE_HEIGHT + rows * scale + BORDER;
    /* Wide panels go one above another, so that their columns line up. */
    const bool stacked = columns > 2 * rows;
    g_autoptr(Image) image = image_new(BORDER + width * (stacked ? 1 : PANELS),
                                       BORDER + height * (stacked ? PANELS : 1));
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = (Rgba){40, 60, 110, 255};
    for (int i = 0; i < PANELS; i++) {
        const int left = BORDER + (stacked ? 0 : i * width),
                  top = BORDER + (stacked ? i * height : 0);
        draw_title(image, left, top, (const char *[]){"EXPECTED", "ACTUAL", "DIFFERENCE"}[i]);
        for (int at = 0; at < rows * columns; at++) {
            const int x = at % columns, y = at / columns;
            const uint8_t *const expected = &excerpt->expected[y][(size_t)x * bytes];
            const uint8_t *const actual = &excerpt->actual[y][(size_t)x * bytes];
            const Rgba colours[PANELS] = {colour_of(expected, bytes), colour_of(actual, bytes),
                                          memcmp(expected, actual, bytes) ? (Rgba){255, 40, 40, 255}
                                                                          : (Rgba){0, 0, 0, 255}};
            image_fill_square(image, left + x * scale, top + TITLE_HEIGHT + y * scale, scale,
                              colours[i]);
        }
    }
    return png_encode(image);
}
