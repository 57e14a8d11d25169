/* The blits that flip and clip. */
#include "family.h"

enum { CONSTANT = BLIT_FLIP + 1 };

/* Where a sum with a size overflows, or a narrower type would wrap into the frame. */
static const int64_t far_positions[] = {INT32_MIN,      INT32_MIN + 1, INT32_MAX, INT32_MAX - 1,
                                        INT32_MAX - 20, 65536,         -65536,    32767,
                                        -32768,         1 << 30};

/* Picks the frame's size and the sprite's position along one axis. */
static void settle_axis(int64_t size, int64_t *frame, int64_t *position, Random *random) {
    const int extent = (int)size, margin = random_between(random, 0, extent < 8 ? 3 : 20);
    const int cut = random_between(random, 0, extent),
              second_cut = random_between(random, 0, extent - cut);
    const struct {
        int frame, position;
    } choices[] = {
        {extent, 0},
        {extent, 0},
        {extent, 0},
        {extent + margin, margin},
        {extent + 2 * margin, margin},
        {extent + margin, 0},
        {extent - cut + margin, -cut},
        {extent - cut + margin, margin},
        {extent - cut - second_cut, -cut},
        {extent - cut, -cut},
        {extent - cut, 0},
    };
    const size_t choice = random_below(random, COUNT_OF(choices) + 1);
    if (choice < COUNT_OF(choices)) {
        *frame = choices[choice].frame < BLIT_MAX_SIZE ? choices[choice].frame : BLIT_MAX_SIZE;
        *position = choices[choice].position;
    } else if (random_one_in(random, 2)) {
        *frame = margin;
        *position = (random_one_in(random, 2) ? margin : -extent) + cut % 3 - 1;
    } else {
        *frame = margin;
    }
}

static void settle(const Operation *operation, Case *test, Random *random) {
    int64_t *const values = test->values;
    (void)operation;
    settle_axis(values[BLIT_WIDTH], &values[BLIT_FRAME_WIDTH], &values[BLIT_X], random);
    settle_axis(values[BLIT_HEIGHT], &values[BLIT_FRAME_HEIGHT], &values[BLIT_Y], random);
}

#define AXIS_FACTS(axis, position, size, frame)                                                    \
    static bool overlaps_##axis(const Case *test) {                                                \
        return test->values[position] < test->values[frame] &&                                     \
               test->values[position] + test->values[size] > 0;                                    \
    }                                                                                              \
    static bool overhangs_##axis(const Case *test) {                                               \
        return test->values[position] + test->values[size] > test->values[frame];                  \
    }
AXIS_FACTS(across, BLIT_X, BLIT_WIDTH, BLIT_FRAME_WIDTH)
AXIS_FACTS(down, BLIT_Y, BLIT_HEIGHT, BLIT_FRAME_HEIGHT)

static const Fact facts[] = {{NULL, overlaps_across},
                             {NULL, overlaps_down},
                             {"x + width > frame_width", overhangs_across},
                             {"y + height > frame_height", overhangs_down},
                             {NULL, NULL}};

#define POSITION_PARAMETER(name)                                                                   \
    { name, PARAMETER_NUMBER, INT32_MIN, INT32_MAX, 0, far_positions, COUNT_OF(far_positions) }
#define PLACE_PARAMETERS                                                                           \
    SIZE_PARAMETERS, SIZE_PARAMETER("frame_width", PARAMETER_LENGTH),                              \
        SIZE_PARAMETER("frame_height", PARAMETER_ROWS), POSITION_PARAMETER("x"),                   \
        POSITION_PARAMETER("y"), {                                                                 \
        "flip", PARAMETER_NUMBER, 0, BLIT_FLIP_H | BLIT_FLIP_V, 0, NULL, 0                         \
    }
#define FRAME_ARGUMENTS(bits)                                                                      \
    TARGET_ARGUMENT(bits, "frame", 0), STRIDE_ARGUMENT("frame_stride", 0),                         \
        INT_ARGUMENT("frame_width", BLIT_FRAME_WIDTH),                                             \
        INT_ARGUMENT("frame_height", BLIT_FRAME_HEIGHT)
