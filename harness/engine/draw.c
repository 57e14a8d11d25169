#include "draw.h"

#include "geometry.h"

static int64_t within(const Parameter *parameter, int64_t value) {
    if (value <= parameter->max)
        return value < parameter->min ? parameter->min : value;
    return value == parameter->max + 1
               ? parameter->max
               : parameter->min + value % (parameter->max - parameter->min + 1);
}

static int64_t draw_length(Random *random) {
    const int64_t unit = 4 << random_below(random, 5);
    switch (random_below(random, 8)) {
    case 0:
    case 1:
        return unit * random_between(random, 1, 6);
    case 2:
        return random_between(random, 0, 600);
    case 3:
    case 4:
        return random_between(random, 0, 140);
    default:
        return random_between(random, 1, 40);
    }
}

static int64_t draw_rows(Random *random) {
    static const int likely[] = {8, 16, 0, 7, 9, 12, 17, 32};
    return random_one_in(random, 12) ? RANDOM_PICK(random, likely) : random_between(random, 1, 5);
}

static int64_t draw_value(const Parameter *parameter, Random *random) {
    if (parameter->kind == PARAMETER_LENGTH)
        return within(parameter, draw_length(random));
    if (parameter->kind == PARAMETER_ROWS)
        return within(parameter, draw_rows(random));
    if (parameter->boundary_count && random_one_in(random, 2))
        return parameter->boundaries[random_below(random, parameter->boundary_count)];
    return parameter->min + random_below(random, (uint64_t)(parameter->max - parameter->min) + 1);
}

static uint32_t elements_below(Random *random, const Buffer *buffer, size_t bytes) {
    return random_below(random, (bytes + buffer->element - 1) / buffer->element) *
           (uint32_t)buffer->element;
}

static Layout draw_layout(const Buffer *buffer, Random *random) {
    Layout layout = {.direction = random_one_in(random, 4) ? -1 : 1};
    if (buffer->role == BUFFER_SOURCE && random_one_in(random, 12))
        layout.direction = 0;
    layout.fenced = random_one_in(random, 3);
    layout.at_end = random_one_in(random, 2);
    layout.inset = random_one_in(random, 2) ? 0 : elements_below(random, buffer, 128);
    if (!layout.fenced && !random_one_in(random, 4))
        layout.gap = elements_below(random, buffer, random_one_in(random, 2) ? 9 : 300);
    return layout;
}

/* Fast paths hide behind conditions on several buffers at once, which chance seldom meets. */
static void correlate_layouts(const Operation *operation, Case *test, Random *random) {
    enum { CONTIGUOUS, ALIGNED, ALIGNED_START, SAME_STRIDE, SAME_MISALIGNMENT, STYLES };
    const uint32_t style = random_below(random, STYLES), unit = 16U << random_below(random, 3);
    const int direction = random_one_in(random, 5) ? -1 : 1;
    const uint32_t shared_inset = 4 * random_below(random, 16);
    size_t widest = 0;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const size_t bytes = operation->shape(operation, test, i).row_bytes;
        widest = bytes > widest ? bytes : widest;
    }
    for (size_t i = 0; operation->buffers[i].name; i++) {
        Layout *const layout = &test->layouts[i];
        const size_t bytes = operation->shape(operation, test, i).row_bytes;
        if (random_one_in(random, 8))
            continue;
        layout->direction = direction;
        layout->fenced = false;
        if (style == CONTIGUOUS)
            layout->gap = 0;
        else if (style == SAME_STRIDE)
            layout->gap = (uint32_t)((widest + 3) / 4 * 4 + shared_inset - bytes);
        else if (style != ALIGNED_START)
            layout->gap = (uint32_t)(-bytes % unit) + unit * random_below(random, 2);
        if (style != CONTIGUOUS && style != SAME_STRIDE) {
            layout->at_end = false;
            layout->inset =
                style == SAME_MISALIGNMENT ? shared_inset : unit * random_below(random, 4);
        }
    }
}

