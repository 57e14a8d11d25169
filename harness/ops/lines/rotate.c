#include "../blit/family.h"
#include "crowds.h"

#include <limits.h>
#include <string.h>

enum { COUNT, START, STEP };
enum { ORDER, PINNED };
enum { RANDOM_FRAMES = 40 };

static const char *const patterns[] = {"no-pins",     "first-pinned", "few-pins",
                                       "half-pinned", "all-pinned",   NULL};

static bool is_pinned(const Case *test, size_t sprite) {
    Random random = element_random(test, PINNED, sprite);
    const bool by_pattern[] = {false, sprite == 0, random_below(&random, 24) == 0, random.state & 1,
                               true};
    return by_pattern[test->pattern];
}

static Shape shape(const Operation *operation, const Case *test, size_t buffer) {
    return (Shape){(size_t)test->values[COUNT] * operation->buffers[buffer].element, 1};
}

static void fill(const Operation *operation, const Case *test, size_t buffer, size_t y, void *row,
                 size_t bytes) {
    (void)operation;
    (void)y;
    if (buffer == ORDER)
        random_bytes(row, bytes, test->seed);
    for (size_t i = 0; buffer == PINNED && i < bytes; i++)
        ((uint8_t *)row)[i] = is_pinned(test, i);
}

static int64_t common_factor(int64_t a, int64_t b) {
    return b ? common_factor(b, a % b) : a;
}

static int count_unpinned(const Case *test) {
    int count = 0;
    for (int64_t i = 0; i < test->values[COUNT]; i++)
        count += !is_pinned(test, (size_t)i);
    return count;
}

static bool allows(const Operation *operation, const Case *test) {
    (void)operation;
    return common_factor(test->values[STEP], count_unpinned(test)) == 1;
}

static int64_t coprime_near(int64_t step, int modulus) {
    while (step > 1 && modulus && common_factor(step, modulus) != 1)
        step--;
    return modulus && (step || modulus == 1) ? step : 1;
}

static void settle(const Operation *operation, Case *test, Random *random) {
    (void)operation;
    const int others = count_unpinned(test);
    for (size_t i = START; i <= STEP; i++)
        test->values[i] %= random_one_in(random, 3) ? (int64_t)INT_MAX + 1 : others + 1;
    test->values[STEP] = coprime_near(test->values[STEP], others);
}

static bool special_case(const Operation *operation, size_t index, Case *test) {
    (void)operation;
    test->values[COUNT] = BLIT_MAX_SCHEDULED - (int64_t)index % 2;
    test->pattern = index / 2 % 4;
    test->values[STEP] = coprime_near(index % 2 ? INT_MAX : 60000, count_unpinned(test));
    return index < 8;
}

typedef struct {
    int count, pins;
    uint8_t *pinned;
} Stage;

static void deal(Scene *scene, uint64_t seed) {
    const Stage *const stage = scene->context;
    Random random = {seed};
    for (size_t frame = 0; frame < scene->call_count; frame++) {
        uint8_t *const pinned =
            memset(stage->pinned + frame * (size_t)stage->count, 0, (size_t)stage->count);
        int others = stage->count;
        for (int pin = 0; pin < stage->pins; pin++) {
            const uint32_t sprite = random_below(&random, (uint64_t)stage->count);
            others -= !pinned[sprite];
            pinned[sprite] = 1;
        }
        const int start = random_between(&random, 0, others);
        const Word step = (Word)coprime_near(random_between(&random, 1, stage->count), others);
        const Word call[] = {(Word)scene->output, (Word)pinned, stage->count, start, step};
        memcpy(scene->calls + frame * COUNT_OF(call), call, sizeof call);
    }
}

static bool stage_scene(const Operation *operation, const Workload *workload, const Art *art,
                        uint64_t seed, Scene *scene) {
    (void)operation;
    (void)art;
    Random random = {seed};
    Setting setting = {"custom", NULL, random_between(&random, 1, 300), 0, (int)(seed % 5)};
    if (workload)
        setting = *(const Setting *)workload->detail;
    const BlitMachine machine = setting_machine(&setting);
    crowd_size_scene(scene, &machine, workload ? 8 * crowd_frames(&machine) : RANDOM_FRAMES);
    Stage *const stage = scene->context = scene_allocate(scene, sizeof *stage);
    *stage = (Stage){setting.count, setting.pins,
                     scene_allocate(scene, scene->call_count * (size_t)setting.count)};
    crowd_make_output(scene, 1, (size_t)setting.count, sizeof(uint16_t));
    scene->deal = deal;
    return true;
}

static const int64_t edges[] = {0, 1, 1, 2, 65535, 65536, INT_MAX};

DECLARE_REFERENCE(rotate);
DEFINE_RUN(rotate, 5, (void *)w[0], (void *)w[1], (int)w[2], (int)w[3], (int)w[4])

const Operation rotate_operation = {
    OPERATION_NAMED(rotate),
    .summary = "puts pinned sprites first and turns the order of the rest",
    .call_noun = "frame",
    .unit_noun = "sprite",
    .parameters = {{"count", PARAMETER_LENGTH, 0, BLIT_MAX_SCHEDULED, 1, NULL, 0},
                   NUMBER_PARAMETER("start", 0, INT_MAX, 0, edges),
                   NUMBER_PARAMETER("step", 0, INT_MAX, 1, edges)},
    .buffers = {{"order", BUFFER_TARGET, 2, false}, {"pinned", BUFFER_SOURCE, 1, false}},
    .arguments = {TARGET_ARGUMENT(16, "order", ORDER), SOURCE_ARGUMENT(8, "pinned", PINNED),
                  INT_ARGUMENT("count", COUNT), INT_ARGUMENT("start", START),
                  INT_ARGUMENT("step", STEP)},
    .patterns = patterns,
    .shape = shape,
    .fill = fill,
    .settle = settle,
    .allows = allows,
    .special_case = special_case,
    .stage = stage_scene,
    .workloads = (const Workload[]){{"custom-128", 0, false, SETTING("custom", NULL, 128, 0, 2)},
                                    {NULL, 0, false, NULL}},
};
