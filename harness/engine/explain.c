#include "explain.h"

#include "rig.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_BYTES = 24 };
#define LABEL "  %-10s "

static void explain_place(FILE *out, const Operation *operation, const Failure *failure) {
    const char *const buffer = operation->buffers[failure->buffer].name;
    const Shape shape = operation->shape(operation, &failure->test, failure->buffer);
    const bool before = failure->byte < 0;
    const size_t distance = failure_distance(operation, failure);
    const size_t reach = failure->reach ? failure->reach : distance;
    if (!shape.rows || !shape.row_bytes) {
        fprintf(out, "%s although it is empty", buffer);
        return;
    }
    if (distance > NEAR_BYTES)
        fprintf(out, "at a wrong address, %zu bytes ", distance);
    else if (failure->reach || distance > 1)
        fprintf(out, "%zu byte%s ", reach, reach == 1 ? "" : "s");
    fprintf(out, "%s of %s row %zu", before ? "before the start" : "past the end", buffer,
            failure->row);
}

static void explain_wrong_output(FILE *out, const Operation *operation, const Failure *failure) {
    const size_t x = (size_t)failure->byte / failure->excerpt.element;
    if (failure->test.probe == PROBE_SCENE)
        fprintf(out, "wrong picture in frame %zu of a scene, first at x = %zu, y = %zu",
                failure->frame, x, failure->row);
    else
        fprintf(out, "wrong value in %s, first at x = %zu, y = %zu",
                operation->buffers[failure->buffer].name, x, failure->row);
}

void explain_kind(FILE *out, const Operation *operation, const Failure *failure) {
    static const char *const verbs[] = {
        [ACCESS_UNKNOWN] = "touched", [ACCESS_READ] = "read", [ACCESS_WRITE] = "wrote"};
    switch (failure->kind) {
    case FAILURE_WRONG_OUTPUT:
        explain_wrong_output(out, operation, failure);
        return;
    case FAILURE_OUTSIDE:
    case FAILURE_WRITE_BACK:
        fprintf(out, "%s ",
                failure->kind == FAILURE_OUTSIDE ? verbs[failure->access] : "read and wrote back");
        explain_place(out, operation, failure);
        return;
    case FAILURE_SOURCE_WRITE:
        fprintf(out, "wrote to %s row %zu, which is read-only",
                operation->buffers[failure->buffer].name, failure->row);
        return;
    case FAILURE_CRASH:
        fprintf(out, "crashed with signal %d (%s)", failure->code, strsignal(failure->code));
        break;
    case FAILURE_EXIT:
        fprintf(out, "ended the process with exit(%d) instead of returning", failure->code);
        break;
    case FAILURE_HANG:
        fputs("hung: the call did not return", out);
        break;
    case FAILURE_UNKNOWN_INSTRUCTION:
        fputs("needs instructions that this CPU lacks", out);
        break;
    case FAILURE_NONE:
        fputs("passed", out);
        return;
    case FAILURE_BROKEN_RULE:
    case FAILURE_ABI:
    case FAILURE_NOT_LOADED:
        fputs(failure->reason, out);
        return;
    }
    if (failure->before_any_call)
        fputs(", while its library was being loaded", out);
    else if (failure->reason[0])
        fprintf(out, ", %s", failure->reason);
}

void explain_value(FILE *out, const Parameter *parameter, int64_t value) {
    fprintf(out, parameter->kind == PARAMETER_BITS ? "0x%" PRIX64 : "%" PRId64, value);
}

static void explain_arguments(FILE *out, const Operation *operation, const Case *test) {
    const char *separator = "";
    fprintf(out, LABEL, "arguments");
    for (const Argument *argument = operation->arguments; argument->name; argument++) {
        if (argument->kind == ARGUMENT_BUFFER)
            continue;
        fprintf(out, "%s%s = ", separator, argument->name);
        if (argument->kind == ARGUMENT_STRIDE)
            fprintf(out, "%td", geometry_of(operation, test, argument->index).stride);
        else
            explain_value(out, &operation->parameters[argument->index],
                          test->values[argument->index]);
        separator = ", ";
    }
    fprintf(out, "\n" LABEL, "addresses");
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Geometry geometry = geometry_of(operation, test, i);
        fprintf(out, "%s%s %% 4096 = %zu", i ? ", " : "", operation->buffers[i].name,
                geometry_origin(&geometry) % 4096);
    }
    fputc('\n', out);
}

/* `count` elements that are `step` bytes apart, each in a column of `width` digits. */
static void print_elements(FILE *out, const char *label, const uint8_t *bytes, size_t count,
                           size_t element, size_t step, size_t width) {
    const bool big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    fprintf(out, "  %-10s", label);
    for (const uint8_t *at = bytes; at < bytes + count * step; at += step) {
        fprintf(out, " %*s", width > 2 * element ? (int)(width - 2 * element) : 0, "");
        for (size_t i = 0; i < element; i++)
            fprintf(out, "%02X", at[big_endian ? i : element - 1 - i]);
    }
    fputc('\n', out);
}

