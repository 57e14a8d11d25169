/* Finds the tiles that later sprites hide. Going from front to back, a coarse map of the frame
 * records what is already solid: one word for each SHADE_ROWS rows, one bit for each 64th of the
 * width. The map errs only towards drawing. */
#ifndef BLIT_OCCLUSION_H
#define BLIT_OCCLUSION_H

#include "draw.h"

enum { MAP_COLUMNS = 64, MAP_ROWS = 544, COLUMN_SHIFT = 24 };

typedef struct {
    int width, height;
    uint32_t columns_per_pixel; /* times 2^COLUMN_SHIFT */
    uint64_t rows[MAP_ROWS];
} Map;

INLINE bool map_fits(const BlitFrame *frame) {
    return frame->width >= MAP_COLUMNS && frame->height <= MAP_ROWS * SHADE_ROWS;
}

INLINE void map_clear(Map *map, const BlitFrame *frame) {
    map->width = frame->width;
    map->height = frame->height;
    map->columns_per_pixel = ((uint32_t)MAP_COLUMNS << COLUMN_SHIFT) / (uint32_t)frame->width;
    for (int row = 0; row * SHADE_ROWS < frame->height; row++)
        map->rows[row] = 0;
}

/* The bit of a pixel in the frame. */
INLINE uint64_t map_column(const Map *map, int x) {
    return 1ULL << ((uint32_t)x * map->columns_per_pixel >> COLUMN_SHIFT);
}

INLINE int clamp(int value, int low, int high) {
    const int raised = value < low ? low : value;
    return raised > high ? high : raised;
}

INLINE void map_add(Map *map, const BlitPlacement *at) {
    const BlitPrepared *const sprite = at->sprite;
    const int x = at->x, y = at->y, last_x = map->width - 1;
    if (x <= -sprite->width || x > last_x || y <= -sprite->height || y >= map->height)
        return;
    const int first_row = (clamp(y, 0, map->height) + SHADE_ROWS - 1) / SHADE_ROWS;
    const int end_row = clamp(y + sprite->height, 0, map->height) / SHADE_ROWS;
    const Shade *shade = sprite->shades + shade_index(first_row * SHADE_ROWS - y, sprite->height);
    for (int row = first_row; row < end_row; row++, shade++) {
        /* The columns between those of the pixels on either side are wholly solid. */
        const uint64_t before = map_column(map, clamp(x + shade->start - 1, 0, last_x));
        const uint64_t after = map_column(map, clamp(x + shade->end, 0, last_x));
        map->rows[row] |= -(2 * before) & (after - 1);
    }
}

/* Asks for the places and shades that the map will need, which have usually left the caches. */
INLINE void map_prefetch(const BlitPlacement *at) {
    const BlitPrepared *const sprite = at->sprite;
    if (!sprite->shades)
        return;
    const int top = (int)(-(unsigned)at->y % SHADE_ROWS);
    const char *const shades = (const char *)(sprite->shades + shade_index(top, sprite->height));
    for (ptrdiff_t line = 1; line < 6; line++)
        __builtin_prefetch((const char *)sprite + 64 * line);
    __builtin_prefetch(shades);
    __builtin_prefetch(shades + 64);
}

INLINE bool map_shows(const Map *map, int left, int last_x, unsigned top, unsigned last_y) {
    const uint64_t columns = 2 * map_column(map, left + last_x) - map_column(map, left);
    return columns & ~(map->rows[top / SHADE_ROWS] & map->rows[(top + last_y) / SHADE_ROWS]);
}

/* For a sprite inside the frame: a word for each group of tiles, with the bits of those that show.
 */
INLINE void map_find_visible(const Map *map, const BlitPlacement *at, uint64_t *words) {
    for (const TileList *list = at->sprite->lists, *end = list + at->sprite->list_count; list < end;
         list++) {
        const int last_x = (list->length >> list->pixel_shift) - 1;
        for (uint32_t first = 0; first < list->count; first += TILE_GROUP) {
            const Place *const places = list->places + first;
            uint64_t visible = 0;
            for (uint32_t i = group_size(list, first); i-- > 0;)
                visible = 2 * visible + map_shows(map, at->x + places[i].x, last_x,
                                                  (unsigned)(at->y + places[i].y), list->rows - 1U);
            *words++ = visible;
        }
    }
}

#endif
