#include "plan.h"

#include "draw.h"
#include "geometry.h"

enum { QUICK_SHARE = 12, EXACT_SHARE = 6, DEEP_REPEATS = 10 };
enum {
    SHORT_LENGTHS = 131,
    ALIGNMENTS = 64,
    GUARDED_LENGTHS = 301,
    ROW_COUNTS = 71,
    TALL_COUNTS = 301
};

typedef bool StageCase(const Operation *operation, size_t index, Random *random, Case *test);

static int64_t few_rows(Random *random) {
    return random_between(random, 1, 3);
}

/* For shapes that come up too seldom to spend on data that would hide a wrong pixel. */
static Case draw_rare_case(const Operation *operation, Random *random, int64_t length,
                           int64_t rows) {
    Case test = draw_case(operation, random, length, rows);
    if (pattern_count(operation) > 1 && !random_one_in(random, 4))
        test.pattern = 1;
    return test;
}

/* In turn: flush against guard pages at the rows' ends, packed, contiguous, and at their starts. */
static void layout_in_turn(const Operation *operation, Case *test, Random *random, size_t turn) {
    if (turn % 4 == 0 || turn % 4 == 3)
        layout_against_guards(operation, test, random, turn % 4 == 0);
    else
        layout_packed(operation, test, random);
    for (size_t i = 0; operation->buffers[i].name && turn % 4 == 2; i++) {
        test->layouts[i].direction = 1;
        test->layouts[i].gap = 0;
    }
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
    *test = draw_rare_case(operation, random, length, few_rows(random));
    if (index / 28 < 4)
        layout_in_turn(operation, test, random, index / 28);
    return true;
}

static bool many_rows(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t rows = near_power_of_two(index, 7, random);
    *test =
        draw_rare_case(operation, random, random_between(random, 1, rows > 2048 ? 20 : 70), rows);
    layout_in_turn(operation, test, random, index / 36);
    return true;
}

static bool every_tall_count(const Operation *operation, size_t index, Random *random, Case *test) {
    static const int screens[] = {350, 360, 384, 400, 480, 576, 600, 720, 768, 800, 1080};
    const size_t rows = ROW_COUNTS + index / 2;
    *test = draw_rare_case(operation, random, random_between(random, 1, 40),
                           rows < TALL_COUNTS ? (int64_t)rows : RANDOM_PICK(random, screens));
    layout_in_turn(operation, test, random, index % 32 ? 1 + index % 2 : 0);
    return true;
}

static bool screen_widths(const Operation *operation, size_t index, Random *random, Case *test) {
    static const int widths[] = {40,  80,  96,  128, 160, 192,  224,  240,  256,  320,
                                 384, 480, 512, 640, 800, 1024, 1280, 1920, 2560, 3840};
    *test = draw_rare_case(operation, random, widths[index % COUNT_OF(widths)], few_rows(random));
    if (index / COUNT_OF(widths) < 8)
        layout_in_turn(operation, test, random, index / COUNT_OF(widths));
    return true;
}

/* Both wide and tall enough for tiling, or for a choice of loop by area. */
static bool medium(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t length = random_between(random, 33, index % 3 ? 200 : 600);
    *test = draw_rare_case(operation, random, length, random_between(random, 17, 150));
    if (index % 8 < 4)
        layout_in_turn(operation, test, random, index);
    return true;
}

static bool large(const Operation *operation, size_t index, Random *random, Case *test) {
    static const int sizes[][2] = {{256, 256},  {320, 200},   {259, 257},  {640, 400}, {517, 300},
                                   {2603, 405}, {1920, 1080}, {32767, 17}, {35, 32767}};
    const int *const size = sizes[index % COUNT_OF(sizes)];
    *test = draw_rare_case(operation, random, size[0], size[1]);
    layout_in_turn(operation, test, random, index / COUNT_OF(sizes));
    return true;
}

