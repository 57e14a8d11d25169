/* The two line evaluators. The one with a budget has the other's parameters and buffers first. */
#include "../blit/family.h"
#include "crowds.h"

#include <string.h>

enum { COUNT, LINES, LIMIT, BUDGET, BACKWARDS };
enum { SHOWN, DROPPED, TOP, HEIGHT, COST };
enum { MAX_COUNT = 4096, RANDOM_FRAMES = 12 };

enum { ONE_BAND, NEAR_THE_TOP, CHIP_SIZES, TWO_BANDS, EXTREMES, NOISE };
static const char *const patterns[] = {"one-band", "near-the-top", "chip-sizes", "two-bands",
                                       "extremes", "noise",        NULL};

static bool has_budget(const Operation *operation) {
    return operation->parameters[BUDGET].name != NULL;
}

static Shape shape(const Operation *operation, const Case *test, size_t buffer) {
    (void)operation;
    const size_t words = BLIT_LINES_WORDS(test->values[COUNT], test->values[LINES]);
    return (Shape){buffer < TOP ? words * sizeof(uint64_t) : (size_t)test->values[COUNT], 1};
}

static int draw_byte(const Case *test, size_t buffer, Random *random) {
    static const int extremes[] = {0, 1, 2, 15, 16, 17, 63, 64, 127, 128, 129, 240, 254, 255};
    const uint64_t shared = random_mix(test->seed, COST + 1);
    if (test->pattern == NOISE || test->pattern == EXTREMES) {
        const int byte =
            test->pattern == NOISE ? random_between(random, 0, 255) : RANDOM_PICK(random, extremes);
        return buffer == COST && byte == 0 ? 1 : byte;
    }
    if (buffer == COST)
        return test->pattern == ONE_BAND ? 2 : random_between(random, 1, 4 << shared % 2);
    switch (test->pattern) {
    case ONE_BAND:
        return buffer == TOP ? 0 : 8;
    case NEAR_THE_TOP:
        return buffer == TOP ? random_between(random, -16, 24) : random_between(random, 0, 32);
    case CHIP_SIZES:
        return buffer == TOP ? random_between(random, 0, 255) : 8 << shared % 3;
    default:
        if (buffer == HEIGHT)
            return 8 * random_between(random, 1, 8);
        const int band = (int)(shared >> (random_one_in(random, 2) ? 8 : 16) & 0xFF);
        return band + random_between(random, 0, 12);
    }
}

static void fill(const Operation *operation, const Case *test, size_t buffer, size_t y, void *row,
                 size_t bytes) {
    (void)operation;
    (void)y;
    if (buffer < TOP) {
        random_bytes(row, bytes, random_mix(test->seed, buffer));
        return;
    }
    for (size_t i = 0; i < bytes; i++) {
        Random random = element_random(test, buffer, i);
        ((uint8_t *)row)[i] = (uint8_t)draw_byte(test, buffer, &random);
    }
}

/* Limits are drawn from a wide range, but bite only if they are small. */
static void settle(const Operation *operation, Case *test, Random *random) {
    static const int screens[] = {144, 192, 224, 240, 256};
    int64_t *const values = test->values;
    if (random_one_in(random, values[COUNT] > 140 ? 16 : 4))
        values[LINES] = random_one_in(random, 2) ? RANDOM_PICK(random, screens)
                                                 : random_between(random, 1, 256);
    for (size_t i = LIMIT; i <= (has_budget(operation) ? BUDGET : LIMIT); i++) {
        if (values[i] > 256 && !random_one_in(random, 8))
            values[i] %= random_one_in(random, 4) ? 600 : i == LIMIT ? 34 : 70;
    }
}