Case draw_case(const Operation *operation, Random *random, int64_t length, int64_t rows) {
    Case test = {.seed = random_below(random, 1ULL << 32)};
    test.pattern = random_below(random, pattern_count(operation));
    test.dirty_arguments = !random_one_in(random, 4);
    test.dirty_stack = !random_one_in(random, 4);
    for (size_t i = 0; operation->parameters[i].name; i++) {
        const Parameter *const parameter = &operation->parameters[i];
        int64_t *const given = parameter->kind == PARAMETER_LENGTH ? &length
                               : parameter->kind == PARAMETER_ROWS ? &rows
                                                                   : NULL;
        test.values[i] =
            given && *given != ANY_SIZE ? within(parameter, *given) : draw_value(parameter, random);
        if (given)
            *given = ANY_SIZE;
    }
    if (operation->settle)
        operation->settle(operation, &test, random);
    for (size_t i = 0; operation->buffers[i].name; i++)
        test.layouts[i] = draw_layout(&operation->buffers[i], random);
    if (random_one_in(random, 3))
        correlate_layouts(operation, &test, random);
    return test;
}

void layout_against_guards(const Operation *operation, Case *test, Random *random, bool at_end) {
    for (size_t i = 0; operation->buffers[i].name; i++)
        test->layouts[i] = (Layout){
            .direction = random_one_in(random, 4) ? -1 : 1, .fenced = true, .at_end = at_end};
}

void layout_across_pages(const Operation *operation, Case *test, Random *random) {
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Buffer *const buffer = &operation->buffers[i];
        const size_t bytes = operation->shape(operation, test, i).row_bytes;
        Layout *const layout = &test->layouts[i];
        /* Half of the time, only the row's first or last few bytes are on the other page. */
        const size_t most = random_one_in(random, 2) && bytes > 16 ? 16
                            : bytes < 2048                         ? bytes
                                                                   : 2048;
        layout->inset = (uint32_t)platform_page_size() - elements_below(random, buffer, most + 1);
    }
}

void layout_far_apart(const Operation *operation, Case *test, Random *random, bool past_2_31) {
    /* Past 16 bits; then such that only y * stride overflows an int; then past 31 and 32 bits. */
    static const int near[] = {15, 16, 17, 24}, far[] = {30, 31, 32, 32};
    const size_t lone = random_below(random, 2 * buffer_count(operation));
    for (size_t i = 0; operation->buffers[i].name; i++) {
        if (lone < buffer_count(operation) && lone != i)
            continue;
        const int bits = past_2_31 ? RANDOM_PICK(random, far) : RANDOM_PICK(random, near);
        test->layouts[i].fenced = true;
        test->layouts[i].gap = (uint32_t)((1ULL << bits) / platform_page_size());
        test->layouts[i].direction = random_one_in(random, 3) ? -1 : 1;
    }
}

void layout_packed(const Operation *operation, Case *test, Random *random) {
    for (size_t i = 0; operation->buffers[i].name; i++) {
        Layout *const layout = &test->layouts[i];
        layout->fenced = false;
        layout->direction = layout->direction ? layout->direction : 1;
        layout->gap =
            random_one_in(random, 2) ? 0 : elements_below(random, &operation->buffers[i], 9);
    }
}

bool case_make_possible(const Operation *operation, Case *test) {
    if (case_is_possible(operation, test))
        return true;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        test->layouts[i].fenced = false;
        test->layouts[i].gap = 0;
    }
    for (int tries = 0; tries < 16; tries++) {
        if (case_is_possible(operation, test))
            return true;
        for (size_t i = 0; operation->parameters[i].name; i++)
            if (operation->parameters[i].kind == PARAMETER_ROWS)
                test->values[i] = within(&operation->parameters[i], test->values[i] / 2);
    }
    return false;
}
