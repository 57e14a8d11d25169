/* Covers a picture's bands with tiles, of the sizes that will draw it fastest. */
#ifndef BLIT_TILING_H
#define BLIT_TILING_H

#include "bands.h"

enum { LIST_SOLID, LIST_EDGES };

/* A sprite this large is always cut into tiles, which a batch can test one by one. */
enum { LARGE_SPRITE_BYTES = 4096 };

typedef struct {
    int rows;
    int lengths[MAX_LISTS]; /* with a solid length of 0, edge tiles cover everything */
    uint32_t counts[MAX_LISTS];
} Tiling;

INLINE uint32_t blit_tile_count(const Tiling *tiling) {
    return tiling->counts[LIST_SOLID] + tiling->counts[LIST_EDGES];
}

TileShape blit_tile_shape(int length, int rows);

/* Leaves `bands` cut for the tiling chosen. False if memory ran out. */
bool blit_choose_tiling(const Picture *picture, const Target *target, Bands *bands, Tiling *tiling);

/* Counts the tiles and, where `places` is given, lists them. */
void blit_lay_tiles(const Bands *bands, Tiling *tiling, Place *const places[MAX_LISTS]);

#endif
