#ifndef FORMATS_PNG_H
#define FORMATS_PNG_H

#include "error.h"

#include <stdint.h>

enum { PNG_MAX_SIDE = 32767, PNG_MAX_PIXELS = 1 << 26, PNG_MAX_FILE_BYTES = 1 << 28 };

typedef struct {
    uint8_t red, green, blue, alpha;
} Rgba;

typedef struct {
    int width, height;
    Rgba pixels[];
} Image;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_free)

static inline bool rgba_is_opaque(Rgba pixel) {
    return pixel.alpha >= 128;
}

/* Transparent black. Free an image with g_free. */
Image *image_new(int width, int height);

/* With each pixel repeated. The caller keeps the result within the limits. */
Image *image_zoomed(const Image *image, int across, int down);

/* The file's stored values, with no gamma correction. */
Image *png_read(const char *path, GError **error);

GBytes *png_encode(const Image *image);
bool png_write(const char *path, const Image *image, GError **error);

#endif
