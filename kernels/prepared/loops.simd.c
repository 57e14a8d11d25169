/* The loops that draw tiles. A sprite points to those of the set that prepared it. */
#include "rect/steps.h"
#include "sprite.h"

INLINE void solid_step(const Rows *rows, ptrdiff_t x, Span span) {
    vec_store(rows->dst + x, vec_load(rows->src + x, span), span);
}

INLINE uint8_t *tile_address(uint8_t *corner, ptrdiff_t stride, Place place, int pixel_shift) {
    return corner + place.y * stride + (place.x << pixel_shift);
}

INLINE Rows tile_rows(uint8_t *dst, ptrdiff_t stride, const uint8_t *data, int pitch, int length,
                      int height, uint32_t key) {
    Rows rows = rows_of(dst, stride, data, pitch, length, height);
    rows.value = key;
    rows.src2 = data + (pitch >> 1);
    return rows;
}

/* The hardware follows a stream of tiles by itself, but not across those that are skipped. */
INLINE void prefetch_second_wanted(const uint8_t *data, size_t tile_bytes, uint64_t wanted) {
    wanted &= wanted - 1;
    const uint8_t *const tile = data + (wanted ? (size_t)__builtin_ctzll(wanted) : 0) * tile_bytes;
#pragma GCC unroll 16
    for (size_t at = 0; at < tile_bytes; at += 64)
        __builtin_prefetch(tile + at);
}

INLINE void draw_tiles(uint8_t *corner, ptrdiff_t stride, const TileList *list, size_t first,
                       uint64_t wanted, int length, int height, TileKind kind, int pixel,
                       Step *step) {
    const int pitch = length << (kind == TILE_MASKED),
              shift = kind == TILE_SOLID ? list->pixel_shift : pixel / 2;
    const size_t tile_bytes = (size_t)pitch * (size_t)height;
    const Place *const places = list->places + first;
    const uint8_t *const data = list->data + first * tile_bytes;
    const uint32_t key = list->key;
    const bool skips = wanted & (wanted + 1);
    size_t next = (size_t)__builtin_ctzll(wanted);
    uint8_t *next_dst = tile_address(corner, stride, places[next], shift);
    do {
        uint8_t *dst = next_dst;
        const uint8_t *const src = data + next * tile_bytes;
        wanted &= wanted - 1;
        next = wanted ? (size_t)__builtin_ctzll(wanted) : 0;
        next_dst = tile_address(corner, stride, places[next], shift);
        /* Keeps that a tile ahead: stores whose address waits on a load take up to twice as long.
         */
        __asm__ volatile("" : "+r"(next_dst) : : "memory");
        if (skips)
            prefetch_second_wanted(data, tile_bytes, wanted);
#pragma GCC unroll 8
        for (ptrdiff_t row = 0; row < height; row++, dst += stride)
            walk(tile_rows(dst, 0, src + row * pitch, pitch, length, 1, key), pixel, step);
    } while (wanted);
}

#define SHAPE_LOOP(length, rows, name, kind, pixel)                                                \
    static void name##_##length##x##rows(uint8_t *corner, ptrdiff_t stride, const TileList *list,  \
                                         size_t first, uint64_t wanted) {                          \
        draw_tiles(corner, stride, list, first, wanted, length, rows, kind, pixel, name##_step);   \
    }

#define KIND_LOOPS(name, kind, pixel)                                                              \
    TILE_SHAPES(SHAPE_LOOP, name, kind, pixel)                                                     \
    static void name##_part(uint8_t *dst, ptrdiff_t stride, const TileList *list,                  \
                            const uint8_t *data, int length, int rows) {                           \
        walk(tile_rows(dst, stride, data, list->pitch, length, rows, list->key), pixel,            \
             name##_step);                                                                         \
    }

#define EACH_KIND(X)                                                                               \
    X(solid, TILE_SOLID, 1)                                                                        \
    X(keyed8, TILE_KEYED8, 1)                                                                      \
    X(keyed16, TILE_KEYED16, 2) X(keyed32, TILE_KEYED32, 4) X(masked, TILE_MASKED, 1)
#define SHAPE_ENTRY(length, rows, name) name##_##length##x##rows,
#define LOOP_ENTRIES(name, kind, pixel) [kind] = {NULL, TILE_SHAPES(SHAPE_ENTRY, name)},
#define PART_ENTRY(name, kind, pixel) [kind] = name##_part,

EACH_KIND(KIND_LOOPS)

BlitPrepared *KERNEL(prepare)(const BlitImage *image, int flip) {
    static TileLoop *const loops[TILE_KINDS][SHAPE_COUNT] = {EACH_KIND(LOOP_ENTRIES)};
    static PartLoop *const part_loops[TILE_KINDS] = {EACH_KIND(PART_ENTRY)};
    return blit_encode(image, flip, &(Target){VEC_BYTES, VEC_MASKS_STORES, loops, part_loops});
}
