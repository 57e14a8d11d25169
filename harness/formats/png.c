#include "png.h"

#include "files.h"

#include <spng.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

/* Bounds what compressed text and profile chunks may unpack to. */
enum { MAX_CHUNK_BYTES = 64 << 20 };

static size_t image_bytes(int width, int height) {
    return (size_t)width * (size_t)height * sizeof(Rgba);
}

Image *image_new(int width, int height) {
    Image *const image = g_malloc0(sizeof(Image) + image_bytes(width, height));
    image->width = width;
    image->height = height;
    return image;
}

Image *image_zoomed(const Image *image, int across, int down) {
    Image *const large = image_new(image->width * across, image->height * down);
    Rgba *out = large->pixels;
    for (int y = 0; y < large->height; y++)
        for (int x = 0; x < image->width; x++)
            for (int i = 0; i < across; i++)
                *out++ = image->pixels[y / down * image->width + x];
    return large;
}

Image *png_read(const char *path, GError **error) {
    g_autoptr(GBytes) file = file_read(path, PNG_MAX_FILE_BYTES, error);
    if (!file)
        return NULL;
    g_autoptr(spng_ctx) decoder = spng_ctx_new(0);
    spng_set_chunk_limits(decoder, MAX_CHUNK_BYTES, MAX_CHUNK_BYTES);
    spng_set_png_buffer(decoder, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    struct spng_ihdr header;
    int problem = g_bytes_get_size(file) ? spng_get_ihdr(decoder, &header) : SPNG_IO_EOF;
    if (!problem && (header.width > PNG_MAX_SIDE || header.height > PNG_MAX_SIDE ||
                     header.width * header.height > PNG_MAX_PIXELS)) {
        (void)fail(error, "%s: %ux%u pixels is past the limit of %d a side and %d in all", path,
                   header.width, header.height, PNG_MAX_SIDE, PNG_MAX_PIXELS);
        return NULL;
    }
    g_autoptr(Image) image = problem ? NULL : image_new((int)header.width, (int)header.height);
    if (image)
        problem =
            spng_decode_image(decoder, image->pixels, image_bytes(image->width, image->height),
                              SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (problem) {
        (void)fail(error, "%s: not a readable PNG (%s)", path, spng_strerror(problem));
        return NULL;
    }
    return g_steal_pointer(&image);
}

GBytes *png_encode(const Image *image) {
    g_autoptr(spng_ctx) encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {.width = (uint32_t)image->width,
                               .height = (uint32_t)image->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    /* Encoding is most of a large render. This is three times as quick, and a little larger. */
    if (image->width * image->height > 1 << 19) {
        spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
        spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 3);
    }
    spng_set_ihdr(encoder, &header);
    int problem =
        spng_encode_image(encoder, image->pixels, image_bytes(image->width, image->height),
                          SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    void *const data = problem ? NULL : spng_get_png_buffer(encoder, &size, &problem);
    if (!data)
        g_error("encoding a PNG: %s", spng_strerror(problem));
    return g_bytes_new_take(data, size);
}

bool png_write(const char *path, const Image *image, GError **error) {
    g_autoptr(GBytes) png = png_encode(image);
    return file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}
