#include "chip_options.h"
#include "cpc_options.h"
#include "cpc_picture.h"
#include "formats/files.h"
#include "formats/json.h"

static char *out_path, *screen_path, *zoom;

static const GOptionEntry options[] = {
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &out_path, "The PNG to write", "FILE"},
    {"zoom", 0, 0, G_OPTION_ARG_FILENAME, &zoom,
     "Enlarge each pixel: N times, or across and down, as 4x2 for the CPC's mode 0", "N"},
    {"screen", 0, 0, G_OPTION_ARG_FILENAME, &screen_path,
     "With --mode: also write the CPC's 16 KiB of screen memory", "FILE"},
    G_OPTION_ENTRY_NULL};

typedef struct {
    int64_t across, down;
} Zoom;

static bool parse_zoom(Zoom *factors, const SceneFile *scene, GError **error) {
    g_auto(GStrv) parts = g_strsplit_set(zoom ? zoom : "1", "xX", 2);
    const char *const across = parts[0] ? parts[0] : "";
    if (!parse_integer(across, "--zoom", 1, PNG_MAX_SIDE / scene->width, &factors->across, error) ||
        !parse_integer(parts[1] ? parts[1] : across, "--zoom", 1, PNG_MAX_SIDE / scene->height,
                       &factors->down, error))
        return false;
    return factors->across * scene->width * factors->down * scene->height <= PNG_MAX_PIXELS ||
           fail(error, "--zoom: takes the picture past the limit of %d pixels", PNG_MAX_PIXELS);
}

static bool write_zoomed(const Image *image, Zoom factors, GError **error) {
    g_autoptr(Image) large =
        zoom ? image_zoomed(image, (int)factors.across, (int)factors.down) : NULL;
    return png_write(out_path, large ? large : image, error);
}

static Image *draw_on_cpc(const Compositor *compositor, Inks *inks, const char *path,
                          GError **error) {
    uint8_t screen[BLIT_CPC_SCREEN_BYTES];
    if (!inks_from_options(inks, error) || !cpc_draw_scene(screen, inks, compositor, path, error) ||
        (screen_path && !file_write(screen_path, screen, sizeof screen, error)))
        return NULL;
    return cpc_screen_image(screen, inks, compositor->scene->width, compositor->scene->height);
}

static void report(const SceneFile *scene, Zoom factors, const Inks *inks) {
    g_autoptr(json_t) summary =
        json_pack("{so si si si si so*}", "out", json_text(out_path), "width",
                  (int)factors.across * scene->width, "height", (int)factors.down * scene->height,
                  "sprites", (int)scene->sprite_count, "images_decoded", (int)scene->images->len,
                  "pens", cpc_wanted() ? pens_json(inks) : NULL);
    if (json_wanted)
        json_print(summary);
    else if (screen_path)
        print_pens(inks, screen_path);
}

static bool check_options(GError **error) {
    if (!out_path)
        return fail(error, "name the picture to write with --out FILE.png");
    if (screen_path && !cpc_wanted())
        return fail(error, "--screen needs the CPC's --mode");
    if (screen_path && file_is_same(screen_path, out_path))
        return fail(error, "%s: named for two outputs", out_path);
    return !cpc_wanted() || !chip_wanted() ||
           fail(error, "--mode and --machine do not go together: the CPC has no sprite chip");
}

static bool render(const char *path, GError **error) {
    g_autoptr(Compositor) compositor = check_options(error) ? compositor_open(path, error) : NULL;
    if (!compositor)
        return false;
    const SceneFile *const scene = compositor->scene;
    g_autofree const char **inputs = scene_file_inputs(scene, path);
    Zoom factors;
    if (!parse_zoom(&factors, scene, error) || !cpc_check_output(out_path, inputs, error) ||
        (screen_path && !cpc_check_output(screen_path, inputs, error)))
        return false;
    Inks inks = {0};
    g_autoptr(Image) image = cpc_wanted() ? draw_on_cpc(compositor, &inks, path, error)
                                          : compositor_draw_colours(compositor);
    if (!image || !write_zoomed(image, factors, error))
        return false;
    report(scene, factors, &inks);
    return true;
}

static ExitStatus run(char *const operands[], GError **error) {
    return render(operands[0], error) ? EXIT_WELL : EXIT_BAD_INPUT;
}

const Command render_command = {
    .name = "render",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Draw a JSON scene of PNG sprites",
    .examples = {"blitbench render scene.json --out scene.png",
                 "blitbench render scene.json --machine nes --out dropped.png",
                 "blitbench render scene.json --mode 0 --zoom 4x2 --out cpc.png"},
    .options = {options, chip_options, cpc_options, json_options},
    .run = run,
};
