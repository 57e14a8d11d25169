#include "cpc_options.h"
#include "formats/files.h"
#include "formats/json.h"
#include "formats/listing.h"
#include "formats/packed.h"

#include <blit/cpc.h>
#include <string.h>
#include <unistd.h>

typedef enum { INTERLEAVED, SEPARATE, SPRITE, MASK, TABLE, BITPLANES } DataLayout;
static const char *const layout_names[] = {"interleaved", "separate",  "sprite", "mask",
                                           "table",       "bitplanes", NULL};
static const char *const format_names[] = {
    [LISTING_BINARY] = "bin", [LISTING_C] = "c", [LISTING_ASSEMBLER] = "asm", NULL};

static char *out_path, *format_name, *layout_name, *shift_text, *given_name;

static const GOptionEntry options[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out_path,
     "The file to write (default: standard output)", "FILE"},
    {"format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
     "bin, c or asm (default: by the file's ending, or else asm)", "NAME"},
    {"layout", 0, 0, G_OPTION_ARG_FILENAME, &layout_name,
     "interleaved (default), separate, sprite, mask, table or bitplanes", "NAME"},
    {"shift", 0, 0, G_OPTION_ARG_FILENAME, &shift_text,
     "Move right by some pixels of a byte; 'all' gives a copy for each", "N"},
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &given_name, "One image's name (default: its file's)",
     "NAME"},
    G_OPTION_ENTRY_NULL};

typedef struct {
    Inks inks;
    DataLayout layout;
    int first_shift, last_shift;
    Listing listing;
    json_t *blocks;    /* for --json */
    size_t offset;     /* of the next block, were the listing binary */
    GHashTable *names; /* of the images so far */
} Export;

static bool choose(const char *what, const char *name, const char *const known[], int *index,
                   GError **error) {
    for (*index = 0; known[*index]; ++*index)
        if (g_ascii_strcasecmp(name, known[*index]) == 0)
            return true;
    return fail_unknown(error, what, name, known);
}

static bool choose_format(ListingFormat *format, GError **error) {
    static const char *const endings[][2] = {{".bin", "bin"}, {".c", "c"},     {".h", "c"},
                                             {".asm", "asm"}, {".z80", "asm"}, {".s", "asm"},
                                             {".inc", "asm"}};
    const char *name = format_name || out_path ? format_name : "asm";
    for (size_t i = 0; !name && i < G_N_ELEMENTS(endings); i++)
        if (strrchr(out_path, '.') &&
            g_ascii_strcasecmp(strrchr(out_path, '.'), endings[i][0]) == 0)
            name = endings[i][1];
    if (!name)
        return fail(error, "%s: end the name with .bin, .c, .h or .asm, or give --format",
                    out_path);
    int index = 0;
    if (!choose("format", name, format_names, &index, error))
        return false;
    *format = (ListingFormat)index;
    return *format != LISTING_BINARY || out_path || json_wanted || !isatty(STDOUT_FILENO) ||
           fail(error, "binary data is not for a terminal; give --out FILE");
}

static bool choose_layout(Export *export, GError **error) {
    int index = INTERLEAVED;
    if (layout_name && !choose("layout", layout_name, layout_names, &index, error))
        return false;
    export->layout = (DataLayout)index;
    if (export->layout == TABLE)
        export->inks.first = 1;
    if (export->layout != BITPLANES)
        return true;
    /* The background owns the lower half of each pen's bits, and sprites the upper. */
    export->inks.first = export->inks.step = 4 >> export->inks.mode;
    return export->inks.mode < 2 ||
           fail(error, "--layout bitplanes needs two bits a pixel, and mode 2 has one");
}

static bool choose_shifts(Export *export, GError **error) {
    const int most = blit_cpc_pixels_per_byte(export->inks.mode) - 1;
    const bool all = shift_text && g_ascii_strcasecmp(shift_text, "all") == 0;
    int64_t shift = 0;
    if (shift_text && !all && !parse_integer(shift_text, "--shift", 0, most, &shift, error))
        return false;
    export->first_shift = (int)shift;
    export->last_shift = all ? most : (int)shift;
    return true;
}

static json_t *hex_json(const uint8_t *bytes, size_t count) {
    g_autofree char *text = g_malloc(2 * count);
    for (size_t i = 0; i < 2 * count; i++)
        text[i] = "0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return json_stringn_nocheck(text, 2 * count);
}

static void add_block(Export *export, const char *stem, const char *part, const uint8_t *bytes,
                      int row_bytes, int rows) {
    g_autofree char *name = g_strconcat(stem, "_", part, NULL);
    const size_t count = (size_t)row_bytes * (size_t)rows;
    listing_block(export->listing, name, bytes, count, (size_t)row_bytes);
    if (json_wanted)
        json_array_append_new(export->blocks,
                              json_pack("{ss sI si si so}", "name", name, "offset",
                                        (json_int_t) export->offset, "row_bytes", row_bytes, "rows",
                                        rows, "hex", hex_json(bytes, count)));
    export->offset += count;
}

