#include "exact.h"

static const Rig *watched;
static Failure *found;

void exact_access_hook(uintptr_t address, size_t bytes, bool write) {
    if (watched && !found->kind)
        rig_allows(watched, address, bytes, write ? ACCESS_WRITE : ACCESS_READ, found);
}

/* Whether Valgrind objects to a call while the gap bytes of [start, limit) in each of the buffers
 * [first, last] are forbidden. */
static bool touches(const Rig *rig, const Kernel *kernel, size_t first, size_t last, size_t start,
                    size_t limit) {
    unsigned errors = 0;
    for (int allowed = 0; allowed < 2; allowed++) {
        for (size_t i = first; i <= last; i++) {
            const Arena *const arena = &rig->arenas[i];
            const size_t slot = arena->view.slot_bytes,
                         stop = limit < arena->end ? limit : arena->end;
            for (size_t at = start > arena->start ? start : arena->start, end;
                 arena_next_gap(arena, &at, &end, stop); at = end) {
                end = end < (at / slot + 1) * slot ? end : (at / slot + 1) * slot;
                platform_valgrind_allow(arena_address(arena, at), end - at, allowed);
            }
        }
        if (!allowed) {
            errors = platform_valgrind_errors();
            rig_call(rig, kernel, kernel->function);
            errors = platform_valgrind_errors() - errors;
        }
    }
    return errors > 0;
}

/* Valgrind tells the program that there was an error but not where, so bisect for the byte. */
static void find_touched_byte(const Rig *rig, const Kernel *kernel, Failure *failure) {
    for (size_t i = 0; i < rig->buffers; i++) {
        const Arena *const arena = &rig->arenas[i];
        size_t clean = arena->start, touched = arena->end;
        rig_load(rig);
        if (!touches(rig, kernel, i, i, clean, touched))
            continue;
        while (touched - clean > 1) {
            const size_t middle = clean + (touched - clean) / 2;
            rig_load(rig);
            *(touches(rig, kernel, i, i, arena->start, middle) ? &touched : &clean) = middle;
        }
        rig_blame(rig, i, (uintptr_t)arena_address(arena, clean), ACCESS_UNKNOWN, failure);
        return;
    }
}

bool exact_call(const Rig *rig, const Kernel *kernel, Failure *failure) {
    if (!platform_under_valgrind()) {
        found = failure;
        watched = rig;
        rig_call(rig, kernel, kernel->function);
        watched = NULL;
        return !failure->kind;
    }
    if (!touches(rig, kernel, 0, rig->buffers - 1, 0, SIZE_MAX))
        return true;
    /* An error about the kernel's own memory is outside the contract unless the output is wrong. */
    if (touches(rig, kernel, 0, 0, 0, 0)) {
        rig_load(rig);
        rig_call(rig, kernel, kernel->function);
        return true;
    }
    find_touched_byte(rig, kernel, failure);
    return !failure->kind;
}
