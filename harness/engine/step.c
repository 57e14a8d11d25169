#include "step.h"

#include "platform/stepping.h"

#ifndef HAS_STEPPING

void step_begin(const Rig *rig, Segment code, Failure *failure) {
    (void)rig;
    (void)code;
    (void)failure;
}

void step_end(void) {}

#else
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

/* Later accesses go unchecked. Byte loops, which guard pages check well, get fewer. */
enum { CALL_BUDGET = 240, PAGE_BUDGET = 40, BYTE_COST = 4 };
enum { MAX_OPEN_PAGES = 4, COUNTED_PAGES = 64 };

static const Rig *watched;
static Segment judged;
static Failure *found;
static atomic_int spent, spent_on_page[MAX_BUFFERS][COUNTED_PAGES];

/* A kernel may use threads of its own, and an instruction may touch several pages. */
static _Thread_local struct {
    size_t count;
    struct {
        const Arena *arena;
        size_t start;
    } pages[MAX_OPEN_PAGES];
} opened;

static bool close_pages(void *context) {
    const bool ours = opened.count > 0;
    for (; opened.count > 0; opened.count--) {
        const size_t start = opened.pages[opened.count - 1].start;
        arena_protect(opened.pages[opened.count - 1].arena, start, start + platform_page_size(),
                      PROT_NONE);
    }
    stepping_set(context, false);
    return ours;
}

/* Returns the cost. */
static int judge(uintptr_t faulted, const void *context, Stop stop) {
    uintptr_t start = 0;
    const size_t bytes = stop.instruction >= judged.start && stop.instruction < judged.end
                             ? stepping_access(context, &start)
                             : 0;
    /* That the fault lies in the decoded range guards against a mistake in decoding. */
    if (faulted - start < bytes && !found->kind &&
        !rig_allows(watched, start, bytes, stop.access, found))
        found->instruction = stop.instruction - judged.bias;
    return bytes == 1 ? BYTE_COST : 1;
}

static bool on_signal(int signal, uintptr_t address, void *context) {
    if (signal == SIGTRAP)
        return close_pages(context);
    const Stop stop = platform_stop(context);
    const size_t size = platform_page_size();
    for (size_t i = 0, offset; i < watched->buffers && stop.instruction != address; i++) {
        const Arena *const arena = &watched->arenas[i];
        if (!arena_offset(arena, address, &offset) ||
            (stop.access == ACCESS_WRITE && !(arena->protection & PROT_WRITE)))
            continue;
        const int cost = judge(address, context, stop);
        const bool affordable =
            atomic_fetch_add(&spent, cost) + cost < CALL_BUDGET &&
            atomic_fetch_add(&spent_on_page[i][offset / size % COUNTED_PAGES], cost) + cost <
                PAGE_BUDGET;
        offset -= offset % size;
        arena_protect(arena, offset, offset + size, arena->protection);
        if (affordable && opened.count < MAX_OPEN_PAGES) {
            opened.pages[opened.count].arena = arena;
            opened.pages[opened.count++].start = offset;
            stepping_set(context, true);
        }
        return true;
    }
    return false;
}

void step_begin(const Rig *rig, Segment code, Failure *failure) {
    watched = rig;
    judged = code;
    found = failure;
    spent = 0;
    memset(spent_on_page, 0, sizeof spent_on_page);
    for (const Arena *arena = rig->arenas; arena < rig->arenas + rig->buffers; arena++)
        arena_protect(arena, arena->start, arena->end, PROT_NONE);
    isolate_on_fault(on_signal);
}

void step_end(void) {
    isolate_on_fault(NULL);
    for (const Arena *arena = watched->arenas; arena < watched->arenas + watched->buffers; arena++)
        arena_protect(arena, arena->start, arena->end, arena->protection);
}

#endif
