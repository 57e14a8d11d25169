#include "engine/random.h"
#include "support/pictures.h"
#include "support/run.h"

#include <blit/blit.h>
#include <string.h>

enum { WIDTH = 53, HEIGHT = 37, IMAGES = 5, SPRITES = 40 };

typedef struct {
    int image, flip, z;
    int64_t x, y;
    uint32_t id;
    bool has_depth;
} Placed;

typedef struct {
    Image *images[IMAGES], *depths[IMAGES];
    Placed sprites[SPRITES];
} Model;

static void invent_image(Model *model, int index, Random *random) {
    const int width = random_between(random, 1, 45), height = random_between(random, 1, 30);
    Image *const image = model->images[index] = image_new(width, height);
    Image *const depth = model->depths[index] = image_new(width, height);
    /* Few values, so that black, white and magenta, the usual colour keys, all occur. */
    static const uint8_t levels[] = {0, 255, 1}, alphas[] = {0, 127, 128, 255};
    for (int i = 0; i < width * height; i++) {
        image->pixels[i].red = RANDOM_PICK(random, levels);
        image->pixels[i].green = RANDOM_PICK(random, levels);
        image->pixels[i].blue = RANDOM_PICK(random, levels);
        image->pixels[i].alpha = RANDOM_PICK(random, alphas);
        const uint8_t level = (uint8_t)random_below(random, 4);
        depth->pixels[i] = (Rgba){level, level, level, 255};
    }
    g_autofree char *name = g_strdup_printf("%d.png", index), *map = g_strconcat("z", name, NULL);
    scratch_image(name, image);
    scratch_image(map, depth);
}

static int64_t invent_coordinate(Random *random, int size) {
    static const int64_t extremes[] = {INT_MIN, INT_MAX, INT_MAX - 3, 1LL << 32, -65536, 65536};
    return random_one_in(random, 10) ? RANDOM_PICK(random, extremes)
                                     : random_between(random, -30, size);
}

/* Seeds take turns at having no depth, only z, and depth maps. */
static void invent_scene(Model *model, uint64_t seed) {
    Random random = {seed};
    for (int i = 0; i < IMAGES; i++)
        invent_image(model, i, &random);
    json_t *const list = json_array();
    for (uint32_t i = 0; i < SPRITES; i++) {
        Placed *const s = &model->sprites[i];
        s->image = (int)random_below(&random, IMAGES);
        s->flip = (int)random_below(&random, 4);
        s->x = invent_coordinate(&random, WIDTH);
        s->y = invent_coordinate(&random, HEIGHT);
        s->z = seed % 3 ? random_between(&random, -2, 2) : 0;
        s->has_depth = seed % 3 == 2 && !random_one_in(&random, 4);
        s->id = BLIT_ID_MAX - i * 430000;
        json_array_append_new(
            list, json_pack("{so sI sI ss si si so*}", "image", json_sprintf("%d.png", s->image),
                            "x", (json_int_t)s->x, "y", (json_int_t)s->y, "flip",
                            (const char *[]){"", "h", "v", "hv"}[s->flip], "z", s->z, "id", s->id,
                            "depth", s->has_depth ? json_sprintf("z%d.png", s->image) : NULL));
    }
    g_autoptr(json_t) scene = json_pack("{si si ss so}", "width", WIDTH, "height", HEIGHT,
                                        "background", "#102040", "sprites", list);
    json_dump_file(scene, scratch_path("scene.json"), 0);
}

static void model_clear(Model *model) {
    for (int i = 0; i < IMAGES; i++) {
        g_free(model->images[i]);
        g_free(model->depths[i]);
    }
}

typedef struct {
    uint32_t id;
    Rgba colour;
} Layer;

/* What is opaque at a point, front first, and then the background. Returns how many sprites. */
static size_t layers_at(const Model *model, int x, int y, Layer layers[SPRITES + 1]) {
    size_t count = 0;
    for (int depth = -2; depth < 6; depth++) {
        for (const Placed *s = model->sprites; s < model->sprites + SPRITES; s++) {
            const Image *const image = model->images[s->image];
            const int64_t column = s->flip & 1 ? s->x + image->width - 1 - x : x - s->x;
            const int64_t row = s->flip & 2 ? s->y + image->height - 1 - y : y - s->y;
            if (column < 0 || column >= image->width || row < 0 || row >= image->height)
                continue;
            const int64_t at = row * image->width + column;
            const Rgba p = image->pixels[at];
            if (p.alpha >= 128 &&
                depth == s->z + (s->has_depth ? model->depths[s->image]->pixels[at].red : 0))
                layers[count++] = (Layer){s->id, {p.red, p.green, p.blue, 255}};
        }
    }
    layers[count] = (Layer){BLIT_ID_BACKGROUND, {0x10, 0x20, 0x40, 255}};
    return count;
}

static void check_pick(const Model *model, int x, int y) {
    Layer layers[SPRITES + 1];
    const size_t count = layers_at(model, x, y, layers);
    g_autofree char *across = g_strdup_printf("%d", x), *down = g_strdup_printf("%d", y);
    const json_t *const answer = run_json(BLITBENCH("pick", "scene.json", across, down, "--json"));
    const json_t *const all = json_object_get(answer, "all"), *const top =
                                                                  json_object_get(answer, "top");
    cr_assert_eq(json_array_size(all), count);
    for (size_t i = 0; i < count; i++)
        cr_assert_eq(json_integer_value(json_array_get(all, i)), layers[i].id);
    cr_assert(count ? json_equal(top, json_array_get(all, 0)) : json_is_null(top));
}

static uint32_t rgb_of(Rgba pixel) {
    return (uint32_t)(pixel.red << 16 | pixel.green << 8 | pixel.blue);
}

