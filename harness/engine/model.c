#include "plan.h"
#include "rig.h"

#include <stdlib.h>
#include <string.h>

static size_t grid_bytes(Grid grid) {
    return (grid.shape.rows * grid.shape.row_bytes + 63) / 64 * 64;
}

static void allocate_grids(Model *model, const Operation *operation, const Case *test) {
    size_t total = 64;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Geometry g = geometry_of(operation, test, i);
        const Shape stored = {g.shape.row_bytes, g.distinct_rows};
        model->before[i] = (Grid){NULL, g.direction ? (ptrdiff_t)stored.row_bytes : 0, stored};
        total += 2 * grid_bytes(model->before[i]);
    }
    if (total > model->capacity) {
        free(model->memory);
        model->memory = platform_allocate(total);
        model->capacity = total;
    }
    uint8_t *next = model->memory;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        model->before[i].first = next;
        model->after[i] = model->before[i];
        if (operation->buffers[i].role != BUFFER_SOURCE)
            model->after[i].first += grid_bytes(model->before[i]);
        next = model->after[i].first + grid_bytes(model->before[i]);
    }
}

void model_compute(Model *model, const Operation *operation, const Case *test) {
    allocate_grids(model, operation, test);
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Grid grid = model->before[i];
        const size_t bytes = grid.shape.rows * grid.shape.row_bytes;
        if (operation->buffers[i].role == BUFFER_SCRATCH)
            random_bytes(grid.first, bytes, random_mix(test->seed, i));
        else
            for (size_t y = 0; y < grid.shape.rows; y++)
                operation->fill(operation, test, i, y, grid_row(grid, y), grid.shape.row_bytes);
        if (model->after[i].first != grid.first)
            memcpy(model->after[i].first, grid.first, bytes);
    }
    if (!operation->judge) {
        Word words[MAX_ARGUMENTS];
        case_words(operation, test, model->after, words);
        operation->run(operation->reference, words, 1);
    }
}

void model_compute_earlier(Model *model, const Operation *operation, const Case *later) {
    const Case earlier = plan_earlier(operation, later);
    Random random = {earlier.seed};
    model_compute(model, operation, &earlier);
    if (later->probe != PROBE_EDITED)
        return;
    Model own = {.memory = NULL};
    model_compute(&own, operation, later);
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Grid grid = model->before[i];
        const size_t element = operation->buffers[i].element,
                     bytes = grid.shape.rows * grid.shape.row_bytes;
        const size_t edited = random_below(&random, bytes / element) * element;
        /* NOLINTBEGIN(clang-analyzer-core.NonNullParamChecker): every buffer has a grid */
        if (bytes && operation->buffers[i].role == BUFFER_SOURCE)
            memcpy(own.before[i].first + edited, grid.first + edited, element);
        memcpy(grid.first, own.before[i].first, bytes);
        /* NOLINTEND(clang-analyzer-core.NonNullParamChecker) */
    }
    model_free(&own);
}

void model_free(Model *model) {
    free(model->memory);
}
