#include "shrink.h"

#include "search.h"

enum { SMALL_STEPS = 66, FEW_SEEDS = 4, SEEDS = 48, CACHE_LINE = 64 };

static const Operation *operation_of(const Search *search) {
    return search->trial.kernel->operation;
}

/* A wrong address lands anywhere, so what it does there need not stay the same. */
static bool is_wild(const Operation *operation, const Failure *failure) {
    return failure->kind == FAILURE_OUTSIDE ? !failure_is_overrun(operation, failure)
                                            : failure->kind == FAILURE_CRASH && failure->access;
}

static bool adopt(const Search *search, const Case *candidate) {
    const Operation *const operation = operation_of(search);
    const Failure *const failure = search->failure;
    Failure found;
    if (!search_has_time(search) || !case_is_possible(operation, candidate))
        return false;
    const FailureKind kind = search_try(search, candidate, SEEDS, 1, &found);
    if (kind != failure->kind &&
        !(is_wild(operation, failure) && kinds_are_related(kind, failure->kind)))
        return false;
    *search->failure = found;
    return true;
}

/* Adopts the current case with one field changed, if that is a change and it still fails. */
#define TRY(search, field, value)                                                                  \
    ((search)->failure->test.field != (value) &&                                                   \
     (candidate = (search)->failure->test, candidate.field = (value), adopt(search, &candidate)))

static bool shrink_value(const Search *search, size_t index) {
    const Parameter *const parameter = &operation_of(search)->parameters[index];
    const int64_t *const value = &search->failure->test.values[index];
    /* An empty call explains a fault only if the fault is about empty calls. */
    const int64_t start = *value,
                  base =
                      parameter->simplest + (parameter_is_size(parameter) && !parameter->simplest),
                  sign = start < base ? -1 : 1;
    Case candidate;
    if (TRY(search, values[index], base))
        return true;
    if (parameter->kind == PARAMETER_BITS) {
        for (int bit = 32; bit-- > 0;)
            (void)TRY(search, values[index], *value & ~((int64_t)1 << bit));
        return *value != start;
    }
    for (int64_t step = 1LL << 31; step > 0; step /= 2)
        while ((*value - base) * sign - step >= SMALL_STEPS &&
               TRY(search, values[index], *value - step * sign))
            continue;
    /* Faults are seldom monotonic in a size, so the small values are tried one by one. */
    for (int64_t step = 0; step < SMALL_STEPS && step < (*value - base) * sign; step++)
        if (TRY(search, values[index], base + step * sign))
            return true;
    return *value != start;
}

/* The same case with each buffer starting where its row `row` did, plus `share` of that row. */
static Case moved_along(const Operation *operation, const Case *test, size_t row, double share) {
    Case moved = *test;
    for (size_t i = 0; operation->buffers[i].name; i++) {
        const Geometry g = geometry_of(operation, test, i);
        const size_t element = operation->buffers[i].element;
        const size_t skipped =
            (size_t)(share * (double)g.shape.row_bytes + 0.5) / element * element;
        moved.layouts[i] =
            (Layout){.direction = 1,
                     .inset = (uint32_t)((geometry_origin(&g) + row * (size_t)g.stride + skipped) %
                                         platform_page_size())};
    }
    return moved;
}

/* Cuts away what is above and to the left of a wrong value, which keeps its addresses and its data.
 */
static bool crop(const Search *search) {
    const Operation *const operation = operation_of(search);
    const Failure *const failure = search->failure;
    const size_t rows = parameter_of_kind(operation, PARAMETER_ROWS),
                 length = parameter_of_kind(operation, PARAMETER_LENGTH);
    bool simpler = false;
    if (failure->kind != FAILURE_WRONG_OUTPUT || !operation->parameters[rows].name ||
        !operation->parameters[length].name)
        return false;
    if (failure->test.values[rows] > 1) {
        Case candidate = moved_along(operation, &failure->test, failure->row, 0);
        candidate.values[rows] = 1;
        candidate.first_row += (uint16_t)failure->row;
        simpler = adopt(search, &candidate);
    }
    for (int64_t cut = 1 << 14; cut > 0 && failure->test.values[rows] == 1; cut /= 2) {
        const int64_t whole = failure->test.values[length];
        Case candidate =
            moved_along(operation, &failure->test, 0, (double)cut / (double)(whole + !whole));
        candidate.values[length] -= cut;
        candidate.first_column += (uint16_t)cut;
        simpler |= cut < whole && adopt(search, &candidate);
    }
    return simpler;
}

static bool shrink_layout(const Search *search, size_t i) {
    const uint32_t element = (uint32_t)search->trial.kernel->operation->buffers[i].element;
    const Layout *const layout = &search->failure->test.layouts[i];
    bool simpler = false;
    Case candidate = search->failure->test;
    if (layout->fenced) {
        candidate.layouts[i].fenced = false;
        candidate.layouts[i].gap = 0;
        simpler = adopt(search, &candidate);
    }
    simpler |= TRY(search, layouts[i].direction, 1);
    simpler |= TRY(search, layouts[i].gap, 0);
    simpler |= !layout->fenced && layout->gap > element && TRY(search, layouts[i].gap, element);
    for (uint32_t step = 1U << 31; step >= (layout->fenced ? 1 : element); step /= 2)
        simpler |= layout->gap > step && TRY(search, layouts[i].gap, layout->gap - step);
    simpler |= TRY(search, layouts[i].at_end, false);
    if (layout->at_end && !search->failure->on_guard_page) {
        /* From the start of its pages, a row keeps its alignment while its length shrinks. */
        const Geometry g = geometry_of(operation_of(search), &search->failure->test, i);
        candidate = search->failure->test;
        candidate.layouts[i].at_end = false;
        candidate.layouts[i].inset = (uint32_t)(g.offset % platform_page_size());
        simpler |= adopt(search, &candidate);
    }
    simpler |= TRY(search, layouts[i].inset, 0);
    simpler |= layout->inset > element && TRY(search, layouts[i].inset, element);
    simpler |= TRY(search, layouts[i].inset, layout->inset % CACHE_LINE);
    return simpler;
}

