#include "arena.h"

#include <sys/mman.h>

/* Larger views are unmapped after use, as each mapping of a page counts as resident memory. */
enum { OUTER_GUARD = 1 << 20, MAX_KEPT_BYTES = 1 << 18 };

static size_t view_extent(const View *view) {
    return (view->slots - 1) * view->pitch + view->slot_bytes + 2 * OUTER_GUARD;
}

bool view_surrounds(const View *view, uintptr_t address) {
    return view->first_slot &&
           address - ((uintptr_t)view->first_slot - OUTER_GUARD) < view_extent(view);
}

static void view_unmap(View *view) {
    if (view->first_slot)
        munmap(view->first_slot - OUTER_GUARD, view_extent(view));
    view->first_slot = NULL;
}

static bool view_map(View *view, const Arena *arena) {
    uint8_t *const base = mmap(NULL, view_extent(view), PROT_NONE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        return false;
    view->first_slot = base + OUTER_GUARD;
    for (size_t slot = 0; slot < view->slots; slot++)
        if (mmap(view->first_slot + slot * view->pitch, view->slot_bytes, arena->protection,
                 MAP_SHARED | MAP_FIXED, arena->file,
                 (off_t)(slot * view->slot_bytes)) == MAP_FAILED)
            give_up("mapping a buffer");
    return true;
}

static bool view_is_kept(const View *view) {
    return view->slots * view->slot_bytes <= MAX_KEPT_BYTES &&
           (sizeof(void *) > 4 || view->pitch <= MAX_KEPT_BYTES);
}

static bool view_is_like(const View *view, const View *wanted) {
    return view->first_slot && view->slots == wanted->slots &&
           view->slot_bytes == wanted->slot_bytes && view->pitch == wanted->pitch;
}

static bool choose_view(Arena *arena, View wanted) {
    if (view_is_like(&arena->view, &wanted))
        return true;
    if (!view_is_kept(&arena->view))
        view_unmap(&arena->view);
    for (size_t i = 0; i < KEPT_VIEWS; i++) {
        if (view_is_like(&arena->views[i], &wanted)) {
            arena->view = arena->views[i];
            return true;
        }
    }
    arena->view = wanted;
    if (!view_map(&arena->view, arena))
        return false;
    if (view_is_kept(&wanted)) {
        View *const place = &arena->views[arena->next_view++ % KEPT_VIEWS];
        view_unmap(place);
        *place = arena->view;
    }
    return true;
}

void arena_open(Arena *arena, bool writable) {
    *arena = (Arena){.file = platform_memory_file(MAX_BUFFER_BYTES),
                     .protection = writable ? PROT_READ | PROT_WRITE : PROT_READ};
    arena->backing =
        mmap(NULL, MAX_BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, arena->file, 0);
    if (arena->backing == MAP_FAILED)
        give_up("mapping a buffer");
}

bool arena_arrange(Arena *arena, Geometry g) {
    const size_t page = platform_page_size();
    arena->geometry = g;
    arena->row_step = g.fenced ? g.slot_bytes : (size_t)(g.stride * g.direction);
    arena->lowest_row = g.first_slot * g.slot_bytes + g.offset;
    const size_t extent =
        g.distinct_rows ? (g.distinct_rows - 1) * arena->row_step + g.shape.row_bytes : 0;
    const size_t size = g.slots * g.slot_bytes, margin = 256;
    const size_t end = (arena->lowest_row + extent + margin + page - 1) / page * page;
    arena->start = (arena->lowest_row > margin ? arena->lowest_row - margin : 0) / page * page;
    arena->end = end < size ? end : size;
    return choose_view(arena, (View){NULL, g.slots, g.slot_bytes, g.pitch});
}

Grid arena_kernel_rows(const Arena *arena) {
    const Geometry *const g = &arena->geometry;
    return (Grid){arena->view.first_slot + geometry_origin(g), g->stride, g->shape};
}

Grid arena_engine_rows(const Arena *arena) {
    const Geometry *const g = &arena->geometry;
    const size_t below = g->direction < 0 && g->distinct_rows ? g->distinct_rows - 1 : 0;
    return (Grid){arena->backing + arena->lowest_row + below * arena->row_step,
                  g->direction * (ptrdiff_t)arena->row_step,
                  {g->shape.row_bytes, g->distinct_rows}};
}

uint8_t *arena_address(const Arena *arena, size_t offset) {
    const View *const view = &arena->view;
    return view->first_slot + offset / view->slot_bytes * view->pitch + offset % view->slot_bytes;
}

bool arena_offset(const Arena *arena, uintptr_t address, size_t *offset) {
    const View *const view = &arena->view;
    const size_t distance = address - (uintptr_t)view->first_slot;
    *offset = distance / view->pitch * view->slot_bytes + distance % view->pitch;
    return distance / view->pitch < view->slots && distance % view->pitch < view->slot_bytes;
}

bool arena_next_gap(const Arena *arena, size_t *start, size_t *end, size_t limit) {
    const size_t bytes = arena->geometry.shape.row_bytes;
    const size_t rows = bytes ? arena->geometry.distinct_rows : 0;
    const size_t step = arena->row_step ? arena->row_step : bytes;
    *end = limit;
    size_t row = *start > arena->lowest_row && rows ? (*start - arena->lowest_row) / step : 0;
    for (; row < rows && *start < limit; row++) {
        const size_t row_start = arena->lowest_row + row * step;
        if (*start < row_start) {
            *end = row_start < limit ? row_start : limit;
            break;
        }
        *start = *start > row_start + bytes ? *start : row_start + bytes;
    }
    return *start < limit;
}

void arena_protect(const Arena *arena, size_t start, size_t end, int protection) {
    const size_t slot = arena->view.slot_bytes;
    for (size_t next; start < end; start = next) {
        next = (start / slot + 1) * slot < end ? (start / slot + 1) * slot : end;
        if (mprotect(arena_address(arena, start), next - start, protection) != 0)
            give_up("protecting a buffer");
    }
}
