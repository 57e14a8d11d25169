#include "chip_options.h"
#include "compositor.h"
#include "formats/files.h"
#include "formats/json.h"

#include <blit/pick.h>

static char *ids_path;
static gboolean all_wanted, processing;

static const GOptionEntry options[] = {
    {"all", 0, 0, G_OPTION_ARG_NONE, &all_wanted, "List the hidden objects too, front first", NULL},
    {"out", 'o', 0, G_OPTION_ARG_FILENAME, &ids_path, "Save the id buffer as a PNG", "FILE"},
    {"processing", 0, 0, G_OPTION_ARG_NONE, &processing,
     "Colour that PNG by Processing's rule, colour = -id", NULL},
    G_OPTION_ENTRY_NULL};

static bool save_ids(const Compositor *compositor, const char *scene_path, GError **error) {
    const SceneFile *const scene = compositor->scene;
    g_autofree const char **inputs = scene_file_inputs(scene, scene_path);
    if (!file_check_output(ids_path, inputs, error))
        return false;
    g_autofree uint32_t *ids =
        compositor_draw_ids(compositor, (Rect){0, 0, scene->width, scene->height});
    g_autoptr(Image) image = image_new(scene->width, scene->height);
    for (int i = 0; i < scene->width * scene->height; i++) {
        const uint32_t colour =
            blit_id_to_colour(ids[i], processing ? BLIT_ID_PROCESSING : BLIT_ID_DIRECT);
        image->pixels[i] = (Rgba){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                                  (uint8_t)(colour >> 24)};
    }
    return png_write(ids_path, image, error);
}

static void print_answer(uint32_t top, const GArray *all) {
    if (json_wanted) {
        json_t *const list = json_array();
        for (guint i = 0; i < all->len; i++)
            json_array_append_new(list, json_integer(g_array_index(all, uint32_t, i)));
        g_autoptr(json_t) answer = json_pack(
            "{so? so}", "top", top == BLIT_ID_BACKGROUND ? NULL : json_integer(top), "all", list);
        json_print(answer);
    } else if (top == BLIT_ID_BACKGROUND) {
        puts("background");
    } else {
        printf("%u\n", top);
        for (guint i = 1; all_wanted && i < all->len; i++)
            printf("%u\n", g_array_index(all, uint32_t, i));
    }
}

static ExitStatus run(char *const operands[], GError **error) {
    g_autoptr(Compositor) compositor = compositor_open(operands[0], error);
    int64_t x = 0, y = 0;
    if (!compositor ||
        !parse_integer(operands[1], "X", 0, compositor->scene->width - 1, &x, error) ||
        !parse_integer(operands[2], "Y", 0, compositor->scene->height - 1, &y, error) ||
        (ids_path && !save_ids(compositor, operands[0], error)))
        return EXIT_BAD_INPUT;
    g_autofree uint32_t *top = compositor_draw_ids(compositor, (Rect){(int)x, (int)y, 1, 1});
    g_autoptr(GArray) all = compositor_ids_under(compositor, (int)x, (int)y);
    print_answer(*top, all);
    return EXIT_WELL;
}

const Command pick_command = {
    .name = "pick",
    .operands = "SCENE X Y",
    .min_operands = 3,
    .max_operands = 3,
    .summary = "Tell which of a scene's objects lie under a point",
    .examples = {"blitbench pick scene.json 40 25", "blitbench pick scene.json 40 25 --all",
                 "blitbench pick scene.json 0 0 --out ids.png"},
    .options = {options, chip_options, json_options},
    .run = run,
};
