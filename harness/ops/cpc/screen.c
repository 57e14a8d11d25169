#include "stage.h"

#include <string.h>

enum { X = BLIT_HEIGHT + 1, Y };

/* Where a sum with a size overflows, or a narrower type would wrap onto the screen. */
static const int64_t far_positions[] = {INT32_MIN, INT32_MAX, INT32_MAX - 20, 256,
                                        -256,      65536,     -65536};

static Shape shape(const Operation *operation, const Case *test, size_t buffer) {
    return buffer == 0 ? (Shape){BLIT_CPC_SCREEN_BYTES, 1} : blit_shape(operation, test, buffer);
}

static void fill(const Operation *operation, const Case *test, size_t buffer, size_t y, void *row,
                 size_t bytes) {
    if (buffer == 0)
        random_bytes(row, bytes, ~test->seed);
    else
        blit_fill(operation, test, buffer, y, row, bytes);
}

/* Mostly anywhere that shows, often at an edge, and now and then far away as drawn. */
static void settle_axis(int size, int screen, int64_t *position, Random *random) {
    const int edges[] = {-size, 0, screen - size, screen};
    const int nudge = random_between(random, -2, 2);
    if (random_one_in(random, 3))
        *position = RANDOM_PICK(random, edges) + nudge;
    else if (!random_one_in(random, 12))
        *position = random_between(random, -size, screen);
}

static void settle(const Operation *operation, Case *test, Random *random) {
    (void)operation;
    settle_axis((int)test->values[BLIT_WIDTH], BLIT_CPC_COLUMNS, &test->values[X], random);
    settle_axis((int)test->values[BLIT_HEIGHT], BLIT_CPC_LINES, &test->values[Y], random);
}

/* Each line as the first, of a sprite that reaches the screen's last byte. */
static bool special_case(const Operation *operation, size_t index, Case *test) {
    (void)operation;
    test->values[X] = (int64_t)index % BLIT_CPC_COLUMNS;
    test->values[Y] = (int64_t)index;
    test->values[BLIT_WIDTH] = BLIT_CPC_COLUMNS - test->values[X];
    test->values[BLIT_HEIGHT] = BLIT_CPC_LINES - test->values[Y];
    return index < BLIT_CPC_LINES;
}

static void write_call(const Scene *scene, const StagedSprite *sprite, Random *random,
                       Word *words) {
    const bool over = ((const Stage *)scene->context)->over_edges;
    const int x = random_between(random, over ? -sprite->width : 0,
                                 BLIT_CPC_COLUMNS - (over ? 0 : sprite->width));
    const int y = random_between(random, over ? -sprite->height : 0,
                                 BLIT_CPC_LINES - (over ? 0 : sprite->height));
    const Word call[] = {(Word)scene->output,
                         (Word)sprite->planes[1],
                         sprite->stride,
                         sprite->width,
                         sprite->height,
                         x,
                         y};
    memcpy(words, call, sizeof call);
}

#define POSITION(name)                                                                             \
    { name, PARAMETER_NUMBER, INT32_MIN, INT32_MAX, 0, far_positions, COUNT_OF(far_positions) }

DECLARE_REFERENCE(cpc_screen);
DEFINE_RUN(cpc_screen, 7, (void *)w[0], (void *)w[1], w[2], (int)w[3], (int)w[4], (int)w[5],
           (int)w[6])

const Operation cpc_screen_operation = {
    OPERATION_NAMED(cpc_screen),
    CPC_HOOKS,
    .summary = "the interleaved blit, clipped, into the Amstrad CPC's screen",
    .detail = &(const CpcStyle){{.planes = {PLANE_FRAME, PLANE_PAIRS}},
                                .output_stride = BLIT_CPC_SCREEN_BYTES / 8,
                                .output_rows = 8,
                                .write_call = write_call},
    .parameters = {SIZE_PARAMETERS, POSITION("x"), POSITION("y")},
    .buffers = {{"screen", BUFFER_TARGET, 1, false}, {"pairs", BUFFER_SOURCE, 1, false}},
    .arguments = {TARGET_ARGUMENT(8, "screen", 0), SOURCE_ARGUMENT(8, "pairs", 1),
                  STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS, INT_ARGUMENT("x", X),
                  INT_ARGUMENT("y", Y)},
    .shape = shape,
    .fill = fill,
    .settle = settle,
    .special_case = special_case,
};