/* Whether a buffer has one or two elements for each of the output's, whatever the sizes. */
static size_t lanes_beside(const Operation *operation, const Failure *failure, size_t buffer) {
    const size_t own = operation->buffers[buffer].element, other = failure->excerpt.element;
    size_t lanes = 0;
    for (size_t i = 0; operation->parameters[i].name; i++) {
        Case test = failure->test;
        test.values[i] += parameter_is_size(&operation->parameters[i]);
        const Shape input = operation->shape(operation, &test, buffer),
                    output = operation->shape(operation, &test, failure->buffer);
        const size_t ratio = input.row_bytes / own / (output.row_bytes / other);
        if (input.rows != output.rows ||
            input.row_bytes / own != ratio * (output.row_bytes / other) || ratio > 2 ||
            (lanes && ratio != lanes))
            return 0;
        lanes = ratio;
    }
    return lanes;
}

/* Inputs that line up with the output are shown above it, and other small ones whole. */
static void explain_inputs(FILE *out, const Operation *operation, const Failure *failure,
                           size_t first, size_t count) {
    enum { SHOWN_ROWS = 3 };
    Model model = {.memory = NULL};
    model_compute(&model, operation, &failure->test);
    for (int lined_up = 0; lined_up < 2; lined_up++) {
        if (lined_up)
            fprintf(out, "  row %zu, from x = %zu:\n", failure->row, first);
        for (size_t i = 0; operation->buffers[i].name; i++) {
            const Buffer *const buffer = &operation->buffers[i];
            const Grid grid = model.before[i];
            const size_t lanes = lanes_beside(operation, failure, i), element = buffer->element;
            const bool small = grid.shape.rows <= SHOWN_ROWS && grid.shape.row_bytes <= SHOWN_BYTES;
            const size_t lines = buffer->role == BUFFER_SCRATCH ? 0
                                 : lined_up                     ? lanes
                                 : !lanes && small              ? grid.shape.rows
                                                                : 0;
            for (size_t line = 0; line < lines && grid.shape.row_bytes; line++) {
                char label[40];
                snprintf(label, sizeof label, "%s%s", buffer->name,
                         lanes < 2 ? ""
                         : line    ? " odd"
                                   : " even");
                if (lined_up)
                    print_elements(out, label,
                                   grid_row(grid, failure->row) + (first * lanes + line) * element,
                                   count, element, lanes * element, 2 * failure->excerpt.element);
                else
                    print_elements(out, line ? "" : label, grid_row(grid, line),
                                   grid.shape.row_bytes / element, element, element, 0);
            }
        }
    }
    model_free(&model);
}

static void explain_bytes(FILE *out, const Operation *operation, const Failure *failure) {
    const Excerpt *const excerpt = &failure->excerpt;
    const size_t element = excerpt->element, y = failure->row - excerpt->first_row;
    const size_t wrong = ((size_t)failure->byte - excerpt->first_byte) / element * element;
    const size_t start = wrong >= SHOWN_BYTES ? wrong - SHOWN_BYTES / 3 : 0;
    const size_t count =
        excerpt->bytes - start < SHOWN_BYTES ? excerpt->bytes - start : SHOWN_BYTES;
    const uint8_t *const expected = excerpt->expected[y] + start, *const actual =
                                                                      excerpt->actual[y] + start;
    const size_t first = (excerpt->first_byte + start) / element;
    if (failure->test.probe == PROBE_SCENE)
        fprintf(out, "  row %zu, from x = %zu:\n", failure->row, first);
    else
        explain_inputs(out, operation, failure, first, count / element);
    print_elements(out, "expected", expected, count / element, element, element, 0);
    print_elements(out, "actual", actual, count / element, element, element, 0);
    int spaces = 13;
    for (size_t i = 0; i < count; i += element, spaces++) {
        if (memcmp(expected + i, actual + i, element) == 0) {
            spaces += 2 * (int)element;
            continue;
        }
        fprintf(out, "%*s%.*s", spaces, "", 2 * (int)element, "^^^^^^^^^^^^^^^^");
        spaces = 0;
    }
    fputc('\n', out);
}

void explain_details(FILE *out, const Operation *operation, const Verdict *verdict) {
    const Failure *const failure = &verdict->failure;
    const bool was_called = !failure->before_any_call && failure->kind != FAILURE_NOT_LOADED;
    if (was_called && failure->test.probe != PROBE_SCENE)
        explain_arguments(out, operation, &failure->test);
    if (failure->kind == FAILURE_WRONG_OUTPUT)
        explain_bytes(out, operation, failure);
    if (verdict->conditions.needs_its_data)
        fprintf(out, LABEL "%s; the same call passes on %s\n", "data",
                operation->patterns[failure->test.pattern], operation->patterns[0]);
    for (size_t i = 0; i < verdict->conditions.count; i++)
        fprintf(out, "  %9s %s\n", i ? "and" : "only when", verdict->conditions.text[i]);
    if (was_called && !verdict->replays && !verdict->conditions.count)
        fputs("  This call passes alone: the result depends on earlier calls, or on chance.\n",
              out);
}