/* Every chip's own numbers together, with each kind of data. */
static bool special_case(const Operation *operation, size_t index, Case *test) {
    static const int chips[][5] = {{64, 240, 8, 8, 0},      {32, 192, 4, 4, 0},
                                   {40, 144, 10, 10, 0},    {80, 224, 20, 40, 0},
                                   {128, 224, 32, 34, 1},   {64, 240, BLIT_NO_LIMIT, 16, 0},
                                   {64, 192, 8, 8, 1},      {600, 256, 255, 255, 0},
                                   {600, 256, 256, 256, 1}, {MAX_COUNT, 64, 1000, 3000, 1}};
    test->pattern = index / COUNT_OF(chips);
    for (size_t i = 0; operation->parameters[i].name; i++)
        test->values[i] = chips[index % COUNT_OF(chips)][i];
    return test->pattern <= NOISE;
}

typedef struct {
    BlitMachine machine;
    BlitSprite *sprites; /* NULL in a random scene */
    uint8_t *tables;
} Stage;

static void deal_frame(const Stage *stage, Random *random, uint8_t *top, uint8_t *height,
                       uint8_t *cost) {
    const size_t count = (size_t)stage->machine.entries;
    if (!stage->sprites) {
        Case test = {.seed = random_next(random)};
        test.pattern = random_below(random, NOISE + 1);
        fill(NULL, &test, TOP, 0, top, count);
        fill(NULL, &test, HEIGHT, 0, height, count);
        fill(NULL, &test, COST, 0, cost, count);
        return;
    }
    crowd_scatter(&stage->machine, random, stage->sprites);
    for (size_t i = 0; i < count; i++) {
        top[i] = (uint8_t)stage->sprites[i].y;
        height[i] = (uint8_t)stage->sprites[i].height;
        cost[i] = (uint8_t)(stage->sprites[i].width / stage->machine.slice);
    }
}

static void deal(Scene *scene, uint64_t seed) {
    const Stage *const stage = scene->context;
    const BlitMachine *const machine = &stage->machine;
    const size_t count = (size_t)machine->entries, frames = scene->call_count;
    Random random = {seed};
    Word *word = scene->calls;
    for (size_t frame = 0; frame < frames; frame++) {
        uint8_t *const top = stage->tables + 2 * frame * count, *const height = top + count;
        uint8_t *const cost = stage->tables + (2 * frames + frame) * count;
        deal_frame(stage, &random, top, height, cost);
        const Word buffers[] = {(Word)scene->output, (Word)(scene->output + scene->output_stride),
                                (Word)top, (Word)height, (Word)cost};
        const Word values[] = {machine->entries, machine->lines, machine->limit, machine->budget,
                               machine->backwards};
        for (const Argument *argument = scene->operation->arguments; argument->name; argument++)
            *word++ = (argument->kind == ARGUMENT_BUFFER ? buffers : values)[argument->index];
    }
}

static bool stage_scene(const Operation *operation, const Workload *workload, const Art *art,
                        uint64_t seed, Scene *scene) {
    (void)operation;
    (void)art;
    Stage *const stage = scene->context = scene_allocate(scene, sizeof *stage);
    BlitMachine *const machine = &stage->machine;
    if (workload) {
        *machine = setting_machine(workload->detail);
        stage->sprites = scene_allocate(scene, (size_t)machine->entries * sizeof(BlitSprite));
    } else {
        Random random = {seed};
        machine->entries = random_between(&random, 1, seed % 2 ? 64 : 200);
        machine->lines = random_between(&random, 1, BLIT_BAND_LINES);
        machine->limit = random_between(&random, 1, 32);
        machine->budget = random_between(&random, 1, 60);
        machine->backwards = random_one_in(&random, 2);
    }
    crowd_size_scene(scene, machine, workload ? crowd_frames(machine) : RANDOM_FRAMES);
    stage->tables = scene_allocate(scene, 3 * scene->call_count * (size_t)machine->entries);
    crowd_make_output(scene, 2, BLIT_LINES_WORDS(machine->entries, machine->lines),
                      sizeof(uint64_t));
    scene->deal = deal;
    return true;
}

static const int64_t limits[] = {0,  1,  2,  4,   8,   8,   10,  16,           20,
                                 32, 63, 64, 127, 128, 255, 256, BLIT_NO_LIMIT};
static const int64_t budgets[] = {0,  1,  2,   16,  16,  32,  34,           34,
                                  40, 40, 127, 128, 255, 256, BLIT_NO_LIMIT};

