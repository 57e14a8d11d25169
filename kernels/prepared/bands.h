/* A picture cut into bands of equal height, each summed up as runs of columns. */
#ifndef BLIT_BANDS_H
#define BLIT_BANDS_H

#include "picture.h"

/* Bytes [start, end) of the band whose top row is y, in which every column draws something. */
typedef struct {
    int start, end;
    uint16_t y;
    bool solid;
} Run;

typedef struct {
    int rows, row_bytes, pixel;
    Run *runs; /* in reading order */
    size_t count, capacity;
} Bands;

/* Replaces the runs in `bands`, which starts out zeroed. The last band may overlap the one before,
 * to stay inside the picture. False if memory ran out. */
bool blit_cut_bands(const Picture *picture, int rows, Bands *bands);

/* One for each row that has SHADE_ROWS - 1 more below it. */
void blit_find_shades(const Picture *picture, Shade *shades);

#endif
