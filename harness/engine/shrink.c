#include "shrink.h"

enum { SMALL_STEPS = 66, MAX_SEEDS = 48, SEED_BUDGET_BYTES = 1 << 16, SMALL_CASE_BYTES = 1 << 16 };

Search search_start(const Trial *trial, Failure *failure, double seconds) {
    const double slowness = trial->patience / DEFAULT_PATIENCE;
    return (Search){*trial, failure, platform_seconds() + seconds * (slowness < 4 ? slowness : 4)};
}

bool search_has_time(const Search *search) {
    return platform_seconds() < search->deadline;
}

bool search_fails(const Search *search, const Case *test, Failure *found) {
    const Operation *const operation = search->trial.kernel->operation;
    if (!search_has_time(search) || !case_is_possible(operation, test))
        return false;
    const size_t bytes = case_bytes(operation, test) + 1;
    /* Other seeds run in the same child, where a kernel with a memory could blame the wrong one. */
    const size_t seeds = test->probe == PROBE_THREADS ? 1 : 1 + SEED_BUDGET_BYTES / bytes;
    Trial hasty = search->trial;
    if (bytes < SMALL_CASE_BYTES && search->failure->kind == FAILURE_HANG)
        hasty.patience /= 150;
    if (trial_attempt(&hasty, test, seeds < MAX_SEEDS ? seeds : MAX_SEEDS, found) !=
        search->failure->kind)
        return false;
    const Case reseeded = found->test;
    return reseeded.seed == test->seed ||
           trial_attempt(&hasty, &reseeded, 1, found) == search->failure->kind;
}

static bool adopt(const Search *search, const Case *candidate) {
    Failure found;
    if (!search_fails(search, candidate, &found))
        return false;
    *search->failure = found;
    return true;
}

/* Adopts the current case with one field changed, if that is a change and it still fails. */
#define TRY(search, field, value)                                                                  \
    ((search)->failure->test.field != (value) &&                                                   \
     (candidate = (search)->failure->test, candidate.field = (value), adopt(search, &candidate)))

static bool shrink_value(const Search *search, size_t index) {
    const Parameter *const parameter = &search->trial.kernel->operation->parameters[index];
    const int64_t *const value = &search->failure->test.values[index];
    const int64_t start = *value, base = parameter->simplest, sign = start < base ? -1 : 1;
    const int64_t steps = parameter->kind == PARAMETER_BITS ? 2 : SMALL_STEPS;
    Case candidate;
    /* Faults are seldom monotonic in a size, so the small values are tried one by one. */
    for (int64_t step = 0; step < steps && step < (start - base) * sign; step++)
        if (TRY(search, values[index], base + step * sign))
            return true;
    if (parameter->kind != PARAMETER_BITS)
        for (int64_t step = 1LL << 31; step > 0; step /= 2)
            while ((*value - base) * sign - step >= steps &&
                   TRY(search, values[index], *value - step * sign))
                continue;
    return *value != start;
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
    simpler |= TRY(search, layouts[i].inset, 0);
    simpler |= layout->inset > element && TRY(search, layouts[i].inset, element);
    simpler |= layout->inset > 64 && TRY(search, layouts[i].inset, 64);
    simpler |= TRY(search, layouts[i].at_end, false);
    return simpler;
}

static bool shrink_once(const Search *search) {
    const Operation *const operation = search->trial.kernel->operation;
    Case candidate;
    bool simpler = TRY(search, probe, PROBE_PLAIN);
    simpler |= TRY(search, dirty_arguments, false);
    simpler |= TRY(search, dirty_stack, false);
    for (size_t i = 0; operation->parameters[i].name; i++)
        simpler |= shrink_value(search, i);
    for (size_t i = 0; operation->buffers[i].name; i++)
        simpler |= shrink_layout(search, i);
    for (size_t pattern = 0; pattern < search->failure->test.pattern; pattern++)
        simpler |= TRY(search, pattern, pattern);
    return simpler;
}

/* A fault gives only the first byte on the guard page. Moving the rows away from it until the
 * fault stops tells how far the access went. */
static void measure_reach(const Search *search) {
    Failure *const failure = search->failure;
    const Layout layout = failure->test.layouts[failure->buffer];
    const uint32_t element =
        (uint32_t)search->trial.kernel->operation->buffers[failure->buffer].element;
    if (failure->reach || layout.inset || layout.at_end != (failure->byte >= 0))
        return;
    Case moved = failure->test;
    Failure found;
    for (uint32_t inset = element; inset <= 256 && search_has_time(search); inset += element) {
        moved.layouts[failure->buffer].inset = inset;
        if (!case_is_possible(search->trial.kernel->operation, &moved))
            return;
        if (trial_attempt(&search->trial, &moved, 1, &found) != FAILURE_OUTSIDE ||
            found.buffer != failure->buffer || found.reach) {
            failure->reach = inset;
            return;
        }
    }
}

static bool recurs(const Search *search) {
    Failure found;
    Case again = search->failure->test;
    if (search->failure->kind == FAILURE_HANG ||
        trial_attempt(&search->trial, &again, 1, &found) == search->failure->kind ||
        adopt(search, &again))
        return true;
    again.probe = PROBE_AGAIN;
    return adopt(search, &again);
}

bool shrink(const Trial *trial, Failure *failure) {
    Search search = search_start(trial, failure, failure->kind == FAILURE_HANG ? 0.8 : 3);
    if (failure->test.probe == PROBE_SCENE)
        return true;
    if (!recurs(&search))
        return false;
    while (shrink_once(&search))
        continue;
    search = search_start(trial, failure, 0.5);
    if (failure->kind == FAILURE_OUTSIDE)
        measure_reach(&search);
    return true;
}
