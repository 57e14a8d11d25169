#include "sprites.h"

#include "command.h"
#include "formats/png.h"
#include "ops/silhouette.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

static char **paths;
static char *tile_text;

const GOptionEntry sprite_options[] = {
    {"sprites", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths,
     "PNG files, or folders of them, in place of generated sprites", "PATH..."},
    {"tile", 0, 0, G_OPTION_ARG_FILENAME, &tile_text, "Cut each PNG into sprites of this size",
     "WxH"},
    G_OPTION_ENTRY_NULL};

typedef struct {
    Art *art;
    int tile_width, tile_height; /* 0 for whole images */
    size_t files, sprites;
} Loader;

static bool is_png_name(const char *path) {
    return g_regex_match_simple("\\.png$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char **sprites_claim_operands(char *const operands[]) {
    const guint count = g_strv_length((char **)operands);
    char **const others = g_new0(char *, count + 1);
    for (guint i = 0, kept = 0; i < count; i++) {
        if (paths && (is_png_name(operands[i]) || g_file_test(operands[i], G_FILE_TEST_IS_DIR))) {
            const guint length = g_strv_length(paths);
            paths = g_renew(char *, paths, length + 2);
            paths[length] = g_strdup(operands[i]);
            paths[length + 1] = NULL;
        } else {
            others[kept++] = operands[i];
        }
    }
    return others;
}

char *const *sprite_paths(void) {
    static char *const none[] = {NULL};
    return paths ? paths : none;
}

char *sprite_options_text(void) {
    GString *const text = g_string_new("");
    for (size_t i = 0; paths && paths[i]; i++) {
        g_autofree char *word = shell_word(paths[i]);
        g_string_append_printf(text, " --sprites=%s", word);
    }
    g_autofree char *tile = tile_text ? shell_word(tile_text) : NULL;
    if (tile)
        g_string_append_printf(text, " --tile=%s", tile);
    return g_string_free(text, FALSE);
}

static bool parse_tile(Loader *loader, GError **error) {
    g_auto(GStrv) sides = g_strsplit_set(tile_text, "xX,", 2);
    int64_t width = 0, height = 0;
    if (!sides[0] || !parse_integer(sides[0], "", 1, PNG_MAX_SIDE, &width, NULL) ||
        !parse_integer(sides[sides[1] != NULL], "", 1, PNG_MAX_SIDE, &height, NULL))
        return fail(error, "--tile: expected a size such as 16x24, found '%s'", tile_text);
    loader->tile_width = (int)width;
    loader->tile_height = (int)height;
    return paths || fail(error, "--tile needs --sprites");
}

static const Rgba *first_opaque(const Rgba *corner, int pitch, int width, int height) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (rgba_is_opaque(corner[(ptrdiff_t)y * pitch + x]))
                return &corner[(ptrdiff_t)y * pitch + x];
    return NULL;
}

static void offer(Loader *loader, const Rgba *corner, int pitch, int width, int height) {
    const Rgba *const first = first_opaque(corner, pitch, width, height);
    /* Sheets have empty cells, and nobody draws those. */
    if (!first)
        return;
    loader->sprites++;
    const Picture *const picture = art_offer(loader->art, width, height);
    /* Nor may cropping a large sprite leave nothing to draw. */
    if (picture && !first_opaque(corner, pitch, picture->width, picture->height))
        corner += MIN((first - corner) / pitch, height - picture->height) * pitch +
                  MIN((first - corner) % pitch, width - picture->width);
    for (int y = 0; picture && y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const Rgba p = corner[(ptrdiff_t)y * pitch + x];
            if (rgba_is_opaque(p))
                picture->pixels[y * picture->width + x] =
                    0xFF000000 | (uint32_t)(p.red << 16 | p.green << 8 | p.blue);
        }
    }
}

static bool load_file(Loader *loader, const char *path, GError **error) {
    g_autoptr(Image) image = png_read(path, error);
    if (!image)
        return false;
    const int width = loader->tile_width ? loader->tile_width : image->width;
    const int height = loader->tile_height ? loader->tile_height : image->height;
    loader->files++;
    for (int y = 0; y < image->height; y += height)
        for (int x = 0; x < image->width; x += width)
            offer(loader, &image->pixels[(ptrdiff_t)y * image->width + x], image->width,
                  MIN(width, image->width - x), MIN(height, image->height - y));
    return true;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* In name order, so that every machine picks the same sample. Hidden files are passed over. */
static bool load_path(Loader *loader, char *path, GError **error) {
    FTS *const tree = fts_open((char *[]){path, NULL}, FTS_LOGICAL, by_name);
    if (!tree)
        return fail(error, "%s: %s", path, g_strerror(errno));
    const size_t before = loader->files;
    bool loaded = true;
    for (FTSENT *entry; loaded && (entry = fts_read(tree));) {
        const bool named = entry->fts_level == FTS_ROOTLEVEL;
        if (!named && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR)
            loaded = fail(error, "%s: %s", entry->fts_path, g_strerror(entry->fts_errno));
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
                 (named || is_png_name(entry->fts_name)))
            loaded = load_file(loader, entry->fts_path, error);
    }
    fts_close(tree);
    return loaded && (loader->files > before || fail(error, "%s: holds no PNG file", path));
}

Art *sprites_load(char **description, GError **error) {
    g_autoptr(Art) art = g_new0(Art, 1);
    Loader loader = {.art = art};
    if (tile_text && !parse_tile(&loader, error))
        return NULL;
    if (!paths) {
        silhouette_fill_art(art);
        *description = g_strdup("generated sprites");
        return g_steal_pointer(&art);
    }
    for (size_t i = 0; paths[i]; i++)
        if (!load_path(&loader, paths[i], error))
            return NULL;
    if (!loader.sprites) {
        (void)fail(error, "%s: no sprite has an opaque pixel", paths[0]);
        return NULL;
    }
    size_t kept = 0;
    for (size_t band = 0; band < BAND_COUNT; band++)
        kept += art->bands[band].count;
    g_autofree char *name = g_path_get_basename(paths[0]);
    *description = g_strdup_printf("%zu of %zu sprites from %s%s", kept, loader.sprites, name,
                                   paths[1] ? " and others" : "");
    return g_steal_pointer(&art);
}

void sprites_free(Art *art) {
    art_free(art);
    g_free(art);
}
