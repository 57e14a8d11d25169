/* Scenes for verification: odd frames, any data, and sprites that overlap and hang over edges. */
#include "stage.h"

enum { SPRITE_COUNT = 20 };

static void add_sprite(Scene *scene, Random *random, int largest, bool whole_bytes) {
    const Operation *const operation = scene->operation;
    const Stage *const stage = scene->context;
    const int width = random_between(random, 1, random_one_in(random, 2) ? largest : 24);
    const int height = random_between(random, 1, random_one_in(random, 2) ? largest / 2 : 24);
    StagedSprite *const sprite = stage_add_sprite(scene, width, height);
    const size_t constant = blit_constant_index(operation);
    Case data = {.seed = random_next(random)};
    data.pattern =
        whole_bytes ? 2 * random_below(random, 3) : random_below(random, pattern_count(operation));
    if (operation->parameters[constant].name)
        sprite->constant = random_below(random, (uint64_t)operation->parameters[constant].max + 1);
    data.values[constant] = sprite->constant;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        if (blit_style(operation)->planes[i] == PLANE_TABLE)
            blit_fill(operation, &data, i, 0, stage->planes[i], 256);
        for (int y = 0; y < height && sprite->planes[i]; y++)
            blit_fill(operation, &data, i, (size_t)y, sprite->planes[i] + y * sprite->stride,
                      (size_t)sprite->stride);
    }
}

void stage_random_scene(uint64_t seed, Scene *scene) {
    Random random = {seed};
    const int largest = random_one_in(&random, 2) ? 60 : 280;
    const int width = random_one_in(&random, 3) ? 64 * random_between(&random, 1, 8)
                                                : random_between(&random, 1, 2 * largest);
    const int height = random_between(&random, 1, largest);
    const int margin = random_one_in(&random, 3) ? 64 : random_between(&random, 1, 9);
    /* Only sprites with no partial masks can hide others, which a batch call exploits. */
    const bool whole_bytes = random_one_in(&random, 2);
    Stage *const stage = stage_new(scene, width, height, margin, random_one_in(&random, 4));
    stage->over_edges = true;
    stage->flip = blit_clips(scene->operation) ? ANY_FLIP : 0;
    for (int i = 0; i < SPRITE_COUNT; i++)
        add_sprite(scene, &random, largest, whole_bytes);
    stage_finish(scene, 0, 2);
}
