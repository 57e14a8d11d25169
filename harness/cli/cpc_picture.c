#include "cpc_picture.h"

#include "formats/packed.h"

#include <string.h>

enum { FLIPS = 4, MAX_SHIFTS = 8 };

/* An image's interleaved data in each flip and shift, made when first needed. */
typedef struct {
    uint8_t *pairs[FLIPS][MAX_SHIFTS];
} Variants;

static void variants_free(void *memory) {
    Variants *const variants = memory;
    for (int flip = 0; flip < FLIPS; flip++)
        for (int shift = 0; shift < MAX_SHIFTS; shift++)
            g_free(variants->pairs[flip][shift]);
    g_free(variants);
}

static void draw_sprite(uint8_t *screen, const Inks *inks, const SceneSprite *sprite,
                        Variants *variants) {
    const int per_byte = blit_cpc_pixels_per_byte(inks->mode), shift = sprite->x & (per_byte - 1);
    const int width = packed_width(inks->mode, sprite->image->width + shift);
    uint8_t **const pairs = &variants->pairs[sprite->flip][shift];
    if (!*pairs) {
        g_autoptr(Packed) packed = packed_new(sprite->image, inks, sprite->flip);
        g_autoptr(Packed) shifted = packed_shifted(packed, inks->mode, shift, width);
        *pairs = packed_pairs(shifted);
    }
    blit_cpc_screen(screen, *pairs, 2 * width, width, sprite->image->height,
                    (sprite->x - shift) / per_byte, sprite->y);
}

static bool check_fits(const Compositor *compositor, int mode, const char *path, GError **error) {
    const SceneFile *const scene = compositor->scene;
    const int width = BLIT_CPC_COLUMNS * blit_cpc_pixels_per_byte(mode);
    if (scene->width > width || scene->height > BLIT_CPC_LINES)
        return fail(error, "%s: is %dx%d, but the screen in mode %d is %dx%d", path, scene->width,
                    scene->height, mode, width, BLIT_CPC_LINES);
    if (!rgba_is_opaque(scene->background))
        return fail(error, "%s: background: the CPC's screen cannot be transparent", path);
    return !compositor->has_depth_maps ||
           fail(error, "%s: has depth maps, which a masked blit cannot draw", path);
}

static bool learn_inks(Inks *inks, const SceneFile *scene, const char *path, GError **error) {
    const Rgba background = scene->background;
    if (!inks->fixed)
        inks_assign(inks, 0, background);
    if (inks_pen(inks, background) < 0)
        return fail(error, "%s: background: colour #%02x%02x%02x is not in the palette", path,
                    background.red, background.green, background.blue);
    for (guint i = 0; i < scene->images->len; i++)
        if (!inks_learn(inks, scene->images->pdata[i], scene->image_paths->pdata[i], error))
            return false;
    return true;
}

bool cpc_draw_scene(uint8_t screen[BLIT_CPC_SCREEN_BYTES], Inks *inks, const Compositor *compositor,
                    const char *path, GError **error) {
    if (!check_fits(compositor, inks->mode, path, error) ||
        !learn_inks(inks, compositor->scene, path, error))
        return false;
    memset(screen, blit_cpc_solid(inks->mode, inks_pen(inks, compositor->scene->background)),
           BLIT_CPC_SCREEN_BYTES);
    g_autoptr(GHashTable) cache = g_hash_table_new_full(NULL, NULL, NULL, variants_free);
    for (guint i = compositor->pieces->len; i-- > 0;) {
        const SceneSprite *const sprite = g_array_index(compositor->pieces, Piece, i).sprite;
        if (!g_hash_table_contains(cache, sprite->image))
            g_hash_table_insert(cache, (Image *)sprite->image, g_new0(Variants, 1));
        draw_sprite(screen, inks, sprite, g_hash_table_lookup(cache, sprite->image));
    }
    return true;
}

Image *cpc_screen_image(const uint8_t screen[BLIT_CPC_SCREEN_BYTES], const Inks *inks, int width,
                        int height) {
    const int per_byte = blit_cpc_pixels_per_byte(inks->mode);
    Image *const image = image_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            image->pixels[y * width + x] = inks->colours[blit_cpc_pen(
                inks->mode, screen[blit_cpc_line_offset(y) + x / per_byte], x % per_byte)];
    return image;
}
