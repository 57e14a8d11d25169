#include "rig.h"

#include <string.h>

enum { NOISE_PERIOD = 4096 };

static uint8_t noise[2 * NOISE_PERIOD];

__attribute__((constructor)) static void make_noise(void) {
    random_bytes(noise, NOISE_PERIOD, 0);
    memcpy(noise + NOISE_PERIOD, noise, NOISE_PERIOD);
}

/* NOISE_PERIOD bytes of what belongs at an offset outside the rows. */
static const uint8_t *noise_at(const Rig *rig, size_t buffer, size_t offset) {
    return noise + (random_mix(rig->test.seed, buffer) + offset) % NOISE_PERIOD;
}

bool rig_arrange(Rig *rig, const Operation *operation, const Case *test) {
    for (; operation->buffers[rig->buffers].name; rig->buffers++)
        arena_open(&rig->arenas[rig->buffers],
                   operation->buffers[rig->buffers].role != BUFFER_SOURCE);
    rig->operation = operation;
    rig->test = *test;
    Grid rows[MAX_BUFFERS];
    for (size_t i = 0; i < rig->buffers; i++) {
        if (!arena_arrange(&rig->arenas[i], geometry_of(operation, test, i)))
            return false;
        rows[i] = arena_kernel_rows(&rig->arenas[i]);
    }
    case_words(operation, test, rows, rig->words);
    model_compute(&rig->model, operation, test);
    return true;
}

static void copy_rows(Grid to, Grid from) {
    for (size_t y = 0; y < from.shape.rows; y++)
        memcpy(grid_row(to, y), grid_row(from, y), from.shape.row_bytes);
}

void rig_load(const Rig *rig) {
    for (size_t i = 0; i < rig->buffers; i++) {
        const Arena *const arena = &rig->arenas[i];
        for (size_t at = arena->start; at < arena->end; at += NOISE_PERIOD)
            memcpy(arena->backing + at, noise_at(rig, i, at), NOISE_PERIOD);
        copy_rows(arena_engine_rows(arena), rig->model.before[i]);
    }
}

void rig_call(const Rig *rig, const Kernel *kernel, Function function) {
    if (kernel->adapter)
        kernel->adapter->call(kernel, rig->words);
    else
        rig->operation->run(function, rig->words, 1);
}

void rig_blame(const Rig *rig, size_t buffer, uintptr_t address, Access access, Failure *failure) {
    const Arena *const arena = &rig->arenas[buffer];
    failure->kind = FAILURE_OUTSIDE;
    failure->buffer = buffer;
    failure->access = access;
    geometry_locate(&arena->geometry, (ptrdiff_t)(address - (uintptr_t)arena->view.first_slot),
                    failure);
}

bool rig_allows(const Rig *rig, uintptr_t address, size_t bytes, Access access, Failure *failure) {
    for (size_t i = 0, start; i < rig->buffers; i++) {
        const Arena *const arena = &rig->arenas[i];
        if (!arena_offset(arena, address, &start))
            continue;
        size_t gap = start, gap_end;
        if (!arena_next_gap(arena, &gap, &gap_end, start + bytes))
            return true;
        /* The row that it overlaps is the one that was meant, whichever is nearer. */
        const bool from_a_row = gap > start, into_a_row = !from_a_row && gap_end < start + bytes;
        const size_t anchor = from_a_row ? gap - 1 : into_a_row ? gap_end : gap;
        rig_blame(rig, i, (uintptr_t)arena_address(arena, anchor), access, failure);
        failure->byte += (ptrdiff_t)gap - (ptrdiff_t)anchor;
        const size_t distance = failure_distance(rig->operation, failure);
        failure->reach = failure->byte < 0 ? distance : distance - 1 + start + bytes - gap;
        return false;
    }
    return true;
}

/* Blames the changed byte of a gap that is farthest from its row, to give the whole overrun. */
static void blame_gap(const Rig *rig, size_t buffer, size_t start, size_t end, Failure *failure) {
    const Arena *const arena = &rig->arenas[buffer];
    size_t farthest = start, reach = 0;
    for (size_t at = start; at < end; at++) {
        if (arena->backing[at] == *noise_at(rig, buffer, at))
            continue;
        rig_blame(rig, buffer, (uintptr_t)arena_address(arena, at), ACCESS_WRITE, failure);
        const size_t distance = failure_distance(rig->operation, failure);
        if (distance > reach) {
            reach = distance;
            farthest = at;
        }
    }
    rig_blame(rig, buffer, (uintptr_t)arena_address(arena, farthest), ACCESS_WRITE, failure);
    failure->reach = reach <= NEAR_BYTES ? reach : 0;
}

static bool gaps_are_untouched(const Rig *rig, size_t buffer, Failure *failure) {
    const Arena *const arena = &rig->arenas[buffer];
    for (size_t start = arena->start, end; arena_next_gap(arena, &start, &end, arena->end);
         start = end) {
        for (size_t at = start; at < end; at += NOISE_PERIOD) {
            const size_t bytes = end - at < NOISE_PERIOD ? end - at : NOISE_PERIOD;
            if (memcmp(arena->backing + at, noise_at(rig, buffer, at), bytes) != 0) {
                blame_gap(rig, buffer, start, end, failure);
                return false;
            }
        }
    }
    return true;
}

static bool judge_accepts(const Rig *rig, Failure *failure) {
    const uint8_t *before[MAX_BUFFERS], *after[MAX_BUFFERS];
    for (size_t i = 0; i < rig->buffers; i++) {
        if (rig->operation->buffers[i].role != BUFFER_SOURCE)
            copy_rows(rig->model.after[i], arena_engine_rows(&rig->arenas[i]));
        before[i] = rig->model.before[i].first;
        after[i] = rig->model.after[i].first;
    }
    if (rig->operation->judge(rig->operation, &rig->test, before, after, failure->reason))
        return true;
    failure->kind = FAILURE_BROKEN_RULE;
    return false;
}

bool rig_check(const Rig *rig, Failure *failure) {
    const Buffer *const buffers = rig->operation->buffers;
    for (size_t i = 0; i < rig->buffers; i++)
        if (buffers[i].role != BUFFER_SOURCE && !gaps_are_untouched(rig, i, failure))
            return false;
    if (rig->operation->judge)
        return judge_accepts(rig, failure);
    for (size_t i = 0; i < rig->buffers; i++) {
        failure->buffer = i;
        if (buffers[i].role == BUFFER_TARGET &&
            !failure_compare(failure, rig->model.after[i], arena_engine_rows(&rig->arenas[i]),
                             buffers[i].element))
            return false;
    }
    return true;
}