static void add_planes(Export *export, const char *stem, const Packed *packed) {
    if (export->layout == INTERLEAVED) {
        g_autofree uint8_t *pairs = packed_pairs(packed);
        add_block(export, stem, "pairs", pairs, 2 * packed->width, packed->height);
    } else if (export->layout != MASK) {
        add_block(export, stem, "sprite", packed->sprite, packed->width, packed->height);
    }
    if (export->layout == SEPARATE || export->layout == MASK)
        add_block(export, stem, "mask", packed->mask, packed->width, packed->height);
}

static void add_sprite(Export *export, const char *name, const Image *image) {
    const int mode = export->inks.mode;
    const int width = packed_width(mode, image->width + export->last_shift);
    listing_comment(export->listing, "%s: %dx%d pixels in mode %d, %s", name, image->width,
                    image->height, mode, layout_names[export->layout]);
    listing_constant(export->listing, name, "width", width);
    listing_constant(export->listing, name, "height", image->height);
    g_autoptr(Packed) packed = packed_new(image, &export->inks, 0);
    for (int shift = export->first_shift; shift <= export->last_shift; shift++) {
        g_autoptr(Packed) shifted = packed_shifted(packed, mode, shift, width);
        g_autofree char *stem =
            export->last_shift ? g_strdup_printf("%s_shift%d", name, shift) : g_strdup(name);
        add_planes(export, stem, shifted);
    }
}

/* What the layout needs besides sprites. It is named after the first image, so that the listings
 * of separate runs can be used together. */
static void add_preamble(Export *export, const char *name) {
    const Inks *const inks = &export->inks;
    if (export->layout == TABLE) {
        uint8_t table[256];
        blit_cpc_make_mask_table(table, inks->mode);
        listing_comment(export->listing, "The mask of each byte, for a 256-byte page of its own");
        listing_align_to_page(export->listing);
        add_block(export, name, "mask_table", table, sizeof table, 1);
    } else if (export->layout == BITPLANES) {
        listing_comment(export->listing, "The bits of a byte that the background owns");
        listing_constant(export->listing, name, "keep", blit_cpc_solid(inks->mode, inks->step - 1));
    }
}

static char *name_of(const char *path) {
    g_autofree char *file = g_path_get_basename(path);
    char *const dot = strrchr(file, '.');
    if (dot)
        *dot = '\0';
    return listing_name(given_name ? given_name : file);
}

static bool add_image(Export *export, const char *path, GError **error) {
    g_autoptr(Image) image = png_read(path, error);
    if (!image || !inks_learn(&export->inks, image, path, error))
        return false;
    g_autofree char *name = name_of(path);
    if (!g_hash_table_add(export->names, g_strdup(name)) &&
        export->listing.format != LISTING_BINARY)
        return fail(error, "%s: an earlier image is also named '%s'", path, name);
    if (export->offset == 0)
        add_preamble(export, name);
    add_sprite(export, name, image);
    return true;
}

static void add_pens(const Export *export, const char *first_path) {
    g_autofree char *name = name_of(first_path);
    listing_comment(export->listing, "The firmware's ink for each pen");
    for (int pen = 0; pen < MAX_PENS; pen++) {
        g_autofree char *suffix = g_strdup_printf("pen%d", pen);
        if (export->inks.uses[pen] != PEN_FREE)
            listing_constant(export->listing, name, suffix,
                             firmware_ink(export->inks.colours[pen]));
    }
}

static bool convert(char *const paths[], GError **error) {
    g_autoptr(GString) content = g_string_new(NULL);
    g_autoptr(json_t) blocks = json_array();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Export export = {.listing.content = content, .blocks = blocks, .names = names};
    if (given_name && paths[1])
        return fail(error, "--name is for one image; several take the names of their files");
    if ((out_path && !cpc_check_output(out_path, (const char *const *)paths, error)) ||
        !inks_from_options(&export.inks, error) || !choose_layout(&export, error) ||
        !choose_shifts(&export, error) || !choose_format(&export.listing.format, error))
        return false;
    for (size_t i = 0; paths[i]; i++)
        if (!add_image(&export, paths[i], error))
            return false;
    add_pens(&export, paths[0]);
    if (out_path && !file_write(out_path, content->str, content->len, error))
        return false;
    g_autoptr(json_t) summary =
        json_pack("{si ss so sO}", "mode", export.inks.mode, "layout", layout_names[export.layout],
                  "pens", pens_json(&export.inks), "blocks", blocks);
    if (json_wanted)
        json_print(summary);
    else if (out_path)
        print_pens(&export.inks, out_path);
    else
        fwrite(content->str, 1, content->len, stdout);
    return true;
}

static ExitStatus run(char *const operands[], GError **error) {
    return convert(operands, error) ? EXIT_WELL : EXIT_BAD_INPUT;
}

const Command convert_command = {
    .name = "convert",
    .operands = "PNG...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "Export sprites for the Amstrad CPC as binary, C or assembler data",
    .examples = {"blitbench convert --mode 0 ship.png --out ship.asm",
                 "blitbench convert --mode 1 --palette 1,24,20,6 --shift all ship.png --out ship.c",
                 "blitbench convert --mode 0 --layout table ship.png rock.png --out sprites.bin"},
    .options = {cpc_options, options, json_options},
    .run = run,
};
