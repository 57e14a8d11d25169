/* A prepared sprite is one or two lists of tiles. A tile is a small rectangle inside the sprite,
 * and all in a list have the same size, so a list is drawn by one loop with no branch on the data.
 * Tiles may overlap: drawing a pixel twice changes nothing. */
#ifndef BLIT_SPRITE_H
#define BLIT_SPRITE_H

#include "dispatch/kernel.h"

#include <stdbool.h>

typedef enum {
    TILE_SOLID,
    TILE_KEYED8,
    TILE_KEYED16,
    TILE_KEYED32,
    TILE_MASKED, /* each row is sprite bytes, then as many mask bytes */
    TILE_KINDS
} TileKind;

/* The sizes that have unrolled loops, as X(bytes, rows, ...). Only a lone tile has another. */
#define TILE_SHAPES(X, ...) TILE_LENGTHS(X, 4, __VA_ARGS__) TILE_LENGTHS(X, 8, __VA_ARGS__)
#define TILE_LENGTHS(X, ...)                                                                       \
    X(16, __VA_ARGS__) X(32, __VA_ARGS__) X(64, __VA_ARGS__) X(128, __VA_ARGS__)
#define SHAPE_NAME(length, rows, unused) SHAPE_##length##x##rows,
typedef enum { SHAPE_LONE, TILE_SHAPES(SHAPE_NAME, 0) SHAPE_COUNT } TileShape;

enum { MAX_LISTS = 2, TILE_GROUP = 64, SHADE_ROWS = 8 };

/* A tile's top left pixel. */
typedef struct {
    uint16_t x, y;
} Place;

typedef struct TileList TileList;

/* Draws the tiles from `first` whose bits are set in `wanted`, which is not 0. */
typedef void TileLoop(uint8_t *corner, ptrdiff_t stride, const TileList *list, size_t first,
                      uint64_t wanted);
/* Draws `length` bytes of `rows` rows, from somewhere in a tile's data. */
typedef void PartLoop(uint8_t *dst, ptrdiff_t stride, const TileList *list, const uint8_t *data,
                      int length, int rows);

struct TileList {
    TileLoop *draw; /* NULL for a lone tile of another shape */
    PartLoop *draw_part;
    const uint8_t *data;
    const Place *places; /* from top to bottom */
    uint32_t count;
    uint32_t key;
    int length, pitch; /* bytes of a row, in the frame and in the data */
    uint16_t rows;
    uint8_t pixel_shift;
};

/* Pixels [start, end) of SHADE_ROWS rows are solid, and hide whatever is behind them. */
typedef struct {
    int16_t start, end;
} Shade;

/* Shades are stored by top row, with those that lie one below another side by side. */
INLINE size_t shade_index(int top, int height) {
    return (size_t)top % SHADE_ROWS * ((size_t)height / SHADE_ROWS) + (size_t)top / SHADE_ROWS;
}

struct BlitPrepared {
    int16_t width, height;
    uint8_t pixel; /* bytes */
    uint8_t list_count;
    bool lone;   /* the whole sprite is one tile */
    Place inset; /* that tile's place; otherwise 0, 0 */
    /* These three are 0 for a sprite too small to be worth testing for hidden tiles. */
    uint32_t solid_pixels, groups;
    const Shade *shades;
    size_t bytes;
    TileList lists[];
};

/* What the encoder needs of an instruction set. */
typedef struct {
    int register_bytes;
    bool masks_stores; /* it can leave clear pixels alone without reading them */
    TileLoop *const (*loops)[SHAPE_COUNT]; /* by kind */
    PartLoop *const *part_loops;
} Target;

BlitPrepared *blit_encode(const BlitImage *image, int flip, const Target *target);

#endif
