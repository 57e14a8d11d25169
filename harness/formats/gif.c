#include "gif.h"

#include "files.h"

#include <cgif.h>

enum { MOST_COLOURS = 255, LEVELS = 6, GREEN_LEVELS = 7 };

typedef struct {
    uint8_t rgb[MOST_COLOURS][3];
    uint16_t count;
} Palette;

static void add_colour(Palette *palette, int red, int green, int blue) {
    uint8_t *const rgb = palette->rgb[palette->count++];
    rgb[0] = (uint8_t)red, rgb[1] = (uint8_t)green, rgb[2] = (uint8_t)blue;
}

static bool index_exactly(const Image *image, Palette *palette, uint8_t *indexes) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    unsigned last = UINT32_MAX, index = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const Rgba pixel = image->pixels[i];
        const unsigned colour = (unsigned)(pixel.red << 16 | pixel.green << 8 | pixel.blue);
        if (colour != last)
            index = GPOINTER_TO_UINT(g_hash_table_lookup(known, GUINT_TO_POINTER(last = colour)));
        if (!index) {
            if (palette->count == MOST_COLOURS)
                return false;
            add_colour(palette, pixel.red, pixel.green, pixel.blue);
            index = palette->count;
            g_hash_table_insert(known, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(index));
        }
        indexes[i] = (uint8_t)(index - 1);
    }
    return true;
}

static int nearest_level(int value, int levels) {
    return (value * (levels - 1) + 127) / 255;
}

static void index_roughly(const Image *image, Palette *palette, uint8_t *indexes) {
    palette->count = 0;
    for (int i = 0; i < LEVELS * GREEN_LEVELS * LEVELS; i++)
        add_colour(palette, i / LEVELS / GREEN_LEVELS * 255 / (LEVELS - 1),
                   i / LEVELS % GREEN_LEVELS * 255 / (GREEN_LEVELS - 1),
                   i % LEVELS * 255 / (LEVELS - 1));
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const Rgba pixel = image->pixels[i];
        const int shade = nearest_level(pixel.red, LEVELS) * GREEN_LEVELS +
                          nearest_level(pixel.green, GREEN_LEVELS);
        indexes[i] = (uint8_t)(shade * LEVELS + nearest_level(pixel.blue, LEVELS));
    }
}

static int append(void *file, const uint8_t *bytes, const size_t count) {
    g_byte_array_append(file, bytes, (guint)count);
    return 0;
}

bool gif_write(const char *path, int width, int height, int frames, int centiseconds_each,
               PaintFrame *paint, void *context, GError **error) {
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_autofree uint8_t *indexes = g_malloc_n((size_t)width, (size_t)height);
    CGIF *const gif = cgif_newgif(&(CGIF_Config){
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
        .width = (uint16_t)width,
        .height = (uint16_t)height,
        .pWriteFn = append,
        .pContext = file,
    });
    /* The encoder may keep a frame's palette until two more have come. */
    Palette palettes[4];
    bool encoded = gif != NULL;
    for (int frame = 0; encoded && frame < frames; frame++) {
        Palette *const palette = &palettes[frame % 4];
        palette->count = 0;
        g_autoptr(Image) canvas = paint(frame, context);
        if (!index_exactly(canvas, palette, indexes))
            index_roughly(canvas, palette, indexes);
        encoded = cgif_addframe(gif, &(CGIF_FrameConfig){
                                         .pLocalPalette = palette->rgb[0],
                                         .numLocalPaletteEntries = palette->count,
                                         .pImageData = indexes,
                                         .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                                         .delay = (uint16_t)centiseconds_each,
                                     }) == CGIF_OK;
    }
    if (!gif || cgif_close(gif) != CGIF_OK || !encoded)
        return fail(error, "%s: the GIF could not be encoded", path);
    return file_write(path, file->data, file->len, error);
}