#define PLACE_ARGUMENTS                                                                            \
    STRIDE_ARGUMENT("src_stride", 1), SIZE_ARGUMENTS, INT_ARGUMENT("x", BLIT_X),                   \
        INT_ARGUMENT("y", BLIT_Y), INT_ARGUMENT("flip", BLIT_FLIP)
#define PLACE_NAMED(name)                                                                          \
    OPERATION_NAMED(place_##name), .summary = #name ", flipped and clipped", .settle = settle,     \
                                   .facts = facts, .workloads = blit_place_workloads

#define FRAME_WORDS (void *)w[0], w[1], (int)w[2], (int)w[3], (void *)w[4]
#define PLACE_WORDS(at)                                                                            \
    w[at], (int)w[(at) + 1], (int)w[(at) + 2], (int)w[(at) + 3], (int)w[(at) + 4], (int)w[(at) + 5]

DECLARE_REFERENCE(place_masked);
DEFINE_RUN(place_masked, 12, FRAME_WORDS, (void *)w[5], PLACE_WORDS(6))

const Operation place_masked_operation = {
    PLACE_NAMED(masked),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_SPRITE, PLANE_MASK}),
    .parameters = {PLACE_PARAMETERS},
    .buffers = {{"frame", BUFFER_TARGET, 1, false},
                {"sprite", BUFFER_SOURCE, 1, false},
                {"mask", BUFFER_SOURCE, 1, true}},
    .arguments = {FRAME_ARGUMENTS(8), SOURCE_ARGUMENT(8, "sprite", 1),
                  SOURCE_ARGUMENT(8, "mask", 2), PLACE_ARGUMENTS},
};

DECLARE_REFERENCE(place_interleaved);
DEFINE_RUN(place_interleaved, 11, FRAME_WORDS, PLACE_WORDS(5))

const Operation place_interleaved_operation = {
    PLACE_NAMED(interleaved),
    BLIT_HOOKS(.planes = {PLANE_FRAME, PLANE_PAIRS}),
    .parameters = {PLACE_PARAMETERS},
    .buffers = {{"frame", BUFFER_TARGET, 1, false}, {"pairs", BUFFER_SOURCE, 1, false}},
    .arguments = {FRAME_ARGUMENTS(8), SOURCE_ARGUMENT(8, "pairs", 1), PLACE_ARGUMENTS},
};

#define VALUE_OPERATION(name, bits, source_bits, source, plane, constant_name, value)              \
    DECLARE_REFERENCE(place_##name);                                                               \
    DEFINE_RUN(place_##name, 12, FRAME_WORDS, PLACE_WORDS(5), (uint##bits##_t)w[11])               \
    const Operation place_##name##_operation = {                                                   \
        PLACE_NAMED(name),                                                                         \
        BLIT_HOOKS(.planes = {PLANE_FRAME, plane}, .constant = (value)),                           \
        .parameters = {PLACE_PARAMETERS, CONSTANT_PARAMETER(constant_name, bits)},                 \
        .buffers = {{"frame", BUFFER_TARGET, (bits) / 8, false},                                   \
                    {source, BUFFER_SOURCE, (source_bits) / 8, false}},                            \
        .arguments = {FRAME_ARGUMENTS(bits), SOURCE_ARGUMENT(source_bits, source, 1),              \
                      PLACE_ARGUMENTS, CONSTANT_ARGUMENT(bits, constant_name, CONSTANT)},          \
    }

VALUE_OPERATION(keyed8, 8, 8, "src", PLANE_KEYED, "key", 0);
VALUE_OPERATION(keyed16, 16, 16, "src", PLANE_KEYED, "key", 0);
VALUE_OPERATION(keyed32, 32, 32, "src", PLANE_KEYED, "key", 0);
VALUE_OPERATION(id, 32, 8, "mask", PLANE_MASK, "id", 7);