Test(render, random_scenes_and_their_picks_match_a_model) {
    for (uint64_t seed = 0; seed < 9; seed++) {
        Model model;
        invent_scene(&model, seed);
        assert_status(BLITBENCH("render", "scene.json", "--out", "colours.png"), 0);
        assert_status(BLITBENCH("pick", "scene.json", "0", "0", "--out", "ids.png"), 0);
        g_autoptr(Image) colours = read_picture("colours.png"), ids = read_picture("ids.png");
        int wrong = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            Layer layers[SPRITES + 1];
            layers_at(&model, i % WIDTH, i / WIDTH, layers);
            wrong += memcmp(&colours->pixels[i], &layers[0].colour, sizeof(Rgba)) != 0 ||
                     rgb_of(ids->pixels[i]) != layers[0].id;
            if (i % 245 == 0)
                check_pick(&model, i % WIDTH, i / WIDTH);
        }
        cr_assert_eq(wrong, 0, "seed %d: %d pixels are wrong", (int)seed, wrong);
        model_clear(&model);
    }
}

static void assert_picture(const char *name, const char *rows) {
    g_autoptr(Image) actual = read_picture(name);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < actual->width * actual->height; i++)
        g_string_append_printf(text, "%s%c", i && i % actual->width == 0 ? " " : "",
                               actual->pixels[i].alpha ? actual->pixels[i].red : '.');
    cr_assert_str_eq(text->str, rows);
}

static void write_crowd(void) {
    scratch_picture("a.png", "aa aa");
    scratch_picture("b.png", "bcde fghi jklm");
    scratch_file("scene.json",
                 "{\"width\": 6, \"height\": 4, \"background\": \"transparent\", \"sprites\": ["
                 "{\"image\": \"a.png\", \"x\": 0, \"y\": 0, \"id\": 5},"
                 "{\"image\": \"b.png\", \"x\": 2, \"y\": 1, \"flip\": \"hv\", \"id\": 6}]}");
}

Test(render, a_line_limit_drops_rows_for_render_and_pick_alike) {
    write_crowd();
    assert_status(BLITBENCH("render", "scene.json", "--limit", "1", "-o", "out.png"), 0);
    assert_picture("out.png", "aa.... aa.... ..ihgf ..edcb");
    cr_assert_str_eq(BLITBENCH("pick", "scene.json", "3", "1").out, "6\n");
    cr_assert_str_eq(BLITBENCH("pick", "scene.json", "3", "1", "--limit", "1").out, "background\n");
}

Test(render, a_budget_cuts_rows_short) {
    write_crowd();
    assert_status(
        BLITBENCH("render", "scene.json", "--budget", "4", "--slice", "2", "-o", "out.png"), 0);
    assert_picture("out.png", "aa.... aaml.. ..ihgf ..edcb");
}

Test(render, zoom_repeats_pixels) {
    write_crowd();
    assert_status(BLITBENCH("render", "scene.json", "--zoom", "2x1", "-o", "out.png"), 0);
    assert_picture("out.png", "aaaa........ aaaammllkkjj ....iihhggff ....eeddccbb");
    assert_refused(BLITBENCH("render", "scene.json", "--zoom", "", "-o", "out.png"), "--zoom");
    assert_refused(BLITBENCH("render", "scene.json", "--zoom", "5000", "-o", "out.png"), "limit");
}

Test(render, never_overwrites_an_input) {
    write_crowd();
    assert_refused(BLITBENCH("render", "scene.json", "-o", "./a.png"), "is an input");
    assert_refused(BLITBENCH("pick", "scene.json", "0", "0", "-o", "scene.json"), "is an input");
    assert_refused(BLITBENCH("render", "scene.json"), "--out");
    assert_picture("a.png", "aa aa");
}

Test(pick, refuses_a_point_outside_the_scene) {
    write_crowd();
    assert_refused(BLITBENCH("pick", "scene.json", "6", "0"),
                   "X: expected a whole number from 0 to 5");
    assert_refused(BLITBENCH("pick", "scene.json", "0", "-1"), "Y: expected");
}

Test(pick, saves_ids_by_processings_rule) {
    write_crowd();
    assert_status(BLITBENCH("pick", "scene.json", "0", "0", "-o", "ids.png", "--processing"), 0);
    g_autoptr(Image) ids = read_picture("ids.png");
    cr_assert_eq(rgb_of(ids->pixels[0]), 0xFFFFFB);
}

Test(pick, every_id_survives_both_rules) {
    uint32_t wrong = 0;
    for (uint32_t id = 0; id <= BLIT_ID_BACKGROUND; id++) {
        const uint32_t direct = blit_id_to_colour(id, BLIT_ID_DIRECT);
        const uint32_t negated = blit_id_to_colour(id, BLIT_ID_PROCESSING);
        wrong += direct != 0xFF000000 + id || negated != (id ? -id : 0xFF000000) ||
                 blit_id_from_colour(direct, BLIT_ID_DIRECT) != id ||
                 blit_id_from_colour(negated, BLIT_ID_PROCESSING) != id;
    }
    cr_assert_eq(wrong, 0);
}

Test(pick, finds_the_nearest_of_the_cubes) {
    const char *const cubes = SOURCE_DIR "/docs/examples/cubes/scene.json";
    cr_assert_str_eq(BLITBENCH("pick", cubes, "105", "75", "--all").out, "1\n2\n3\n");
    cr_assert_str_eq(BLITBENCH("pick", cubes, "125", "75", "--all").out, "2\n1\n3\n");
    cr_assert_str_eq(BLITBENCH("pick", cubes, "115", "110", "--all").out, "3\n2\n1\n");
}
