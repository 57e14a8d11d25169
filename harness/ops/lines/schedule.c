/* A scheduler with any policy. One case is many frames of a still crowd, and a judge reads them. */
#include "../blit/family.h"
#include "crowds.h"
#include "schedule_rules.h"

#include <string.h>

enum { COUNT, LINES, LIMIT, BUDGET, FRAMES };
enum { ORDER, STATE, TOP, HEIGHT, COST, PINNED };
enum { WORDS_PER_CALL = 11, MAX_FRAMES = 16384, MAX_WORK = 1 << 24 };

enum { ONE_BAND, ONE_PIN, BANDS, NOISE };
static const char *const patterns[] = {"one-band", "one-pin", "bands", "noise", NULL};

static Shape shape(const Operation *operation, const Case *test, size_t buffer) {
    const size_t count = (size_t)test->values[COUNT];
    const size_t length = buffer == ORDER   ? count * (size_t)test->values[FRAMES]
                          : buffer == STATE ? BLIT_STATE_WORDS(count, test->values[LINES])
                                            : count;
    return (Shape){length * operation->buffers[buffer].element, 1};
}

static int draw_element(const Case *test, size_t buffer, size_t sprite) {
    Random random = element_random(test, buffer, sprite);
    const int lines = (int)test->values[LINES];
    const bool plain = test->pattern < BANDS, noise = test->pattern == NOISE;
    if (buffer == PINNED)
        return plain ? test->pattern == ONE_PIN && sprite == test->seed % 8
                     : random_one_in(&random, 12);
    if (buffer == COST)
        return plain ? 1
                     : random_between(&random, 1,
                                      noise && random_one_in(&random, 8) ? BLIT_MAX_COST : 4);
    if (buffer == TOP)
        return plain ? 0 : random_between(&random, 0, noise ? lines - 1 : 40) % lines;
    const int height = plain   ? 8
                       : noise ? random_between(&random, 0, 70)
                               : 8 * random_between(&random, 1, 4);
    return height < lines ? height : lines;
}

static void fill(const Operation *operation, const Case *test, size_t buffer, size_t y, void *row,
                 size_t bytes) {
    (void)y;
    const size_t element = operation->buffers[buffer].element;
    if (buffer < TOP)
        memset(row, buffer == STATE ? 0 : 0xEE, bytes);
    for (size_t i = 0; buffer >= TOP && i < bytes / element; i++) {
        if (element == 1)
            ((uint8_t *)row)[i] = (uint8_t)draw_element(test, buffer, i);
        else
            ((uint16_t *)row)[i] = (uint16_t)draw_element(test, buffer, i);
    }
}

/* A policy that starves a sprite does so in small crowds too, so it is those that run long. */
static void settle(const Operation *operation, Case *test, Random *random) {
    (void)operation;
    int64_t *const values = test->values;
    values[FRAMES] = values[COUNT] > 70 ? 1 : random_between(random, 1, 3);
    if (values[COUNT] > 600 && !random_one_in(random, 4))
        values[COUNT] %= 600;
    if (random_one_in(random, 4))
        values[LINES] = random_between(random, 1, 300);
    if (values[LIMIT] < BLIT_NO_LIMIT)
        values[LIMIT] = 1 + (values[LIMIT] - 1) % 32;
    values[BUDGET] %= random_one_in(random, 16) ? 65536 : 41;
    if (values[COUNT] > 1 && values[COUNT] <= 12 && random_one_in(random, 40)) {
        values[FRAMES] = starving_frames(values[COUNT] + 2);
        values[LIMIT] = random_between(random, 1, (int)values[COUNT] - 1);
    }
}

static bool allows(const Operation *operation, const Case *test) {
    (void)operation;
    return test->values[FRAMES] * (test->values[COUNT] + test->values[LINES]) <= MAX_WORK;
}

