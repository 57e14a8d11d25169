#include "difference.h"

#include "formats/png.h"

#include <string.h>

enum { PANELS = 3, PANEL_SIZE = 256, MAX_SCALE = 32, BORDER = 8 };

/* One byte is a grey; wider pixels are spread over the channels so that any change shows. */
static Rgba colour_of(const uint8_t *pixel, size_t bytes) {
    const uint8_t fourth = bytes > 3 ? pixel[3] : 0;
    return (Rgba){pixel[2 % bytes] ^ fourth, pixel[1 % bytes] ^ fourth, pixel[0] ^ fourth, 255};
}

GBytes *difference_picture(const Excerpt *excerpt) {
    const size_t bytes = excerpt->element;
    const int columns = (int)(excerpt->bytes / bytes), rows = (int)excerpt->rows;
    const int scale = CLAMP(PANEL_SIZE / MAX(columns, rows), 2, MAX_SCALE);
    const int panel = columns * scale + BORDER;
    g_autoptr(Image) image = image_new(PANELS * panel + BORDER, rows * scale + 2 * BORDER);
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = (Rgba){40, 60, 110, 255};
    for (int y = 0; y < rows * scale; y++) {
        for (int x = 0; x < columns * scale; x++) {
            const uint8_t *const expected =
                &excerpt->expected[y / scale][(size_t)(x / scale) * bytes];
            const uint8_t *const actual = &excerpt->actual[y / scale][(size_t)(x / scale) * bytes];
            const Rgba colours[PANELS] = {colour_of(expected, bytes), colour_of(actual, bytes),
                                          memcmp(expected, actual, bytes) ? (Rgba){255, 40, 40, 255}
                                                                          : (Rgba){0, 0, 0, 255}};
            for (int i = 0; i < PANELS; i++)
                image->pixels[(y + BORDER) * image->width + BORDER + i * panel + x] = colours[i];
        }
    }
    return png_encode(image);
}
