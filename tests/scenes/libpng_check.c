/* Holds a render of one PNG against libpng's reading of it, since blitbench decodes with spng.
 * Usage: libpng_check SOURCE RENDER, where the render has SOURCE at (1, 2) on #123456. */
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    uint32_t width, height;
    png_bytepp rows;
} Picture;

/* RGBA bytes with no gamma correction. libpng aborts on an error. */
static Picture decode(const char *path) {
    FILE *const file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(2);
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    fclose(file);
    return (Picture){png_get_image_width(png, info), png_get_image_height(png, info),
                     png_get_rows(png, info)};
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    static const png_byte background[] = {0x12, 0x34, 0x56};
    const Picture source = decode(argv[1]), render = decode(argv[2]);
    if (render.width < source.width + 1 || render.height < source.height + 2)
        return 2;
    for (uint32_t y = 0; y < render.height; y++) {
        for (uint32_t x = 0; x < render.width; x++) {
            const png_byte *const got = &render.rows[y][4 * x], *wanted = background;
            if (x - 1 < source.width && y - 2 < source.height &&
                source.rows[y - 2][4 * (x - 1) + 3] >= 128)
                wanted = &source.rows[y - 2][4 * (x - 1)];
            if (got[0] != wanted[0] || got[1] != wanted[1] || got[2] != wanted[2] ||
                got[3] != 255) {
                fprintf(stderr, "%s: the render is wrong at (%u, %u)\n", argv[1], x, y);
                return 1;
            }
        }
    }
    return 0;
}
