#include "plan.h"

#include "draw.h"
#include "geometry.h"

enum { QUICK_SHARE = 12, EXACT_SHARE = 6, DEEP_REPEATS = 10 };
enum { SHORT_LENGTHS = 131, ALIGNMENTS = 64, GUARDED_LENGTHS = 301, ROW_COUNTS = 71 };

typedef bool StageCase(const Operation *operation, size_t index, Random *random, Case *test);

static int64_t few_rows(Random *random) {
    return random_between(random, 1, 3);
}

static bool against_guards(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t rows = random_one_in(random, 8) ? ANY_SIZE : few_rows(random);
    *test = draw_case(operation, random, (int64_t)index / 12, rows);
    layout_against_guards(operation, test, random, index % 3 != 0);
    return true;
}

static bool every_alignment(const Operation *operation, size_t index, Random *random, Case *test) {
    const size_t element = operation->buffers[0].element;
    const int64_t rows = few_rows(random);
    *test = draw_case(operation, random, (int64_t)index / ALIGNMENTS, rows);
    test->layouts[0].direction = 1;
    test->layouts[0].at_end = false;
    test->layouts[0].inset = (uint32_t)(index % ALIGNMENTS * element);
    return true;
}

static bool every_row_count(const Operation *operation, size_t index, Random *random, Case *test) {
    *test = draw_case(operation, random, ANY_SIZE, (int64_t)index / 8);
    if (index % 4 == 0)
        layout_against_guards(operation, test, random, index % 8 == 0);
    return true;
}

static bool anything(const Operation *operation, size_t index, Random *random, Case *test) {
    *test = draw_case(operation, random, ANY_SIZE, ANY_SIZE);
    if (index % 6 == 0)
        layout_across_pages(operation, test, random);
    return true;
}

/* Kernels are often specialised for the sizes that games use. */
static bool common_sizes(const Operation *operation, size_t index, Random *random, Case *test) {
    static const int sizes[] = {1, 2, 4, 8, 12, 16, 21, 24, 32, 48, 64};
    *test = draw_case(operation, random, sizes[index % COUNT_OF(sizes)],
                      sizes[index / COUNT_OF(sizes) % COUNT_OF(sizes)]);
    return true;
}

/* Rows long enough that each byte of an unrolled vector loop meets each kind of data. */
static bool wide_data(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t length = random_between(random, 128, 400);
    *test = draw_case(operation, random, length, 12);
    test->pattern = index % pattern_count(operation);
    layout_packed(operation, test, random);
    return true;
}

static int64_t near_power_of_two(size_t index, int lowest, Random *random) {
    const int64_t power = 1 << (lowest + (int)(index / 4 % (size_t)(16 - lowest)));
    return index % 4 < 3 ? power + (int64_t)(index % 4) - 1
                         : power / 2 + random_below(random, (uint64_t)power / 2);
}

static bool long_rows(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t length = near_power_of_two(index, 9, random);
    *test = draw_case(operation, random, length, random_between(random, 1, 2));
    if (random_one_in(random, 2))
        layout_against_guards(operation, test, random, !random_one_in(random, 3));
    return true;
}

static bool many_rows(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t rows = near_power_of_two(index, 7, random);
    *test = draw_case(operation, random, random_between(random, 1, rows > 2048 ? 9 : 70), rows);
    if (rows < 300 && index % 4 == 2)
        layout_against_guards(operation, test, random, random_one_in(random, 2));
    else
        layout_packed(operation, test, random);
    return true;
}

static bool large(const Operation *operation, size_t index, Random *random, Case *test) {
    static const int sizes[][2] = {{256, 256}, {320, 200}, {257, 257},
                                   {640, 400}, {513, 300}, {1100, 1000}};
    const int *const size = sizes[index % COUNT_OF(sizes)];
    *test = draw_case(operation, random, size[0], size[1]);
    layout_packed(operation, test, random);
    return true;
}