#define SHARED_FIELDS                                                                              \
    .call_noun = "frame", .unit_noun = "sprite", .patterns = patterns, .shape = shape,             \
    .fill = fill, .settle = settle, .special_case = special_case, .stage = stage_scene
#define SHARED_PARAMETERS                                                                          \
    {"count", PARAMETER_LENGTH, 0, MAX_COUNT, 1, NULL, 0},                                         \
        {"lines", PARAMETER_ROWS, 0, BLIT_BAND_LINES, 1, NULL, 0},                                 \
        NUMBER_PARAMETER("limit", 0, BLIT_NO_LIMIT, 1, limits)
#define SHARED_BUFFERS                                                                             \
    {"shown", BUFFER_TARGET, 8, false}, {"dropped", BUFFER_TARGET, 8, false},                      \
        {"top", BUFFER_SOURCE, 1, false}, {                                                        \
        "height", BUFFER_SOURCE, 1, false                                                          \
    }
#define SHARED_POINTERS                                                                            \
    TARGET_ARGUMENT(64, "shown", SHOWN), TARGET_ARGUMENT(64, "dropped", DROPPED),                  \
        SOURCE_ARGUMENT(8, "top", TOP), SOURCE_ARGUMENT(8, "height", HEIGHT)
#define SHARED_NUMBERS                                                                             \
    INT_ARGUMENT("count", COUNT), INT_ARGUMENT("lines", LINES), INT_ARGUMENT("limit", LIMIT)

DECLARE_REFERENCE(lines);
DEFINE_RUN(lines, 7, (void *)w[0], (void *)w[1], (void *)w[2], (void *)w[3], (int)w[4], (int)w[5],
           (int)w[6])

const Operation lines_operation = {
    OPERATION_NAMED(lines),
    SHARED_FIELDS,
    .summary = "finds the sprites that a count limit shows and drops on each line",
    .parameters = {SHARED_PARAMETERS},
    .buffers = {SHARED_BUFFERS},
    .arguments = {SHARED_POINTERS, SHARED_NUMBERS},
    .workloads =
        (const Workload[]){{"nes-8x8", 0, false, SETTING("nes", "8x8", 0, 0, 0)},
                           {"nes-8x16", 0, false, SETTING("nes", "8x16", 0, 0, 0)},
                           {"custom-128", 0, false, SETTING("custom", NULL, 128, 8, 0)},
                           {"custom-4096", 0, false, SETTING("custom", NULL, 4096, 128, 0)},
                           {NULL, 0, false, NULL}},
};

DECLARE_REFERENCE(lines_budget);
DEFINE_RUN(lines_budget, 10, (void *)w[0], (void *)w[1], (void *)w[2], (void *)w[3], (void *)w[4],
           (int)w[5], (int)w[6], (int)w[7], (int)w[8], (int)w[9])

const Operation lines_budget_operation = {
    OPERATION_NAMED(lines_budget),
    SHARED_FIELDS,
    .summary = "finds the sprites that a budget of slices shows, cuts and drops on each line",
    .parameters = {SHARED_PARAMETERS,
                   NUMBER_PARAMETER("budget", 0, BLIT_NO_LIMIT, 1, budgets),
                   {"backwards", PARAMETER_NUMBER, 0, 1, 0, NULL, 0}},
    .buffers = {SHARED_BUFFERS, {"cost", BUFFER_SOURCE, 1, false}},
    .arguments = {SHARED_POINTERS, SOURCE_ARGUMENT(8, "cost", COST), SHARED_NUMBERS,
                  INT_ARGUMENT("budget", BUDGET), INT_ARGUMENT("backwards", BACKWARDS)},
    .workloads = (const Workload[]){{"megadrive", 0, false, SETTING("megadrive", NULL, 0, 0, 0)},
                                    {"snes", 0, false, SETTING("snes", "0", 0, 0, 0)},
                                    {"pce", 0, false, SETTING("pce", NULL, 0, 0, 0)},
                                    {NULL, 0, false, NULL}},
};
