#include "geometry.h"

enum { MAX_INSET = 1 << 17, MAX_FENCED_ROWS = 512, FAR_PITCH = 1 << 20 };

/* Sizes are rounded up so that few distinct mappings serve many cases. */
static size_t power_of_two_above(size_t count) {
    size_t power = 1;
    while (power < count)
        power *= 2;
    return power;
}

static size_t stride_owner(const Operation *operation, size_t buffer) {
    while (operation->buffers[buffer].shares_stride)
        buffer--;
    return buffer;
}

static size_t largest_inset(const Operation *operation, const Case *test, size_t owner) {
    size_t inset = test->layouts[owner].inset;
    for (size_t i = owner + 1; operation->buffers[i].shares_stride; i++)
        inset = test->layouts[i].inset > inset ? test->layouts[i].inset : inset;
    return inset;
}

Geometry geometry_of(const Operation *operation, const Case *test, size_t buffer) {
    const size_t page = platform_page_size(), owner = stride_owner(operation, buffer);
    const Layout own = test->layouts[buffer], shared = test->layouts[owner];
    Geometry g = {.shape = operation->shape(operation, test, buffer),
                  .direction = shared.direction,
                  .fenced = shared.fenced,
                  .slots = 1};
    g.distinct_rows = g.direction == 0 && g.shape.rows > 1 ? 1 : g.shape.rows;
    const size_t rows = g.distinct_rows ? g.distinct_rows : 1;
    const size_t step = g.shape.row_bytes + (g.fenced ? 0 : shared.gap);
    const size_t extent =
        !g.distinct_rows ? 0 : (g.fenced ? 0 : (rows - 1) * step) + g.shape.row_bytes;
    const size_t needed =
        (g.fenced ? g.shape.row_bytes : extent) + largest_inset(operation, test, owner);

    g.slot_bytes = page * power_of_two_above((needed + page - 1) / page);
    g.pitch = g.slot_bytes + page * (1 + (g.fenced ? (size_t)shared.gap : 0));
    if (g.fenced) {
        g.slots = g.pitch >= FAR_PITCH ? rows : power_of_two_above(rows);
        g.first_slot = own.at_end ? g.slots - rows : 0;
    }
    g.offset = own.at_end ? g.slot_bytes - own.inset - extent : own.inset;
    g.stride = g.direction * (ptrdiff_t)(g.fenced ? g.pitch : step);
    return g;
}

size_t geometry_origin(const Geometry *g) {
    const size_t lowest = g->first_slot * g->pitch + g->offset;
    return g->direction < 0 && g->distinct_rows
               ? lowest + (g->distinct_rows - 1) * (size_t)-g->stride
               : lowest;
}

static bool buffer_is_possible(const Operation *operation, const Case *test, size_t buffer) {
    const Buffer *const described = &operation->buffers[buffer];
    const Layout own = test->layouts[buffer],
                 shared = test->layouts[stride_owner(operation, buffer)];
    const Shape shape = operation->shape(operation, test, buffer);
    const uint64_t rows = shape.rows ? shape.rows : 1;
    if (own.inset > MAX_INSET || own.inset % described->element ||
        (shared.direction == 0 && described->role != BUFFER_SOURCE) ||
        rows * shape.row_bytes > MAX_BUFFER_BYTES / 2)
        return false;
    if (!shared.fenced)
        return shared.gap % described->element == 0 &&
               rows * (shape.row_bytes + (uint64_t)shared.gap) + MAX_INSET <= MAX_BUFFER_BYTES;
    const uint64_t address_space = sizeof(void *) > 4 ? 1ULL << 35 : 1ULL << 26;
    if (rows > MAX_FENCED_ROWS || rows * shared.gap * platform_page_size() > address_space)
        return false;
    const Geometry g = geometry_of(operation, test, buffer);
    return (uint64_t)g.slots * g.slot_bytes <= MAX_BUFFER_BYTES;
}

bool case_is_possible(const Operation *operation, const Case *test) {
    if (test->probe == PROBE_SCENE)
        return !operation->judge;
    for (size_t i = 0; operation->parameters[i].name; i++)
        if (test->values[i] < operation->parameters[i].min ||
            test->values[i] > operation->parameters[i].max)
            return false;
    if (operation->allows && !operation->allows(operation, test))
        return false;
    for (size_t i = 0; operation->buffers[i].name; i++)
        if (!buffer_is_possible(operation, test, i))
            return false;
    return true;
}

size_t case_bytes(const Operation *operation, const Case *test) {
    size_t bytes = 0;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Shape shape = operation->shape(operation, test, i);
        bytes += shape.rows * (shape.row_bytes + 8);
    }
    return bytes;
}

size_t case_rows(const Operation *operation, const Case *test) {
    size_t rows = 0;
    for (size_t i = 0; operation->buffers[i].name; i++)
        rows += operation->shape(operation, test, i).rows;
    return rows;
}

void geometry_locate(const Geometry *g, ptrdiff_t offset, Failure *failure) {
    const ptrdiff_t from_origin = offset - (ptrdiff_t)geometry_origin(g);
    ptrdiff_t row = 0;
    if (g->stride && g->distinct_rows) {
        const ptrdiff_t step = g->stride * g->direction, last = (ptrdiff_t)g->distinct_rows - 1;
        const ptrdiff_t half_gap = (step - (ptrdiff_t)g->shape.row_bytes) / 2;
        const ptrdiff_t from_lowest = from_origin + (g->direction < 0 ? last * step : 0) + half_gap;
        row = from_lowest < 0 ? 0 : from_lowest / step > last ? last : from_lowest / step;
        row = g->direction < 0 ? last - row : row;
    }
    failure->row = (size_t)row;
    failure->byte = from_origin - row * g->stride;
}

bool geometry_holds(const Geometry *g, const Failure *located) {
    return g->distinct_rows && located->byte >= 0 && (size_t)located->byte < g->shape.row_bytes;
}

void case_words(const Operation *operation, const Case *test, const Grid buffers[], Word words[]) {
    for (size_t i = 0; operation->arguments[i].name; i++) {
        const Argument *const argument = &operation->arguments[i];
        words[i] = argument->kind == ARGUMENT_BUFFER   ? (Word)buffers[argument->index].first
                   : argument->kind == ARGUMENT_STRIDE ? buffers[argument->index].stride
                                                       : (Word)test->values[argument->index];
    }
}
