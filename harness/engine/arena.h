/* Guarded memory for one buffer. The same pages are mapped twice: with guards and the buffer's
 * protection for the kernel, and contiguous and writable for the engine. Mappings are kept, so
 * most cases make no system call. */
#ifndef ENGINE_ARENA_H
#define ENGINE_ARENA_H

#include "geometry.h"

enum { KEPT_VIEWS = 48 };

typedef struct {
    uint8_t *first_slot;
    size_t slots, slot_bytes, pitch;
} View;

typedef struct {
    int file, protection;
    uint8_t *backing;
    View views[KEPT_VIEWS];
    size_t next_view;

    /* The current case. Offsets are into the backing. */
    Geometry geometry;
    View view;
    size_t start, end; /* the pages that hold rows */
    size_t lowest_row, row_step;
} Arena;

/* Arenas are made in a child and last as long as it does. */
void arena_open(Arena *arena, bool writable);
/* False if the address space has no room for so large a stride. */
bool arena_arrange(Arena *arena, Geometry geometry);

Grid arena_kernel_rows(const Arena *arena);
Grid arena_engine_rows(const Arena *arena);

/* Between an offset into the backing and the address at which the kernel sees that byte.
 * arena_offset is false for an address on a guard page or elsewhere. */
uint8_t *arena_address(const Arena *arena, size_t offset);
bool arena_offset(const Arena *arena, uintptr_t address, size_t *offset);
/* Whether an address is in the view or its guards. */
bool view_surrounds(const View *view, uintptr_t address);

/* Finds the first run of bytes in [*start, limit) that is in no row. */
bool arena_next_gap(const Arena *arena, size_t *start, size_t *end, size_t limit);

/* Sets the protection of the kernel's view of the pages [start, end). */
void arena_protect(const Arena *arena, size_t start, size_t end, int protection);

#endif
