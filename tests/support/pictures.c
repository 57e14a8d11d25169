#include "pictures.h"

#include "run.h"

#include <string.h>

Rgba picture_colour(char character) {
    return character == '.' ? (Rgba){9, 9, 9, 0} : (Rgba){(uint8_t)character, 0x80, 0xFF, 255};
}

const char *scratch_image(const char *name, const Image *image) {
    g_autoptr(GBytes) png = png_encode(image);
    return scratch_bytes(name, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

const char *scratch_picture(const char *name, const char *rows) {
    const int width = (int)strcspn(rows, " "), height = ((int)strlen(rows) + 1) / (width + 1);
    g_autoptr(Image) image = image_new(width, height);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = picture_colour(rows[i + i / width]);
    return scratch_image(name, image);
}

Image *read_picture(const char *name) {
    g_autoptr(GError) error = NULL;
    Image *const image = png_read(scratch_path(name), &error);
    cr_assert_not_null(image, "%s", error->message);
    return image;
}
