/* libblit's prepared sprites and batch call, as kernels of the operations that they can draw. */
#include "prepared.h"

#include "engine/isolate.h"
#include "stage.h"

#include <catalogue.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLIPS = 4 };

typedef struct {
    __typeof__(blit_prepare) *prepare;
    char prepared_name[24], batch_name[24];
} Preparer;

typedef struct {
    size_t frame_calls;
    BlitFrame frame;
    BlitPrepared *sprites[BAND_PICTURES][FLIPS];
    BlitPlacement *placements;
    size_t sprite_count, raw_bytes, prepared_bytes;
} Prepared;

static BlitFormat format_of(const Operation *operation) {
    const Plane plane = blit_style(operation)->planes[1];
    return plane == PLANE_SPRITE  ? BLIT_MASKED
           : plane == PLANE_PAIRS ? BLIT_INTERLEAVED
                                  : (BlitFormat)(BLIT_KEYED8 + operation->buffers[0].element / 2);
}

static BlitPrepared *prepare(const Kernel *kernel, const StagedSprite *source, int flip) {
    const BlitImage image = {format_of(kernel->operation),
                             source->planes[1],
                             source->planes[2],
                             source->stride,
                             source->width,
                             source->height,
                             source->constant};
    BlitPrepared *const sprite = ((const Preparer *)kernel->detail)->prepare(&image, flip);
    if (!sprite)
        give_up("preparing a sprite");
    return sprite;
}

static void call_once(const Kernel *kernel, const Word *words) {
    const Operation *const operation = kernel->operation;
    Word values[MAX_PARAMETERS + 1] = {0}, strides[MAX_BUFFERS] = {0};
    StagedSprite source = {.width = 0};
    for (const Argument *argument = operation->arguments; argument->name; argument++, words++) {
        if (argument->kind == ARGUMENT_BUFFER)
            source.planes[argument->index] = (uint8_t *)*words;
        else
            (argument->kind == ARGUMENT_STRIDE ? strides : values)[argument->index] = *words;
    }
    source.width = (int)values[BLIT_WIDTH];
    source.height = (int)values[BLIT_HEIGHT];
    source.stride = strides[1];
    source.constant = (uint32_t)values[blit_constant_index(operation)];
    const bool clips = blit_clips(operation);
    const BlitFrame frame = {source.planes[0], strides[0],
                             clips ? (int)values[BLIT_FRAME_WIDTH] : source.width,
                             clips ? (int)values[BLIT_FRAME_HEIGHT] : source.height};
    BlitPrepared *const sprite = prepare(kernel, &source, (int)values[BLIT_FLIP]);
    const BlitPlacement placement = {sprite, (int)values[BLIT_X], (int)values[BLIT_Y]};
    if (strcmp(kernel->kind, KIND_BATCH) == 0)
        blit_draw_batch(&frame, &placement, 1);
    else
        blit_draw(&frame, sprite, placement.x, placement.y);
    blit_prepared_free(sprite);
}

static void *prepared_open(const Kernel *kernel, const Scene *scene) {
    const Stage *const stage = scene->context;
    Prepared *const prepared = platform_allocate(sizeof *prepared);
    const size_t planes = format_of(scene->operation) == BLIT_MASKED ? 2 : 1;
    prepared->frame_calls = scene->frame_calls;
    prepared->frame = (BlitFrame){stage->planes[0], stage->stride, stage->width, stage->height};
    for (size_t i = 0; i < stage->sprite_count; i++) {
        for (int flip = 0; flip < FLIPS; flip++) {
            if (flip != stage->flip && stage->flip != ANY_FLIP)
                continue;
            prepared->sprites[i][flip] = prepare(kernel, &stage->sprites[i], flip);
            prepared->sprite_count++;
            prepared->prepared_bytes += blit_prepared_bytes(prepared->sprites[i][flip]);
            prepared->raw_bytes +=
                planes * (size_t)(stage->sprites[i].stride * stage->sprites[i].height);
        }
    }
    return prepared;
}

static void prepared_bind(void *state, const Scene *scene) {
    Prepared *const prepared = state;
    const Spot *const spots = ((const Stage *)scene->context)->spots;
    /* Not in prepared_open, which is timed as the cost of preparing. */
    if (!prepared->placements)
        prepared->placements = platform_allocate(scene->call_count * sizeof(BlitPlacement));
    for (size_t i = 0; i < scene->call_count; i++)
        prepared->placements[i] = (BlitPlacement){prepared->sprites[spots[i].sprite][spots[i].flip],
                                                  spots[i].x, spots[i].y};
}

static void run_singly(void *state, size_t first, size_t count) {
    const Prepared *const prepared = state;
    for (const BlitPlacement *at = prepared->placements + first; count > 0; count--, at++)
        blit_draw(&prepared->frame, at->sprite, at->x, at->y);
}

static void run_batches(void *state, size_t first, size_t count) {
    const Prepared *const prepared = state;
    for (size_t at = first; at < first + count; at += prepared->frame_calls)
        blit_draw_batch(&prepared->frame, prepared->placements + at, prepared->frame_calls);
}

static void prepared_cost(const void *state, size_t *sources, double *memory_ratio) {
    const Prepared *const prepared = state;
    *sources = prepared->sprite_count;
    *memory_ratio = (double)prepared->prepared_bytes / (double)prepared->raw_bytes;
}

static void prepared_close(void *state) {
    Prepared *const prepared = state;
    for (size_t i = 0; i < BAND_PICTURES; i++)
        for (int flip = 0; flip < FLIPS; flip++)
            blit_prepared_free(prepared->sprites[i][flip]);
    free(prepared->placements);
    free(prepared);
}

static const Adapter single_adapter = {call_once,     prepared_open,  prepared_bind, run_singly,
                                       prepared_cost, prepared_close, false};
static const Adapter batch_adapter = {call_once,     prepared_open,  prepared_bind, run_batches,
                                      prepared_cost, prepared_close, false};

static bool can_be_prepared(const Operation *operation) {
    static const char *const formats[] = {"masked", "interleaved", "keyed8", "keyed16", "keyed32"};
    const char *const name = operation->name + (strncmp(operation->name, "place_", 6) == 0 ? 6 : 0);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(name, formats[i]) == 0)
            return true;
    return false;
}

size_t prepared_kernels(const Operation *operation, Kernel *kernels) {
    static Preparer by_isa[BLIT_ISA_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < blit_kernel_count && can_be_prepared(operation); i++) {
        const BlitKernel *const listed = &blit_kernels[i];
        if (strcmp(listed->operation, "prepare") != 0)
            continue;
        Preparer *const preparer = &by_isa[listed->isa];
        preparer->prepare = (__typeof__(blit_prepare) *)listed->function;
        snprintf(preparer->prepared_name, sizeof preparer->prepared_name, "prepared-%s",
                 listed->name);
        snprintf(preparer->batch_name, sizeof preparer->batch_name, "batch-%s", listed->name);
        const Kernel single = {operation,
                               preparer->prepared_name,
                               KIND_PREPARED,
                               blit_isa_name(listed->isa),
                               !blit_cpu_supports(listed->isa),
                               .adapter = &single_adapter,
                               .detail = preparer};
        kernels[count++] = single;
        /* The batch call is the same code for every set: the slowest would add time, not news. */
        if (listed->isa != BLIT_ISA_scalar)
            kernels[count++] = (Kernel){
                operation,          preparer->batch_name,      KIND_BATCH,        single.isa,
                single.unsupported, .adapter = &batch_adapter, .detail = preparer};
    }
    return count;
}
