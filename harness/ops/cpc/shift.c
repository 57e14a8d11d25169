#include "stage.h"

#include <string.h>

enum { MODE = BLIT_HEIGHT + 1, PIXELS, FILL };

static Shape shape(const Operation *operation, const Case *test, size_t buffer) {
    Shape sprite = blit_shape(operation, test, buffer);
    sprite.row_bytes += buffer == 0;
    return sprite;
}

static void settle(const Operation *operation, Case *test, Random *random) {
    (void)operation;
    (void)random;
    test->values[PIXELS] %= blit_cpc_pixels_per_byte((int)test->values[MODE]);
}

static bool allows(const Operation *operation, const Case *test) {
    (void)operation;
    return test->values[PIXELS] < blit_cpc_pixels_per_byte((int)test->values[MODE]);
}

static void write_call(const Scene *scene, const StagedSprite *sprite, Random *random,
                       Word *words) {
    const int x = random_between(random, 0, FRAME_WIDTH - sprite->width - 1);
    const int y = random_between(random, 0, FRAME_HEIGHT - sprite->height);
    const int mode = random_between(random, 0, 2);
    const int pixels = random_between(random, 0, blit_cpc_pixels_per_byte(mode) - 1);
    const Word call[] = {(Word)(scene->output + y * FRAME_WIDTH + x),
                         FRAME_WIDTH,
                         (Word)sprite->planes[1],
                         sprite->stride,
                         sprite->width,
                         sprite->height,
                         mode,
                         pixels,
                         (Word)sprite->constant};
    memcpy(words, call, sizeof call);
}

DECLARE_REFERENCE(cpc_shift);
DEFINE_RUN(cpc_shift, 9, (void *)w[0], w[1], (void *)w[2], w[3], (int)w[4], (int)w[5], (int)w[6],
           (int)w[7], (uint8_t)w[8])

const Operation cpc_shift_operation = {
    OPERATION_NAMED(cpc_shift),
    CPC_HOOKS,
    .summary = "moves the Amstrad CPC's packed pixels right within their bytes",
    .detail = &(const CpcStyle){{.planes = {PLANE_FRAME, PLANE_SPRITE}},
                                .output_stride = FRAME_WIDTH,
                                .output_rows = FRAME_HEIGHT,
                                .write_call = write_call},
    .parameters = {SIZE_PARAMETERS,
                   {"mode", PARAMETER_NUMBER, 0, 2, 0, NULL, 0},
                   {"pixels", PARAMETER_NUMBER, 0, 7, 0, NULL, 0},
                   CONSTANT_PARAMETER("fill", 8)},
    .buffers = {{"dst", BUFFER_TARGET, 1, false}, {"src", BUFFER_SOURCE, 1, false}},
    .arguments = {TARGET_ARGUMENT(8, "dst", 0), STRIDE_ARGUMENT("dst_stride", 0),
                  SOURCE_ARGUMENT(8, "src", 1), STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS,
                  INT_ARGUMENT("mode", MODE), INT_ARGUMENT("pixels", PIXELS),
                  CONSTANT_ARGUMENT(8, "fill", FILL)},
    .shape = shape,
    .fill = blit_fill,
    .settle = settle,
    .allows = allows,
};
