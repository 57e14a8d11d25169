#include "cpc_options.h"

#include "formats/files.h"

static char *mode, *palette;

const GOptionEntry cpc_options[] = {
    {"mode", 0, 0, G_OPTION_ARG_FILENAME, &mode,
     "The Amstrad CPC's screen mode: 0 (16 inks), 1 (4) or 2 (2)", "N"},
    {"palette", 0, 0, G_OPTION_ARG_FILENAME, &palette,
     "The CPC's pens in order: colours, firmware inks (1,24,20,6) or a .png file", "LIST"},
    G_OPTION_ENTRY_NULL};

bool cpc_wanted(void) {
    return mode || palette;
}

bool inks_from_options(Inks *inks, GError **error) {
    int64_t number = 0;
    if (!mode)
        return fail(error, "give the CPC's screen mode: --mode 0, 1 or 2");
    if (!parse_integer(mode, "--mode", 0, 2, &number, error))
        return false;
    *inks = (Inks){.mode = (int)number, .step = 1};
    return !palette || inks_fix(inks, palette, error);
}

bool cpc_check_output(const char *path, const char *const inputs[], GError **error) {
    return file_check_output(path, inputs, error) &&
           file_check_output(path, (const char *[]){palette, NULL}, error);
}

json_t *pens_json(const Inks *inks) {
    json_t *const pens = json_array();
    for (int pen = 0; pen < MAX_PENS; pen++) {
        const Rgba colour = inks->colours[pen];
        if (inks->uses[pen] != PEN_FREE)
            json_array_append_new(
                pens,
                json_pack("{si si so}", "pen", pen, "ink", firmware_ink(colour), "colour",
                          json_sprintf("#%02x%02x%02x", colour.red, colour.green, colour.blue)));
    }
    return pens;
}

void print_pens(const Inks *inks, const char *written_path) {
    fprintf(stderr, "Wrote %s for these pens:\n", written_path);
    for (int pen = 0; pen < MAX_PENS; pen++) {
        const Rgba colour = inks->colours[pen];
        if (inks->uses[pen] != PEN_FREE)
            fprintf(stderr, "  %2d: #%02x%02x%02x, firmware ink %d\n", pen, colour.red,
                    colour.green, colour.blue, firmware_ink(colour));
    }
}