static bool special_case(const Operation *operation, size_t index, Case *test) {
    static const int chips[][5] = {{4, 192, 2, 0, 1100},
                                   {32, 192, 4, 0, 1100},
                                   {64, 240, 8, 0, 2100},
                                   {72, 24, BLIT_NO_LIMIT, 16, 2400},
                                   {3000, 2000, 300, 0, 2},
                                   {BLIT_MAX_SCHEDULED, 3, 8, 0, 1},
                                   {20, BLIT_MAX_SCHEDULED_LINES, 4, 9, 3}};
    test->pattern = index / COUNT_OF(chips);
    for (size_t i = 0; operation->parameters[i].name; i++)
        test->values[i] = chips[index % COUNT_OF(chips)][i];
    return test->pattern <= NOISE;
}

static bool judge(const Operation *operation, const Case *test, const uint8_t *const before[],
                  const uint8_t *const after[], char reason[MAX_REASON]) {
    (void)operation;
    const int64_t *const values = test->values;
    const BlitCrowd crowd = {(const void *)before[TOP],
                             (const void *)before[HEIGHT],
                             before[COST],
                             before[PINNED],
                             (int)values[COUNT],
                             (int)values[LINES],
                             (int)values[LIMIT],
                             (int)values[BUDGET],
                             false};
    return orders_keep_the_rules(&crowd, (const void *)after[ORDER], (int)values[FRAMES], reason);
}

/* The last word is how many frames to play from the start. In a workload, where sprites move
 * between calls, it is instead the complement of the one frame to play. */
static void run_schedule(Function kernel, const Word *w, size_t calls) {
    for (; calls > 0; calls--, w += WORDS_PER_CALL) {
        const int count = (int)w[6], lines = (int)w[7], frames = (int)w[10];
        const int first = frames < 0 ? ~frames : 0, end = frames < 0 ? first + 1 : frames;
        if (frames == ~0)
            memset((void *)w[1], 0, BLIT_STATE_WORDS(count, lines) * sizeof(uint32_t));
        uint16_t *order = (void *)w[0];
        for (int frame = first; frame < end; frame++, order += count)
            ((__typeof__(blit_schedule) *)kernel)(order, (void *)w[1], (void *)w[2], (void *)w[3],
                                                  (void *)w[4], (void *)w[5], count, lines,
                                                  (int)w[8], (int)w[9], frame);
    }
}

typedef struct {
    BlitMachine machine;
    BlitSprite *sprites;
    uint32_t *state;
    uint16_t *tops, *height;
    uint8_t *cost, *pinned;
} Stage;

/* Each sprite bounces within a few lines of its place, so the crowd stays as dense as it began. */
static void deal(Scene *scene, uint64_t seed) {
    enum { SWAY = 16, SPEED_UNIT = 8 };
    const Stage *const stage = scene->context;
    const BlitMachine *const machine = &stage->machine;
    const size_t count = (size_t)machine->entries;
    Random random = {seed};
    crowd_scatter(machine, &random, stage->sprites);
    for (size_t i = 0; i < count; i++) {
        const BlitSprite sprite = stage->sprites[i];
        const size_t speed = (size_t)random_between(&random, 1, 2 * SPEED_UNIT);
        stage->height[i] = (uint16_t)sprite.height;
        stage->cost[i] = (uint8_t)(sprite.width / machine->slice);
        for (size_t frame = 0; frame < scene->call_count; frame++) {
            const int phase = (int)(frame * speed / SPEED_UNIT % (2 * (size_t)SWAY));
            const int y = sprite.y + (phase < SWAY ? phase : 2 * SWAY - phase);
            stage->tops[frame * count + i] = (uint16_t)(y % machine->lines);
        }
    }
    for (size_t frame = 0; frame < scene->call_count; frame++) {
        const Word call[WORDS_PER_CALL] = {
            (Word)scene->output, (Word)stage->state, (Word)(stage->tops + frame * count),
            (Word)stage->height, (Word)stage->cost,  (Word)stage->pinned,
            machine->entries,    machine->lines,     machine->limit,
            machine->budget,     ~(Word)frame};
        memcpy(scene->calls + frame * WORDS_PER_CALL, call, sizeof call);
    }
}