static bool far_apart(const Operation *operation, size_t index, Random *random, Case *test) {
    static const int rows[] = {3, 3, 9, 3, 17, 5, 33, 8};
    const bool past_2_31 = index % 2;
    *test = draw_rare_case(operation, random, ANY_SIZE, rows[index % COUNT_OF(rows)]);
    layout_far_apart(operation, test, random, past_2_31);
    return true;
}

/* Caches and scratch memory may be kept for some sizes only. */
static bool any_scale(const Operation *operation, size_t index, Random *random, Case *test) {
    const size_t any = random_below(random, 1 << 20);
    if (index % 40 == 0)
        return medium(operation, 1 + any % 2, random, test);
    if (index % 10 == 1)
        return long_rows(operation, any, random, test);
    return (index % 5 == 2 ? common_sizes : anything)(
        operation, index % 5 == 2 ? any : index / 5 % 2, random, test);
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

/* Rows at any offset, away from guard pages. Stepping checks the first accesses to each page, so in
 * some cases the rows' last bytes get pages of their own. */
static bool inside_pages(const Operation *operation, size_t index, Random *random, Case *test) {
    const int64_t length = random_between(random, 1, index % 4 ? 70 : 300);
    *test = draw_case(operation, random, length, index % 4 ? few_rows(random) : 1);
    for (size_t i = 0; operation->buffers[i].name; i++) {
        Layout *const layout = &test->layouts[i];
        const uint32_t element = (uint32_t)operation->buffers[i].element;
        layout->inset += 256;
        if (index % 3)
            *layout = (Layout){1, true, false, 256 + element * random_below(random, 64), 0};
        if (index % 3 == 2) {
            const size_t last_bytes = element * (1 + (size_t)random_below(random, 8));
            layout->inset =
                (uint32_t)((last_bytes - operation->shape(operation, test, i).row_bytes) %
                           platform_page_size());
        }
    }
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
    {screen_widths, 240, PROBE_PLAIN, false},
    {long_rows, 168, PROBE_PLAIN, false},
    {every_tall_count, 2 * (TALL_COUNTS - ROW_COUNTS) + 60, PROBE_PLAIN, false},
    {many_rows, 72, PROBE_PLAIN, false},
    {medium, 96, PROBE_PLAIN, true},
    {far_apart, 200, PROBE_PLAIN, false},
    {any_scale, 400, PROBE_AGAIN, false},
    {any_scale, 400, PROBE_EDITED, false},
    {beside_neighbours, 1200, PROBE_NEIGHBOURS, false},
    {inside_pages, 200, PROBE_STEPPED, false},
    {anything, 100, PROBE_SIGNALS, false},
    {any_scale, 200, PROBE_RIVAL, false},
    {any_scale, 12, PROBE_THREADS, false},
    {large, 27, PROBE_PLAIN, false},
    {special, 256, PROBE_PLAIN, false},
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

Case plan_earlier(const Operation *operation, const Case *later) {
    Random random = {later->seed};
    Case test = *later;
    test.seed = ~later->seed;
    test.pattern = random_below(&random, pattern_count(operation));
    /* A cache may be keyed on a constant such as the colour key, or may forget to be. */
    Case rekeyed = test;
    for (size_t i = 0; operation->parameters[i].name; i++)
        if (operation->parameters[i].kind == PARAMETER_BITS)
            rekeyed.values[i] ^= 1;
    return later->probe == PROBE_AGAIN && random_one_in(&random, 2) &&
                   case_is_possible(operation, &rekeyed) &&
                   case_bytes(operation, &rekeyed) == case_bytes(operation, later)
               ? rekeyed
               : test;
}

Case plan_rival(const Operation *operation, const Case *beside) {
    Random random = {beside->seed};
    Case test = draw_case(operation, &random, ANY_SIZE, 2);
    if (random_one_in(&random, 2) || !case_make_possible(operation, &test)) {
        test = *beside;
        test.seed = ~beside->seed;
        test.pattern = random_below(&random, pattern_count(operation));
    }
    return test;
}
