#include "inks.h"

#include "scene_file.h"

#include <blit/cpc.h>
#include <spng.h>
#include <stdio.h>
#include <string.h>

enum { FIRMWARE_INKS = 27, MAX_PNG_PALETTE = 256 };

static int level_of(uint8_t intensity) {
    return (intensity >= 64) + (intensity >= 192);
}

int firmware_ink(Rgba colour) {
    return 9 * level_of(colour.green) + 3 * level_of(colour.red) + level_of(colour.blue);
}

static Rgba firmware_colour(int ink) {
    static const uint8_t levels[] = {0, 128, 255};
    return (Rgba){levels[ink / 3 % 3], levels[ink / 9], levels[ink % 3], 255};
}

static bool same_colour(Rgba a, Rgba b) {
    return a.red == b.red && a.green == b.green && a.blue == b.blue;
}

int inks_pen(const Inks *inks, Rgba colour) {
    for (int pen = inks->first; pen < blit_cpc_pen_count(inks->mode); pen += inks->step)
        if ((inks->uses[pen] == PEN_COLOUR && same_colour(inks->colours[pen], colour)) ||
            (inks->uses[pen] == PEN_FIRMWARE &&
             firmware_ink(inks->colours[pen]) == firmware_ink(colour)))
            return pen;
    return -1;
}

void inks_assign(Inks *inks, int pen, Rgba colour) {
    inks->uses[pen] = PEN_COLOUR;
    inks->colours[pen] = (Rgba){colour.red, colour.green, colour.blue, 255};
}

/* The palette of an indexed PNG, and otherwise no entries. A pipe cannot be read again. */
static int read_png_palette(const char *path, Rgba entries[MAX_PNG_PALETTE]) {
    FILE *const file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    if (!file)
        return 0;
    spng_ctx *const decoder = spng_ctx_new(0);
    struct spng_ihdr header;
    struct spng_plte palette = {0};
    struct spng_trns alphas = {0};
    if (spng_set_png_file(decoder, file) == 0 && spng_get_ihdr(decoder, &header) == 0 &&
        header.color_type == SPNG_COLOR_TYPE_INDEXED && spng_get_plte(decoder, &palette) == 0)
        spng_get_trns(decoder, &alphas);
    spng_ctx_free(decoder);
    fclose(file);
    for (uint32_t i = 0; i < palette.n_entries; i++)
        entries[i] =
            (Rgba){palette.entries[i].red, palette.entries[i].green, palette.entries[i].blue,
                   i < alphas.n_type3_entries ? alphas.type3_alpha[i] : 255};
    return (int)palette.n_entries;
}

static bool fail_without_pen(const Inks *inks, const Image *image, int index, const char *path,
                             GError **error) {
    const Rgba colour = image->pixels[index];
    const int usable = (blit_cpc_pen_count(inks->mode) - inks->first + inks->step - 1) / inks->step;
    const char *const why_fewer = inks->first ? " for sprites in this layout" : "";
    g_autofree char *cause = inks->fixed ? g_strdup_printf("is not in the palette%s", why_fewer)
                                         : g_strdup_printf("makes too many inks: mode %d has %d%s",
                                                           inks->mode, usable, why_fewer);
    return fail(error, "%s: colour #%02x%02x%02x at pixel (%d, %d) %s", path, colour.red,
                colour.green, colour.blue, index % image->width, index / image->width, cause);
}

/* Gives new colours the lowest free pens. */
static bool take_free_pens(Inks *inks, const Image *image, const char *path, GError **error) {
    const int pen_count = blit_cpc_pen_count(inks->mode);
    for (int i = 0, pen = inks->first; i < image->width * image->height; i++) {
        const Rgba pixel = image->pixels[i];
        if (!rgba_is_opaque(pixel) || inks_pen(inks, pixel) >= 0)
            continue;
        while (pen < pen_count && inks->uses[pen] != PEN_FREE)
            pen += inks->step;
        if (inks->fixed || pen >= pen_count)
            return fail_without_pen(inks, image, i, path, error);
        inks_assign(inks, pen, pixel);
    }
    return true;
}

bool inks_learn(Inks *inks, const Image *image, const char *path, GError **error) {
    /* A trial finds the colours in use, so that a palette's unused entries take no pen. */
    Inks trial = *inks;
    if (!take_free_pens(&trial, image, path, error))
        return false;
    Rgba entries[MAX_PNG_PALETTE];
    const int count = MIN(read_png_palette(path, entries), blit_cpc_pen_count(inks->mode));
    for (int pen = inks->first; pen < count; pen += inks->step)
        if (inks->uses[pen] == PEN_FREE && rgba_is_opaque(entries[pen]) &&
            inks_pen(inks, entries[pen]) < 0 && inks_pen(&trial, entries[pen]) >= 0)
            inks_assign(inks, pen, entries[pen]);
    return take_free_pens(inks, image, path, error);
}

static bool fix_from_png(Inks *inks, const char *path, GError **error) {
    g_autoptr(Image) image = png_read(path, error);
    if (!image)
        return false;
    Rgba entries[MAX_PNG_PALETTE];
    const int count = MIN(read_png_palette(path, entries), blit_cpc_pen_count(inks->mode));
    Inks every_pen = {.mode = inks->mode, .step = 1};
    for (int pen = 0; pen < count; pen++)
        if (rgba_is_opaque(entries[pen]))
            inks_assign(&every_pen, pen, entries[pen]);
    if (count == 0 && !take_free_pens(&every_pen, image, path, error))
        return false;
    every_pen.first = inks->first;
    every_pen.step = inks->step;
    *inks = every_pen;
    return true;
}

static bool fix_from_list(Inks *inks, const char *list, GError **error) {
    g_auto(GStrv) items = g_strsplit_set(list, ",; \t\r\n", -1);
    int pen = 0;
    for (char **item = items; *item; item++) {
        if (!**item)
            continue;
        if (pen == blit_cpc_pen_count(inks->mode))
            return fail(error, "palette: too many inks: mode %d has %d", inks->mode, pen);
        gint64 ink = 0;
        const bool numbered = strlen(*item) <= 2 &&
                              g_ascii_string_to_signed(*item, 10, 0, FIRMWARE_INKS - 1, &ink, NULL);
        inks->colours[pen] = firmware_colour((int)ink);
        if (!numbered && !colour_parse(*item, &inks->colours[pen]))
            return fail(error,
                        "palette: '%s' is not a colour such as #ff8000, an ink from 0 to %d or the "
                        "name of a .png file",
                        *item, FIRMWARE_INKS - 1);
        inks->uses[pen++] = numbered ? PEN_FIRMWARE : PEN_COLOUR;
    }
    return pen > 0 || fail(error, "palette: empty");
}

bool inks_fix(Inks *inks, const char *palette, GError **error) {
    g_autofree char *lower = g_ascii_strdown(palette, -1);
    inks->fixed = g_str_has_suffix(lower, ".png") ? fix_from_png(inks, palette, error)
                                                  : fix_from_list(inks, palette, error);
    return inks->fixed;
}