static bool stage_scene(const Operation *operation, const Workload *workload, const Art *art,
                        uint64_t seed, Scene *scene) {
    (void)operation;
    (void)art;
    (void)seed;
    if (!workload)
        return false;
    const Setting *const setting = workload->detail;
    Stage *const stage = scene->context = scene_allocate(scene, sizeof *stage);
    stage->machine = setting_machine(setting);
    const size_t count = (size_t)stage->machine.entries;
    crowd_size_scene(scene, &stage->machine, crowd_frames(&stage->machine));
    stage->sprites = scene_allocate(scene, count * sizeof(BlitSprite));
    stage->state =
        scene_allocate(scene, BLIT_STATE_WORDS(count, stage->machine.lines) * sizeof(uint32_t));
    stage->tops = scene_allocate(scene, scene->call_count * count * sizeof(uint16_t));
    stage->height = scene_allocate(scene, count * sizeof(uint16_t));
    stage->cost = scene_allocate(scene, count);
    stage->pinned = memset(scene_allocate(scene, count), 1, (size_t)setting->pins);
    crowd_make_output(scene, 1, count, sizeof(uint16_t));
    scene->deal = deal;
    return true;
}

static const int64_t limits[] = {1, 2, 4, 8, 10, 20, BLIT_NO_LIMIT}, budgets[] = {0};

DECLARE_REFERENCE(schedule);

const Operation schedule_operation = {
    OPERATION_NAMED(schedule),
    .summary = "orders sprites by any policy that keeps pins and starves nobody",
    .call_noun = "frame",
    .unit_noun = "sprite",
    .parameters = {{"count", PARAMETER_LENGTH, 0, BLIT_MAX_SCHEDULED, 1, NULL, 0},
                   {"lines", PARAMETER_ROWS, 1, BLIT_MAX_SCHEDULED_LINES, 1, NULL, 0},
                   NUMBER_PARAMETER("limit", 1, BLIT_NO_LIMIT, 1, limits),
                   NUMBER_PARAMETER("budget", 0, 65535, 0, budgets),
                   {"frames", PARAMETER_NUMBER, 1, MAX_FRAMES, 1, NULL, 0}},
    .buffers = {{"order", BUFFER_TARGET, 2, false},
                {"state", BUFFER_TARGET, 4, false},
                {"top", BUFFER_SOURCE, 2, false},
                {"height", BUFFER_SOURCE, 2, false},
                {"cost", BUFFER_SOURCE, 1, false},
                {"pinned", BUFFER_SOURCE, 1, false}},
    .arguments = {TARGET_ARGUMENT(16, "order", ORDER), TARGET_ARGUMENT(32, "state", STATE),
                  SOURCE_ARGUMENT(16, "top", TOP), SOURCE_ARGUMENT(16, "height", HEIGHT),
                  SOURCE_ARGUMENT(8, "cost", COST), SOURCE_ARGUMENT(8, "pinned", PINNED),
                  INT_ARGUMENT("count", COUNT), INT_ARGUMENT("lines", LINES),
                  INT_ARGUMENT("limit", LIMIT), INT_ARGUMENT("budget", BUDGET),
                  INT_ARGUMENT("frame", FRAMES)},
    .patterns = patterns,
    .shape = shape,
    .fill = fill,
    .settle = settle,
    .allows = allows,
    .special_case = special_case,
    .judge = judge,
    .stage = stage_scene,
    .workloads =
        (const Workload[]){{"custom-128", 0, false, SETTING("custom", NULL, 128, 8, 2)},
                           {"custom-4096", 0, false, SETTING("custom", NULL, 4096, 128, 2)},
                           {NULL, 0, false, NULL}},
};
