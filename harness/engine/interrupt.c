#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

enum { MAX_PAGES = MAX_BUFFER_BYTES / 4096, MAX_VISITS = 24 };
typedef enum { PAGE_CLOSED, PAGE_READABLE, PAGE_OPEN } PageState;

static const Rig *watched;
static void (*visitor)(Stop); /* NULL when neighbours are inverted */
static size_t visits;
static uint8_t page_states[MAX_BUFFERS][MAX_PAGES];
static atomic_flag busy = ATOMIC_FLAG_INIT; /* a kernel may use threads of its own */

static bool is_source(size_t buffer) {
    return watched->operation->buffers[buffer].role == BUFFER_SOURCE;
}

static void invert_neighbours(const Arena *arena, size_t page_start) {
    const size_t limit = page_start + platform_page_size();
    for (size_t start = page_start, end; arena_next_gap(arena, &start, &end, limit); start = end)
        for (uint8_t *p = arena->backing + start, *const last = arena->backing + end; p < last; p++)
            *p = (uint8_t) ~*p;
}

static void open_page(size_t buffer, size_t page, Stop stop) {
    const Arena *const arena = &watched->arenas[buffer];
    const size_t size = platform_page_size();
    uint8_t *const state = &page_states[buffer][page];
    *state = is_source(buffer) ? PAGE_OPEN : (uint8_t)(*state + 1);
    if (!visitor)
        invert_neighbours(arena, page * size);
    else if (visits++ < MAX_VISITS)
        visitor(stop);
    arena_protect(arena, page * size, (page + 1) * size,
                  *state == PAGE_OPEN ? arena->protection : PROT_READ);
}

static bool repair(int signal, uintptr_t address, void *context) {
    /* Another thread may have opened the page since this one faulted; a real fault comes again. */
    static _Thread_local uintptr_t retried;
    for (size_t i = 0, offset; i < watched->buffers && signal == SIGSEGV; i++) {
        if (!arena_offset(&watched->arenas[i], address, &offset))
            continue;
        const size_t page = offset / platform_page_size();
        while (atomic_flag_test_and_set(&busy))
            continue;
        const bool closed = page_states[i][page] != PAGE_OPEN;
        if (closed)
            open_page(i, page, platform_stop(context));
        atomic_flag_clear(&busy);
        if (closed || !is_source(i))
            return true;
        retried = retried == address ? 0 : address;
        return retried != 0;
    }
    return false;
}

void interrupt_with(const Rig *rig, void (*visit)(Stop)) {
    const size_t size = platform_page_size();
    watched = rig;
    visitor = visit;
    visits = 0;
    memset(page_states, PAGE_OPEN, sizeof page_states);
    for (size_t i = 0; i < rig->buffers; i++) {
        const Arena *const arena = &rig->arenas[i];
        if (!visit && is_source(i))
            continue;
        memset(&page_states[i][arena->start / size], visit ? PAGE_CLOSED : PAGE_READABLE,
               (arena->end - arena->start) / size);
        arena_protect(arena, arena->start, arena->end, visit ? PROT_NONE : PROT_READ);
    }
    isolate_on_fault(repair);
}

void interrupt_with_neighbours(const Rig *rig) {
    interrupt_with(rig, NULL);
}

void interrupt_end(void) {
    const size_t size = platform_page_size();
    isolate_on_fault(NULL);
    for (size_t i = 0; i < watched->buffers; i++) {
        const Arena *const arena = &watched->arenas[i];
        if (!visitor && is_source(i))
            continue;
        arena_protect(arena, arena->start, arena->end, arena->protection);
        for (size_t at = arena->start; at < arena->end && !visitor; at += size)
            if (page_states[i][at / size] == PAGE_OPEN)
                invert_neighbours(arena, at);
    }
}
