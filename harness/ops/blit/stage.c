#include "stage.h"

Stage *stage_new(Scene *scene, int width, int height, int margin, bool bottom_up) {
    const Operation *const operation = scene->operation;
    Stage *const stage = scene->context = scene_allocate(scene, sizeof *stage);
    const size_t rows = (size_t)height + 2 * (size_t)margin;
    size_t targets = 0;
    while (operation->buffers[targets].role == BUFFER_TARGET)
        targets++;
    stage->width = width;
    stage->height = height;
    stage->pixel = scene->output_element = operation->buffers[0].element;
    scene->output_stride = ((size_t)width + (size_t)margin) * stage->pixel;
    scene->output_rows = targets * rows;
    scene->output = scene_allocate(scene, scene->output_rows * scene->output_stride);
    stage->stride = (bottom_up ? -1 : 1) * (ptrdiff_t)scene->output_stride;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const size_t top = i * rows + (size_t)(margin + (bottom_up ? height - 1 : 0));
        if (i < targets)
            stage->planes[i] = scene->output + top * scene->output_stride;
        else if (blit_style(operation)->planes[i] == PLANE_TABLE)
            stage->planes[i] = scene_allocate(scene, 256);
    }
    return stage;
}

StagedSprite *stage_add_sprite(Scene *scene, int width, int height) {
    Stage *const stage = scene->context;
    StagedSprite *const sprite = &stage->sprites[stage->sprite_count++];
    *sprite = (StagedSprite){.width = width, .height = height};
    for (size_t i = 0; scene->operation->buffers[i].name; i++) {
        if (stage->planes[i])
            continue;
        sprite->stride = width * (ptrdiff_t)blit_pixel_bytes(scene->operation, i);
        sprite->planes[i] = scene_allocate(scene, (size_t)(sprite->stride * height));
    }
    return sprite;
}

/* Cuts one axis of a call down to the frame, for kernels that do not clip. */
static void clip_axis(int64_t *position, int64_t *size, int frame, int64_t *skipped) {
    const int64_t start = *position < 0 ? 0 : *position;
    const int64_t end = *position + *size < frame ? *position + *size : frame;
    *skipped = end > start ? start - *position : 0;
    *size = end > start ? end - start : 0;
    *position = end > start ? start : 0;
}

static void write_call(const Operation *operation, const Stage *stage, Spot spot, size_t constant,
                       Word *words) {
    const StagedSprite *const sprite = &stage->sprites[spot.sprite];
    int64_t values[MAX_PARAMETERS + 1] = {
        sprite->width, sprite->height, stage->width, stage->height, spot.x, spot.y, spot.flip};
    int64_t x = 0, y = 0, skipped_x = 0, skipped_y = 0;
    if (!blit_clips(operation)) {
        x = spot.x;
        y = spot.y;
        clip_axis(&x, &values[BLIT_WIDTH], stage->width, &skipped_x);
        clip_axis(&y, &values[BLIT_HEIGHT], stage->height, &skipped_y);
    }
    values[constant] = sprite->constant;
    for (const Argument *argument = operation->arguments; argument->name; argument++) {
        const size_t i = argument->index;
        if (argument->kind == ARGUMENT_PARAMETER)
            *words++ = (Word)values[i];
        else if (argument->kind == ARGUMENT_STRIDE)
            *words++ = stage->planes[i] ? stage->stride : sprite->stride;
        else if (operation->buffers[i].role == BUFFER_TARGET)
            *words++ = (Word)(stage->planes[i] + y * stage->stride + x * (ptrdiff_t)stage->pixel);
        else if (stage->planes[i])
            *words++ = (Word)stage->planes[i];
        else
            *words++ = (Word)(sprite->planes[i] + skipped_y * sprite->stride +
                              skipped_x * (ptrdiff_t)blit_pixel_bytes(operation, i));
    }
}

static int deal_position(Random *random, int size, int frame, bool over_edges) {
    return over_edges ? random_between(random, -size, frame)
                      : random_between(random, 0, frame - size);
}

/* Like cards: every sprite comes up equally often, so each deal has nearly the same pixels. */
static void deal(Scene *scene, uint64_t seed) {
    const Stage *const stage = scene->context;
    const size_t words = argument_count(scene->operation),
                 constant = blit_constant_index(scene->operation);
    Random random = {seed};
    size_t deck[BAND_PICTURES], left = 0;
    for (size_t call = 0; call < scene->call_count; call++) {
        if (left == 0 || call == scene->warm_calls)
            random_order(&random, deck, left = stage->sprite_count);
        Spot *const spot = &stage->spots[call];
        spot->sprite = (uint32_t)deck[--left];
        spot->x = deal_position(&random, stage->sprites[spot->sprite].width, stage->width,
                                stage->over_edges);
        spot->y = deal_position(&random, stage->sprites[spot->sprite].height, stage->height,
                                stage->over_edges);
        spot->flip = stage->flip == ANY_FLIP ? random_between(&random, 0, 3) : stage->flip;
        write_call(scene->operation, stage, *spot, constant, scene->calls + call * words);
    }
}

void stage_finish(Scene *scene, size_t warm_frames, size_t timed_frames) {
    Stage *const stage = scene->context;
    scene->warm_calls = warm_frames * scene->frame_calls;
    scene->call_count = (warm_frames + timed_frames) * scene->frame_calls;
    scene->calls =
        scene_allocate(scene, scene->call_count * argument_count(scene->operation) * sizeof(Word));
    stage->spots = scene_allocate(scene, scene->call_count * sizeof(Spot));
    scene->deal = deal;
}

bool blit_stage(const Operation *operation, const Workload *workload, const Art *art, uint64_t seed,
                Scene *scene) {
    (void)operation;
    scene->frame_calls = SPRITES_PER_FRAME;
    if (workload)
        return stage_workload(workload, art, scene);
    stage_random_scene(seed, scene);
    return true;
}