static bool far_apart(const Operation *operation, size_t index, Random *random, Case *test) {
    *test = draw_case(operation, random, ANY_SIZE, 3);
    layout_far_apart(operation, test, random, index % 2);
    return true;
}

static bool special(const Operation *operation, size_t index, Random *random, Case *test) {
    *test = draw_case(operation, random, ANY_SIZE, ANY_SIZE);
    layout_packed(operation, test, random);
    return operation->special_case && operation->special_case(operation, index, test);
}

/* Only a page's first store is caught in the act, so heads and tails get pages of their own. */
static bool beside_neighbours(const Operation *operation, size_t index, Random *random,
                              Case *test) {
    const int64_t rows = random_between(random, 1, 2);
    *test = draw_case(operation, random, ANY_SIZE, rows);
    for (size_t i = 0; operation->buffers[i].name; i++) {
        Layout *const layout = &test->layouts[i];
        layout->inset += layout->inset ? 0 : (uint32_t)operation->buffers[i].element;
        if (index % 4) {
            layout->fenced = true;
            layout->gap = 0;
        }
    }
    if (index % 2)
        layout_across_pages(operation, test, random);
    return true;
}

static bool few_pages(const Operation *operation, size_t index, Random *random, Case *test) {
    *test = draw_case(operation, random, ANY_SIZE, 2);
    if (index % 2)
        layout_across_pages(operation, test, random);
    return true;
}

static const struct {
    StageCase *make;
    size_t count;
    Probe probe;
    bool suits_exact;
} stages[] = {
    {against_guards, 12 * GUARDED_LENGTHS, PROBE_PLAIN, false},
    {every_alignment, (size_t)SHORT_LENGTHS *ALIGNMENTS, PROBE_PLAIN, true},
    {every_row_count, 8 * ROW_COUNTS, PROBE_PLAIN, false},
    {anything, 9000, PROBE_PLAIN, true},
    {common_sizes, 484, PROBE_PLAIN, false},
    {wide_data, 900, PROBE_PLAIN, false},
    {long_rows, 112, PROBE_PLAIN, false},
    {many_rows, 72, PROBE_PLAIN, false},
    {far_apart, 160, PROBE_PLAIN, false},
    {anything, 600, PROBE_AGAIN, false},
    {beside_neighbours, 1200, PROBE_NEIGHBOURS, false},
    {few_pages, 160, PROBE_RIVAL, false},
    {few_pages, 12, PROBE_THREADS, false},
    {large, 12, PROBE_PLAIN, false},
    {special, 64, PROBE_PLAIN, false},
    {anything, 24, PROBE_SCENE, false},
};

size_t plan_length(Depth depth) {
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        length += stages[i].count;
    return depth == DEPTH_DEEP ? DEEP_REPEATS * length : length;
}

bool plan_case(const Operation *operation, uint64_t seed, Depth depth, size_t index, Case *test) {
    Random random = {random_mix(seed, index)};
    size_t stage = 0;
    while (index >= stages[stage].count) {
        index -= stages[stage].count;
        stage = (stage + 1) % COUNT_OF(stages);
    }
    /* One case from each run of `share`, so that every stage keeps some. */
    const size_t share = depth == DEPTH_QUICK   ? QUICK_SHARE
                         : depth == DEPTH_EXACT ? EXACT_SHARE
                                                : 1;
    if (random_mix(seed + stage, index / share) % share != index % share ||
        (depth == DEPTH_EXACT && !stages[stage].suits_exact) ||
        !stages[stage].make(operation, index, &random, test))
        return false;
    test->probe = stages[stage].probe;
    return case_make_possible(operation, test);
}

Case plan_rival(const Operation *operation, const Case *beside) {
    Random random = {beside->seed};
    Case test = draw_case(operation, &random, ANY_SIZE, 2);
    if (random_one_in(&random, 2) || !case_make_possible(operation, &test)) {
        test = *beside;
        test.seed = ~beside->seed;
    }
    return test;
}
