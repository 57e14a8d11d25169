/* What the rectangle blits are timed on. */
#include "../silhouette.h"
#include "pixels.h"
#include "stage.h"

#include <string.h>

/* A sample is long enough to dwarf the clock's cost, and short enough to keep a run brief. */
enum {
    SAMPLE_PIXELS = 1 << 20,
    MIN_FRAMES = 2,
    MAX_FRAMES = 64,
    COLD_FRAME_BYTES = 64 << 20,
    COLD_FRAME_WIDTH = 4160
};

typedef struct {
    size_t band;       /* of the art, unless a size is given */
    int width, height; /* of generated sprites */
    int spread;        /* they are wider by an even number below twice this */
    Cover cover;
    int flip;
    bool over_edges, cold;
} Recipe;

#define RECIPE(...) (&(const Recipe){__VA_ARGS__})
#define BANDS(headline)                                                                            \
    {"up-to-16", 16, headline, RECIPE(.band = 0)}, {"up-to-32", 32, headline, RECIPE(.band = 1)},  \
        {"up-to-64", 64, headline, RECIPE(.band = 2)},                                             \
        {"up-to-128", 128, headline, RECIPE(.band = 3)},                                           \
        {"up-to-400", 400, headline, RECIPE(.band = 4)}, {                                         \
        "over-400", FRAME_WIDTH, false, RECIPE(.band = 5)                                          \
    }
#define TWO_BANDS                                                                                  \
    {"up-to-32", 32, false, RECIPE(.band = 1)}, {                                                  \
        "up-to-128", 128, false, RECIPE(.band = 3)                                                 \
    }
#define OTHER(name, ...)                                                                           \
    { name, 0, false, RECIPE(__VA_ARGS__) }

const Workload blit_headline_workloads[] = {
    BANDS(true),
    OTHER("8x8", .width = 8, .height = 8),
    OTHER("32x32", .width = 32, .height = 32),
    OTHER("odd-widths", .width = 3, .height = 16, .spread = 32),
    OTHER("full-screen", .width = FRAME_WIDTH, .height = FRAME_HEIGHT),
    OTHER("sparse", .width = 48, .height = 48, .cover = COVER_SPARSE),
    OTHER("solid", .width = 48, .height = 48, .cover = COVER_SOLID),
    OTHER("dithered", .width = 48, .height = 48, .cover = COVER_DITHERED),
    OTHER("out-of-cache", .width = 32, .height = 32, .cold = true),
    {NULL},
};
const Workload blit_band_workloads[] = {BANDS(false), {NULL}};
const Workload blit_brief_workloads[] = {TWO_BANDS, {NULL}};
const Workload blit_place_workloads[] = {
    OTHER("flipped-32", .band = 1, .flip = BLIT_FLIP_H | BLIT_FLIP_V),
    OTHER("flipped-128", .band = 3, .flip = BLIT_FLIP_H | BLIT_FLIP_V),
    OTHER("clipped-64", .band = 2, .flip = ANY_FLIP, .over_edges = true),
    {NULL},
};

static uint32_t encode(uint32_t pixel, Plane plane, size_t bytes, uint32_t depth) {
    return plane == PLANE_KEYED   ? art_colour(pixel, bytes)
           : plane == PLANE_DEPTH ? (pixel ? depth : UINT32_MAX)
                                  : pixel_of_pair(plane, pixel ? 0 : 0xFF, art_colour(pixel, 1));
}

static void add_picture(Scene *scene, const Picture *picture) {
    const Operation *const operation = scene->operation;
    const BlitStyle *const style = blit_style(operation);
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    StagedSprite *const sprite = stage_add_sprite(scene, picture->width, picture->height);
    sprite->picture = picture;
    sprite->constant = style->constant;
    scene_note_source(scene, picture, 2 * sizeof(int));
    scene_note_source(scene, picture->pixels, count * sizeof *picture->pixels);
    scene->units_per_call += (double)count;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const size_t bytes = blit_pixel_bytes(operation, i);
        const uint32_t depth = (uint32_t)scene->source_digest >> 1;
        for (size_t at = 0; at < count && sprite->planes[i]; at++)
            pixel_store(sprite->planes[i], at,
                        encode(picture->pixels[at], style->planes[i], bytes, depth),
                        style->planes[i], bytes);
    }
}

static void add_generated(Scene *scene, const Recipe *recipe) {
    const size_t count = recipe->width == FRAME_WIDTH ? 4 : BAND_PICTURES;
    for (size_t i = 0; i < count; i++) {
        Picture *const picture = scene_allocate(scene, sizeof *picture);
        picture->width = recipe->width + (recipe->spread ? 2 * ((int)i % recipe->spread) : 0);
        picture->height = recipe->height;
        picture->pixels =
            scene_allocate(scene, (size_t)(picture->width * picture->height) * sizeof(uint32_t));
        silhouette_paint(picture, recipe->cover, i);
        add_picture(scene, picture);
    }
}

/* A depth buffer that stayed full would let nothing through. */
static void clear_depth(Scene *scene, uint64_t seed) {
    const Stage *const stage = scene->context;
    (void)seed;
    memset(stage->planes[1], 0xFF, (size_t)(stage->stride * stage->height));
}

bool stage_workload(const Workload *workload, const Art *art, Scene *scene) {
    const Recipe *const recipe = workload->detail;
    const BlitStyle *const style = blit_style(scene->operation);
    const Band *const band = &art->bands[recipe->band];
    if (!recipe->width && !band->count)
        return false;
    const int cold_rows =
        COLD_FRAME_BYTES / COLD_FRAME_WIDTH / (int)scene->operation->buffers[0].element;
    Stage *const stage = stage_new(scene, recipe->cold ? COLD_FRAME_WIDTH : FRAME_WIDTH,
                                   recipe->cold ? cold_rows : FRAME_HEIGHT, 0, false);
    stage->flip = recipe->flip;
    stage->over_edges = recipe->over_edges;
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if (style->planes[i] == PLANE_TABLE)
            style->make_table(stage->planes[i]);
    if (recipe->width)
        add_generated(scene, recipe);
    for (size_t i = 0; i < band->count && !recipe->width; i++)
        add_picture(scene, &band->pictures[i]);
    scene->units_per_call /= (double)stage->sprite_count;

    /* Nobody draws 64 screen-sized layers in a frame. */
    if (stage->sprites[0].width > band_limits[BAND_COUNT - 2] || workload->size == FRAME_WIDTH)
        scene->frame_calls = 4;
    const size_t deck_frames = (stage->sprite_count + scene->frame_calls - 1) / scene->frame_calls;
    const size_t frames =
        (size_t)(SAMPLE_PIXELS / (scene->units_per_call * (double)scene->frame_calls));
    const size_t timed = frames < MIN_FRAMES * deck_frames ? MIN_FRAMES * deck_frames
                         : frames > MAX_FRAMES             ? MAX_FRAMES
                                                           : frames;
    stage_finish(scene, MIN_FRAMES * deck_frames + timed / 8, timed);
    const int shape[] = {stage->width, stage->height, stage->flip, stage->over_edges,
                         (int)scene->call_count};
    scene_note_source(scene, shape, sizeof shape);
    scene->refresh = recipe->cold                            ? scene->deal
                     : style->planes[1] == PLANE_FRAME_DEPTH ? clear_depth
                                                             : NULL;
    return true;
}