static bool shrink_once(const Search *search) {
    const Operation *const operation = search->trial.kernel->operation;
    Case candidate;
    bool simpler = TRY(search, probe, PROBE_PLAIN);
    simpler |= TRY(search, dirty_arguments, false);
    simpler |= TRY(search, dirty_stack, false);
    simpler |= crop(search);
    /* Layouts first, as packed rows are the quickest to try. */
    for (size_t i = 0; operation->buffers[i].name; i++)
        simpler |= shrink_layout(search, i);
    for (size_t i = 0; operation->parameters[i].name; i++)
        simpler |= shrink_value(search, i);
    for (size_t pattern = 0; pattern < search->failure->test.pattern; pattern++)
        simpler |= TRY(search, pattern, pattern);
    return simpler;
}

/* Among packed rows, a read from one row that reaches a guard page looks like one from the last. */
static void separate_rows(const Search *search) {
    const Operation *const operation = operation_of(search);
    Failure *const failure = search->failure;
    Case fenced = failure->test;
    Failure found;
    for (size_t i = 0; operation->buffers[i].name; i++)
        fenced.layouts[i].fenced |= fenced.layouts[i].gap == 0;
    if (geometry_of(operation, &fenced, failure->buffer).distinct_rows > 1 &&
        case_is_possible(operation, &fenced) && search_try(search, &fenced, 1, 1, &found) &&
        failure_is_overrun(operation, &found) && found.row != failure->row)
        *failure = found;
}

/* A fault gives only the first byte on the guard page. Moving the rows away from it until the
 * fault stops tells how far the access went. */
void measure_reach(const Trial *trial, Failure *failure) {
    const Search own = search_start(trial, failure, 0.5), *const search = &own;
    const Layout layout = failure->test.layouts[failure->buffer];
    const uint32_t element = (uint32_t)operation_of(search)->buffers[failure->buffer].element;
    if (!failure->on_guard_page || !failure_is_overrun(operation_of(search), failure) ||
        layout.at_end != (failure->byte >= 0))
        return;
    Case moved = failure->test;
    Failure found;
    for (uint32_t inset = layout.inset + element; inset <= NEAR_BYTES && search_has_time(search);
         inset += element) {
        moved.layouts[failure->buffer].inset = inset;
        if (!case_is_possible(operation_of(search), &moved))
            return;
        if (search_try(search, &moved, SEEDS, 1, &found) != FAILURE_OUTSIDE ||
            found.buffer != failure->buffer || !found.on_guard_page) {
            failure->reach = inset;
            return;
        }
    }
}

/* Replaces the failure with what the case does in a fresh process, if that is to fail. Each seed
 * gets a process of its own, as the kernel may well have a memory. */
static bool recurs_as(const Search *search, Probe probe, size_t seeds) {
    Case again = search->failure->test;
    Failure found;
    again.probe = probe;
    for (size_t i = 0; i < seeds && (i == 0 || search_has_time(search)); i++, again.seed++) {
        if (search_try(search, &again, 1, 10, &found) && failure_is_real(&found) &&
            (found.kind != FAILURE_HANG || search->failure->kind == FAILURE_HANG)) {
            *search->failure = found;
            return true;
        }
    }
    return false;
}

bool shrink(const Trial *trial, Failure *failure) {
    const Probe probe = failure->test.probe;
    Search search = search_start(trial, failure, 2);
    if (probe == PROBE_SCENE)
        return true;
    /* Free-running threads do not repeat themselves, so a race must be had again on demand. */
    const bool race = probe == PROBE_THREADS || probe == PROBE_RIVAL;
    if (!recurs_as(&search, race ? PROBE_RIVAL : probe, race ? SEEDS : FEW_SEEDS) &&
        (race ||
         (!recurs_as(&search, PROBE_AGAIN, SEEDS) && !recurs_as(&search, PROBE_EDITED, SEEDS))))
        return false;
    const Failure whole = *failure;
    Case candidate;
    (void)TRY(&search, seed, 0);
    while (shrink_once(&search))
        continue;
    (void)TRY(&search, first_row, 0);
    (void)TRY(&search, first_column, 0);
    search = search_start(trial, failure, 0.5);
    /* Shrinking gave up on each call soon, and may have mistaken a slow one. */
    if (failure->kind == FAILURE_HANG && !recurs_as(&search, failure->test.probe, 1))
        *failure = whole;
    if (failure_is_overrun(trial->kernel->operation, failure) && failure->on_guard_page)
        separate_rows(&search);
    measure_reach(trial, failure);
    return true;
}
